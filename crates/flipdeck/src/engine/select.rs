//! The one choice of method. No match on an [`Engine`], a [`Question`] or a [`Method`] has a `_` arm, so a new one
//! does not compile until it has been placed here and wherever the choice is carried out.

#![deny(clippy::wildcard_enum_match_arm)]

use std::fmt;
use std::str::FromStr;

use flipdeck_text::excerpt;
use serde::{Deserialize, Serialize};

use super::counter::SEARCHED_CARDS;
use super::search::Losses;
use crate::bitboard::MAX_CARDS;
use crate::error::{Error, Result};
use crate::model::Board;

/// How answers are worked out. Every engine gives the same answers, in the same order, where it gives one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that applies.
    #[default]
    Auto,
    /// The rules alone, on any board of up to 128 cards.
    Search,
    /// The closed forms, on rows.
    Formula,
    /// Counts by a tree decomposition, on any board that is narrow. Verdicts and censuses are as with `Auto`.
    Treewidth,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Search, Self::Formula, Self::Treewidth];

    /// The name that it prints as, and is read from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Search => "search",
            Self::Formula => "formula",
            Self::Treewidth => "treewidth",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|engine| engine.name() == name).ok_or_else(|| {
            Error::invalid(format!(
                "{} is not an engine; write auto, search, formula or treewidth",
                excerpt(name)
            ))
        })
    }
}

/// What is asked. Chances and stranded cards are not among these, since only the search knows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Whether a deal is winnable, and by which moves.
    Verdict,
    /// The number of winning orders.
    Count,
    /// The winning orders themselves.
    List,
    /// The verdict and the orders after each move.
    Analysis,
    /// The verdicts and orders of every deal, or of a sample.
    Census,
}

/// How a question is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// See [`formula`](super::formula).
    Formula,
    /// See [`search`](super::search).
    Search(Losses),
    /// Block by block, on a board of any size. See [`verdict`](super::verdict).
    Sweep,
    /// Counts by [`treewidth`](super::treewidth), and decides as `Search(Losses::Determinant)` does.
    Treewidth(Rival),
}

/// What may count an island in place of the tree decomposition. See [`counter`](super::counter).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rival {
    None,
    /// Wherever it is quicker.
    Search,
}

impl Rival {
    /// The name for work in which no decomposition was needed.
    pub(super) fn engine(self) -> Engine {
        match self {
            Self::None => Engine::Treewidth,
            Self::Search => Engine::Search,
        }
    }
}

impl Method {
    /// The name that users know it by.
    pub(crate) fn engine(self) -> Engine {
        match self {
            Self::Formula => Engine::Formula,
            Self::Search(_) | Self::Sweep => Engine::Search,
            Self::Treewidth(rival) => rival.engine(),
        }
    }
}

/// The method that answers a question about so many cards on a board, if the requested engine can.
#[inline]
pub(crate) fn select(requested: Engine, question: Question, board: &Board, cards: usize) -> Result<Method> {
    match (requested, question) {
        (Engine::Auto, _) => Ok(fastest(question, board, cards)),
        (Engine::Treewidth, Question::Count | Question::List | Question::Analysis) => {
            Ok(Method::Treewidth(Rival::None))
        }
        (Engine::Treewidth, Question::Verdict | Question::Census) => Ok(fastest(question, board, cards)),
        (Engine::Search, _) => Ok(Method::Search(Losses::Exhaustion)),
        (Engine::Formula, _) if board.is_row() => Ok(Method::Formula),
        (Engine::Formula, _) => Err(rows_only(board)),
    }
}

#[inline]
fn fastest(question: Question, board: &Board, cards: usize) -> Method {
    if board.is_row() {
        return Method::Formula;
    }
    match question {
        Question::Verdict if cards > MAX_CARDS => Method::Sweep,
        Question::Count | Question::List | Question::Analysis if cards > SEARCHED_CARDS => {
            Method::Treewidth(Rival::Search)
        }
        Question::Verdict | Question::Count | Question::List | Question::Analysis => {
            Method::Search(Losses::Determinant)
        }
        // A stored census has no room to say that it rests on chance.
        Question::Census => Method::Search(Losses::Exhaustion),
    }
}

#[cold]
fn rows_only(board: &Board) -> Error {
    Error::invalid(format!("the formula engine knows rows only; use the search engine for {board}"))
}
