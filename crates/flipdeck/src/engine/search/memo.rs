//! The values of islands, in a hash table that all threads share without locks.
//!
//! The key is the island's mask alone. That is enough because, within one deal, a card's face depends only on
//! which of its neighbours are gone, and every neighbour outside its island is gone.
//!
//! A slot is a tag, then the key if it is too wide to be its own tag, then the value. A writer claims an empty
//! slot by setting the tag to `CLAIMED`, fills it, and publishes the true tag last. Nothing is ever removed.
//! The table grows only between runs of the search, through `&mut`, one segment at a time so that the old
//! and the new table never exist whole side by side.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rayon::prelude::*;

use crate::error::{Resource, Result};
use crate::num::{Fixed, spread};
use crate::runtime::{Budget, Halt, Pages, prefetch};

const EMPTY: u64 = 0;
/// The mask of a single card, which is never stored.
const CLAIMED: u64 = 1;

const FIRST_SLOTS: usize = 64;
/// Probing does not wrap round, so each segment ends in a few more slots.
const SPARE_SLOTS: usize = 32;
const OUT_OF_MEMORY: Halt = Halt::Spent(Resource::Memory);

pub(super) struct Memo<K, V> {
    /// A power of two of them, chosen by the top bits of the hash.
    segments: Vec<Pages>,
    /// In each segment, without the spare ones.
    slots: usize,
    capacity: u64,
    reserved: u64,
    budget: Arc<Budget>,
    types: PhantomData<(K, V)>,
}

impl<K: Fixed, V: Fixed> Memo<K, V> {
    const KEY_WORDS: usize = if K::WORDS == 1 { 0 } else { K::WORDS };
    const STRIDE: usize = 1 + Self::KEY_WORDS + V::WORDS;

    /// A table that holds nothing until it is grown.
    pub(super) fn new(budget: Arc<Budget>) -> Self {
        Self { segments: Vec::new(), slots: 0, capacity: 0, reserved: 0, budget, types: PhantomData }
    }

    /// How many islands may be inserted in all.
    pub(super) fn capacity(&self) -> u64 {
        self.capacity
    }

    #[inline(always)]
    fn tag(key: K, hash: u64) -> u64 {
        if K::WORDS == 1 { key.word(0) } else { hash | 2 }
    }

    /// The segment for a hash, and the first word to probe in it. Both rise with the hash, so that growing
    /// reads and writes memory in sequence.
    #[inline(always)]
    fn home(hash: u64, segments: usize, slots: usize) -> (usize, usize) {
        let scaled = u128::from(hash) * segments as u128;
        let slot = (u128::from(scaled as u64) * slots as u128) >> 64;
        ((scaled >> 64) as usize, slot as usize * Self::STRIDE)
    }

