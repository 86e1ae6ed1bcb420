//! Random deals.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use flipdeck_cards::Card;
use flipdeck_text::excerpt;

use super::Solver;
use crate::bitboard::{Bitboard, Mask, Mask128, rules};
use crate::engine::search::{Losses, RandomPlay, Search, WinSearch};
use crate::engine::{Method, Question, verdict};
use crate::error::{Error, Result};
use crate::model::{Board, BoardKind, Deal, limits};
use crate::num::{BitRow, Chance};
use crate::runtime::{Budget, Purpose, Random};

/// The winnable deals from which the classes of difficulty are cut.
const CUT_OFF_DEALS: usize = 3000;
const DECK: usize = 52;

/// A third of the winnable deals, by the chance that random play wins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// The third with the highest chances.
    Easy,
    /// The middle third.
    Medium,
    /// The third with the lowest chances.
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found =
            [Self::Easy, Self::Medium, Self::Hard].into_iter().find(|class| class.to_string() == name);
        found.ok_or_else(|| {
            Error::invalid(format!("{} is not a difficulty; write easy, medium or hard", excerpt(name)))
        })
    }
}

/// What deals to draw. One seed gives the same deals on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Dealer {
    board: Board,
    cards: usize,
    named: bool,
    winnable: bool,
    difficulty: Option<Difficulty>,
}

impl Dealer {
    /// Uniform deals, named from one deck up to 52 cards and unnamed above. `cards` may be left out where the
    /// board has a size.
    pub fn new(board: Board, cards: Option<usize>) -> Result<Self> {
        Ok(Self { cards: board.size(cards)?, board, named: true, winnable: false, difficulty: None })
    }

    /// Draws the same faces, as bits.
    #[must_use]
    pub fn without_names(self) -> Self {
        Self { named: false, ..self }
    }

    /// Draws uniformly among the winnable deals.
    #[must_use]
    pub fn only_winnable(self) -> Self {
        Self { winnable: true, ..self }
    }

    /// Draws uniformly among the winnable deals of one class.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { winnable: true, difficulty: Some(difficulty), ..self }
    }
}

/// Draws the faces of a [`Dealer`]'s deals. What it does with its random numbers is frozen.
#[derive(Clone, Debug)]
struct FaceDrawer {
    board: Board,
    cards: usize,
    /// How the winnable deals are told, if only they are wanted.
    winnable_by: Option<Method>,
}

impl FaceDrawer {
    fn draw(&self, random: &mut Random, budget: &Arc<Budget>) -> Result<Deal> {
        let up = match self.winnable_by {
            None => random.bits(self.cards),
            Some(Method::Formula) => self.winnable_row(random),
            Some(Method::Search(losses)) => self.winnable_by_search(losses, random, budget)?,
            Some(Method::Sweep | Method::Treewidth(_)) => {
                verdict::draw_winnable(&self.board, self.cards, random, budget)?
            }
        };
        Ok(Deal::from_faces(self.board.clone(), up))
    }

    /// The last card makes the face-up cards odd in number.
    fn winnable_row(&self, random: &mut Random) -> BitRow {
        let mut up = random.bits(self.cards);
        if self.cards > 0 && up.count_ones().is_multiple_of(2) {
            up.toggle(self.cards - 1);
        }
        up
    }

    /// Islands are drawn one by one, because on a board of many hardly any whole deal is winnable.
    fn winnable_by_search(
        &self,
        losses: Losses,
        random: &mut Random,
        budget: &Arc<Budget>,
    ) -> Result<BitRow> {
        let (bitboard, mut up) = (Bitboard::face_down(&self.board, self.cards, "deal")?, Mask128::EMPTY);
        for island in bitboard.islands() {
            loop {
                budget.check()?;
                let mut faces = Mask128::draw(random, self.cards) & island;
                if rules::is_odd(&bitboard.topology, island, faces) {
                    faces = faces ^ island.only_first();
                }
                if WinSearch::decide(&bitboard.with_cards(island, faces), losses, budget)? {
                    up = up | faces;
                    break;
                }
            }
        }
        Ok(BitRow::from_u128(self.cards, up.0))
    }

