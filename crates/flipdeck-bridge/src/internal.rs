//! What the program and the Python package share beyond the public API. It can change in any release.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::{BridgeHand, Budget, Condition, Deal, PBN_HEADER, Statistic, SyntaxError};

/// What users write as text, and may get notes on.
pub trait Noted: FromStr<Err = SyntaxError> {
    /// What is valid but probably not meant.
    fn notes(&self) -> &[SyntaxError];
}

impl Noted for Condition {
    fn notes(&self) -> &[SyntaxError] {
        self.notes()
    }
}

impl Noted for Statistic {
    fn notes(&self) -> &[SyntaxError] {
        self.notes()
    }
}

/// Appends what a hand prints as, without the cost of formatting.
#[inline]
pub fn write_hand(hand: BridgeHand, bytes: &mut Vec<u8>) {
    hand.write_into(bytes);
}

/// The budget that the options for time and memory describe.
pub fn budget(time_limit: Option<Duration>, memory_limit: u64) -> Budget {
    let budget = Budget::new().with_memory_limit(memory_limit);
    match time_limit {
        Some(time) => budget.with_time_limit(time),
        None => budget,
    }
}

/// The pieces of a PBN file: its header, and then each deal as a game, with the boards numbered from 1.
pub fn pbn_file(deals: impl Iterator<Item = Deal>) -> impl Iterator<Item = impl fmt::Display> {
    let games = (1..).zip(deals).map(Some);
    std::iter::once(None).chain(games).map(|game| {
        fmt::from_fn(move |f| match game {
            Some((board, deal)) => write!(f, "{}", deal.pbn(board)),
            None => f.write_str(PBN_HEADER),
        })
    })
}
