//! What a stored result is the result of.

use std::ops::Range;

use super::{Numbering, Shard};
use crate::bitboard::Mask128;
use crate::model::{Board, Deal};
use crate::num::BitRow;

/// The deals of a census, and the figures that it works out for them.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) board: Board,
    pub(crate) cards: usize,
    pub(crate) orders: bool,
    pub(crate) chance: bool,
    pub(crate) shard: Option<Shard>,
}

impl Scope {
    /// The indices to visit.
    pub(crate) fn range(&self, numbering: &Numbering) -> Range<u64> {
        self.shard.map_or(0..numbering.len(), |shard| shard.range(numbering.len()))
    }

    /// The face-up cards of a deal in text order.
    pub(crate) fn face_up(&self, deal: u64) -> Mask128 {
        Mask128(deal.reverse_bits().unbounded_shr(64 - self.cards as u32).into())
    }

    pub(crate) fn deal(&self, deal: u64) -> Deal {
        Deal::from_faces(self.board.clone(), BitRow::from_u128(self.cards, self.face_up(deal).0))
    }
}
