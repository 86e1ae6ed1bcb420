//! The search for a census of rows. Deals share their islands, so the memo is a dense table by length and faces.

use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::{Budget, Pages};
use multiversion::multiversion;
use smallvec::SmallVec;

use crate::engine::search::{Measure, overflow};
use crate::error::{Error, Resource, Result};
use crate::num::Fixed;

/// A larger table would save little, and take too long to fill before the first checkpoint.
const MAX_BYTES: u64 = 1 << 30;
const CHUNK: usize = 1 << 12;

/// The values of all even islands of up to `longest` cards.
///
/// An island is its faces under a leading 1. In a row it is even when it has an odd number of face-up cards, so
/// its last face is implied, and is shifted out to give its index.
pub(super) struct RowTable<M> {
    words: Pages,
    longest: usize,
    reserved: u64,
    budget: Arc<Budget>,
    measure: PhantomData<M>,
}

impl<M: Measure> RowTable<M> {
    /// A table of the size that suits about `deals` deals of `cards` cards.
    pub(super) fn new(cards: usize, deals: u64, budget: &Arc<Budget>) -> Result<Self> {
        let entry_bytes = (M::Value::WORDS * size_of::<u64>()) as u64;
        let entries = (MAX_BYTES.min(budget.spare_memory() / 2) / entry_bytes).min(deals).max(2);
        let longest = (entries.ilog2() as usize).min(cards.saturating_sub(1));
        let reserved = budget.reserve(entry_bytes << longest)?;
        let words = Pages::zeroed(M::Value::WORDS << longest).ok_or(Error::Unknown(Resource::Memory));
        let words = words.inspect_err(|_| budget.release(reserved))?;
        let table = Self { words, longest, reserved, budget: Arc::clone(budget), measure: PhantomData };
        table.store(0, M::CLEAR);
        for len in 1..=longest {
            let indices = 1 << (len - 1)..1usize << len;
            budget.try_map(indices.len().div_ceil(CHUNK), |chunk| {
                budget.check()?;
                let start = indices.start + chunk * CHUNK;
                fill(&table, len, start..indices.end.min(start + CHUNK)).ok_or_else(overflow)
            })?;
        }
        budget.record(1 << longest, 0);
        Ok(table)
    }

    #[inline(always)]
    fn store(&self, index: usize, value: M::Value) {
        (0..M::Value::WORDS)
            .for_each(|word| self.words[index * M::Value::WORDS + word].store(value.word(word), Relaxed));
    }

    /// The value of an even deal.
    pub(super) fn value(&self, deal: u64, cards: usize) -> Result<M::Value> {
        value(self, deal, cards).ok_or_else(overflow)
    }

    /// One step of the search. `longer` has the values of islands that are too long for the table, by the cards
    /// that they lack at the high end and at the low end of this one.
    #[inline(always)]
    fn explore(&self, faces: u64, len: usize, longer: impl Fn(usize, usize) -> M::Value) -> Option<M::Value> {
        let words = &*self.words;
        let look_up = |faces: u64, len: usize| {
            let index = ((1 << len | faces) >> 1) as usize * M::Value::WORDS;
            M::Value::from_words(|word| words[index + word].load(Relaxed))
        };
        let (mut total, mut moves) = (M::stuck(len), faces);
        while moves != 0 {
            let low = moves.trailing_zeros() as usize;
            let (card, high) = (1u64 << low, len - 1 - low);
            let below = if low > self.longest {
                longer(high + 1, 0)
            } else {
                look_up(faces & (card - 1) ^ card >> 1, low)
            };
            let above =
                if high > self.longest { longer(0, low + 1) } else { look_up(faces >> low >> 1, high) };
            total = M::either(total, M::both((below, low), (above, high))?)?;
            // Every second face-up card would leave an odd island on either side.
            moves &= moves - 1;
            moves &= moves.wrapping_sub(1);
        }
        Some(M::finish(total, faces.count_ones() as usize))
    }
}

#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn fill<M: Measure>(table: &RowTable<M>, len: usize, indices: std::ops::Range<usize>) -> Option<()> {
    for index in indices {
        let front = (index as u64) << 1 ^ 1 << len;
        let faces = front | u64::from(front.count_ones().is_multiple_of(2));
        table.store(index, table.explore(faces, len, |_, _| Fixed::ZERO)?);
    }
    Some(())
}

/// Works out the deal's own islands that are too long for the table, shortest first.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn value<M: Measure>(table: &RowTable<M>, deal: u64, cards: usize) -> Option<M::Value> {
    let excess = cards - table.longest;
    if excess == 0 {
        return Some(M::CLEAR);
    }
    // Filled in place, since moving its room would cost as much as a step of the search.
    let mut longer = SmallVec::<[M::Value; 36]>::new();
    longer.resize(excess * excess, Fixed::ZERO);
    for cut in (0..excess).rev() {
        let len = cards - cut;
        for (high, low) in (0..=cut).map(|high| (high, cut - high)) {
            let flips = u64::from(high > 0) << (len - 1) ^ u64::from(low > 0);
            let faces = deal >> low & u64::MAX >> (64 - len) ^ flips;
            if faces.count_ones() % 2 == 1 {
                let look_up =
                    |more_high: usize, more_low: usize| longer[(high + more_high) * excess + low + more_low];
                longer[high * excess + low] = table.explore(faces, len, look_up)?;
            }
        }
    }
    Some(longer[0])
}

impl<M> Drop for RowTable<M> {
    fn drop(&mut self) {
        self.budget.release(self.reserved);
    }
}
