//! The tables that a slice needs, and where each lies.
//!
//! The tables of one size are a *layer*. Those of a layer that are last read by the same later layer share *stores*,
//! which are given up once that is done. Full stores are all of one size, so that later layers can use them again: fresh
//! memory costs almost as much as filling it.

use std::hash::BuildHasherDefault;
use std::sync::Arc;

use flipdeck_runtime::Budget;
use indexmap::IndexMap;
use multiversion::multiversion;

use super::moves::{Left, TableKey, TableMoves};
use crate::bitboard::Mask;
use crate::engine::all_deals::memory::Reserved;
use crate::engine::all_deals::oversight::IsWorth;
use crate::engine::all_deals::slice::Slice;
use crate::error::Result;
use crate::num::WordHasher;

/// A table's share of an `IndexMap` that has just doubled.
const BYTES_PER_KEY: usize = 80;
/// The tables whose moves one thread lists at a time.
const PIECE_TABLES: usize = 256;
/// What the moves of a table cost beside its entries, in entries.
const TABLE_COST: u64 = 256;
/// The entries that are filled while a plain search goes through one island.
const ENTRIES_PER_ISLAND: u64 = 16;

/// The entries of a full store. No table that is filled has more.
const STORE_ENTRIES: u64 = 1 << 21;

#[derive(Clone, Copy)]
pub(super) struct TablePlace {
    /// The number of the store.
    pub(super) store: usize,
    /// The table's first entry in it.
    pub(super) start: u64,
}

#[derive(Clone, Copy)]
pub(super) struct TableStore {
    /// The cards of its islands.
    pub(super) layer: usize,
    pub(super) last_reader: usize,
    /// Those in use.
    entries: u64,
    pub(super) is_full: bool,
}

impl TableStore {
    pub(super) fn len(&self) -> u64 {
        if self.is_full { STORE_ENTRIES } else { self.entries }
    }
}

pub(super) type TableLayer = IndexMap<TableKey, TablePlace, BuildHasherDefault<WordHasher>>;

pub(super) struct TablePlan {
    slice: Slice,
    /// By the cards of their islands. The deals themselves count as the layer after the last.
    pub(super) layers: Vec<TableLayer>,
    pub(super) stores: Vec<TableStore>,
    /// The store that each layer was last added to.
    open_stores: Vec<Option<usize>>,
    memory: Vec<Reserved>,
}

impl TablePlan {
    /// Follows the moves from the deals down to the smallest islands. It ends with `None` once `is_worth` says no.
    pub(super) fn new(
        moves: &TableMoves,
        slice: Slice,
        is_worth: IsWorth,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>> {
        let cards = moves.layout().cards();
        let (layers, open_stores) = (vec![TableLayer::default(); cards + 1], vec![None; cards + 1]);
        let mut plan = Self { slice, layers, stores: Vec::new(), open_stores, memory: Vec::new() };
        let mut left = Left::default();
        if moves.start(TableKey::of_deals(slice, moves.layout()), &mut left) {
            plan.add(left.parts.iter().map(|part| part.key), cards + 1, budget)?;
        }
        let round = 8 * PIECE_TABLES * budget.threads().count();
        for layer in (2..=cards).rev() {
            for first in (0..plan.layers[layer].len()).step_by(round) {
                budget.check()?;
                let keys = Vec::from_iter(plan.layers[layer].keys().skip(first).take(round).copied());
                let pieces = Vec::from_iter(keys.chunks(PIECE_TABLES));
                let parts: Result<_> =
                    budget.try_map(pieces.len(), |piece| Ok(parts_of(moves, pieces[piece])));
                plan.add(parts?.into_iter().flatten(), layer, budget)?;
            }
            if !is_worth((plan.entries() + TABLE_COST * plan.tables() as u64) / ENTRIES_PER_ISLAND)? {
                return Ok(None);
            }
        }
        Ok(Some(plan))
    }

    /// The readers come with falling size, so the first to name a table is the last to read it.
    fn add(
        &mut self,
        keys: impl Iterator<Item = TableKey>,
        reader: usize,
        budget: &Arc<Budget>,
    ) -> Result<()> {
        let (before, Self { layers, stores, open_stores, .. }) = (self.tables(), &mut *self);
        for key in keys {
            let layer = key.cards().len();
            layers[layer].entry(key).or_insert_with(|| {
                let open = open_stores[layer].filter(|&store| stores[store].last_reader == reader);
                if let Some(store) = open.map(|store| &mut stores[store]) {
                    store.is_full =
                        store.entries <= STORE_ENTRIES && store.entries + key.len() as u64 > STORE_ENTRIES;
                }
                let store = open.filter(|&store| !stores[store].is_full).unwrap_or_else(|| {
                    stores.push(TableStore { layer, last_reader: reader, entries: 0, is_full: false });
                    stores.len() - 1
                });
                open_stores[layer] = Some(store);
                let start = stores[store].entries;
                stores[store].entries += key.len() as u64;
                TablePlace { store, start }
            });
        }
        self.memory.push(Reserved::new((self.tables() - before) * BYTES_PER_KEY, budget)?);
        Ok(())
    }

    pub(super) fn slice(&self) -> Slice {
        self.slice
    }

    pub(super) fn tables(&self) -> usize {
        self.layers.iter().map(TableLayer::len).sum()
    }

    pub(super) fn entries(&self) -> u64 {
        self.stores.iter().map(|store| store.entries).sum()
    }

    /// The most entries that are held at once.
    pub(super) fn peak_entries(&self) -> u64 {
        let most_held = |is_full: bool| {
            let stores = || self.stores.iter().filter(move |store| store.is_full == is_full);
            let held_at = |layer| {
                stores()
                    .filter(|store| (store.layer..=store.last_reader).contains(&layer))
                    .map(TableStore::len)
                    .sum()
            };
            (0..self.layers.len()).map(held_at).max().unwrap_or(0)
        };
        most_held(true) + most_held(false)
    }
}

/// The tables that the moves of some tables read.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn parts_of(moves: &TableMoves, keys: &[TableKey]) -> Vec<TableKey> {
    let (mut parts, mut left) = (Vec::new(), Left::default());
    for &key in keys {
        moves.for_each(
            key,
            &mut left,
            #[inline(always)]
            |_, left| parts.extend(left.parts.iter().map(|part| part.key)),
        );
    }
    parts
}
