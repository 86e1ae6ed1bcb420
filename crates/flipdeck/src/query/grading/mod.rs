//! Tells which class of difficulty a deal is in. Seeded deals rest on all of it, so it is frozen.

mod estimated;
mod games;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use estimated::Band;

use super::{Difficulty, Solver};
use crate::bitboard::{Bitboard, MAX_CARDS, Mask, Mask128, Topology};
use crate::engine::search::{RandomPlay, Search};
use crate::error::{Error, Result};
use crate::model::{BoardKind, Deal, Shape, limits};
use crate::num::{BitRow, Chance};
use crate::runtime::{Budget, Purpose, Random};

/// The winnable deals from which exact classes are cut.
const CUT_OFF_DEALS: usize = 3000;
/// A board without holes is graded exactly up to so many cards, however long that takes.
const SMALL_CARDS: usize = 20;
/// The search is quick on an island that has no more connected parts than this, as a ring of 128 cards has.
const QUICK_PARTS: usize = 1 << 14;
/// It is also quick where twins leave no more different positions than this.
const QUICK_POSITIONS: f64 = 131_072.0;

/// Draws the faces of a winnable deal.
type Draw<'a> = &'a (dyn Fn(&mut Random, &Arc<Budget>) -> Result<BitRow> + Sync);
/// Works a figure out for one deal, which may take more of the random numbers that drew it.
type Figure<'a> = &'a (dyn Fn(&Bitboard, &mut Random, &Arc<Budget>) -> Result<f64> + Sync);

/// The winnable deals of one shape and one difficulty.
#[derive(Clone, Debug)]
pub(super) struct Class {
    shape: Shape,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    /// The chances that a deal may have.
    Exact(Range<f64>),
    Estimated(Band),
}

impl Class {
    /// Works out the cut-offs.
    pub(super) fn find(
        difficulty: Difficulty,
        shape: &Shape,
        draw: Draw<'_>,
        solver: &Solver,
    ) -> Result<Self> {
        let (what, limit) = match shape.all_up().board().kind() {
            BoardKind::Row | BoardKind::Ring => ("difficulty", limits::DIFFICULTY_LINE_CARDS),
            _ => ("difficulty on a board other than a row or ring", limits::DIFFICULTY_BOARD_CARDS),
        };
        limits::check(what, shape.cards(), limit)?;
        let survey = Survey { shape, draw, solver, budget: solver.budget() };
        let all_up = bitboard(shape, BitRow::ones(shape.cards()))?;
        let is_small = shape.cards() <= SMALL_CARDS && !shape.has_holes();
        let test = if is_small || all_up.islands().all(|island| is_quick(&all_up, island)) {
            exact_class(difficulty, &survey)?.map(Test::Exact)
        } else {
            Band::find(difficulty, &survey)?.map(Test::Estimated)
        };
        let (cards, board) = (shape.cards(), shape.all_up().board());
        let of_shape = if shape.has_holes() { " of this shape" } else { "" };
        let fix = if cards > SMALL_CARDS { "their chances are too much alike" } else { "use more cards" };
        let refusal =
            || Error::invalid(format!("no {cards}-card {board} deal{of_shape} is {difficulty}; {fix}"));
        Ok(Self { shape: shape.clone(), test: test.ok_or_else(refusal)? })
    }

    /// Whether the winnable deal with these faces is one of the class.
    pub(super) fn holds(&self, faces: &BitRow, random: &mut Random, budget: &Arc<Budget>) -> Result<bool> {
        let deal = bitboard(&self.shape, faces.clone())?;
        match &self.test {
            Test::Exact(class) => Ok(class.contains(&exact_chance(&deal, budget)?)),
            Test::Estimated(band) => band.holds(&deal, random, budget),
        }
    }
}

/// The deals from which cut-offs are taken. They are the same for every seed.
struct Survey<'a> {
    shape: &'a Shape,
    draw: Draw<'a>,
    solver: &'a Solver,
    budget: Arc<Budget>,
}

