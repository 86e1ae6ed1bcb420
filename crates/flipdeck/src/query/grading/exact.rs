//! Classes of difficulty by exact chances, and the boards on which those are quick.

use std::ops::Range;
use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::difficulty::Difficulty;
use super::survey::Survey;
use crate::bitboard::{Bitboard, Mask, Mask128, Topology};
use crate::engine::search::{RandomPlay, Search};
use crate::error::Result;
use crate::model::{Deal, Shape};
use crate::num::{BitRow, Chance};

/// The winnable deals from which the classes are cut.
const CUT_OFF_DEALS: usize = 3000;
/// The search is quick on an island that has no more connected parts than this, as a ring of 128 cards has.
const QUICK_PARTS: usize = 1 << 14;
/// It is also quick where twins leave no more different positions than this.
const QUICK_POSITIONS: f64 = 131_072.0;

/// The chances of a class, unless it is empty.
pub(super) fn class(
    difficulty: Difficulty,
    shape: &Shape,
    survey: &Survey<'_>,
) -> Result<Option<Range<f64>>> {
    let chances = survey.sorted(CUT_OFF_DEALS, |faces, _, budget| chance(shape, faces, budget))?;
    Ok(difficulty.third_of(&chances, 0))
}

/// The chance of random play, rounded as it is printed.
pub(super) fn chance(shape: &Shape, faces: &BitRow, budget: &Arc<Budget>) -> Result<f64> {
    let deal = bitboard(shape, faces.clone())?;
    Ok(Chance::new(Search::<RandomPlay>::new(&deal, budget).value(deal.start)?).to_f64())
}

/// The shape's own board has the quicker moves, unless its holes push the cards into a wider mask.
fn bitboard(shape: &Shape, faces: BitRow) -> Result<Bitboard> {
    let fits = shape.all_up().len() <= shape.cards().next_multiple_of(64);
    let deal = if fits { shape.lay(faces) } else { Deal::from_faces(shape.packed_board().clone(), faces) };
    Bitboard::of(&deal, "difficulty")
}

/// Whether the search is quick on every deal of a shape. It goes by the board, so all its deals are graded alike.
pub(super) fn is_quick(shape: &Shape) -> Result<bool> {
    let board = bitboard(shape, BitRow::ones(shape.cards()))?;
    Ok(board.islands().all(|island| is_quick_island(&board, island)))
}

fn is_quick_island(board: &Bitboard, island: Mask128) -> bool {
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
