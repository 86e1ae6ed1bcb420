//! Forgets a card, or adds one to the bag, or both at once, in one addition for each word.
//!
//! Fix the ranks of the cards that stay in the bag. The blocks for the ranks of the leaving card then form a *line* of
//! the old table, and those for the ranks at which the entering card can be slipped in form a line of the new one.
//!
//! A pair of neighbours is settled when the first of them is forgotten, so all that the leaving card still has are
//! in the bag, but for the entering one. The new flips say whether that one goes before or after it. So each word of
//! the new line is a sum over the start or over the end of the old line.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::Halt;
use smallvec::SmallVec;

use super::table::{Bag, RankTable, Store, TableShape, is_odd, prefetch_block, word_of};
use super::{MAX_WIDTH, PrimePass};

/// Smaller tables are filled in one piece, with no look at the clock.
const SPLIT_WORDS: f64 = 65_536.0;
/// Larger tables do not stay in the cache.
const CACHED_WORDS: usize = 1 << 19;

/// An entering card must be a neighbour of the leaving one, if there are both.
pub(super) fn exchange(
    pass: &PrimePass<'_>,
    old: RankTable,
    leaving: Option<u32>,
    entering: Option<u32>,
    store: &mut Store,
) -> Result<RankTable, Halt> {
    let shape = old.shape.exchanged(leaving, entering);
    // Each pair that is settled flips one of its cards, and the leaving card's own flips are known from its face.
    let changes_parity =
        leaving.is_some_and(|card| is_odd(pass.neighbours_in(&shape.bag, card)) == pass.is_up[card as usize]);
    let new = store.table(shape, old.has_odd_flips != changes_parity)?;
    Exchange::new(pass, &old, &new, leaving, entering).run(Direction::Forwards)?;
    store.give_back(old);
    Ok(new)
}

/// The transpose of [`exchange`]: fills the [worth](super::backwards) of the old table from that of the new one.
pub(super) fn exchange_backwards(
    pass: &PrimePass<'_>,
    old: &RankTable,
    new: &RankTable,
    leaving: Option<u32>,
    entering: Option<u32>,
) -> Result<(), Halt> {
    if entering.is_none() {
        // Only then are there words that no rule reads: those in which the leaving card would be face down.
        old.words()[..old.zero_block()].iter().for_each(|word| word.store(0, Relaxed));
    }
    Exchange::new(pass, old, new, leaving, entering).run(Direction::Backwards)
}

#[derive(Clone, Copy)]
enum Direction {
    Forwards,
    Backwards,
}

/// A word or a distance in each table. Distances may be negative, and wrap.
#[derive(Clone, Copy, Default)]
struct Offsets {
    old: usize,
    new: usize,
}

impl Offsets {
    #[inline]
    fn plus(self, other: Self, times: usize) -> Self {
        Self {
            old: self.old.wrapping_add(other.old.wrapping_mul(times)),
            new: self.new.wrapping_add(other.new.wrapping_mul(times)),
        }
    }
}

/// What changes along a line from one rank to the next.
#[derive(Clone, Copy, Default)]
struct Passing {
    step: Offsets,
    /// The change in the word within the old block, as a neighbour is no longer flipped by the leaving card.
    flips: usize,
    /// Whether a staying card has this rank, so that the leaving card cannot.
    is_taken: bool,
}

struct Staying {
    stride: Offsets,
    passing: Passing,
}

/// How one word of each new block on a line comes from one word of each old block.
#[derive(Clone, Copy)]
enum LineRule {
    /// The entering card goes after the leaving one.
    SumBefore,
    SumAfter,
    /// No card enters.
    SumAll,
    /// No card leaves.
    Copy,
    /// No card leaves, so nothing has flipped the entering one.
    Zero,
}

struct Exchange<'a> {
    pass: &'a PrimePass<'a>,
    old: &'a RankTable,
    new: &'a RankTable,
    staying: SmallVec<[Staying; MAX_WIDTH]>,
    /// Where the lines start if every digit is 0.
    origin: Offsets,
    /// Passing a rank that no staying card has.
    free: Passing,
    /// For each word of a new block, its rule and its word in the first old block of a line.
    rules: SmallVec<[(LineRule, usize); 4]>,
}

