//! What the readers of all formats hand on.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use flipdeck_text::{ReadError, SyntaxError};

use crate::{BridgeHand, Seat};

/// A hand, and where in a file it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) hand: BridgeHand,
    pub(super) line: u64,
    pub(super) seat: Option<Seat>,
    pub(super) board: Option<Arc<str>>,
}

impl Record {
    /// The hand.
    pub fn hand(&self) -> BridgeHand {
        self.hand
    }

    /// The line of the hand or its deal, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Who holds the hand. PBN, LIN and a file of deals always say so.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The name of the board, if the game has one. It is the file's text, and may hold any character.
    pub fn board(&self) -> Option<&str> {
        self.board.as_deref()
    }
}

/// One thing that a [`HandReader`](crate::HandReader) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// A hand.
    Hand(Record),
    /// Something that is no fault but was passed over, such as an end position.
    Note(SyntaxError),
}

pub(super) type Queue = VecDeque<Result<Found, ReadError>>;

/// A format in which hands come by the deal.
pub(super) trait DealFormat: Send {
    /// Reads some of `text`, which ends in `\n`, but at most one game. Counts on `line`; returns the bytes used.
    fn step(&mut self, text: &str, line: &mut u64, found: &mut Queue) -> io::Result<usize>;

    /// Hands on the game that was waiting for more text.
    fn finish(&mut self, found: &mut Queue);
}
