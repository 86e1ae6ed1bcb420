//! Replaces the islands of a layer by what their moves leave, a batch at a time.
//!
//! Each stage goes through the whole batch. Which moves split an island, and which parts are odd, is past predicting,
//! so the stages sort them with a [`Pile`] and not with branches.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::{Budget, Halt, prefetch};
use multiversion::multiversion;

use super::SmallParts;
use super::layer::{self, Added, CacheLine, Layer, Weighted};
use crate::bitboard::{Mask, Mask64, Topology, rules};
use crate::engine::search::alike::Symmetries;
use crate::num::binomial;

/// The slots of a batch, whose stages then fit in the first cache, and those that a thread takes at a time.
const BATCH_SLOTS: usize = 64;
const TURN_SLOTS: usize = 16 * BATCH_SLOTS;
/// Two vectors of AVX2.
const LANES: usize = 8;
/// A thread ends its round once it has this many positions left over.
const MOST_LEFT_OVER: usize = 512;
/// A line of a layer starts to load this many additions ahead.
const AHEAD: usize = 32;

/// What a move leaves, on its way to being split into the largest island and the rest.
#[derive(Clone, Copy, Default)]
struct Cut {
    /// The cards that hold the largest island, and those of them that were next to the card that went.
    large: Mask64,
    near: Mask64,
    small: Mask64,
    weight: u64,
}

/// A list that takes an item or drops it without a branch.
#[derive(Default)]
struct Pile<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Pile<T> {
    /// Offers the items of `fill` to the pile, which are at most so many.
    #[inline(always)]
    fn fill(&mut self, most: usize) -> Filling<'_, T> {
        if self.items.len() <= self.len + most {
            self.items.resize(self.len + most + 1, T::default());
        }
        Filling { len: self.len, items: &mut self.items, pile_len: &mut self.len }
    }

    #[inline(always)]
    fn take(&mut self) -> &mut [T] {
        &mut self.items[..std::mem::take(&mut self.len)]
    }
}

/// A pile with its length in a register.
struct Filling<'a, T> {
    items: &'a mut [T],
    len: usize,
    pile_len: &'a mut usize,
}

impl<T> Filling<'_, T> {
    #[inline(always)]
    fn push_if(&mut self, is_kept: bool, item: T) {
        self.items[self.len] = item;
        self.len += usize::from(is_kept);
    }

    /// An item for each of `cards`, which it is given as a mask. Whole groups are written, so that few turns of the
    /// loop are mispredicted.
    #[inline(always)]
    fn push_each(&mut self, mut cards: Mask64, item: impl Fn(Mask64) -> T) {
        let mut at = self.len;
        self.len += cards.len();
        loop {
            for slot in &mut self.items[at..at + LANES] {
                (*slot, cards) = (item(cards.only_first()), cards.without_first());
            }
            at += LANES;
            if cards.is_empty() {
                break;
            }
        }
    }
}

impl<T> Drop for Filling<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.pile_len = self.len;
    }
}

/// A smaller layer, and the islands that one turn has put into it.
struct Target<'a> {
    lines: &'a [CacheLine],
    new: usize,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Batch {
    islands: Pile<Weighted>,
    /// Cuts to be flooded, those to be flooded once more, and those whose largest island is known.
    cuts: Pile<Cut>,
    again: Pile<Cut>,
    splits: Pile<Cut>,
    /// What is to be added to the smaller layers.
    gains: Pile<Weighted>,
}

/// What a thread could not do.
#[derive(Default)]
pub(super) struct LeftOver {
    pub(super) positions: Vec<Weighted>,
    /// Islands that are owed a weight of 2^64.
    pub(super) carries: Vec<Mask64>,
}

pub(super) struct Round<'a, T> {
    pub(super) topology: &'a T,
    pub(super) last: Mask64,
    pub(super) symmetries: &'a Symmetries<Mask64>,
    pub(super) layer: &'a Layer<'a>,
    /// The smaller ones.
    pub(super) layers: &'a [Layer<'a>],
    pub(super) small_parts: &'a SmallParts,
    pub(super) next_slot: &'a AtomicUsize,
    pub(super) is_shared: bool,
    pub(super) budget: &'a Budget,
}

