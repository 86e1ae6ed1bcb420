//! What a table stands for, and which tables each of its moves reads.
//!
//! A table is for the least image of an island, with the faces that its fixed cards have by now. It has an entry for each
//! way that its free cards can lie if the island is even, since an odd one is lost. The lowest free card is the *pivot*,
//! whose face follows from the others. Each of those has one bit of the entry's index:
//!
//! ```text
//! card    7  6  5  4  3  2  1  0
//!         F  F  f  .  f  f  p  .      F fixed, f free, p the pivot, . gone
//! index         2     1  0
//! ```

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use flipdeck_runtime::Budget;

use crate::bitboard::{Mask, Mask64, Topology};
use crate::engine::all_deals::automorphisms::{Map, image};
use crate::engine::all_deals::images::Images;
use crate::engine::all_deals::layout::{BitLayout, inverse};
use crate::engine::all_deals::slice::Slice;
use crate::error::Result;

/// The positions of a [`TableKey`].
pub(super) const MAX_CARDS: usize = 32;

/// The name of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TableKey {
    cards: u32,
    free: u32,
    fixed_up: u32,
}

impl TableKey {
    #[inline(always)]
    fn new(cards: Mask64, free: Mask64, fixed_up: Mask64) -> Self {
        Self { cards: cards.0 as u32, free: free.0 as u32, fixed_up: fixed_up.0 as u32 }
    }

    /// The table of the deals themselves. Its cards may be several islands.
    pub(super) fn of_deals(slice: Slice, layout: &BitLayout) -> Self {
        Self::new(layout.graph.all(), Mask64::below(slice.free), Mask64(slice.first))
    }

    #[inline(always)]
    pub(super) fn cards(self) -> Mask64 {
        Mask64(self.cards.into())
    }

    #[inline(always)]
    pub(super) fn free(self) -> Mask64 {
        Mask64(self.free.into())
    }

    #[inline(always)]
    pub(super) fn fixed_up(self) -> Mask64 {
        Mask64(self.fixed_up.into())
    }

    /// Its entries.
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        1 << self.free().without_first().len()
    }
}

impl Hash for TableKey {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher
            .write_u64((u64::from(self.cards) << 32 | u64::from(self.free)) ^ u64::from(self.fixed_up) << 16);
    }
}

/// An island of several cards that a move leaves.
#[derive(Clone, Copy)]
pub(super) struct LeftIsland {
    /// Where it lies in the island that the move was made in.
    pub(super) cards: Mask64,
    pub(super) key: TableKey,
    /// The number of the map that takes it to its key.
    pub(super) map: usize,
}

/// What a move leaves.
#[derive(Default)]
pub(super) struct Left {
    pub(super) parts: Vec<LeftIsland>,
    /// The cards without neighbours. They have to be face up, and then their chance is 1.
    pub(super) lone: Mask64,
}

pub(super) struct TableMoves {
    layout: BitLayout,
    images: Images,
    /// The inverse of each map.
    ways_back: Vec<Map>,
}

impl TableMoves {
    pub(super) fn new(layout: &BitLayout, budget: &Arc<Budget>) -> Result<Self> {
        let ways_back = layout.maps.iter().map(|map| inverse(map)).collect();
        Ok(Self { layout: layout.clone(), images: Images::new(&layout.maps, budget)?, ways_back })
    }

    pub(super) fn layout(&self) -> &BitLayout {
        &self.layout
    }

    /// For each card of a part's key, the card that it stands for.
    #[inline(always)]
    pub(super) fn way_back(&self, part: &LeftIsland) -> &[u8] {
        &self.ways_back[part.map]
    }

    /// Whether the pivot is face up in a table's first entry, where the other free cards are face down.
    #[inline(always)]
    pub(super) fn starts_with_pivot_up(&self, key: TableKey) -> bool {
        (key.cards() ^ key.fixed_up()).is_odd() != self.layout.graph.has_odd_pairs(key.cards())
    }

    /// The islands of the deals themselves, small ones first. `false` if one is odd throughout the slice.
    pub(super) fn start(&self, deals: TableKey, left: &mut Left) -> bool {
        let mut islands = Vec::from_iter(self.layout.graph.islands(deals.cards()));
        islands.sort_by_key(|island| (island.len(), island.0.leading_zeros()));
        *left = Left::default();
        islands.into_iter().all(|island| self.add(island, deals.free(), deals.fixed_up(), left))
    }

    /// Passes each move that can win in some entry to `each`, from the highest card down.
    #[inline(always)]
    pub(super) fn for_each(&self, key: TableKey, left: &mut Left, mut each: impl FnMut(usize, &mut Left)) {
        let (graph, mut moves) = (&self.layout.graph, key.free() | key.fixed_up());
        while let Some(card) = moves.0.checked_ilog2().map(|card| card as usize) {
            moves = moves.without(card);
            left.parts.clear();
            left.lone = Mask64::EMPTY;
            let fixed_up = (key.fixed_up() ^ graph.neighbours(card)) & !key.free();
            if graph.split(
                key.cards(),
                card,
                #[inline(always)]
                |part, _| self.add(part, key.free(), fixed_up, left),
            ) {
                each(card, left);
            }
        }
    }

    /// `false` if the island is odd and has no free card.
    #[inline(always)]
    fn add(&self, island: Mask64, free: Mask64, fixed_up: Mask64, left: &mut Left) -> bool {
        let (free, fixed_up) = (free & island, fixed_up & island);
        if !island.has_several() {
            left.lone = left.lone | island;
            return island.meets(free | fixed_up);
        }
        if free.is_empty() && self.starts_with_pivot_up(TableKey::new(island, free, fixed_up)) {
            return false;
        }
        let (least, map) = self.images.least(island);
        let key = if map == 0 {
            TableKey::new(island, free, fixed_up)
        } else {
            let mapped = |cards| image(&self.layout.maps[map], cards);
            TableKey::new(least, least ^ mapped(island ^ free), mapped(fixed_up))
        };
        left.parts.push(LeftIsland { cards: island, key, map });
        true
    }
}
