//! Fills the tables of a plan, from the small islands to the large.
//!
//! A move wins only where its card is face up and each island that it leaves is even. Those entries match the tuples of
//! entries of the parts one to one, and the index is an affine function over GF(2) of the parts' indices: each bit of a
//! part's index flips one card, and the part's pivot with it. So a move reads its largest part straight through, which
//! suits the memory, and adds to a table that stays in the cache.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::{Budget, prefetch};
use multiversion::multiversion;

use super::moves::{Left, LeftIsland, MAX_CARDS, TableKey, TableMoves};
use super::plan::{TableLayer, TablePlace, TablePlan};
use crate::bitboard::{Mask, Mask64, Topology};
use crate::engine::all_deals::memory::TableWords;
use crate::engine::all_deals::oversight::Report;
use crate::error::Result;

/// The entries that are worth handing to a thread.
const PIECE_ENTRIES: usize = 1 << 17;
/// The entries of a part that are read in one unrolled run.
const RUN_BITS: usize = 4;
const RUN: usize = 1 << RUN_BITS;
/// How many runs ahead of the reading a table is loaded.
const RUNS_AHEAD: usize = 24;

/// The memory that [`fill`] takes, with its result.
pub(super) fn bytes(plan: &TablePlan, budget: &Budget) -> u64 {
    (plan.peak_entries() + plan.slice().len() * (1 + workers(budget))) * size_of::<f64>() as u64
}

fn workers(budget: &Budget) -> u64 {
    if budget.may_fork() { budget.threads().count() as u64 } else { 1 }
}

/// The chance of the even deal of each pair of the plan's slice.
pub(super) fn fill(
    moves: &TableMoves,
    plan: &TablePlan,
    report: Report,
    budget: &Arc<Budget>,
) -> Result<Vec<f64>> {
    let _sums = budget.hold(plan.slice().len() * workers(budget) * size_of::<f64>() as u64)?;
    let mut tables = FilledTables { moves, plan, stores: plan.stores.iter().map(|_| None).collect() };
    let (done, entries) = (AtomicU64::new(0), plan.entries());
    let mut spare_stores = Vec::new();
    for (size, layer) in plan.layers.iter().enumerate() {
        for (words, store) in tables.stores.iter_mut().zip(&plan.stores) {
            spare_stores.extend(words.take_if(|_| store.last_reader < size).filter(|_| store.is_full));
        }
        for (words, store) in
            tables.stores.iter_mut().zip(&plan.stores).filter(|(_, store)| store.layer == size)
        {
            let spare = store.is_full.then(|| spare_stores.pop()).flatten();
            *words = Some(spare.map_or_else(|| TableWords::zeroed(store.len(), budget), Ok)?);
        }
        let pieces = pieces_of(layer);
        budget.try_map(pieces.len(), |piece| -> Result<()> {
            budget.check()?;
            let filled = fill_tables(&tables, layer, pieces[piece].clone());
            report((done.fetch_add(filled, Relaxed) + filled) as f64 / entries as f64);
            Ok(())
        })?;
    }
    budget.record(plan.tables() as u64, 0);

    let deals = TableKey::of_deals(plan.slice(), moves.layout());
    let (mut chances, mut left) = (vec![0.0; deals.len()], Left::default());
    if moves.start(deals, &mut left) {
        tables.add_product(&mut chances, &IndexBits::of(deals), left.lone, &left.parts, &mut Vec::new());
    }
    Ok(chances)
}

fn pieces_of(layer: &TableLayer) -> Vec<Range<usize>> {
    let (mut pieces, mut start, mut entries) = (Vec::new(), 0, 0);
    for (index, key) in layer.keys().enumerate() {
        entries += key.len().max(RUN * RUN);
        if entries >= PIECE_ENTRIES || index + 1 == layer.len() {
            pieces.push(start..index + 1);
            (start, entries) = (index + 1, 0);
        }
    }
    pieces
}

/// The bit that each card has in the index of a table. A fixed card and the pivot have none.
struct IndexBits([u32; MAX_CARDS]);

