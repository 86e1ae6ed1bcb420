//! The census of rows by blocks that are nearly of rank one. docs/mathematics.md has the idea.
//!
//! A pattern is a head, a middle and a tail, and a [`block`] holds all patterns of one middle. Only the histogram
//! needs work:
//!
//! 1. [`halving`] moves letters into the middle until the block has a close [`fit`] by a product.
//! 2. [`buckets`] works out the factor of each head and each tail, and sorts them.
//! 3. [`sweep`] counts the [`pairs`] by the length of their product, and looks closer at those near a power of two:
//!    first with the fit's corrections, then with the whole matrix, and at last in integers.
//!
//! The sum, the maximum and the face-up cards have formulas, and [`parity`] counts the odd numbers.

mod arm;
mod block;
mod buckets;
mod fit;
mod halving;
mod pairs;
mod parity;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use block::{Frame, PatternBlock};
use flipdeck_runtime::{Budget, Held};
use halving::Halving;
use parity::Parity;
use sweep::Workspace;

use super::Way;
use crate::census::format::{BlockNumbering, Middle, Tally};
use crate::engine::formula::Ranks;
use crate::error::Result;
use crate::num::{Fixed, U256, U320, binomial};

/// Arms of this many letters need less memory than a thread's stack, and are swept whatever the limit is.
const FREE_LETTERS: usize = 11;

pub(super) struct BlockCensus<'a> {
    numbering: BlockNumbering,
    halving: Halving,
    parity: Parity,
    /// See [`PatternBlock`]. Only a test widens it.
    doubt: f64,
    may_fork: bool,
    _memory: Option<Held<'a>>,
}

impl<'a> BlockCensus<'a> {
    /// With little memory the blocks are halved further, which takes longer.
    pub(super) fn new(numbering: BlockNumbering, budget: &'a Budget) -> Self {
        let (letters, may_fork) = (numbering.end_letters(), budget.may_fork());
        let threads = if may_fork { budget.threads().count() as u64 } else { 1 };
        let hold = |letters: usize| Some((letters, budget.hold(threads * Workspace::size(letters)).ok()?));
        let (held_letters, memory) = (FREE_LETTERS + 1..=letters).rev().find_map(hold).unzip();
        let max_letters = held_letters.unwrap_or(letters.min(FREE_LETTERS));
        Self {
            numbering,
            halving: Halving::new(letters, max_letters),
            parity: Parity::new(numbering.cards(), max_letters),
            doubt: block::ROUNDING,
            may_fork,
            _memory: memory,
        }
    }

    /// The sums over the block of one middle, and over those of its reverse and their mirror images.
    fn tally_middle(&self, middle: Middle, may_fork: bool, budget: &Budget) -> Result<Tally> {
        let (cards, ends) = (self.numbering.cards(), self.numbering.end_letters());
        let in_place = middle.letters.reverse_bits() >> (64 - middle.len) << ends;
        let frame = Frame { cards, head_letters: ends, tail_letters: ends, middle: in_place };
        let matrix = frame.exact_matrix();
        let lengths =
            self.halving.lengths(&PatternBlock::new(frame, &matrix, self.doubt), may_fork, budget)?;

        let copies: u64 = if middle.is_mirrored { 4 } else { 2 };
        let mut tally = Tally {
            // For each winnable deal there is one that is lost by parity.
            deals: u128::from(2 * copies) << (2 * ends),
            orders_total: orders_total(&frame) * U320::from(copies),
            orders_max: U320::resized(most_orders(&frame)),
            orders_odd: copies * self.parity.odd_patterns(&matrix, budget)?,
            ..Tally::default()
        };
        tally.histogram.iter_mut().zip(lengths.0).for_each(|(deals, patterns)| *deals = copies * patterns);

        // A card between two letters is face up where they differ. In a block and its reverse, the cards outside
        // take every choice that makes the deal winnable.
        let inside =
            ((middle.letters ^ middle.letters >> 1) & ((1 << (middle.len - 1)) - 1)).count_ones() as usize;
        let outside = 2 * (ends + 1);
        for up in (0..=outside).filter(|up| (inside + up) % 2 == 1) {
            tally.winnable_by_face_up[inside + up] = copies / 2 * binomial(outside, up) as u64;
        }
        Ok(tally)
    }
}

/// Every order of the row in which the middle's cards keep their pattern wins one deal of the block.
fn orders_total(frame: &Frame) -> U320 {
    let middle_cards = frame.cards - frame.head_letters - frame.tail_letters;
    let of_middle = U320::resized(Ranks::<U256>::of(frame.middle_letters()).total());
    (middle_cards + 1..=frame.cards).fold(of_middle, |orders, places| orders * U320::from(places))
}

/// A pattern gains orders with every place where a rise meets a fall, so both arms alternate from the middle on.
fn most_orders(frame: &Frame) -> U256 {
    let middle: Vec<bool> = frame.middle_letters().collect();
    let away_from = |letter: bool, distance: usize| letter ^ (distance % 2 == 1);
    let head = (1..=frame.head_letters).rev().map(|distance| away_from(middle[0], distance));
    let tail = (1..=frame.tail_letters).map(|distance| away_from(middle[middle.len() - 1], distance));
    Ranks::<U256>::of(head.chain(middle.iter().copied()).chain(tail)).total()
}

impl Way for BlockCensus<'_> {
    /// Middles differ widely in their work, so a round takes enough of them to keep the threads busy to its end.
    fn grain(&self) -> u64 {
        (1u64 << 24 >> (2 * self.numbering.end_letters())).max(8)
    }

    fn tally(&self, range: Range<u64>, budget: &Arc<Budget>) -> Result<Tally> {
        let may_fork = self.may_fork && self.numbering.end_letters() > FREE_LETTERS;
        let of_index = |index: u64| self.tally_middle(self.numbering.middle(index), may_fork, budget);
        let tallies: Result<Vec<Tally>> = if may_fork {
            budget
                .threads()
                .try_map((range.end - range.start) as usize, |offset| of_index(range.start + offset as u64))
        } else {
            range.map(of_index).collect()
        };
        let mut sum = Tally::default();
        tallies?.iter().for_each(|tally| sum.add(tally));
        Ok(sum)
    }
}
