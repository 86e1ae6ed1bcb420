//! The layout of a table.
//!
//! The cards of the bag are in ascending order. Each has a digit: its rank among the ranks that the cards before it
//! in the bag leave free. The digits, in mixed radix, number the *blocks*, so no room goes to ranks that clash.
//!
//! A block has a word for each set of *flips*: the cards of the bag that the forgotten cards flip an odd number of
//! times, as a bit for each place in the bag. The size of that set is odd or even throughout a table, so the bit of
//! the first card is left out.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::{Halt, Pages, prefetch};
use smallvec::SmallVec;

use super::MAX_WIDTH;

pub(super) type Bag = SmallVec<[u32; MAX_WIDTH]>;
/// A number for each place in a bag.
pub(super) type PerPlace = SmallVec<[usize; MAX_WIDTH]>;

/// Tables up to this size get room to spare and are used again, since fresh pages cost more than filling them.
const REUSED_WORDS: usize = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct TableShape {
    pub(super) bag: Bag,
    pub(super) forgotten: usize,
}

impl TableShape {
    pub(super) fn width(&self) -> usize {
        self.bag.len()
    }

    /// The cards that the ranks are among.
    pub(super) fn cards(&self) -> usize {
        self.width() + self.forgotten
    }

    pub(super) fn block_words(&self) -> usize {
        block_words(self.width())
    }

    pub(super) fn words(&self) -> f64 {
        words(self.width(), self.forgotten)
    }

    /// The words in which one card of the bag is the first of all.
    pub(super) fn words_with_one_first(&self) -> f64 {
        self.words() / self.cards() as f64
    }

    /// The most bytes that a [`Store`] gives to such a table.
    pub(super) fn bytes(&self) -> f64 {
        let words = self.words() + self.block_words() as f64;
        8.0 * (2.0 * words).min(words.max(REUSED_WORDS as f64))
    }

    /// The words from one value of each digit to the next.
    pub(super) fn strides(&self) -> PerPlace {
        let mut strides = PerPlace::from_elem(self.block_words(), self.width());
        for place in (1..self.width()).rev() {
            strides[place - 1] = strides[place] * (self.cards() - place);
        }
        strides
    }

    /// The shape once one card is forgotten, or one is added to the bag, or both.
    pub(super) fn exchanged(&self, leaving: Option<u32>, entering: Option<u32>) -> Self {
        let mut bag: Bag =
            self.bag.iter().copied().filter(|&card| Some(card) != leaving).chain(entering).collect();
        bag.sort_unstable();
        Self { bag, forgotten: self.forgotten + usize::from(leaving.is_some()) }
    }
}

fn block_words(width: usize) -> usize {
    1 << width.saturating_sub(1)
}

/// The size of a table. It is a float since plans price tables that no machine could hold.
pub(super) fn words(width: usize, forgotten: usize) -> f64 {
    (1..=width).map(|place| (forgotten + place) as f64).product::<f64>() * block_words(width) as f64
}

/// Where a set of flips is in its block. The word of a sum of sets, bit by bit, is the sum of their words.
#[inline]
pub(super) fn word_of(flips: usize) -> usize {
    flips >> 1
}

pub(super) fn is_odd(flips: usize) -> bool {
    flips.count_ones() % 2 == 1
}

/// Starts to load the block at `start`, if there is one.
#[inline(always)]
pub(super) fn prefetch_block(words: &[AtomicU64], start: usize, size: usize) {
    const LINE_WORDS: usize = 8;
    for line in 0..size.div_ceil(LINE_WORDS) {
        words.get(start.wrapping_add(line * LINE_WORDS)).inspect(|word| prefetch(word));
    }
}

pub(super) struct RankTable {
    pub(super) shape: TableShape,
    pub(super) has_odd_flips: bool,
    /// Atomic only so that threads can fill different words. A block of zeros follows the last one.
    pages: Pages,
}

impl RankTable {
    pub(super) fn words(&self) -> &[AtomicU64] {
        &self.pages
    }

    pub(super) fn zero_block(&self) -> usize {
        self.shape.words() as usize
    }

    /// Passes the words in which a card of the bag is the first of all to `each`. Its digit is then 0, and none before
    /// it is.
    pub(super) fn for_each_run_with_first(&self, card: u32, each: &mut dyn FnMut(&[AtomicU64])) {
        fn visit(words: &[AtomicU64], strides: &[usize], each: &mut dyn FnMut(&[AtomicU64])) {
            match *strides {
                [stride] => each(&words[..stride]),
                _ => words.chunks(strides[0]).skip(1).for_each(|words| visit(words, &strides[1..], each)),
            }
        }
        let place = self.shape.bag.partition_point(|&other| other < card);
        visit(&self.pages[..self.zero_block()], &self.shape.strides()[..=place], each);
    }

    /// The inverse of [`word_of`].
    pub(super) fn flips_at(&self, word: usize) -> usize {
        word << 1 | usize::from(is_odd(word) != self.has_odd_flips)
    }
}

/// Hands out tables, and keeps the last small one that came back.
#[derive(Default)]
pub(super) struct Store(Option<Pages>);

impl Store {
    /// The most bytes that are kept, where no table takes more than `largest`.
    pub(super) fn kept_bytes(largest: f64) -> f64 {
        largest.min(8.0 * REUSED_WORDS as f64)
    }

    /// A table of which the caller has to write every word.
    pub(super) fn table(&mut self, shape: TableShape, has_odd_flips: bool) -> Result<RankTable, Halt> {
        let end = shape.words() as usize;
        let words = end + shape.block_words();
        let roomy = (words + words / 2).min(words.max(REUSED_WORDS));
        let kept = self.0.take().filter(|pages| (words..=2 * words).contains(&pages.len()));
        let pages = kept.or_else(|| Pages::zeroed(roomy)).ok_or(Halt::OUT_OF_MEMORY)?;
        pages[end..words].iter().for_each(|word| word.store(0, Relaxed));
        Ok(RankTable { shape, has_odd_flips, pages })
    }

    /// A table with an empty bag, which is one number.
    pub(super) fn single(&mut self, number: u64) -> Result<RankTable, Halt> {
        let table = self.table(TableShape::default(), false)?;
        table.pages[0].store(number, Relaxed);
        Ok(table)
    }

    pub(super) fn give_back(&mut self, table: RankTable) {
        self.0 = Some(table.pages).filter(|pages| pages.len() <= REUSED_WORDS);
    }
}