impl<'a> Exchange<'a> {
    fn new(
        pass: &'a PrimePass<'a>,
        old: &'a RankTable,
        new: &'a RankTable,
        leaving: Option<u32>,
        entering: Option<u32>,
    ) -> Self {
        let place = |shape: &TableShape, card: u32| shape.bag.partition_point(|&other| other < card);
        let (old_strides, new_strides) = (old.shape.strides(), new.shape.strides());
        let old_place = leaving.map(|card| place(&old.shape, card));
        let new_place = entering.map(|card| place(&new.shape, card));
        let step = Offsets {
            old: old_place.map_or(0, |place| old_strides[place]),
            new: new_place.map_or(0, |place| new_strides[place]),
        };
        let cards: Bag = old.shape.bag.iter().copied().filter(|&card| Some(card) != leaving).collect();
        let near = leaving.map_or(0, |card| pass.neighbours_in(&cards, card));
        // The leaving card's own bit makes up the parity.
        let old_word = |flips: usize, is_odd_in_all: bool| match old_place {
            Some(place) => word_of(with_bit(flips, place, is_odd(flips) != is_odd_in_all)),
            None => word_of(flips),
        };

        // A line starts with the moving card before all others. That lowers the digits of the cards after it in the
        // bag, and an entering card also raises every rank. Passing a card undoes this, and lowers the moving card's
        // digit if that card is before it in the bag.
        let (mut origin, mut staying) = (Offsets::default(), SmallVec::new());
        for (index, &card) in cards.iter().enumerate() {
            let stride = Offsets {
                old: old_strides[place(&old.shape, card)],
                new: new_strides[place(&new.shape, card)],
            };
            let mut passing = Passing { step, flips: old_word(near & 1 << index, false), is_taken: true };
            if leaving.is_some_and(|leaving| leaving < card) {
                origin.old = origin.old.wrapping_sub(stride.old);
                passing.step.old += stride.old;
            } else {
                passing.step.old = 0;
            }
            if entering.is_some_and(|entering| card < entering) {
                origin.new += stride.new;
                passing.step.new = stride.new.wrapping_neg();
            }
            staying.push(Staying { stride, passing });
        }

        let rules = (0..new.shape.block_words()).map(|word| {
            let flips = new.flips_at(word);
            let is_flipped = new_place.map(|place| flips >> place & 1 == 1);
            let rule = match (leaving, is_flipped) {
                (Some(_), Some(true)) => LineRule::SumBefore,
                (Some(_), Some(false)) => LineRule::SumAfter,
                (Some(_), None) => LineRule::SumAll,
                (None, Some(true)) => LineRule::Zero,
                (None, _) => LineRule::Copy,
            };
            let of_staying = new_place.map_or(flips, |place| without_bit(flips, place));
            (rule, old_word(of_staying ^ near, old.has_odd_flips))
        });
        let free = Passing { step, ..Passing::default() };
        Self { pass, old, new, staying, origin, free, rules: rules.collect() }
    }

    fn run(&self, direction: Direction) -> Result<(), Halt> {
        let lines = || Lines::new(self, direction);
        if self.staying.is_empty() || self.old.shape.words().max(self.new.shape.words()) < SPLIT_WORDS {
            lines().place_from(0, self.origin)
        } else {
            self.pass.for_each(self.old.shape.cards(), &|rank| lines().place(0, rank, rank, self.origin))
        }
    }
}

fn with_bit(bits: usize, place: usize, bit: bool) -> usize {
    (bits >> place << 1 | usize::from(bit)) << place | bits & ((1 << place) - 1)
}

fn without_bit(bits: usize, place: usize) -> usize {
    bits >> (place + 1) << place | bits & ((1 << place) - 1)
}

/// One thread's way through the ranks of the staying cards.
struct Lines<'a> {
    exchange: &'a Exchange<'a>,
    direction: Direction,
    old: &'a [AtomicU64],
    new: &'a [AtomicU64],
    zero_block: usize,
    ranks: Vec<Passing>,
    /// The blocks of the present line at each rank.
    line: Vec<Offsets>,
}

impl<'a> Lines<'a> {
    fn new(exchange: &'a Exchange<'a>, direction: Direction) -> Self {
        let (Exchange { old, new, .. }, cards) = (exchange, exchange.old.shape.cards());
        let (ranks, line) = (vec![exchange.free; cards], vec![Offsets::default(); cards]);
        Self {
            exchange,
            direction,
            old: old.words(),
            new: new.words(),
            zero_block: old.zero_block(),
            ranks,
            line,
        }
    }

