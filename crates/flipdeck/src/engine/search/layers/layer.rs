//! The islands of one size with their weights, in a hash table that threads add to without locks.
//!
//! A slot is an island and its weight. A *line* of slots fills from its start, and is probed as a whole.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use flipdeck_runtime::{Budget, Halt, Held, Pages};

use crate::bitboard::Mask64;
use crate::error::Result;
use crate::num::spread;

const EMPTY: u64 = 0;
const LINE_SLOTS: usize = 4;
const LINE_BYTES: u64 = size_of::<CacheLine>() as u64;
/// Probing does not wrap round, so a table ends in a few more lines.
const SPARE_LINES: usize = 8;
/// From this size on, the threads share the making of a table.
const SHARED_LINES: usize = 1 << 14;
/// The sixteenths of its slots that a table is made to have filled, and that it may have.
const PLANNED_LOAD: usize = 8;
const HIGHEST_LOAD: usize = 13;

pub(super) type CacheLine = [[AtomicU64; 2]; LINE_SLOTS];

#[derive(Clone, Copy, Default)]
pub(super) struct Weighted {
    pub(super) cards: Mask64,
    pub(super) weight: u64,
}

/// Whether a sum went past 2^64, which the caller then has to make up for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Added {
    Whole,
    WithCarry,
}

pub(super) struct Layer<'a> {
    pages: Pages,
    len: AtomicUsize,
    _held: Option<Held<'a>>,
}

impl<'a> Layer<'a> {
    pub(super) fn empty() -> Self {
        Self { pages: Pages::default(), len: 0.into(), _held: None }
    }

    pub(super) fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    pub(super) fn slots(&self) -> usize {
        self.pages.len() / 2
    }

    /// Books the islands that [`add`] found to be new.
    pub(super) fn count_new(&self, islands: usize) {
        self.len.fetch_add(islands, Relaxed);
    }

    pub(super) fn is_crowded(&self) -> bool {
        16 * self.len() > HIGHEST_LOAD * self.slots()
    }

    #[inline(always)]
    pub(super) fn lines(&self) -> &[CacheLine] {
        self.pages.as_chunks().0.as_chunks().0
    }

    /// The slots of a range, of which the empty ones have no cards.
    #[inline(always)]
    pub(super) fn contents(&self, slots: Range<usize>) -> impl Iterator<Item = Weighted> {
        let read = |[cards, weight]: &[AtomicU64; 2]| Weighted {
            cards: Mask64(cards.load(Relaxed)),
            weight: weight.load(Relaxed),
        };
        self.lines().as_flattened()[slots].iter().map(read)
    }

    pub(super) fn islands(&self, slots: Range<usize>) -> impl Iterator<Item = Weighted> {
        self.contents(slots).filter(|slot| slot.cards.0 != EMPTY)
    }

    pub(super) fn add_growing(&mut self, island: Mask64, weight: u64, budget: &'a Budget) -> Result<Added> {
        loop {
            if !self.is_crowded()
                && let Some((is_new, added)) = add(probe(self.lines(), island), island, weight, false)
            {
                *self.len.get_mut() += usize::from(is_new);
                return Ok(added);
            }
            self.grow(budget)?;
        }
    }

    /// Makes room for about so many islands in all, as far as the memory allows.
    pub(super) fn reserve(&mut self, islands: usize, budget: &'a Budget) -> Result<()> {
        let lines = (16 * islands / PLANNED_LOAD / LINE_SLOTS + SPARE_LINES) as u64;
        // Some is left for the smaller layers.
        let lines = lines.min(budget.spare_memory() / 8 * 7 / LINE_BYTES) as usize;
        if lines > self.lines().len().max(SPARE_LINES) * 5 / 4 { self.rebuild(lines, budget) } else { Ok(()) }
    }

