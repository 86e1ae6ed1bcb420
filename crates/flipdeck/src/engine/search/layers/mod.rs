//! One count on a lattice, through the same islands as the depth-first search but from the largest to the smallest.
//!
//! Each island that waits has a *weight*, and the count is the sum of the weights times the orders. An island is
//! replaced by the largest island that each of its moves leaves, which gains its weight times the ways to play the
//! smaller ones in between. The depth-first search counts those.
//!
//! So no step waits for the result of another: floods fill whole vectors, and slots are fetched well ahead. And a
//! [`Layer`], the islands of one size, is freed once it is done. In return nothing is left for a second question.

mod expand;
mod layer;

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashu_int::UBig;
use expand::{Batch, Round};
use flipdeck_runtime::Budget;
use layer::{Added, Layer, Weighted};

use super::alike::Symmetries;
use crate::bitboard::{Bitboard, Mask, Mask64, Mask128, Topology};
use crate::error::Result;
use crate::num::{Count, WordHasher, binomial};

/// Islands of up to this size are few, and left to the depth-first search.
const SMALL_PART_CARDS: usize = 5;
/// A smaller layer stays on one thread.
const PARALLEL_ISLANDS: usize = 4096;
/// The search takes so many islands at a time, for its threads to share.
const OWED_ISLANDS: usize = 8192;
/// The orders of small parts may take this share of the spare memory, which is within the slack of the limit.
const SMALL_PARTS_SHARE: u64 = 64;
const SMALL_PART_BYTES: u64 = 40;

/// The orders of what moves have left beside the largest island.
type SmallParts = HashMap<Mask64, u64, BuildHasherDefault<WordHasher>>;

/// The depth-first search, which gives the orders of each of some positions.
type DepthFirst<'a> = &'a mut dyn FnMut(&[Mask128]) -> Result<Vec<Count>>;

/// The orders of `cards`, which play can reach from the deal of `bitboard`.
pub(super) fn count<'a, T: Topology<Mask = Mask64>>(
    topology: &'a T,
    bitboard: &Bitboard,
    cards: Mask64,
    search: DepthFirst<'a>,
    budget: &'a Budget,
) -> Result<Count> {
    let spare = budget.spare_memory();
    let mut layers = Layers {
        topology,
        last: Mask64::narrow(bitboard.last),
        symmetries: Symmetries::of(bitboard, spare / super::SYMMETRY_SHARE),
        layers: (0..=cards.len()).map(|_| Layer::empty()).collect(),
        small_parts: SmallParts::default(),
        most_small_parts: (spare / SMALL_PARTS_SHARE / SMALL_PART_BYTES) as usize,
        searched_cards: SMALL_PART_CARDS,
        owed: Vec::new(),
        total: UBig::ZERO,
        search,
        budget,
    };
    layers.add_position(Weighted { cards, weight: 1 })?;
    layers.run()
}

struct Layers<'a, T> {
    topology: &'a T,
    last: Mask64,
    symmetries: Symmetries<Mask64>,
    /// By the size of their islands.
    layers: Vec<Layer<'a>>,
    small_parts: SmallParts,
    most_small_parts: usize,
    /// Layers up to this size go to the search. It rises to any size at which a weight outgrows its word.
    searched_cards: usize,
    /// The islands that wait for the search, with their weights.
    owed: Vec<(Mask128, UBig)>,
    /// The part of the count that is settled.
    total: UBig,
    search: DepthFirst<'a>,
    budget: &'a Budget,
}

impl<T: Topology<Mask = Mask64>> Layers<'_, T> {
    fn run(mut self) -> Result<Count> {
        let (mut batch, mut islands_before) = (Batch::default(), 1);
        while let Some(layer) = self.layers.pop() {
            let (size, islands) = (self.layers.len(), layer.len());
            if size <= self.searched_cards {
                for Weighted { cards, weight } in layer.islands(0..layer.slots()) {
                    self.settle(cards, weight.into())?;
                }
            } else if islands > 0 {
                // The layers grow by less and less, so this is seldom too little.
                let expected = islands * islands.min(4 * islands_before) / islands_before;
                self.layers[size - 1].reserve(expected, self.budget)?;
                self.expand(&layer, &mut batch)?;
                islands_before = islands;
            }
        }
        self.settle_owed()?;
        Ok(Count(self.total))
    }

    /// Threads only add to the weights. A round ends when they need more than that: room, or the search.
    fn expand(&mut self, layer: &Layer<'_>, batch: &mut Batch) -> Result<()> {
        let is_shared = layer.len() >= PARALLEL_ISLANDS && self.budget.may_fork();
        let next_slot = AtomicUsize::new(0);
        while next_slot.load(Relaxed) < layer.slots() {
            let Self { topology, last, ref symmetries, ref layers, ref small_parts, budget, .. } = *self;
            let round = Round {
                topology,
                last,
                symmetries,
                layer,
                layers,
                small_parts,
                next_slot: &next_slot,
                is_shared,
                budget,
            };
            let left_over = if is_shared {
                budget.threads().try_map(budget.threads().count(), |_| round.work(&mut Batch::default()))?
            } else {
                vec![round.work(batch)?]
            };
            for smaller in self.layers.iter_mut().filter(|smaller| smaller.is_crowded()) {
                smaller.grow(self.budget)?;
            }
            for left_over in left_over {
                left_over.positions.into_iter().try_for_each(|position| self.add_position(position))?;
                left_over.carries.into_iter().try_for_each(|island| self.settle(island, UBig::ONE << 64))?;
            }
        }
        Ok(())
    }

    /// The slow way to add a weight, which takes any position.
    fn add_position(&mut self, Weighted { cards, weight }: Weighted) -> Result<()> {
        let island = self.topology.islands(cards).max_by_key(|island| island.len()).unwrap_or(cards);
        let weight = self.small_orders(cards ^ island)? * binomial(cards.len(), island.len()) * weight;
        let (island, layer) = (self.symmetries.least_image(island), &mut self.layers[island.len()]);
        match u64::try_from(&weight) {
            Ok(0) => Ok(()),
            Ok(weight) => match layer.add_growing(island, weight, self.budget)? {
                Added::WithCarry => self.settle(island, UBig::ONE << 64),
                Added::Whole => Ok(()),
            },
            Err(_) => self.settle(island, weight),
        }
    }

    fn small_orders(&mut self, cards: Mask64) -> Result<UBig> {
        if let Some(&orders) = self.small_parts.get(&cards) {
            return Ok(orders.into());
        }
        let orders = (self.search)(&[cards.widen()])?.remove(0).0;
        if self.small_parts.len() > self.most_small_parts {
            self.small_parts.clear();
        }
        self.small_parts.extend(u64::try_from(&orders).map(|orders| (cards, orders)));
        Ok(orders)
    }

    /// Has the search count an island. It then knows most smaller ones too, so those are left to it.
    fn settle(&mut self, island: Mask64, weight: UBig) -> Result<()> {
        self.searched_cards = self.searched_cards.max(island.len());
        self.owed.push((island.widen(), weight));
        if self.owed.len() < OWED_ISLANDS { Ok(()) } else { self.settle_owed() }
    }

    fn settle_owed(&mut self) -> Result<()> {
        self.budget.check()?;
        let islands: Vec<_> = self.owed.iter().map(|&(island, _)| island).collect();
        for ((_, weight), orders) in self.owed.drain(..).zip((self.search)(&islands)?) {
            self.total += weight * orders.0;
        }
        Ok(())
    }
}
