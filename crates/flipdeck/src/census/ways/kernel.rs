//! The census of rows in format 1: one multiplication for each limb of each deal, in vector lanes. It works in
//! integers alone, and so is also the check on [`blocks`](super::blocks).
//!
//! Write `β` for the orders of a pattern. The product rule says, for a pattern `u` on the first `k` of `n` cards,
//!
//! ```text
//! β(u rise v) = C(n, k) β(u) β(v) - β(u fall v)
//! ```
//!
//! So from `β(p fall^j)` for `j = 0..=t`, [`extend`] gets `β(p v)` for every tail `v` of `t` letters, doubling
//! the known tails `t` times. Its inputs come from the same rule, applied to the head.
//!
//! Numbers are cut into limbs of 47 bits, one array for each. The `β(v)` of the short tails sum to less than 2^16,
//! so a limb stays within an `i64` until all is done, and carries are needed just once.

use std::ops::Range;
use std::sync::Arc;

use flipdeck_runtime::Budget;
use multiversion::multiversion;

use super::Way;
use crate::census::format::{END_LETTERS, RowNumbering, Tally};
use crate::engine::formula::Ranks;
use crate::error::Result;
use crate::num::{Fixed, U256, U320, binomial};

const LIMB_BITS: usize = 47;
const LIMB_MASK: i64 = (1 << LIMB_BITS) - 1;
/// The top limb may use all the bits that an `f64` holds exactly.
const TOP_BITS: usize = 52;
/// A block has room for the tails of this many letters, which has to be enough for those of the numbering.
const TAIL: usize = 10;
const _: () = assert!(TAIL >= END_LETTERS);
const BLOCK: usize = 1 << TAIL;

/// A number for each tail, limb by limb.
#[derive(Clone)]
#[repr(align(64))]
struct TailNumbers<const LIMBS: usize>([[i64; BLOCK]; LIMBS]);

/// `[2^k + v]` is `β(v)` for a pattern of `k` letters.
#[repr(align(64))]
struct Short([u32; BLOCK]);

pub(super) struct Kernel {
    numbering: RowNumbering,
    short: Box<Short>,
    limbs: usize,
}

/// The letters of a pattern, from its highest bit down.
fn letters(pattern: u64, len: usize) -> impl Iterator<Item = bool> {
    (0..len).rev().map(move |bit| pattern >> bit & 1 == 1)
}

impl Kernel {
    pub(super) fn new(numbering: &RowNumbering) -> Self {
        let orders = |index: usize| {
            Ranks::<u64>::of(letters(index as u64, index.max(1).ilog2() as usize)).total() as u32
        };
        let zigzag = Ranks::<U256>::of((1..numbering.cards).map(|card| card % 2 == 1)).total();
        let limbs = 1 + zigzag.bit_len().saturating_sub(TOP_BITS).div_ceil(LIMB_BITS);
        Self { numbering: *numbering, short: Box::new(Short(std::array::from_fn(orders))), limbs }
    }

    /// `[i][j]` is what [`extend`] needs to step over `i` head letters, for the factor that steps over `j` tail
    /// letters. Index 0 is the start value instead.
    fn seeds(&self, middle: impl Iterator<Item = bool> + Clone) -> [[U256; TAIL + 1]; TAIL + 1] {
        let RowNumbering { cards, tail, .. } = self.numbering;
        let mut seeds = [[U256::ZERO; TAIL + 1]; TAIL + 1];
        for (i, seeds) in seeds.iter_mut().enumerate().take(tail + 1) {
            let mut ranks = Ranks::<U256>::of(std::iter::repeat_n(false, tail - i).chain(middle.clone()));
            for j in (0..=tail).rev() {
                let choices = U256::resized(binomial(cards, j) * binomial(cards - j, i));
                seeds[j] = ranks.total().wrapping_mul(choices);
                ranks.push(false);
            }
        }
        seeds
    }
}

impl Way for Kernel {
    /// The classes that share a middle, and so the cost of preparing it.
    fn grain(&self) -> u64 {
        1 << (2 * END_LETTERS)
    }

