//! The orders of each deal of a slice.
//!
//! The fixed cards of a set give its term one sign for the whole slice. So the terms are *folded* into a table by their
//! free cards, and the transform of that table gives every signed sum at once. The integers wrap round, which does no
//! harm: each true sum is 2^(n−1) times a count, so it lies between 0 and the total of the terms, which they hold.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::{Budget, prefetch};
use multiversion::multiversion;

use super::terms::{Term, Terms};
use crate::bitboard::{Mask, Mask64};
use crate::engine::all_deals::memory::TableWords;
use crate::engine::all_deals::slice::Slice;
use crate::error::Result;
use crate::num::{Fixed, U192};

/// A block of so many entries stays in the fastest cache.
const BLOCK_ENTRIES: usize = 1 << 10;
/// A block of so many takes a few milliseconds.
const CHECKED_ENTRIES: usize = 1 << 18;

/// The entries that load side by side while the terms are folded.
const PENDING_ENTRIES: usize = 64;

/// The integers of a table.
pub(crate) trait Wide: Fixed + Ord {
    fn minus(self, other: Self) -> Self;
    /// Divided by 2^`places`, for 0 to 63 of them.
    fn halved(self, places: usize) -> Self;
    fn bits(self) -> usize;
}

impl Wide for u128 {
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn halved(self, places: usize) -> Self {
        self >> (places % 64)
    }
    #[inline(always)]
    fn bits(self) -> usize {
        (Self::BITS - self.leading_zeros()) as usize
    }
}

impl Wide for U192 {
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn halved(self, places: usize) -> Self {
        let word = |index: usize| u128::from(self.as_limbs().get(index).copied().unwrap_or(0));
        Self::from_words(|index| (word(index + 1) << 64 | word(index)).halved(places) as u64)
    }
    #[inline(always)]
    fn bits(self) -> usize {
        self.bit_len()
    }
}

/// Which [`Wide`] integer a table has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SumWidth {
    Bits128,
    Bits192,
}

impl SumWidth {
    pub(super) fn of(terms: &Terms) -> Self {
        if terms.total().bit_len() <= 128 { Self::Bits128 } else { Self::Bits192 }
    }

    pub(super) fn bytes(self) -> u64 {
        match self {
            Self::Bits128 => 16,
            Self::Bits192 => 24,
        }
    }
}

pub(crate) struct OrderSlice {
    pub(crate) slice: Slice,
    pub(crate) width: SumWidth,
    cards: usize,
    sums: TableWords,
}

impl OrderSlice {
    pub(super) fn new(terms: &Terms, slice: Slice, budget: &Arc<Budget>) -> Result<Self> {
        Self::with_width(SumWidth::of(terms), terms, slice, budget)
    }

    fn with_width(width: SumWidth, terms: &Terms, slice: Slice, budget: &Arc<Budget>) -> Result<Self> {
        let sums = TableWords::zeroed(slice.len() * width.bytes() / 8, budget)?;
        match width {
            SumWidth::Bits128 => fill::<u128, 2>(sums.as_chunks().0, terms, slice, budget)?,
            SumWidth::Bits192 => fill::<U192, 3>(sums.as_chunks().0, terms, slice, budget)?,
        }
        Ok(Self { slice, width, cards: terms.all.len(), sums })
    }

    /// The orders of the even deal of each pair. `N` is the integer of its width.
    #[inline(always)]
    pub(crate) fn counts<N: Wide>(&self) -> impl Iterator<Item = N> {
        self.sums.chunks_exact(N::WORDS).map(|sum| load::<N>(sum).halved(self.cards - 1))
    }

    /// The orders of the even deal of one of its pairs.
    pub(crate) fn count(&self, pair: u64) -> U192 {
        let words = self.width.bytes() as usize / 8;
        let sum = &self.sums[(pair - self.slice.pairs().start) as usize * words..][..words];
        U192::from_words(|index| sum.get(index).map_or(0, |word| word.load(Relaxed))).halved(self.cards - 1)
    }
}

type Entry<const WORDS: usize> = [AtomicU64; WORDS];

#[inline(always)]
fn load<N: Wide>(entry: &[AtomicU64]) -> N {
    N::from_words(|index| entry[index].load(Relaxed))
}

#[inline(always)]
fn store<N: Wide>(entry: &[AtomicU64], value: N) {
    (0..N::WORDS).for_each(|index| entry[index].store(value.word(index), Relaxed));
}

fn fill<N: Wide, const WORDS: usize>(
    table: &[Entry<WORDS>],
    terms: &Terms,
    slice: Slice,
    budget: &Budget,
) -> Result<()> {
    for piece in &terms.pieces {
        budget.check()?;
        fold::<N, WORDS>(table, &piece.terms, terms, slice);
    }
    transform::<N, WORDS>(table, budget)
}