    /// The chances of a class. A chance on a cut-off belongs to the easier class.
    fn class(&self, difficulty: Difficulty, solver: &Solver) -> Result<Range<f64>> {
        let (what, limit) = match self.board.kind() {
            BoardKind::Row | BoardKind::Ring => ("difficulty", limits::DIFFICULTY_LINE_CARDS),
            _ => ("difficulty on a board other than a row or ring", limits::DIFFICULTY_BOARD_CARDS),
        };
        limits::check(what, self.cards, limit)?;
        let (budget, indices) = (solver.budget(), Vec::from_iter(0..CUT_OFF_DEALS as u64));
        let chances = solver.batch(&indices, |_, &index| {
            let budget = budget.for_one_thread();
            budget.check()?;
            chance(&self.draw(&mut Random::new(0, Purpose::CutOffs, index), &budget)?, &budget)
        })?;
        let mut chances = chances.into_iter().collect::<Result<Vec<_>>>()?;
        chances.sort_by(f64::total_cmp);
        let (low, high) = (chances[CUT_OFF_DEALS / 3], chances[2 * CUT_OFF_DEALS / 3]);
        let class = match difficulty {
            Difficulty::Easy => high..f64::INFINITY,
            Difficulty::Medium => low..high,
            Difficulty::Hard => 0.0..low,
        };
        if !chances.iter().any(|chance| class.contains(chance)) {
            let (cards, board) = (self.cards, &self.board);
            return Err(Error::invalid(format!(
                "no {cards}-card {board} deal is {difficulty}; use more cards"
            )));
        }
        Ok(class)
    }
}

/// The chance of random play, rounded as it is printed.
fn chance(deal: &Deal, budget: &Arc<Budget>) -> Result<f64> {
    let bitboard = Bitboard::of(deal, "difficulty")?;
    let chance = Search::<RandomPlay>::new(&bitboard, budget).value(bitboard.start)?;
    Ok(Chance::new(chance).to_f64())
}

/// An endless supply of deals, from [`Solver::deals`].
#[derive(Clone, Debug)]
pub struct Deals {
    faces: FaceDrawer,
    named: bool,
    solver: Solver,
    /// The chances that a deal may have.
    class: Option<Range<f64>>,
    seed: u64,
    index: u64,
}

impl Solver {
    /// The deals of a seed. For a difficulty, this first works out the cut-offs between the classes.
    pub fn deals(&self, dealer: &Dealer, seed: u64) -> Result<Deals> {
        let winnable_by = dealer
            .winnable
            .then(|| self.method(Question::Dealing, &dealer.board, dealer.cards))
            .transpose()?;
        let faces = FaceDrawer { board: dealer.board.clone(), cards: dealer.cards, winnable_by };
        let class = dealer.difficulty.map(|difficulty| faces.class(difficulty, self)).transpose()?;
        Ok(Deals { faces, named: dealer.named, solver: self.clone(), class, seed, index: 0 })
    }
}

impl Deals {
    /// Starts on the deals of another seed, keeping the cut-offs.
    pub(crate) fn restart(&mut self, seed: u64) {
        (self.seed, self.index) = (seed, 0);
    }

    fn draw(&self) -> Result<Deal> {
        let budget = self.solver.budget();
        let mut random = Random::new(self.seed, Purpose::Faces, self.index);
        let mut deal = self.faces.draw(&mut random, &budget)?;
        while let Some(class) = &self.class
            && !class.contains(&chance(&deal, &budget)?)
        {
            deal = self.faces.draw(&mut random, &budget)?;
        }
        Ok(if self.named { self.name_cards(deal) } else { deal })
    }

    fn name_cards(&self, deal: Deal) -> Deal {
        let cards = deal.len();
        if cards > DECK {
            return deal.with_names(std::iter::repeat_n(None, cards));
        }
        let mut deck: Vec<_> = Card::deck().map(Some).collect();
        Random::new(self.seed, Purpose::Names, self.index).draw(&mut deck, cards);
        deal.with_names(deck.into_iter().take(cards))
    }
}

impl Iterator for Deals {
    type Item = Result<Deal>;

    fn next(&mut self) -> Option<Result<Deal>> {
        let deal = self.draw();
        self.index += 1;
        Some(deal)
    }
}
