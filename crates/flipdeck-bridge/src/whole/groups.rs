//! The splits of one suit, by their takes and within that by their keys.

use std::ops::Range;

use super::sharing::Takes;
use crate::expression::Id;
use crate::holding::Holding;

/// Who holds each read card of a suit, and how many spots.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    pub(super) read: [Holding; 4],
    pub(super) spots: [u8; 4],
    /// The ways to choose the spots.
    pub(super) ways: u32,
}

/// The splits of a [`Group`] that add the same to every term.
pub(super) struct Share {
    pub(super) key: u64,
    pub(super) ways: u64,
    pub(super) splits: Range<usize>,
}

/// The splits of a suit with the same takes.
pub(super) struct Group {
    pub(super) takes: Takes,
    pub(super) shares: Vec<Share>,
    /// Each term about this suit alone on which all the splits agree, with its value.
    pub(super) settled: Vec<(Id, i64)>,
}

#[derive(Default)]
pub(super) struct SuitSplits {
    pub(super) groups: Vec<Group>,
    pub(super) splits: Vec<Split>,
}
