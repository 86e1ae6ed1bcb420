//! The numbering of format 2, in which an index is a middle with all its heads and tails.
//!
//! The middles are those of [`RowNumbering`], between longer ends. Those with few turns take far more work than the
//! others and lie close together there, so they are shuffled.

use super::row::{Middle, RowNumbering};

/// The most letters in the head, and in the tail.
const MAX_END_LETTERS: usize = 21;
/// Index `i` is the core `i × STRIDE`, modulo their number. It is a prime above that number, so each comes once.
const STRIDE: u128 = 2_654_435_761;

#[derive(Clone, Copy)]
pub(crate) struct BlockNumbering(RowNumbering);

impl BlockNumbering {
    /// For two cards or more.
    pub(crate) fn new(cards: usize) -> Self {
        Self::with_ends(cards, MAX_END_LETTERS.min((3 * cards - 2) / 8))
    }

    pub(crate) fn with_ends(cards: usize, end_letters: usize) -> Self {
        Self(RowNumbering::with_ends(cards, end_letters))
    }

    pub(crate) fn cards(&self) -> usize {
        self.0.cards
    }

    pub(crate) fn end_letters(&self) -> usize {
        self.0.tail
    }

    pub(crate) fn len(&self) -> u64 {
        self.0.cores()
    }

    pub(crate) fn middle(&self, index: u64) -> Middle {
        self.0.middle((u128::from(index) * STRIDE % u128::from(self.len())) as u64)
    }
}
