//! The values of islands, in a hash table that all threads share without locks.
//!
//! The key is the island's mask alone. That is enough because, within one deal, a card's face depends only on
//! which of its neighbours are gone, and every neighbour outside its island is gone.
//!
//! A slot is a tag, then the key if it is too wide to be its own tag, then the value. A writer claims an empty
//! slot by setting the tag to `CLAIMED`, fills it, and publishes the true tag last. Nothing is ever removed.
//!
//! A count of 128 bits is *packed* into a slot of two words, since most are far smaller and most boards leave the top of
//! the tag free. The tag is then the key, a flag, and the high word of the count. If that does not fit, the field is all
//! ones, and the high word is the value of a second slot, whose key has the flag set.
//!
//! ```text
//! tag: | high word of the count | flag | a bit for each position |     value: | low word of the count |
//! ```
//!
//! The table grows only between runs of the search, through `&mut`, one segment at a time so that the old
//! and the new table never exist whole side by side.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, Mutex, PoisonError};

use flipdeck_runtime::{Budget, Halt, Pages, prefetch};

use super::Measure;
use crate::error::Result;
use crate::num::{Fixed, spread};

const EMPTY: u64 = 0;
/// The mask of a single card, which is never stored.
const CLAIMED: u64 = 1;

/// The most positions that leave room for the flag and one more bit.
pub(crate) const PACKED_POSITIONS: usize = 62;
/// Slots of two words are probed from the start of a line of the cache, and a whole line at a time.
const LINE_SLOTS: usize = 4;

const FIRST_SLOTS: usize = 64;
/// Probing does not wrap round, so each segment ends in a few more slots.
const SPARE_SLOTS: usize = 32;

/// The slots from the first one that may hold a key.
#[derive(Clone, Copy)]
pub(crate) struct HomeSlots<'a>(&'a [AtomicU64]);

pub(crate) struct Memo<K, M> {
    /// A power of two of them, chosen by the top bits of the hash.
    segments: Vec<Pages>,
    /// In each segment, without the spare ones.
    slots: usize,
    /// The bits of a packed tag that are key or flag.
    key_bits: usize,
    capacity: u64,
    reserved: u64,
    budget: Arc<Budget>,
    types: PhantomData<fn() -> (K, M)>,
}

impl<K: Fixed, M: Measure> Memo<K, M> {
    const KEY_WORDS: usize = if K::WORDS == 1 { 0 } else { K::WORDS };
    const IS_PACKED: bool = K::WORDS == 1 && M::Value::WORDS == 2;
    const STRIDE: usize = if Self::IS_PACKED { 2 } else { 1 + Self::KEY_WORDS + M::Value::WORDS };
    /// A search for one win mostly misses in a small table, where the first slot tells that sooner.
    const IS_BY_LINE: bool = Self::STRIDE == 2 && !(M::PRUNES && M::SEEKS_BEST);

    /// A table for a board of this many positions, which holds nothing until it is grown.
    pub(crate) fn new(positions: usize, budget: Arc<Budget>) -> Self {
        assert!(!Self::IS_PACKED || positions <= PACKED_POSITIONS, "wider boards count in wider integers");
        let (segments, key_bits) = (Vec::new(), positions + 1);
        Self { segments, slots: 0, key_bits, capacity: 0, reserved: 0, budget, types: PhantomData }
    }

    /// How many islands may be inserted in all.
    pub(crate) fn capacity(&self) -> u64 {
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
        let slot = if Self::IS_BY_LINE { slot as usize / LINE_SLOTS * LINE_SLOTS } else { slot as usize };
        ((scaled >> 64) as usize, slot * Self::STRIDE)
    }

    #[inline(always)]
    fn probe(&self, hash: u64) -> &[AtomicU64] {
        let (segment, word) = Self::home(hash, self.segments.len(), self.slots);
        &self.segments[segment][word..]
    }