impl<T: Topology<Mask = Mask64>> Round<'_, T> {
    pub(super) fn work(&self, batch: &mut Batch) -> Result<LeftOver, Halt> {
        let mut left_over = LeftOver::default();
        while left_over.positions.len() + left_over.carries.len() < MOST_LEFT_OVER
            && !self.layers.iter().any(Layer::is_crowded)
        {
            let start = self.next_slot.fetch_add(TURN_SLOTS, Relaxed);
            if start >= self.layer.slots() {
                break;
            }
            take_turn(self, start, batch, &mut left_over);
            self.budget.check()?;
        }
        Ok(left_over)
    }

    #[inline(always)]
    fn take_turn(&self, start: usize, batch: &mut Batch, left_over: &mut LeftOver) {
        let end = self.layer.slots().min(start + TURN_SLOTS);
        let target = |size| Target { lines: self.layers.get(size).map_or(&[][..], Layer::lines), new: 0 };
        let (mut targets, mut gains) = (std::array::from_fn(target), 0);
        for start in (start..end).step_by(BATCH_SLOTS) {
            let mut islands = batch.islands.fill(BATCH_SLOTS);
            for slot in self.layer.contents(start..end.min(start + BATCH_SLOTS)) {
                islands.push_if(!slot.cards.is_empty(), slot);
            }
            drop(islands);
            self.find_moves(batch);
            while batch.cuts.len > 0 {
                self.flood(batch);
                std::mem::swap(&mut batch.cuts, &mut batch.again);
            }
            self.weigh_splits(batch, left_over);
            gains += batch.gains.len;
            if self.is_shared {
                self.add_gains::<true>(batch.gains.take(), &mut targets, left_over);
            } else {
                self.add_gains::<false>(batch.gains.take(), &mut targets, left_over);
            }
        }
        let new = targets.map(|target| target.new);
        self.layers.iter().zip(new).filter(|&(_, new)| new > 0).for_each(|(layer, new)| layer.count_new(new));
        let new: usize = new.iter().sum();
        self.budget.record(new as u64, (gains - new) as u64);
    }

    #[inline(always)]
    fn face_up(&self, cards: Mask64) -> Mask64 {
        (self.last ^ self.topology.odd_degree(cards)) & cards
    }

    /// A move that plainly splits nothing is a gain, and any other a cut.
    #[inline(always)]
    fn find_moves(&self, batch: &mut Batch) {
        let most = batch.islands.len * self.layers.len() + LANES;
        let (mut gains, mut cuts) = (batch.gains.fill(most), batch.cuts.fill(most));
        for &mut Weighted { cards, weight } in batch.islands.take() {
            // The only card that can go last has to stay.
            let last = cards & self.last;
            let moves = self.face_up(cards) & !if last.has_several() { Mask64::EMPTY } else { last };
            let whole = moves & self.topology.bypassed(cards);
            gains.push_each(whole, |card| Weighted { cards: cards ^ card, weight });
            cuts.push_each(moves ^ whole, |card| Cut {
                large: cards ^ card,
                near: card,
                small: Mask64::EMPTY,
                weight,
            });
        }
        drop(cuts);
        for cut in &mut batch.cuts.items[..batch.cuts.len] {
            cut.near = self.topology.spread(cut.near) & cut.large;
        }
    }

    /// Finds one island of each cut, and drops the cut if that is odd.
    #[inline(always)]
    fn flood(&self, batch: &mut Batch) {
        let most = batch.cuts.len;
        let (mut gains, mut again, mut splits) =
            (batch.gains.fill(most), batch.again.fill(most), batch.splits.fill(most));
        for cuts in batch.cuts.take().chunks(LANES) {
            let [mut parts, mut within] = [[Mask64::EMPTY; LANES]; 2];
            for (lane, cut) in cuts.iter().enumerate() {
                (parts[lane], within[lane]) = (cut.near.only_first(), cut.large);
            }
            self.topology.flood_each(&mut parts, &within);
            for (&Cut { large, near, small, weight }, part) in cuts.iter().zip(parts) {
                // An even number of cards have an odd number of neighbours, so `last` will do for the faces.
                let is_even = !rules::is_odd(self.topology, part, self.last);
                let (other, is_largest) = (large ^ part, 2 * part.len() >= large.len());
                let (large, small) = if is_largest { (part, small | other) } else { (other, small | part) };
                let cut = Cut { large, near: near & large, small, weight };
                // Every island touches the card that went.
                let is_island = is_largest | !cut.near.has_several();
                gains.push_if(small.is_empty(), Weighted { cards: large, weight });
                splits.push_if(is_even & is_island & !small.is_empty(), cut);
                again.push_if(is_even & !is_island, cut);
            }
        }
    }

    #[inline(always)]
    fn weigh_splits(&self, batch: &mut Batch, left_over: &mut LeftOver) {
        let mut gains = batch.gains.fill(batch.splits.len);
        for &mut Cut { large, small, weight, .. } in batch.splits.take() {
            let interleavings = binomial(self.layers.len() - 1, small.len()) as u64;
            match self
                .small_parts
                .get(&small)
                .and_then(|orders| orders.checked_mul(interleavings)?.checked_mul(weight))
            {
                Some(weight) => {
                    gains.push_if((weight > 0) & large.meets(self.last), Weighted { cards: large, weight })
                }
                None => left_over.positions.push(Weighted { cards: large | small, weight }),
            }
        }
    }

    #[inline(always)]
    fn add_gains<const IS_SHARED: bool>(
        &self,
        gains: &mut [Weighted],
        targets: &mut [Target<'_>; 64],
        left_over: &mut LeftOver,
    ) {
        if !self.symmetries.is_empty() {
            gains.iter_mut().for_each(|gain| gain.cards = self.symmetries.least_image(gain.cards));
        }
        let mut probes = [&[][..]; AHEAD];
        for index in 0..gains.len() + AHEAD {
            let probe = &mut probes[index % AHEAD];
            if let Some(&gain) = gains.get(index.wrapping_sub(AHEAD)) {
                match layer::add(probe, gain.cards, gain.weight, IS_SHARED) {
                    Some((is_new, added)) => {
                        targets[gain.cards.len() % 64].new += usize::from(is_new);
                        if added == Added::WithCarry {
                            left_over.carries.push(gain.cards);
                        }
                    }
                    None => left_over.positions.push(gain),
                }
            }
            if let Some(gain) = gains.get(index) {
                *probe = layer::probe(targets[gain.cards.len() % 64].lines, gain.cards);
                probe.first().inspect(|line| prefetch(&line[0][0]));
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn take_turn<T: Topology<Mask = Mask64>>(
    round: &Round<'_, T>,
    start: usize,
    batch: &mut Batch,
    left_over: &mut LeftOver,
) {
    round.take_turn(start, batch, left_over);
}
