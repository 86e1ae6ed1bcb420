//! Cards of any board on masks.

use super::mask::{Mask, Mask128};
use super::position::Bitboard;
use crate::model::Group;

/// A bitboard, and where its cards lie on the board. That may be far larger than a mask.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) bitboard: Bitboard,
    /// The position of each bit, unless that is the bit's own number.
    positions: Option<Vec<u32>>,
}

impl Patch {
    /// Of a board that fits the masks.
    pub(crate) fn in_place(bitboard: Bitboard) -> Self {
        Self { bitboard, positions: None }
    }

    /// If a mask holds the group.
    pub(crate) fn of_group(group: &Group) -> Option<Self> {
        Some(Self { bitboard: Bitboard::of_group(group)?, positions: Some(group.positions.clone()) })
    }

    pub(crate) fn is_in_place(&self) -> bool {
        self.positions.is_none()
    }

    #[inline]
    pub(crate) fn position(&self, bit: usize) -> usize {
        self.positions.as_ref().map_or(bit, |positions| positions[bit] as usize)
    }

    /// The bit of a position, or else of the next one. The bits have to rise with the positions.
    #[inline]
    pub(crate) fn bit(&self, position: usize) -> usize {
        let search = |positions: &Vec<u32>| positions.partition_point(|&other| (other as usize) < position);
        self.positions.as_ref().map_or(position, search)
    }

    /// The bits of the positions from this one on.
    #[inline]
    pub(crate) fn bits_from(&self, position: usize) -> Mask128 {
        !Mask128::below(self.bit(position))
    }
}