impl IndexBits {
    #[inline(always)]
    fn of(key: TableKey) -> Self {
        let mut bits = [0; MAX_CARDS];
        for (bit, card) in key.free().without_first().positions().enumerate() {
            bits[card % MAX_CARDS] = 1 << bit;
        }
        Self(bits)
    }

    #[inline(always)]
    fn of_card(&self, card: usize) -> usize {
        self.0[card % MAX_CARDS] as usize
    }

    #[inline(always)]
    fn of_cards(&self, cards: Mask64) -> usize {
        cards.positions().fold(0, |index, card| index | self.of_card(card))
    }
}

/// The table of a part, and where its entries fall in the table that reads it.
struct Factor<'a> {
    chances: &'a [AtomicU64],
    /// What going on to the next entry does to the reader's index, by the number of ones that end the part's index.
    carries: [u32; MAX_CARDS],
}

impl Factor<'_> {
    #[inline(always)]
    fn step(&self, from: usize) -> usize {
        self.carries[from.trailing_ones() as usize % MAX_CARDS] as usize
    }

    /// Adds each chance times `scale`. The first goes to the entry `first`.
    #[inline(always)]
    fn add_to(&self, sums: &mut [f64], first: usize, scale: f64) {
        let (mut index, last) = (first, sums.len() - 1);
        let sums = &mut sums[..=last];
        let (runs, few) = self.chances.as_chunks::<RUN>();
        for (entry, chance) in few.iter().enumerate() {
            sums[index & last] += scale * read(chance);
            index ^= self.step(entry);
        }
        let mut within_run = [0; RUN];
        for entry in 1..RUN {
            within_run[entry] = within_run[entry - 1] ^ self.step(entry - 1);
        }
        for (number, run) in runs.iter().enumerate() {
            if let Some(ahead) = runs.get(number + RUNS_AHEAD) {
                load_soon(ahead);
            }
            for entry in 0..RUN {
                sums[(index ^ within_run[entry]) & last] += scale * read(&run[entry]);
            }
            index ^= within_run[RUN - 1] ^ self.step(number << RUN_BITS | (RUN - 1));
        }
    }
}

#[inline(always)]
fn load_soon(run: &[AtomicU64; RUN]) {
    run.iter().step_by(8).for_each(prefetch);
}

#[inline(always)]
fn read(chance: &AtomicU64) -> f64 {
    f64::from_bits(chance.load(Relaxed))
}

struct FilledTables<'a> {
    moves: &'a TableMoves,
    plan: &'a TablePlan,
    stores: Vec<Option<TableWords>>,
}

impl FilledTables<'_> {
    #[inline(always)]
    fn table(&self, key: TableKey, place: TablePlace) -> &[AtomicU64] {
        let store = self.stores[place.store].as_ref().expect("a store lives until its last reader is done");
        &store[place.start as usize..][..key.len()]
    }

    /// Adds the product of the chances of some parts, to the entries whose faces are those of the parts with the cards
    /// `flipped` turned over. Any card that is in no part counts as face down before that.
    #[inline(always)]
    fn add_product<'a>(
        &'a self,
        sums: &mut [f64],
        bits: &IndexBits,
        flipped: Mask64,
        parts: &[LeftIsland],
        factors: &mut Vec<Factor<'a>>,
    ) {
        let mut first = bits.of_cards(flipped);
        factors.clear();
        for part in parts {
            let (key, way_back) = (part.key, self.moves.way_back(part));
            let chances = self.table(key, self.plan.layers[key.cards().len()][&key]);
            chances.as_chunks().0.iter().take(RUNS_AHEAD).for_each(load_soon);
            let mut flips = key.free().positions().map(|card| bits.of_card(way_back[card].into()));
            let pivot = flips.next().unwrap_or(0);
            first ^= if self.moves.starts_with_pivot_up(key) { pivot } else { 0 };
            let (mut carries, mut carry) = ([0; MAX_CARDS], 0);
            for (slot, flip) in carries.iter_mut().zip(flips) {
                carry ^= flip ^ pivot;
                *slot = carry as u32;
            }
            factors.push(Factor { chances, carries });
        }
        add_products(sums, first, 1.0, factors);
    }
}

