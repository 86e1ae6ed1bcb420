//! Everything about one position.

mod searched;

use std::sync::Arc;

use dashu_int::ops::BitTest;
use flipdeck_runtime::Budget;
use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::engine::islands::IslandTree;
use crate::engine::verdict::{self, Decision, Proof};
use crate::engine::{Counting, Method};
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, Face, limits};
use crate::num::{Chance, Count};
use crate::query::Solver;

/// The analysis of a position. A figure is `None` while it is unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    /// Whether the table can be cleared.
    pub winnable: Option<bool>,
    /// The verdict's reason, in a player's words.
    pub reason: Option<String>,
    /// The positions of each island.
    pub islands: Vec<Vec<usize>>,
    /// The number of winning orders.
    pub orders: Option<Count>,
    /// The chance of winning when each move is drawn uniformly from the face-up cards.
    pub chance: Option<Chance>,
    /// The fewest cards that can be left when no move remains.
    pub stranded: Option<usize>,
    /// Moves that leave no more than that.
    pub best_line: Option<Vec<usize>>,
    /// The legal moves, by position.
    pub moves: Vec<MoveAnalysis>,
    /// Why the deal is lost, if it is.
    pub proof: Option<Proof>,
    /// The budget that ran out, if some figures stay unknown.
    #[serde(skip)]
    pub spent: Option<Resource>,
}

/// The figures of the position that a move leads to. A figure is `None` while it is unknown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveAnalysis {
    /// The card to remove.
    pub position: usize,
    /// Whether the game can still be won.
    pub wins: Option<bool>,
    /// The winning orders that start with this move.
    pub orders: Option<Count>,
    /// The chance that random play wins from there.
    pub chance: Option<Chance>,
    /// The fewest cards that can then be left.
    pub stranded: Option<usize>,
}

impl Analysis {
    /// The islands and the legal moves, with no figure yet.
    fn new(deal: &Deal) -> Self {
        let legal_moves = (0..deal.len()).filter(|&position| deal.face(position) == Face::Up);
        Self {
            islands: deal.islands().collect(),
            moves: legal_moves.map(|position| MoveAnalysis { position, ..Default::default() }).collect(),
            ..Default::default()
        }
    }

    fn decide(&mut self, Verdict { winnable, reason, proof }: Verdict) {
        (self.winnable, self.reason, self.proof) = (Some(winnable), Some(reason), proof);
        if winnable {
            self.stranded = Some(0);
        } else {
            (self.orders, self.chance) = (Some(Count::default()), Some(Chance::ZERO));
            self.moves.iter_mut().for_each(|option| option.decide(false));
        }
    }

    /// For a legal move.
    fn index_of_move(&self, position: usize) -> usize {
        self.moves.partition_point(|option| option.position < position)
    }
}

/// An analysis that has got no further than its verdict.
impl From<Verdict> for Analysis {
    fn from(Verdict { winnable, reason, proof }: Verdict) -> Self {
        Self { winnable: Some(winnable), reason: Some(reason), proof, ..Self::default() }
    }
}

impl MoveAnalysis {
    fn decide(&mut self, wins: bool) {
        self.wins = Some(wins);
        if wins {
            self.stranded = Some(0);
        } else {
            (self.orders, self.chance) = (Some(Count::default()), Some(Chance::ZERO));
        }
    }
}

/// The deal, and what each stage of its analysis may use. A stage frees its memory before the next starts.
struct Subject<'a> {
    deal: &'a Deal,
    method: Method,
    counting: Counting,
    budget: Arc<Budget>,
}

impl Subject<'_> {
    fn tree(&self) -> IslandTree {
        IslandTree::new(self.deal, self.counting, &self.budget)
    }
}

/// Adds some figures to an analysis.
type Stage = fn(&Subject<'_>, &mut Analysis) -> Result<()>;

impl Solver {
    /// Analyzes a position. A spent budget is no error here: the result keeps what is known.
    pub fn analyze(&self, deal: &Deal) -> Result<Analysis> {
        self.analyze_with(deal, |_| {})
    }

    /// Like [`Solver::analyze`], and shows `watch` the result so far after each stage: first the verdict, then
    /// which moves win, then the slow figures.
    pub fn analyze_with(&self, deal: &Deal, mut watch: impl FnMut(&Analysis)) -> Result<Analysis> {
        let method = self.method(deal)?;
        limits::check("analyze, past the verdict,", deal.len(), limits::COUNTED_CARDS)?;
        let subject = Subject { deal, method, counting: self.counting(), budget: self.budget() };
        let mut analysis = Analysis::new(deal);
        let mut run = |stage: Stage, analysis: &mut Analysis| {
            match stage(&subject, analysis) {
                // That is no error, since the next stage may need less.
                Err(Error::Unknown(resource)) => _ = analysis.spent.get_or_insert(resource),
                outcome => outcome?,
            }
            watch(analysis);
            Ok::<_, Error>(())
        };
        run(decide, &mut analysis)?;
        run(winning_moves, &mut analysis)?;
        // The quick figures go first, so that a limit finds them done.
        let slow_stages: [Stage; 3] = if analysis.winnable == Some(true) && subject.tree().is_quick_to_count()
        {
            [orders, searched::stranded, searched::chance]
        } else {
            [searched::stranded, searched::chance, orders]
        };
        slow_stages.into_iter().try_for_each(|stage| run(stage, &mut analysis))?;
        Ok(analysis)
    }
}

fn decide(subject: &Subject<'_>, analysis: &mut Analysis) -> Result<()> {
    let (line, proof) = match verdict::decide(subject.deal, subject.method, &subject.budget)? {
        Decision::Won(order) => (Some(order), None),
        Decision::Lost(proof) => (None, Some(proof)),
    };
    analysis.decide(Verdict::new(subject.deal, proof));
    analysis.best_line = line;
    Ok(())
}

fn winning_moves(subject: &Subject<'_>, analysis: &mut Analysis) -> Result<()> {
    if analysis.winnable != Some(true) {
        return Ok(());
    }
    let mut tree = subject.tree();
    for option in &mut analysis.moves {
        option.decide(tree.first_move(option.position)?.is_some_and(|first| first.card == option.position));
    }
    Ok(())
}

fn orders(subject: &Subject<'_>, analysis: &mut Analysis) -> Result<()> {
    if analysis.winnable != Some(true) {
        return Ok(());
    }
    let mut tree = subject.tree();
    let count_bytes = analysis.orders.insert(tree.orders()?.clone()).0.bit_len() / 8;
    let winning = Vec::from_iter(analysis.moves.iter_mut().filter(|option| option.wins == Some(true)));
    let _counts = subject.budget.hold((winning.len() * count_bytes) as u64)?;
    for option in winning {
        let winning = tree.winning_move(option.position);
        option.orders = Some(tree.orders_after(winning)?);
    }
    Ok(())
}