    /// Gives every free rank to each of the staying cards from `index` on.
    fn place_from(&mut self, index: usize, start: Offsets) -> Result<(), Halt> {
        if index == self.exchange.staying.len() {
            self.fill(start);
            return Ok(());
        }
        let mut digit = 0;
        for rank in 0..self.ranks.len() {
            if !self.ranks[rank].is_taken {
                self.place(index, rank, digit, start)?;
                digit += 1;
            }
        }
        Ok(())
    }

    fn place(&mut self, index: usize, rank: usize, digit: usize, start: Offsets) -> Result<(), Halt> {
        let Staying { stride, passing } = self.exchange.staying[index];
        if stride.new.max(stride.old) as f64 > SPLIT_WORDS / 16.0 {
            self.exchange.pass.progress.check()?;
        }
        self.ranks[rank] = passing;
        self.place_from(index + 1, start.plus(stride, digit))?;
        self.ranks[rank] = self.exchange.free;
        Ok(())
    }

    fn fill(&mut self, start: Offsets) {
        let (mut at, mut flips) = (start, 0);
        for (blocks, passing) in self.line.iter_mut().zip(&self.ranks) {
            *blocks =
                Offsets { old: if passing.is_taken { self.zero_block } else { at.old ^ flips }, new: at.new };
            (at, flips) = (at.plus(passing.step, 1), flips ^ passing.flips);
        }
        let (old, new, line, end) = (self.old, self.new, &self.line[..], at.new);
        // The blocks of a line lie far apart, and those of the next line mostly one digit further on.
        if let Some(last) = self.exchange.staying.last().filter(|_| old.len().max(new.len()) > CACHED_WORDS) {
            let sizes = [self.exchange.old, self.exchange.new].map(|table| table.shape.block_words());
            for next in line.iter().map(|blocks| blocks.plus(last.stride, 1)) {
                prefetch_block(old, next.old & !(sizes[0] - 1), sizes[0]);
                prefetch_block(new, next.new, sizes[1]);
            }
        }
        match self.direction {
            Direction::Forwards => self.fill_new(start, end),
            Direction::Backwards => self.fill_old(start, end),
        }
    }

    /// Ranks that are taken write to the old table's block of zeros, which nothing reads on the way back.
    fn fill_old(&self, start: Offsets, end: usize) {
        let (old, new, line, modulus) = (self.old, self.new, &self.line[..], self.exchange.pass.modulus);
        for (word, &(rule, old_word)) in self.exchange.rules.iter().enumerate() {
            let read = |block: usize| new[block + word].load(Relaxed);
            let add = |sum, blocks: &Offsets| modulus.plus(sum, read(blocks.new));
            let write = |block: usize, sum: u64| {
                old[block ^ old_word].store(sum, Relaxed);
                sum
            };
            match rule {
                LineRule::SumBefore => line.iter().rfold(read(end), |sum, at| add(write(at.old, sum), at)),
                LineRule::SumAfter => line.iter().fold(0, |sum, at| write(at.old, add(sum, at))),
                LineRule::SumAll => line.iter().fold(read(start.new), |worth, at| write(at.old, worth)),
                LineRule::Copy => write(start.old, line.iter().fold(read(end), add)),
                LineRule::Zero => continue,
            };
        }
    }

    #[inline]
    fn fill_new(&self, start: Offsets, end: usize) {
        let (old, new, line, modulus) = (self.old, self.new, &self.line[..], self.exchange.pass.modulus);
        for (word, &(rule, old_word)) in self.exchange.rules.iter().enumerate() {
            let add = |sum, blocks: &Offsets| modulus.plus(sum, old[blocks.old ^ old_word].load(Relaxed));
            let write = |block: usize, sum: u64| {
                new[block + word].store(sum, Relaxed);
                sum
            };
            let write_all = |value| line.iter().fold(write(end, value), |value, at| write(at.new, value));
            match rule {
                LineRule::SumBefore => write(end, line.iter().fold(0, |sum, at| add(write(at.new, sum), at))),
                LineRule::SumAfter => line.iter().rfold(write(end, 0), |sum, at| write(at.new, add(sum, at))),
                LineRule::SumAll => write(start.new, line.iter().fold(0, add)),
                LineRule::Copy => write_all(old[start.old + old_word].load(Relaxed)),
                LineRule::Zero => write_all(0),
            };
        }
    }
}