/// Adds each set at the entry of its free cards, with the sign that it has in the slice's first deal.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn fold<N: Wide, const WORDS: usize>(table: &[Entry<WORDS>], some: &[Term], terms: &Terms, slice: Slice) {
    let face_down = terms.all ^ Mask64(slice.first);
    // A set with the lowest card gives way to its complement. The sign of that differs as the pairs and the face-down
    // cards of the whole board say.
    let complement_differs = terms.has_odd_pairs != face_down.is_odd();
    let (mut terms_left, mut pending) =
        (some.iter(), Vec::with_capacity(PENDING_ENTRIES + terms.images.len()));
    while terms_left.len() > 0 {
        while pending.len() < PENDING_ENTRIES
            && let Some(&term) = terms_left.next()
        {
            let value = N::resized(term.value());
            let by_sign = [value, N::ZERO.minus(value)];
            let start = pending.len();
            pending
                .resize(start + if term.is_alone() { 1 } else { terms.images.len() }, (&table[0], N::ZERO));
            let mut slots = pending[start..].iter_mut();
            terms.images.for_each(
                term.set(),
                #[inline(always)]
                |set| {
                    // The first image is the set itself.
                    let Some(slot) = slots.next() else { return };
                    let has_lowest = set.contains(0);
                    let is_negative =
                        term.has_odd_pairs() ^ (set & face_down).is_odd() ^ (has_lowest & complement_differs);
                    let kept = set.0 ^ u64::from(has_lowest).wrapping_neg();
                    let entry = &table[(kept >> 1) as usize & (table.len() - 1)];
                    prefetch(&entry[0]);
                    *slot = (entry, by_sign[usize::from(is_negative)]);
                },
            );
        }
        for (entry, value) in pending.drain(..) {
            store(entry, load::<N>(entry).plus(value));
        }
    }
}

/// The Walsh-Hadamard transform: entry i becomes the sum of all entries j, each negated if i and j share an odd number
/// of bits. It goes depth first, two bits at a time, so that most passes stay in the cache.
fn transform<N: Wide, const WORDS: usize>(table: &[Entry<WORDS>], budget: &Budget) -> Result<()> {
    if table.len() >= CHECKED_ENTRIES {
        budget.check()?;
    }
    if table.len() > BLOCK_ENTRIES {
        table.chunks_exact(table.len() / 4).try_for_each(|quarter| transform::<N, WORDS>(quarter, budget))?;
        join_quarters::<N, WORDS>(table);
        return Ok(());
    }
    let mut done = 1;
    if table.len().ilog2() % 2 == 1 {
        for [low, high] in table.as_chunks().0 {
            let (a, b) = (load::<N>(low), load::<N>(high));
            store(low, a.plus(b));
            store(high, a.minus(b));
        }
        done = 2;
    }
    while done < table.len() {
        done *= 4;
        table.chunks_exact(done).for_each(join_quarters::<N, WORDS>);
    }
    Ok(())
}

/// Makes the transform of a block from those of its quarters.
#[inline(always)]
fn join_quarters<N: Wide, const WORDS: usize>(block: &[Entry<WORDS>]) {
    let len = block.len() / 4;
    let [first, second, third, fourth] = [0, 1, 2, 3].map(|quarter| &block[quarter * len..][..len]);
    for index in 0..len {
        let (a, b) = (load::<N>(&first[index]), load::<N>(&second[index]));
        let (low_sum, low_difference) = (a.plus(b), a.minus(b));
        let (c, d) = (load::<N>(&third[index]), load::<N>(&fourth[index]));
        let (high_sum, high_difference) = (c.plus(d), c.minus(d));
        store(&first[index], low_sum.plus(high_sum));
        store(&third[index], low_sum.minus(high_sum));
        store(&second[index], low_difference.plus(high_difference));
        store(&fourth[index], low_difference.minus(high_difference));
    }
}

#[cfg(test)]
mod tests {
    use flipdeck_runtime::Allowance;

    use super::*;
    use crate::engine::all_deals::layout::BitLayout;
    use crate::model::Board;

    /// Only boards far too large for a test need the wide integers.
    #[test]
    fn wide_integers_give_the_same_counts() {
        let (board, budget) = (Board::grid(4, 5).unwrap(), Budget::new(&Allowance::default()));
        let layout = BitLayout::new(20, |card| board.neighbours(20, card));
        let terms = Terms::find(&layout, &|_| Ok(true), &|_| {}, &budget).unwrap().unwrap();
        let slice = Slice::around(0b1010_1011 << 12, 12);
        let [narrow, wide] = [SumWidth::Bits128, SumWidth::Bits192]
            .map(|width| OrderSlice::with_width(width, &terms, slice, &budget).unwrap());
        assert!(narrow.counts::<u128>().any(|count| count << 19 > u64::MAX.into()));
        assert!(narrow.counts::<u128>().map(U192::from).eq(wide.counts::<U192>()));
        assert!(slice.pairs().map(|pair| wide.count(pair)).eq(wide.counts::<U192>()));
        for places in [0, 1, 35, 63] {
            let large = U192::from_limbs([0x0123_4567_89ab_cdef, 0xfedc_ba98_7654_3210, 0x1357_9bdf]);
            assert_eq!(large.halved(places), large >> places);
        }
    }
}