    fn tally(&self, range: Range<u64>, _: &Arc<Budget>) -> Result<Tally> {
        Ok(match self.limbs {
            1 => tally::<1>(self, range),
            2 => tally::<2>(self, range),
            3 => tally::<3>(self, range),
            4 => tally::<4>(self, range),
            5 => tally::<5>(self, range),
            _ => tally::<6>(self, range),
        })
    }
}

/// Fills one limb of a block, from the start value and then a factor for each step.
#[inline(always)]
fn extend(block: &mut [i64; BLOCK], short: &Short, steps: usize, input: impl Fn(usize) -> i64) {
    block[0] = input(0);
    // A loop of fixed length unrolls, which gives each of the inner loops a fixed length too.
    for step in (0..TAIL).filter(|&step| step < steps) {
        let (factor, (falls, rises)) = (input(step + 1), block.split_at_mut(1 << step));
        for ((rise, &fall), &orders) in rises.iter_mut().zip(&*falls).zip(&short.0[1 << step..]) {
            *rise = factor.wrapping_mul(orders.into()).wrapping_sub(fall);
        }
    }
}

/// The number at an index with its carries done. The top limb wraps, as the products do.
#[inline(always)]
fn carried<const LIMBS: usize>(block: &TailNumbers<LIMBS>, index: usize) -> [i64; LIMBS] {
    let (mut limbs, mut carry) = ([0; LIMBS], 0);
    for (limb, value) in limbs.iter_mut().enumerate() {
        let sum = block.0[limb][index].wrapping_add(carry);
        let top_mask = (1 << TOP_BITS.min(U256::BITS - LIMB_BITS * limb)) - 1;
        (*value, carry) = (sum & if limb + 1 == LIMBS { top_mask } else { LIMB_MASK }, sum >> LIMB_BITS);
    }
    limbs
}

/// The highest limb that is not zero, in its place, as the bits of an `f64`. That is exact, so it has the number's
/// own bit length, and it never falls as the number rises.
#[inline(always)]
fn magnitude<const LIMBS: usize>(limbs: [i64; LIMBS]) -> i64 {
    let mut largest = 0;
    for (limb, value) in limbs.into_iter().enumerate() {
        // Putting the bits under an exponent converts them without an instruction that only AVX-512 has.
        let base = (1023 + TOP_BITS as i64 + (LIMB_BITS * limb) as i64) << 52;
        let float = f64::from_bits((base | value) as u64) - f64::from_bits(base as u64);
        largest = largest.max(float.to_bits() as i64);
    }
    largest
}

fn whole<const LIMBS: usize>(limbs: [i64; LIMBS]) -> U320 {
    limbs
        .into_iter()
        .rev()
        .fold(U320::ZERO, |high, limb| (high << LIMB_BITS).plus(U320::resized(limb as u64)))
}

/// The figures of many blocks, in the form that is cheapest to add to.
struct Sums<const LIMBS: usize> {
    limbs: [u128; LIMBS],
    max_magnitude: i64,
    /// Whole blocks, by the face-up cards among those that all their deals share.
    blocks: [u64; 64],
    tally: Tally,
}

impl<const LIMBS: usize> Sums<LIMBS> {
    /// Adds some numbers of a block, each for `copies` deals.
    #[inline(always)]
    fn add(&mut self, block: &TailNumbers<LIMBS>, range: Range<usize>, copies: u64) {
        let range = range.start..range.end.min(BLOCK);
        let mut sums = [0; LIMBS];
        let mut odd = 0;
        let mut largest = 0;
        let mut lengths = [0u8; BLOCK];
        for index in range.clone() {
            let limbs = carried(block, index);
            (0..LIMBS).for_each(|limb| sums[limb] += limbs[limb]);
            let magnitude = magnitude(limbs);
            (odd, largest) = (odd + (limbs[0] & 1), largest.max(magnitude));
            lengths[index] = ((magnitude >> 52) - 1022) as u8;
        }
        (0..LIMBS).for_each(|limb| self.limbs[limb] += sums[limb] as u128 * u128::from(copies));
        self.tally.orders_odd += odd as u64 * copies;

        // A block spans few lengths, and a pass over bytes for each is faster than an increment for each number.
        let shortest = lengths[range.clone()].iter().fold(u8::MAX, |least, &length| least.min(length));
        for length in shortest..=((largest >> 52) - 1022) as u8 {
            let mut lanes = [0u8; 64];
            for row in lengths.as_chunks::<64>().0 {
                (0..64).for_each(|lane| lanes[lane] += u8::from(row[lane] == length));
            }
            self.tally.histogram[usize::from(length)] +=
                copies * lanes.into_iter().map(u64::from).sum::<u64>();
        }

        if largest >= self.max_magnitude {
            self.max_magnitude = largest;
            let longest = range.filter(|&index| i64::from(lengths[index]) == (largest >> 52) - 1022);
            let candidates =
                longest.map(|index| carried(block, index)).filter(|&limbs| magnitude(limbs) == largest);
            self.tally.orders_max = candidates.map(whole).fold(self.tally.orders_max, U320::max);
        }
    }