    pub(super) fn grow(&mut self, budget: &'a Budget) -> Result<()> {
        let old = self.lines().len();
        let wanted = (2 * SPARE_LINES).max(old * if old < 1 << 12 { 4 } else { 2 });
        let lines = wanted.min((budget.spare_memory() / LINE_BYTES) as usize);
        if lines > old + old / 8 + SPARE_LINES {
            self.rebuild(lines, budget)
        } else {
            Err(Halt::OUT_OF_MEMORY.into())
        }
    }

    fn rebuild(&mut self, mut lines: usize, budget: &'a Budget) -> Result<()> {
        loop {
            let held = budget.hold(lines as u64 * LINE_BYTES)?;
            let pages = Pages::zeroed(2 * LINE_SLOTS * lines).ok_or(Halt::OUT_OF_MEMORY)?;
            let new = Self { pages, len: self.len().into(), _held: Some(held) };
            let is_whole = if lines >= SHARED_LINES && budget.may_fork() {
                let (threads, parts) = (budget.threads(), budget.threads().count());
                threads.map(parts, |part| new.touch(part, parts))?;
                !threads.map(parts, |part| self.copy_part(&new, part, parts))?.contains(&false)
            } else {
                new.touch(0, 1);
                self.copy_part(&new, 0, 1)
            };
            if is_whole {
                *self = new;
                return Ok(());
            }
            // An island ran off the end, and none may be lost.
            lines += lines / 4;
        }
    }

    /// Writes to each page of a part. A page that is read first faults twice, and the second time stops every core.
    fn touch(&self, part: usize, parts: usize) {
        const PAGE_WORDS: usize = 512;
        let words = &self.pages[share(self.pages.len(), part, parts)];
        words.iter().step_by(PAGE_WORDS).for_each(|word| word.store(EMPTY, Relaxed));
    }

    /// Says whether there was room for all.
    fn copy_part(&self, to: &Self, part: usize, parts: usize) -> bool {
        let to = to.lines();
        self.islands(share(self.slots(), part, parts))
            .all(|Weighted { cards, weight }| add(probe(to, cards), cards, weight, parts > 1).is_some())
    }
}

fn share(len: usize, part: usize, parts: usize) -> Range<usize> {
    len * part / parts..len * (part + 1) / parts
}

/// The lines from the first that may hold an island. That rises with the hash, so that growing works in sequence.
#[inline(always)]
pub(super) fn probe(lines: &[CacheLine], island: Mask64) -> &[CacheLine] {
    let homes = lines.len().saturating_sub(SPARE_LINES);
    &lines[((u128::from(spread(island.0)) * homes as u128) >> 64) as usize..]
}

/// Adds to the weight of an island, and says whether that is new. `None` if there is no room.
#[inline(always)]
pub(super) fn add(
    mut lines: &[CacheLine],
    Mask64(island): Mask64,
    weight: u64,
    is_shared: bool,
) -> Option<(bool, Added)> {
    loop {
        // Which slot it is, and whether the island is new, are past predicting, so they take no branch.
        let line = lines.first()?;
        // All islands are of one size, so a slot with no other cards than the island's is its own or empty.
        let suits = |slot: usize| u32::from(line[slot][0].load(Relaxed) & !island == 0) << slot;
        let Some([holder, sum]) =
            line.get((suits(0) | suits(1) | suits(2) | suits(3)).trailing_zeros() as usize)
        else {
            lines = &lines[1..];
            continue;
        };
        let found = holder.load(Relaxed);
        let before = if !is_shared {
            let before = sum.load(Relaxed);
            holder.store(island, Relaxed);
            sum.store(before.wrapping_add(weight), Relaxed);
            before
        } else if found == island || holder.compare_exchange(EMPTY, island, Relaxed, Relaxed).is_ok() {
            sum.fetch_add(weight, Relaxed)
        } else {
            // Another thread has taken the slot.
            continue;
        };
        return Some((
            found == EMPTY,
            if before.checked_add(weight).is_some() { Added::Whole } else { Added::WithCarry },
        ));
    }
}