impl Survey<'_> {
    /// A figure for each of the first so many deals, in ascending order.
    fn sorted(&self, deals: usize, figure: Figure<'_>) -> Result<Vec<f64>> {
        let mut figures = self.figures(deals, figure)?;
        figures.sort_by(f64::total_cmp);
        Ok(figures)
    }

    fn figures(&self, deals: usize, figure: Figure<'_>) -> Result<Vec<f64>> {
        let (indices, done) = (Vec::from_iter(0..deals as u64), AtomicU64::new(0));
        let figures = self.solver.batch(&indices, |_, &index| {
            let (budget, mut random) =
                (self.budget.for_one_thread(), Random::new(0, Purpose::CutOffs, index));
            budget.check()?;
            budget.set_progress(done.fetch_add(1, Relaxed), deals as u64);
            figure(&bitboard(self.shape, (self.draw)(&mut random, &budget)?)?, &mut random, &budget)
        });
        self.budget.set_progress(0, 0);
        figures?.into_iter().collect()
    }
}

/// The shape's own board has the quicker moves, unless its holes push the cards into a wider mask.
fn bitboard(shape: &Shape, faces: BitRow) -> Result<Bitboard> {
    let is_line = matches!(shape.all_up().board().kind(), BoardKind::Row | BoardKind::Ring);
    let fits = shape.all_up().len() <= if is_line { MAX_CARDS } else { limits::DIFFICULTY_BOARD_CARDS };
    let deal = if fits { shape.lay(faces) } else { Deal::from_faces(shape.packed_board().clone(), faces) };
    Bitboard::of(&deal, "difficulty")
}

/// Whether the search is quick on an island. The board alone tells, so that tuning the search cannot change a deal.
fn is_quick(board: &Bitboard, island: Mask128) -> bool {
    let mut allowance = QUICK_PARTS;
    let starts_few_parts = |card| {
        has_few_parts(board, Mask128::single(card), island & !Mask128::below(card + 1), &mut allowance)
    };
    island.positions().all(starts_few_parts) || positions_with_twins(board, island) <= QUICK_POSITIONS
}

/// Counts the connected sets that add some of `free` to `part` against an allowance, and says whether that lasts.
fn has_few_parts(board: &Bitboard, part: Mask128, mut free: Mask128, allowance: &mut usize) -> bool {
    let Some(left) = allowance.checked_sub(1) else { return false };
    *allowance = left;
    (board.topology.spread(part) & free).positions().all(|card| {
        free = free.without(card);
        has_few_parts(board, part | Mask128::single(card), free, allowance)
    })
}

/// Of cards that have the same neighbours, it matters only how many of either face are left.
fn positions_with_twins(board: &Bitboard, island: Mask128) -> f64 {
    let near = |card| board.topology.neighbours(card) & island;
    let (mut positions, mut rest) = (1.0, island);
    while let Some(card) = rest.positions().next() {
        let is_twin = |&other: &usize| {
            !(near(card) ^ near(other)).meets(!(Mask128::single(card) | Mask128::single(other)))
        };
        let twins: Mask128 = rest.positions().filter(is_twin).collect();
        positions *= ((twins.len() / 2 + 1) * (twins.len().div_ceil(2) + 1)) as f64;
        rest = rest ^ twins;
    }
    positions
}

/// The chances of a class, unless it is empty. A chance on a cut-off belongs to the easier class.
fn exact_class(difficulty: Difficulty, survey: &Survey<'_>) -> Result<Option<Range<f64>>> {
    let chances = survey.sorted(CUT_OFF_DEALS, &|deal, _, budget| exact_chance(deal, budget))?;
    let (low, high) = (chances[CUT_OFF_DEALS / 3], chances[2 * CUT_OFF_DEALS / 3]);
    let class = match difficulty {
        Difficulty::Easy => high..f64::INFINITY,
        Difficulty::Medium => low..high,
        Difficulty::Hard => 0.0..low,
    };
    Ok(chances.iter().any(|chance| class.contains(chance)).then_some(class))
}

/// The chance of random play, rounded as it is printed.
fn exact_chance(deal: &Bitboard, budget: &Arc<Budget>) -> Result<f64> {
    let mut search = Search::<RandomPlay>::new(deal, budget);
    // Only twins make a larger board quick. The seeded deals of small ones rest on the last bits.
    if deal.start.len() > SMALL_CARDS {
        search = search.with_free_rounding();
    }
    Ok(Chance::new(search.value(deal.start)?).to_f64())
}
