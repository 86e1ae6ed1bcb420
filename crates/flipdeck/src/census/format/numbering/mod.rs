//! The order in which a census visits deals. Shards and checkpoints are ranges in it, so it is part of their
//! format and cannot change.
//!
//! Format 2 numbers the [`blocks`] of a row.
//! Format 1 numbers *classes*. A class holds deals that have the same number of orders for a reason that holds on
//! every board, so that only one of them needs a look:
//!
//! - A symmetry of the board takes a deal to an *image* that plays alike.
//! - An order played backwards wins the *reversed* deal, in which the cards with an odd number of neighbours are
//!   flipped: each card is now flipped by exactly those neighbours that did not flip it before.
//!
//! Half of all deals are lost by parity. They are handed out along with the classes, and need no look at all.

mod blocks;
mod orbits;
mod row;

pub(crate) use blocks::BlockNumbering;
use orbits::OrbitNumbering;
pub(crate) use row::{END_LETTERS, Middle, RowNumbering};

use crate::model::Board;

/// The deals at one index of a numbering.
#[derive(Default)]
pub(crate) struct Class {
    /// One deal and its images, then the images of its reverse if those are others.
    even: Vec<u64>,
    images: usize,
    /// Deals that are lost by parity.
    odd: Vec<u64>,
}

impl Class {
    pub(crate) fn len(&self) -> usize {
        self.even.len() + self.odd.len()
    }

    pub(crate) fn even(&self) -> &[u64] {
        &self.even
    }

    pub(crate) fn odd(&self) -> &[u64] {
        &self.odd
    }

    /// The even deals in groups of equal chance, which reversing does not keep.
    pub(crate) fn by_chance(&self) -> impl Iterator<Item = &[u64]> {
        self.even.chunks(self.images.max(1))
    }
}

pub(crate) enum Numbering {
    Row(RowNumbering),
    Orbits(OrbitNumbering),
}

impl Numbering {
    pub(crate) fn new(board: &Board, cards: usize) -> Self {
        if board.is_row() && cards >= 2 {
            Self::Row(RowNumbering::new(cards))
        } else {
            Self::Orbits(OrbitNumbering::new(board, cards))
        }
    }

    /// Two deals an index, in lexicographic order.
    pub(crate) fn in_order(board: &Board, cards: usize) -> Self {
        Self::Orbits(OrbitNumbering::in_order(board, cards))
    }

    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Row(numbering) => numbering.len(),
            Self::Orbits(numbering) => numbering.len(),
        }
    }

    #[inline(always)]
    pub(crate) fn fill(&self, index: u64, class: &mut Class) {
        class.even.clear();
        class.odd.clear();
        match self {
            Self::Row(numbering) => numbering.fill(index, class),
            Self::Orbits(numbering) => numbering.fill(index, class),
        }
    }
}

/// The low `len` bits in the opposite order.
#[inline]
fn mirror(bits: u64, len: usize) -> u64 {
    bits.reverse_bits().unbounded_shr(64 - len as u32)
}

#[inline]
fn low_bits(bits: u64, len: usize) -> u64 {
    bits & !u64::MAX.unbounded_shl(len as u32)
}