    /// Starts to load the slots where a key belongs.
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: K) -> HomeSlots<'_> {
        let slots = self.probe(spread(key));
        // A probe of larger slots often runs on into the next line of the cache.
        slots.iter().step_by(8).take(if Self::IS_BY_LINE { 1 } else { 2 }).for_each(prefetch);
        HomeSlots(slots)
    }

    /// A tag without what is packed into it.
    #[inline(always)]
    fn bare(&self, tag: u64) -> u64 {
        if Self::IS_PACKED { tag & !(u64::MAX << self.key_bits) } else { tag }
    }

    /// The packed high word that stands for one in a second slot.
    #[inline(always)]
    fn too_high(&self) -> u64 {
        u64::MAX >> self.key_bits
    }

    fn second_key(&self, key: K) -> K {
        K::resized(key.word(0) | 1 << (self.key_bits - 1))
    }

    #[inline(always)]
    fn find<'a>(&self, key: K, HomeSlots(mut rest): HomeSlots<'a>) -> Option<&'a [AtomicU64]> {
        let (tag, bare) = (Self::tag(key, spread(key)), self.bare(u64::MAX));
        if Self::IS_BY_LINE {
            // Which slot of the line holds the key is past predicting, so it is found without a branch.
            let line = rest.first_chunk::<{ 2 * LINE_SLOTS }>()?;
            let is_at = |slot: usize| u32::from(line[2 * slot].load(Acquire) & bare == tag) << slot;
            let found = is_at(0) | is_at(1) | is_at(2) | is_at(3);
            if found != 0 {
                return Some(&line[2 * (found.trailing_zeros() as usize % LINE_SLOTS)..][..2]);
            } else if line[2 * (LINE_SLOTS - 1)].load(Relaxed) == EMPTY {
                return None;
            }
            rest = &rest[line.len()..];
        }
        loop {
            let (slot, later) = rest.split_at_checked(Self::STRIDE)?;
            let found = slot[0].load(Acquire);
            if found & bare == tag && (K::WORDS == 1 || self.key_in(slot) == key) {
                return Some(slot);
            } else if found == EMPTY {
                return None;
            }
            rest = later;
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: K) -> Option<M::Value> {
        self.get_at(key, HomeSlots(self.probe(spread(key))))
    }

    #[inline(always)]
    pub(super) fn get_at(&self, key: K, place: HomeSlots<'_>) -> Option<M::Value> {
        let slot = self.find(key, place)?;
        if !Self::IS_PACKED {
            return Some(M::Value::from_words(|index| slot[1 + Self::KEY_WORDS + index].load(Relaxed)));
        }
        let mut high = slot[0].load(Relaxed) >> self.key_bits;
        if high == self.too_high() {
            high = self.high_word(key)?;
        }
        Some(M::Value::from_words(|index| if index == 0 { slot[1].load(Relaxed) } else { high }))
    }

    #[cold]
    fn high_word(&self, key: K) -> Option<u64> {
        let key = self.second_key(key);
        self.find(key, HomeSlots(self.probe(spread(key)))).map(|slot| slot[1].load(Relaxed))
    }

    /// Returns `false` if there was no room.
    #[inline(always)]
    pub(crate) fn insert(&self, key: K, value: M::Value, is_shared: bool) -> bool {
        let hash = spread(key);
        let mut tag = Self::tag(key, hash);
        if Self::IS_PACKED {
            if value.word(1) >= self.too_high() && !self.insert_high_word(key, value.word(1), is_shared) {
                return false;
            }
            tag |= value.word(1).min(self.too_high()) << self.key_bits;
        }
        let word = |index: usize| {
            index.checked_sub(Self::KEY_WORDS).map_or_else(|| key.word(index), |at| value.word(at))
        };
        Self::store(self.probe(hash), tag, word, is_shared)
    }

    #[cold]
    fn insert_high_word(&self, key: K, high: u64, is_shared: bool) -> bool {
        let key = self.second_key(key);
        Self::store(self.probe(spread(key)), key.word(0), |_| high, is_shared)
    }

    /// Fills the first empty slot. `word` gives the words after the tag.
    #[inline(always)]
    fn store(mut rest: &[AtomicU64], tag: u64, word: impl Fn(usize) -> u64, is_shared: bool) -> bool {
        if Self::IS_BY_LINE
            && let Some(line) = rest.first_chunk::<{ 2 * LINE_SLOTS }>()
        {
            // A line fills from its start.
            let taken = (0..LINE_SLOTS).map(|slot| usize::from(line[2 * slot].load(Relaxed) != EMPTY));
            rest = &rest[2 * taken.sum::<usize>()..];
        }
        while let Some((slot, later)) = rest.split_at_checked(Self::STRIDE) {
            let claim = || slot[0].compare_exchange(EMPTY, CLAIMED, Relaxed, Relaxed).is_ok();
            if slot[0].load(Relaxed) == EMPTY && (!is_shared || claim()) {
                (1..Self::STRIDE).for_each(|index| slot[index].store(word(index - 1), Relaxed));
                slot[0].store(tag, Release);
                return true;
            }
            rest = later;
        }
        false
    }

    #[inline(always)]
    fn key_in(&self, slot: &[AtomicU64]) -> K {
        K::from_words(|index| self.bare(slot[usize::from(K::WORDS > 1) + index].load(Relaxed)))
    }

    /// Makes room for more islands, within the memory limit.
    pub(crate) fn grow(&mut self) -> Result<()> {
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
            return if had_room { Ok(()) } else { Err(Halt::OUT_OF_MEMORY.into()) };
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
            let new = (0..pieces)
                .map(|_| Pages::zeroed((slots + SPARE_SLOTS) * Self::STRIDE).ok_or(Halt::OUT_OF_MEMORY));
            let new = new.collect::<Result<Vec<_>, _>>()?;
            for slot in old.chunks_exact(Self::STRIDE).filter(|slot| slot[0].load(Relaxed) != EMPTY) {
                let (segment, home) = Self::home(spread(self.key_in(slot)), segments, slots);
                let word = |index: usize| slot[1 + index].load(Relaxed);
                Self::store(&new[segment & (pieces - 1)][home..], slot[0].load(Relaxed), word, false);
            }
            Ok::<_, Halt>(new)
        };
        self.segments =
            if old.is_empty() { split(Pages::default())? } else { split_all(old, &split, budget)? };
        self.slots = slots;
        Ok(())
    }
}

/// The pieces of all segments in their order. Each old segment is freed as soon as it is split.
fn split_all(
    old: Vec<Pages>,
    split: &(dyn Fn(Pages) -> Result<Vec<Pages>, Halt> + Sync),
    budget: &Budget,
) -> Result<Vec<Pages>> {
    let old: Vec<_> = old.into_iter().map(Mutex::new).collect();
    let take = |index: usize| std::mem::take(&mut *old[index].lock().unwrap_or_else(PoisonError::into_inner));
    let new = budget.try_map(old.len(), |index| split(take(index)))?;
    Ok(new.into_iter().flatten().collect())
}

impl<K, M> Drop for Memo<K, M> {
    fn drop(&mut self) {
        self.segments.clear();
        self.budget.release(self.reserved);
    }
}
