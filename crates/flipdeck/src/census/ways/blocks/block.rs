//! A block: all the patterns that share their middle letters.

use super::arm::{self, RANKS, TIP_LETTERS, Tips, take_letter};
use crate::engine::formula::Ranks;
use crate::num::{Fixed, U256, binomial};

/// No count in floating point is off by more than this share of itself.
///
/// An entry of a matrix is rounded once from its exact value. From there on positive numbers are only added, and
/// multiplied by the exact counts of tips, and each such step errs by at most 2^-53. Taking the letters of both arms
/// is at most 2 × (21 + 20 + ... + 1) = 462 steps in a chain, and the tips are fewer than the letters that they stand
/// for. That is under 2^-44, which leaves room for several times as much in the weights of a
/// [`Fit`](super::fit::Fit). Only its corrections `X` and `Y` are sums with signs. They err by at most 2^-45 of their
/// largest factors, and a block is swept only where the products of those add up to less than 1/8.
pub(super) const ROUNDING: f64 = 1.0 / (1u64 << 41) as f64;

/// How many patterns have a count of each bit length.
pub(super) struct Lengths(pub(super) [u64; U256::BITS + 1]);

impl Lengths {
    pub(super) const NONE: Self = Self([0; _]);

    pub(super) fn plus(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, more)| *sum += more);
        self
    }
}

/// The letters of a row from the left, with a rise as `true`. Bit 0 of `pattern` is the first.
pub(super) fn letters(pattern: u64, range: std::ops::Range<usize>) -> impl Iterator<Item = bool> {
    range.map(move |letter| pattern >> letter & 1 == 1)
}

/// The patterns of a block, without their counts.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) cards: usize,
    pub(super) head_letters: usize,
    pub(super) tail_letters: usize,
    /// The middle letters in their places, with bit 0 for the first letter of the row. A rise is 1.
    pub(super) middle: u64,
}

impl Frame {
    pub(super) fn middle_letters(&self) -> impl Iterator<Item = bool> + use<> {
        letters(self.middle, self.head_letters..self.cards - 1 - self.tail_letters)
    }

    /// In the tail, the inner card of two is the left one, and so goes later on a fall.
    fn tail_in_place(&self, tail: u32) -> u64 {
        let rises = !u64::from(tail) & ((1 << self.tail_letters) - 1);
        rises.reverse_bits() >> (64 - (self.cards - 1))
    }

    /// The orders of one pattern, in integers.
    pub(super) fn exact_orders(&self, head: u32, tail: u32) -> U256 {
        let pattern = u64::from(head) | self.middle | self.tail_in_place(tail);
        Ranks::<U256>::of(letters(pattern, 0..self.cards - 1)).total()
    }

    /// `[i][j]` is the ways to finish an order of the head that ends in rank `i` and one of the tail that ends in
    /// rank `j` to an order of the whole row.
    pub(super) fn exact_matrix(&self) -> Vec<Vec<U256>> {
        let tail = self.tail_letters;
        let left_cards = self.cards - tail;
        // Before the card that they share, and after it, the tail's cards mix freely with the others.
        let mixtures = |left_rank: usize, tail_rank: usize| {
            let (left_later, tail_later) = (left_cards - 1 - left_rank, tail - tail_rank);
            U256::from(
                binomial(left_rank + tail_rank, tail_rank) * binomial(left_later + tail_later, tail_later),
            )
        };
        let row = |head_rank: usize| {
            let mut left = Ranks::<U256>::one_order(self.head_letters + 1, head_rank);
            self.middle_letters().for_each(|rise| left.push(rise));
            let entry = |tail_rank: usize| {
                let by_rank = left.by_rank().iter().enumerate();
                by_rank.map(|(rank, &orders)| orders.wrapping_mul(mixtures(rank, tail_rank))).sum()
            };
            (0..=tail).map(entry).collect()
        };
        (0..=self.head_letters).map(row).collect()
    }
}

/// A frame and its matrix in floating point. The orders of a pattern are the matrix weighed by its head and its tail.
#[derive(Clone)]
pub(super) struct PatternBlock {
    pub(super) frame: Frame,
    matrix: [[f64; RANKS]; RANKS],
    /// A count that lies within this share of a power of two is worked out in integers. At least [`ROUNDING`].
    doubt: f64,
}

impl PatternBlock {
    pub(super) fn new(frame: Frame, exact: &[Vec<U256>], doubt: f64) -> Self {
        let mut matrix = [[0.0; RANKS]; RANKS];
        for (row, exact) in matrix.iter_mut().zip(exact) {
            row.iter_mut().zip(exact).for_each(|(entry, exact)| *entry = exact.to_count().to_f64());
        }
        Self { frame, matrix, doubt }
    }

    pub(super) fn doubt(&self) -> f64 {
        self.doubt
    }

    pub(super) fn entry(&self, head_rank: usize, tail_rank: usize) -> f64 {
        self.matrix[head_rank][tail_rank]
    }

    /// One half of the block: the longer arm gives its innermost letter to the middle.
    pub(super) fn half(&self, goes_later: bool) -> Self {
        let mut half = Self { matrix: [[0.0; RANKS]; RANKS], ..*self };
        let Frame { cards, head_letters, tail_letters, .. } = self.frame;
        if head_letters >= tail_letters {
            take_letter(&self.matrix[..=head_letters], goes_later, &mut half.matrix[..head_letters]);
            half.frame.head_letters -= 1;
            half.frame.middle |= u64::from(goes_later) << (head_letters - 1);
        } else {
            for (inner, outer) in self.matrix.iter().zip(&mut half.matrix).take(head_letters + 1) {
                take_letter(&inner[..=tail_letters], goes_later, &mut outer[..tail_letters]);
            }
            half.frame.tail_letters -= 1;
            half.frame.middle |= u64::from(!goes_later) << (cards - 1 - tail_letters);
        }
        half
    }

    /// The bit length of one pattern's count.
    #[inline(always)]
    pub(super) fn length(&self, head: u32, tail: u32) -> usize {
        let tail_weights = arm::weigh(&self.matrix[..=self.frame.head_letters], head);
        self.settle(arm::weigh(&tail_weights[..=self.frame.tail_letters], tail), head, tail)
    }

    /// The bit length of a count of which `orders` is the value in floating point.
    #[inline(always)]
    fn settle(&self, orders: f64, head: u32, tail: u32) -> usize {
        let (low, high) = (exponent(orders * (1.0 - self.doubt)), exponent(orders * (1.0 + self.doubt)));
        if low == high { low as usize + 1 } else { self.frame.exact_orders(head, tail).bit_len() }
    }

    /// Looks at every pattern of a block whose arms are just tips.
    pub(super) fn count_one_by_one(&self, tips: &Tips) -> Lengths {
        let mut lengths = Lengths::NONE;
        for head in 0..1 << tips.letters() {
            let weights = std::array::from_fn(|tail_rank| {
                (0..=TIP_LETTERS).map(|rank| tips.orders(rank, head) * self.matrix[rank][tail_rank]).sum()
            });
            for (tail, &orders) in tips.weigh(weights).iter().enumerate().take(1 << tips.letters()) {
                lengths.0[self.settle(orders, head as u32, tail as u32)] += 1;
            }
        }
        lengths
    }
}

/// ⌊log2⌋ of a positive number.
#[inline(always)]
pub(super) fn exponent(number: f64) -> i32 {
    (number.to_bits() >> 52) as i32 - 1023
}

/// 2^`exponent`.
#[inline(always)]
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
