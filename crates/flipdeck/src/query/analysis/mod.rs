//! Everything about one position.

mod large;

use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::bitboard::{Bitboard, Mask, Mask128};
use crate::engine::search::{RandomPlay, Search, Stranded};
use crate::engine::verdict::{self, Proof};
use crate::engine::{GameTree, Question};
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, Face};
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

    /// Notes a budget that a stage ran out of. That is no error, since the next stage may need less.
    fn is_cut_short(&mut self, outcome: Result<()>) -> Result<bool> {
        match outcome {
            Err(Error::Unknown(resource)) => {
                self.spent.get_or_insert(resource);
                Ok(true)
            }
            outcome => outcome.map(|()| false),
        }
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

    fn after(&self, cards: Mask128) -> Mask128 {
        cards.without(self.position)
    }
}

/// Adds some figures to an analysis.
type Stage<'a> = &'a dyn Fn(&mut Analysis, &mut GameTree) -> Result<()>;

impl Solver {
    /// Analyzes a position. A spent budget is no error here: the result keeps what is known.
    pub fn analyze(&self, deal: &Deal) -> Result<Analysis> {
        self.analyze_with(deal, |_| {})
    }

    /// Like [`Solver::analyze`], and shows `watch` the result so far after each stage: first the verdict, then
    /// which moves win, then the slow figures.
    pub fn analyze_with(&self, deal: &Deal, mut watch: impl FnMut(&Analysis)) -> Result<Analysis> {
        let method = self.method(Question::Analysis, deal.board(), deal.len())?;
        if let Some(tree) = self.large_tree(deal, method, "analyze, past the verdict,")? {
            return large::analyze(deal, tree, &mut watch);
        }
        let mut tree = self.game_tree(deal, method)?;
        let mut analysis = Analysis::new(deal);
        let verdict = |analysis: &mut Analysis, tree: &mut GameTree| verdict(deal, analysis, tree);
        // The quick figures go first, so that a limit finds them done.
        let stages: [Stage<'_>; 5] = if tree.is_narrow() {
            [&verdict, &winning_moves, &orders, &stranded, &chance]
        } else {
            [&verdict, &winning_moves, &stranded, &chance, &orders]
        };
        for stage in stages {
            let outcome = stage(&mut analysis, &mut tree);
            if analysis.is_cut_short(outcome)? {
                tree = tree.fresh();
            }
            watch(&analysis);
        }
        Ok(analysis)
    }
}

fn verdict(deal: &Deal, analysis: &mut Analysis, tree: &mut GameTree) -> Result<()> {
    analysis.decide(Verdict::new(deal, verdict::loss(tree)?));
    if analysis.winnable == Some(true) {
        analysis.best_line = tree.first_order()?;
    }
    Ok(())
}

fn winning_moves(analysis: &mut Analysis, tree: &mut GameTree) -> Result<()> {
    let start = tree.start();
    for option in analysis.moves.iter_mut().filter(|option| option.wins.is_none()) {
        option.decide(tree.wins(option.after(start))?);
    }
    *tree = tree.fresh();
    Ok(())
}

fn stranded(analysis: &mut Analysis, tree: &mut GameTree) -> Result<()> {
    let mut search = Search::<Stranded>::new(tree.bitboard(), tree.budget());
    if analysis.stranded.is_none() {
        let fewest = search.value(tree.start())?;
        analysis.stranded = Some(fewest);
        analysis.best_line = Some(line_that_strands(fewest, tree.bitboard(), &mut search)?);
    }
    for option in analysis.moves.iter_mut().filter(|option| option.stranded.is_none()) {
        option.stranded = Some(search.value(option.after(tree.start()))?);
    }
    Ok(())
}

/// The lexicographically first moves that leave the fewest cards.
fn line_that_strands(
    fewest: usize,
    bitboard: &Bitboard,
    search: &mut Search<Stranded>,
) -> Result<Vec<usize>> {
    let (mut cards, mut line) = (bitboard.start, Vec::new());
    'line: loop {
        for card in bitboard.face_up(cards).positions() {
            if search.value(cards.without(card))? == fewest {
                cards = cards.without(card);
                line.push(card);
                continue 'line;
            }
        }
        return Ok(line);
    }
}

fn orders(analysis: &mut Analysis, tree: &mut GameTree) -> Result<()> {
    let start = tree.start();
    if analysis.winnable == Some(true) {
        for option in analysis.moves.iter_mut().filter(|option| option.wins == Some(true)) {
            option.orders = Some(tree.orders_after(start, option.position)?);
        }
        analysis.orders = Some(tree.orders(start)?);
    }
    *tree = tree.fresh();
    Ok(())
}

fn chance(analysis: &mut Analysis, tree: &mut GameTree) -> Result<()> {
    let start = tree.start();
    let mut search = Search::<RandomPlay>::new(tree.bitboard(), tree.budget());
    if analysis.winnable == Some(true) {
        for option in analysis.moves.iter_mut().filter(|option| option.chance.is_none()) {
            option.chance = Some(Chance::new(search.value(option.after(start))?));
        }
        analysis.chance = Some(Chance::new(search.value(start)?));
    }
    Ok(())
}