    fn finish(mut self, numbering: &RowNumbering) -> Tally {
        // In a whole block and its reverse, the first card and the last `tail + 1` take every winnable choice.
        let free = numbering.tail + 2;
        for (shared, &blocks) in self.blocks.iter().enumerate().filter(|(_, blocks)| **blocks > 0) {
            for up in (0..=free).filter(|up| (shared + up) % 2 == 1) {
                self.tally.winnable_by_face_up[shared + up] += blocks * binomial(free, up) as u64;
            }
        }
        let total = |high: U320, limb: u128| (high << LIMB_BITS).plus(U320::resized(limb));
        Tally { orders_total: self.limbs.into_iter().rev().fold(U320::ZERO, total), ..self.tally }
    }
}

/// The parts of `range` that lie in each aligned stretch of `2^bits`: its number, and the part within it.
fn stretches(range: Range<u64>, bits: usize) -> impl Iterator<Item = (u64, Range<u64>)> {
    (range.start >> bits..range.end.div_ceil(1 << bits)).map(move |number| {
        let base = number << bits;
        (number, range.start.saturating_sub(base)..(range.end - base).min(1 << bits))
    })
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw+popcnt", "x86_64+avx2+popcnt"))]
fn tally<const LIMBS: usize>(kernel: &Kernel, range: Range<u64>) -> Tally {
    let (numbering, short, tail) = (&kernel.numbering, &*kernel.short, kernel.numbering.tail);
    let mut sums = Sums { limbs: [0; LIMBS], max_magnitude: 0, blocks: [0; 64], tally: Tally::default() };
    let mut blocks = vec![TailNumbers([[0; BLOCK]; LIMBS]); TAIL + 2];
    let (block, inputs) = blocks.split_first_mut().expect("there are blocks");
    for (core, range) in stretches(range, 2 * tail) {
        let middle = numbering.middle(core);
        let seeds = kernel.seeds((0..middle.len).rev().map(|bit| middle.letters >> bit & 1 == 1));
        for (j, input) in inputs.iter_mut().enumerate() {
            for limb in 0..LIMBS {
                let mask = if limb + 1 == LIMBS { -1 } else { LIMB_MASK };
                extend(&mut input.0[limb], short, tail, |step| {
                    (seeds[step][j] >> (LIMB_BITS * limb)).word(0) as i64 & mask
                });
            }
        }
        let copies = 2 << u64::from(middle.is_mirrored);
        for (head, range) in stretches(range, tail) {
            let factors: [_; TAIL + 1] = std::array::from_fn(|step| carried(&inputs[step], head as usize));
            for (limb, numbers) in block.0.iter_mut().enumerate() {
                extend(numbers, short, tail, |step| factors[step][limb]);
            }
            sums.add(block, range.start as usize..range.end as usize, copies);
            sums.tally.deals += u128::from(2 * copies * (range.end - range.start));
            let deal = |tail_letters: u64| numbering.deal(middle, head << tail | tail_letters);
            if range == (0..1 << tail) {
                let shared = (deal(0) << (64 - numbering.cards) << 1 >> (64 - numbering.cards) >> (tail + 2))
                    .count_ones();
                sums.blocks[shared as usize] += copies / 2;
            } else {
                for deal in range.map(deal).flat_map(|deal| [deal, numbering.reversed(deal)]) {
                    sums.tally.winnable_by_face_up[deal.count_ones() as usize] += copies / 2;
                }
            }
        }
    }
    sums.finish(numbering)
}
