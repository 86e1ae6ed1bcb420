//! What the search computes.
//!
//! | measure | over the moves of an island | across the islands that a move leaves |
//! |---|---|---|
//! | [`Wins`] | any | all |
//! | [`Orders`] | sum | product, times the ways to interleave them |
//! | [`RandomPlay`] | mean over the face-up cards | product |
//! | [`Stranded`] | minimum | sum |

use std::marker::PhantomData;

use crate::num::{Count, Fixed, binomial};

pub(crate) trait Measure: Send + Sync + 'static {
    /// The value of an island, in the form that the memo stores.
    type Value: Fixed;
    type Output;

    /// Whether a lost island has the value zero and makes its whole position zero. Only then may moves be pruned.
    const PRUNES: bool = true;
    /// Whether one good move can decide an island, so that the others need no look.
    const SEEKS_BEST: bool = false;
    /// Whether values are rounded, so that their last bits depend on the order of the moves.
    const ROUNDS: bool = false;
    /// The value of a clear table, and so of one face-up card.
    const CLEAR: Self::Value;

    /// The value of an island of this size before any move is looked at.
    #[inline(always)]
    fn stuck(_cards: usize) -> Self::Value {
        Fixed::ZERO
    }

    /// The total with one more move. `None` is overflow.
    fn either(total: Self::Value, next: Self::Value) -> Option<Self::Value>;

    /// What several moves of one value come to. `None` is overflow.
    #[inline(always)]
    fn repeated(value: Self::Value, _copies: usize) -> Option<Self::Value> {
        Some(value)
    }

    /// Two independent groups of cards together, each with its size. `None` is overflow.
    fn both(a: (Self::Value, usize), b: (Self::Value, usize)) -> Option<Self::Value>;

    /// The value of an island from the total over its legal moves.
    #[inline(always)]
    fn finish(total: Self::Value, _moves: usize) -> Self::Value {
        total
    }

    /// Whether moves that strand at least `floor` cards can no longer change the total.
    #[inline(always)]
    fn is_settled(_total: Self::Value, _floor: u8) -> bool {
        false
    }

    fn output(value: Self::Value) -> Self::Output;
}

/// Whether the table can be cleared.
pub(crate) struct Wins;

impl Measure for Wins {
    type Value = u64;
    type Output = bool;
    const SEEKS_BEST: bool = true;
    const CLEAR: u64 = 1;

    #[inline(always)]
    fn either(total: u64, next: u64) -> Option<u64> {
        Some(total | next)
    }
    #[inline(always)]
    fn both(a: (u64, usize), b: (u64, usize)) -> Option<u64> {
        Some(a.0 & b.0)
    }
    #[inline(always)]
    fn is_settled(total: u64, floor: u8) -> bool {
        total == 1 || floor > 0
    }
    fn output(value: u64) -> bool {
        value == 1
    }
}

/// The number of winning orders, in an integer of type `N`.
pub(crate) struct Orders<N>(PhantomData<N>);

impl<N: Fixed> Measure for Orders<N> {
    type Value = N;
    type Output = Count;
    const CLEAR: N = N::ONE;

    #[inline(always)]
    fn either(total: N, next: N) -> Option<N> {
        total.checked_plus(next)
    }
    fn repeated(value: N, copies: usize) -> Option<N> {
        value.checked_times(N::resized(copies as u64))
    }
    #[inline(always)]
    fn both(a: (N, usize), b: (N, usize)) -> Option<N> {
        let interleavings = binomial(a.1 + b.1, b.1);
        if N::WORDS == 1 && interleavings > u64::MAX.into() {
            return None;
        }
        a.0.checked_times(N::resized(interleavings))?.checked_times(b.0)
    }
    fn output(value: N) -> Count {
        value.to_count()
    }
}

/// The chance that random play wins, as the bits of an `f64`.
///
/// Islands multiply because, whichever island a random move falls in, it is uniform among that island's
/// face-up cards. Moves are always added in the order of their positions, so threads cannot change a bit.
pub(crate) struct RandomPlay;

impl Measure for RandomPlay {
    type Value = u64;
    type Output = f64;
    const ROUNDS: bool = true;
    const CLEAR: u64 = 1f64.to_bits();

    fn repeated(value: u64, copies: usize) -> Option<u64> {
        Some((f64::from_bits(value) * copies as f64).to_bits())
    }
    #[inline(always)]
    fn either(total: u64, next: u64) -> Option<u64> {
        Some((f64::from_bits(total) + f64::from_bits(next)).to_bits())
    }
    #[inline(always)]
    fn both(a: (u64, usize), b: (u64, usize)) -> Option<u64> {
        Some((f64::from_bits(a.0) * f64::from_bits(b.0)).to_bits())
    }
    #[inline(always)]
    fn finish(total: u64, moves: usize) -> u64 {
        (f64::from_bits(total) / moves.max(1) as f64).to_bits()
    }
    fn output(value: u64) -> f64 {
        f64::from_bits(value)
    }
}

/// The fewest cards that can be left when no move remains.
pub(crate) struct Stranded;

impl Measure for Stranded {
    type Value = u64;
    type Output = usize;
    const PRUNES: bool = false;
    const SEEKS_BEST: bool = true;
    const CLEAR: u64 = 0;

    #[inline(always)]
    fn stuck(cards: usize) -> u64 {
        cards as u64
    }
    #[inline(always)]
    fn either(total: u64, next: u64) -> Option<u64> {
        Some(total.min(next))
    }
    #[inline(always)]
    fn both(a: (u64, usize), b: (u64, usize)) -> Option<u64> {
        Some(a.0 + b.0)
    }
    #[inline(always)]
    fn is_settled(total: u64, floor: u8) -> bool {
        total <= floor.into()
    }
    fn output(value: u64) -> usize {
        value as usize
    }
}
