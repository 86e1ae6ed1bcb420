use flipdeck_cards::Card;

use crate::{Exhausted, Seat};

/// Why cards do not make a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// There are this many cards, not 13.
    #[error("a hand has 13 cards, but this has {0}")]
    Count(usize),
    /// This card came twice.
    #[error("the card {0} appears twice")]
    Repeated(Card),
}

/// Why a count has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The budget ran out, so the answer is unknown.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
    /// There is nothing to deal or to tabulate.
    #[error("the condition is impossible: no hand meets it")]
    Impossible,
    /// The statistic and the condition name different seats.
    #[error("the measure is about {} and the condition about {}; only one hand can be counted", .0.name(), .1.name())]
    TwoSeats(Seat, Seat),
}

/// What is wrong at a byte offset of a text.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn new(offset: usize, cause: impl ToString) -> Self {
        Self { offset, cause: cause.to_string() }
    }
}