/// Goes through every tuple of entries of the factors.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn add_products(sums: &mut [f64], first: usize, scale: f64, factors: &[Factor<'_>]) {
    match factors {
        [] => sums[first] += scale,
        [only] => only.add_to(sums, first, scale),
        [outer, inner @ ..] => {
            let mut index = first;
            for (entry, chance) in outer.chances.iter().map(read).enumerate() {
                if chance != 0.0 {
                    add_products(sums, index, scale * chance, inner);
                }
                index ^= outer.step(entry);
            }
        }
    }
}

/// Puts the parts in the order in which they are multiplied. Two commute, so the larger goes in the inner loop. More are
/// taken as the search takes them, by their highest neighbour of the card, since rounding depends on that.
#[inline(always)]
fn arrange(parts: &mut [LeftIsland], near: Mask64) {
    match parts {
        [] | [_] => {}
        [outer, inner] if outer.key.len() > inner.key.len() => std::mem::swap(outer, inner),
        [_, _] => {}
        [..] => parts.sort_unstable_by_key(|part| (part.cards & near).0.leading_zeros()),
    }
}

/// Turns the sums over the moves into means. `fixed_up` cards are face up in every entry.
#[inline(always)]
fn store_means(
    table: &[AtomicU64],
    sums: &mut [f64],
    fixed_up: u32,
    has_pivot: bool,
    starts_with_pivot_up: bool,
) {
    // The pivot makes the number of free cards that are face up odd in all entries, or even in all.
    let moves = |index_ones: u32| {
        let pivot = has_pivot && (index_ones % 2 == 1) != starts_with_pivot_up;
        f64::from((fixed_up + index_ones + u32::from(pivot)).max(1))
    };
    let (runs, few) = sums.as_chunks_mut::<RUN>();
    for (index, sum) in few.iter_mut().enumerate() {
        *sum /= moves(index.count_ones());
    }
    let mut moves_of_run = [[0.0; RUN]; MAX_CARDS];
    for (ones, row) in moves_of_run
        .iter_mut()
        .enumerate()
        .take(runs.len().checked_ilog2().map_or(0, |bits| bits as usize + 1))
    {
        *row = std::array::from_fn(|entry| moves(ones as u32 + entry.count_ones()));
    }
    for (number, run) in runs.iter_mut().enumerate() {
        let moves = &moves_of_run[number.count_ones() as usize % MAX_CARDS];
        (0..RUN).for_each(|entry| run[entry] /= moves[entry]);
    }
    table.iter().zip(sums).for_each(|(chance, mean)| chance.store(mean.to_bits(), Relaxed));
}

/// Fills some tables of a layer, and returns the number of their entries.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn fill_tables(tables: &FilledTables<'_>, layer: &TableLayer, piece: Range<usize>) -> u64 {
    let (moves, graph) = (tables.moves, &tables.moves.layout().graph);
    let (mut sums, mut left, mut factors, mut filled) = (Vec::new(), Left::default(), Vec::new(), 0);
    for (&key, &place) in &layer[piece] {
        sums.clear();
        sums.resize(key.len(), 0.0);
        let bits = IndexBits::of(key);
        moves.for_each(
            key,
            &mut left,
            #[inline(always)]
            |card, left| {
                // Before the move its card is face up, and its neighbours lie the other way.
                let near = graph.neighbours(card) & key.cards();
                arrange(&mut left.parts, near);
                tables.add_product(
                    &mut sums,
                    &bits,
                    Mask64::single(card) ^ near ^ left.lone,
                    &left.parts,
                    &mut factors,
                );
            },
        );
        let (fixed_up, has_pivot) = (key.fixed_up().len() as u32, !key.free().is_empty());
        store_means(
            tables.table(key, place),
            &mut sums,
            fixed_up,
            has_pivot,
            moves.starts_with_pivot_up(key),
        );
        filled += key.len() as u64;
    }
    filled
}
