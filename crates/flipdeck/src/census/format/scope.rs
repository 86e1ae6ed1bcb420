//! What a stored result is the result of.

use std::ops::Range;

use super::{BlockNumbering, Numbering, Shard, ShardFormat};
use crate::bitboard::Mask128;
use crate::model::{Board, Deal, Shape};
use crate::num::BitRow;

/// The deals of a census, and the figures that it works out for them.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// Of a shape, the packed board.
    pub(crate) board: Board,
    /// If the board that was asked for has holes.
    pub(crate) shape: Option<Shape>,
    pub(crate) cards: usize,
    pub(crate) orders: bool,
    pub(crate) chance: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) format: ShardFormat,
}

impl Scope {
    /// The numbering of format 2, where that is the format. A row without a letter has the same in both formats.
    pub(crate) fn blocks(&self) -> Option<BlockNumbering> {
        (self.format == ShardFormat::Two && self.cards >= 2).then(|| BlockNumbering::new(self.cards))
    }

    /// The indices to visit. `numbering` is that of format 1.
    pub(crate) fn range(&self, numbering: &Numbering) -> Range<u64> {
        let len = self.blocks().map_or(numbering.len(), |blocks| blocks.len());
        self.shard.map_or(0..len, |shard| shard.range(len))
    }

    /// The face-up cards of a deal in text order.
    pub(crate) fn face_up(&self, deal: u64) -> Mask128 {
        Mask128(deal.reverse_bits().unbounded_shr(64 - self.cards as u32).into())
    }

    pub(crate) fn deal(&self, deal: u64) -> Deal {
        self.lay(BitRow::from_u128(self.cards, self.face_up(deal).0))
    }

    /// The deal whose cards, in order, have these faces.
    pub(crate) fn lay(&self, faces: BitRow) -> Deal {
        match &self.shape {
            Some(shape) => shape.lay(faces),
            None => Deal::from_faces(self.board.clone(), faces),
        }
    }

    /// The position of each card.
    pub(crate) fn positions(&self) -> Vec<usize> {
        self.lay(BitRow::ones(self.cards)).present().places().collect()
    }
}