    #[inline(always)]
    fn probe(&self, hash: u64) -> &[AtomicU64] {
        let (segment, word) = Self::home(hash, self.segments.len(), self.slots);
        &self.segments[segment][word..]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: K) {
        // A probe often runs on into the next line of the cache.
        self.probe(spread(key)).iter().step_by(8).take(2).for_each(prefetch);
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Option<V> {
        let hash = spread(key);
        let (tag, mut rest) = (Self::tag(key, hash), self.probe(hash));
        loop {
            let (slot, later) = rest.split_at_checked(Self::STRIDE)?;
            let found = slot[0].load(Acquire);
            if found == tag && (K::WORDS == 1 || Self::key_in(slot) == key) {
                return Some(Self::value_in(slot));
            } else if found == EMPTY {
                return None;
            }
            rest = later;
        }
    }

    /// Returns `false` if there was no room.
    #[inline(always)]
    pub(super) fn insert(&self, key: K, value: V, is_shared: bool) -> bool {
        let hash = spread(key);
        Self::store(self.probe(hash), key, hash, value, is_shared)
    }

    #[inline(always)]
    fn store(mut rest: &[AtomicU64], key: K, hash: u64, value: V, is_shared: bool) -> bool {
        while let Some((slot, later)) = rest.split_at_checked(Self::STRIDE) {
            let claim = || slot[0].compare_exchange(EMPTY, CLAIMED, Relaxed, Relaxed).is_ok();
            if slot[0].load(Relaxed) == EMPTY && (!is_shared || claim()) {
                (0..Self::KEY_WORDS).for_each(|index| slot[1 + index].store(key.word(index), Relaxed));
                (0..V::WORDS)
                    .for_each(|index| slot[1 + Self::KEY_WORDS + index].store(value.word(index), Relaxed));
                slot[0].store(Self::tag(key, hash), Release);
                return true;
            }
            rest = later;
        }
        false
    }

    #[inline(always)]
    fn key_in(slot: &[AtomicU64]) -> K {
        K::from_words(|index| slot[usize::from(K::WORDS > 1) + index].load(Relaxed))
    }

    #[inline(always)]
    fn value_in(slot: &[AtomicU64]) -> V {
        V::from_words(|index| slot[1 + Self::KEY_WORDS + index].load(Relaxed))
    }

    /// Makes room for more islands, within the memory limit.
    pub(super) fn grow(&mut self) -> Result<()> {
        let slot_bytes = Self::STRIDE * size_of::<u64>();
        let old_slots = self.segments.len() * self.slots;
        // While the table is in the cache, fewer rebuilds are worth more than a tight fit.
        let wanted = FIRST_SLOTS.max(old_slots * if old_slots < 1 << 16 { 4 } else { 2 });
        let granted = self.budget.reserve(((wanted - old_slots) * slot_bytes) as u64)?;
        self.reserved += granted;
        let slots = old_slots + granted as usize / slot_bytes;
        if slots <= old_slots + old_slots / 8 {
            // Out of memory: all that is left is to fill the table further, at the cost of longer probes.
            let most = (old_slots * 13 / 16) as u64;
            let had_room = std::mem::replace(&mut self.capacity, most) < most;
            return if had_room { Ok(()) } else { Err(OUT_OF_MEMORY.into()) };
        }
        // Segments in transit count against the slack in the limit, so a small limit has small segments.
        let in_transit = || self.budget.threads().count() as u64;
        let bytes = (slots * slot_bytes / self.segments.len().max(1)) as u64;
        let is_large = bytes > 256 << 10
            && bytes > ((self.reserved + self.budget.spare_memory()) / 32 / in_transit()).min(16 << 20);
        let pieces = if is_large { 2 } else { 1 };
        self.rebuild(pieces, slots / (self.segments.len().max(1) * pieces))?;
        self.capacity = (slots * 5 / 8) as u64;
        Ok(())
    }

    /// Replaces each segment by `pieces` of `slots` slots. On failure the table is left empty.
    fn rebuild(&mut self, pieces: usize, slots: usize) -> Result<()> {
        let old = std::mem::take(&mut self.segments);
        (self.slots, self.capacity) = (0, 0);
        let segments = old.len().max(1) * pieces;
        let budget = &self.budget;
        let split = |old: Pages| {
            budget.check()?;
            let new =
                (0..pieces).map(|_| Pages::zeroed((slots + SPARE_SLOTS) * Self::STRIDE).ok_or(OUT_OF_MEMORY));
            let new = new.collect::<Result<Vec<_>, _>>()?;
            for slot in old.chunks_exact(Self::STRIDE).filter(|slot| slot[0].load(Relaxed) != EMPTY) {
                let key = Self::key_in(slot);
                let hash = spread(key);
                let (segment, word) = Self::home(hash, segments, slots);
                Self::store(&new[segment & (pieces - 1)][word..], key, hash, Self::value_in(slot), false);
            }
            Ok::<_, Halt>(new)
        };
        self.segments = match old.len() {
            0 => split(Pages::Heap(Box::default()))?,
            2.. if budget.may_fork() => {
                let new = budget
                    .threads()
                    .install(|| old.into_par_iter().map(split).collect::<Result<Vec<_>, _>>())??;
                new.into_iter().flatten().collect()
            }
            _ => old.into_iter().map(split).collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect(),
        };
        self.slots = slots;
        Ok(())
    }
}

impl<K, V> Drop for Memo<K, V> {
    fn drop(&mut self) {
        self.segments.clear();
        self.budget.release(self.reserved);
    }
}
