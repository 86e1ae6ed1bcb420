//! The formula engine, for rows.
//!
//! In every winning order of an island, card `i` goes before card `i + 1` exactly when the cards up to `i` hold
//! an odd number of face-up ones; call that a *rise*, and the opposite a *fall*. An island is winnable exactly
//! when its own number of face-up cards is odd, and then its winning orders are all the orders that have its
//! pattern of rises and falls. docs/mathematics.md has the proof.

mod modular;
mod odd;
mod positions;
mod stats;

use std::ops::Range;

pub(crate) use positions::RowPositions;
pub use stats::{OddCounts, Stats};

use flipdeck_runtime::Budget;

use crate::error::Result;
use crate::model::{Deal, limits};
use crate::num::{BitRow, Count, Fixed, Interleaving, U256, U768, running_parity};

/// The orders of an island of up to this many cards fit the widest fixed integer.
const SHORT_ISLAND: usize = 128;

#[inline]
fn is_winnable(up: &BitRow, island: Range<usize>) -> bool {
    up.pieces(island).fold(0, |all, (_, _, bits)| all ^ bits).count_ones() % 2 == 1
}

/// The faces of a deal that is one island in one word, as most in a batch are. It needs no search for islands.
#[inline(always)]
fn one_word(deal: &Deal) -> Option<u64> {
    deal.up().as_word().filter(|_| deal.present().as_word() == Some(u64::MAX >> (64 - deal.len())))
}

#[inline(always)]
pub(crate) fn wins(deal: &Deal) -> bool {
    match one_word(deal) {
        Some(up) => up.count_ones() % 2 == 1,
        None => deal.present().runs().all(|island| is_winnable(deal.up(), island)),
    }
}

/// Passes the lexicographically first order of a winnable deal to `each` as runs of cards, each to be taken
/// backwards: a run is some falls and the rise that ends them.
#[inline(always)]
pub(crate) fn first_order(deal: &Deal, mut each: impl FnMut(Range<usize>)) {
    if let Some(up) = one_word(deal) {
        pass_runs(0, 0, running_parity(up) & u64::MAX >> (64 - deal.len()), &mut each);
        return;
    }
    for island in deal.present().runs() {
        let (mut waiting, mut parity) = (island.start, 0);
        for (start, len, bits) in deal.up().pieces(island) {
            let parities = running_parity(bits) ^ parity;
            parity = (parities >> 63).wrapping_neg();
            waiting = pass_runs(waiting, start, parities & u64::MAX >> (64 - len), &mut each);
        }
    }
}

/// Passes the runs from card `waiting` up to the last of `rises`, whose bit 0 is card `start`. Returns the next card.
#[inline(always)]
fn pass_runs(mut waiting: usize, start: usize, mut rises: u64, each: &mut impl FnMut(Range<usize>)) -> usize {
    while rises != 0 {
        let end = start + rises.trailing_zeros() as usize + 1;
        each(waiting..end);
        (waiting, rises) = (end, rises & (rises - 1));
    }
    waiting
}

/// The number of winning orders.
pub(crate) fn count(deal: &Deal, budget: impl FnOnce() -> std::sync::Arc<Budget>) -> Result<Count> {
    limits::check("counting a row", deal.len(), limits::COUNTED_CARDS)?;
    if !wins(deal) {
        return Ok(Count::default());
    }
    let budget = std::cell::LazyCell::new(budget);
    let mut all = Interleaving::new();
    for island in deal.present().runs() {
        let faces = island.clone().map(|card| deal.up().get(card));
        let own = match island.len() {
            ..=SHORT_ISLAND => island_orders(faces),
            _ => modular::orders(&pattern(faces).collect::<Vec<_>>(), &budget)?,
        };
        all.add(&own, island.len());
    }
    Ok(all.orders())
}

/// Whether each card but the last goes before the next.
fn pattern(faces: impl ExactSizeIterator<Item = bool>) -> impl Iterator<Item = bool> {
    let pairs = faces.len() - 1;
    faces.take(pairs).scan(false, |parity, up| {
        *parity ^= up;
        Some(*parity)
    })
}

/// The orders of a winnable island of up to 128 cards.
pub(crate) fn island_orders(faces: impl ExactSizeIterator<Item = bool>) -> Count {
    match faces.len() {
        ..=38 => Ranks::<u128>::of(pattern(faces)).total().to_count(),
        39..=64 => Ranks::<U256>::of(pattern(faces)).total().to_count(),
        _ => Ranks::<U768>::of(pattern(faces)).total().to_count(),
    }
}

/// The orders that have a pattern, counted by the turn on which the rightmost card goes. Sums wrap.
pub(crate) struct Ranks<N>(Vec<N>);

impl<N: Fixed> Ranks<N> {
    pub(crate) fn of(pattern: impl IntoIterator<Item = bool>) -> Self {
        let mut ranks = Self(Vec::with_capacity(64));
        ranks.0.push(N::ONE);
        pattern.into_iter().for_each(|rise| ranks.push(rise));
        ranks
    }

    /// A single order of so many cards, in which the rightmost goes on this turn.
    pub(crate) fn one_order(cards: usize, turn: usize) -> Self {
        Self((0..cards).map(|rank| if rank == turn { N::ONE } else { N::ZERO }).collect())
    }

    pub(crate) fn by_rank(&self) -> &[N] {
        &self.0
    }

    /// Adds a card, which goes after its neighbour on a rise and before it on a fall.
    pub(crate) fn push(&mut self, rise: bool) {
        let mut sum = N::ZERO;
        self.0.push(N::ZERO);
        if rise {
            for rank in &mut self.0 {
                (*rank, sum) = (sum, sum.plus(*rank));
            }
        } else {
            for rank in self.0.iter_mut().rev() {
                sum = sum.plus(*rank);
                *rank = sum;
            }
        }
    }

    pub(crate) fn total(&self) -> N {
        self.0.iter().fold(N::ZERO, |sum, &rank| sum.plus(rank))
    }
}
