//! What the engine that a user asks for means for each kind of question. [`islands`](super::islands) goes on from there,
//! by the shape of each island.

use std::fmt;
use std::str::FromStr;

use flipdeck_text::excerpt;
use serde::{Deserialize, Serialize};

use super::search::Losses;
use crate::bitboard::MAX_CARDS;
use crate::error::{Error, Result};
use crate::model::{Board, Deal};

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
    /// Takes a census without a visit of each deal wherever it can, even where the visit would be quicker. All else is as
    /// with `Auto`.
    Structure,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Search, Self::Formula, Self::Treewidth, Self::Structure];

    /// The name that it prints as, and is read from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Search => "search",
            Self::Formula => "formula",
            Self::Treewidth => "treewidth",
            Self::Structure => "structure",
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
                "{} is not an engine; write auto, search, formula, treewidth or structure",
                excerpt(name)
            ))
        })
    }
}

/// How a deal is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// See [`formula`](super::formula).
    Formula,
    /// See [`search`](super::search).
    Search(Losses),
    /// Block by block, on a board of any size. See [`verdict`](super::verdict).
    Sweep,
}

impl Method {
    /// Fails if the requested engine does not know the board.
    #[inline]
    pub(crate) fn to_decide(requested: Engine, deal: &Deal) -> Result<Self> {
        match requested {
            Engine::Search => Ok(Self::Search(Losses::Exhaustion)),
            Engine::Auto | Engine::Structure | Engine::Formula | Engine::Treewidth
                if deal.board().is_row() =>
            {
                Ok(Self::Formula)
            }
            Engine::Formula => Err(rows_only(deal.board())),
            Engine::Auto | Engine::Structure | Engine::Treewidth if deal.len() > MAX_CARDS => Ok(Self::Sweep),
            Engine::Auto | Engine::Structure | Engine::Treewidth => Ok(Self::Search(Losses::Determinant)),
        }
    }
}

/// How the islands of a winnable deal are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    /// Each by whatever is quickest for its shape.
    ByShape,
    Search,
    Treewidth,
}

impl Counting {
    pub(crate) fn of(requested: Engine) -> Self {
        match requested {
            Engine::Auto | Engine::Structure | Engine::Formula => Self::ByShape,
            Engine::Search => Self::Search,
            Engine::Treewidth => Self::Treewidth,
        }
    }

    /// The engine that counts every island, if it is just one.
    pub(crate) fn engine(self) -> Option<Engine> {
        match self {
            Self::ByShape => None,
            Self::Search => Some(Engine::Search),
            Self::Treewidth => Some(Engine::Treewidth),
        }
    }

    /// How a move on masks is shown to lose.
    pub(super) fn losses(self) -> Losses {
        match self {
            Self::Search => Losses::Exhaustion,
            Self::ByShape | Self::Treewidth => Losses::Determinant,
        }
    }
}

/// How the deals of a census or a sample are visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CensusMethod {
    Formula,
    /// It shows each loss by exhaustion, since a stored census has no room to say that it rests on chance.
    Search,
}

impl CensusMethod {
    /// Fails if the requested engine does not know the board.
    #[inline]
    pub(crate) fn of(requested: Engine, board: &Board) -> Result<Self> {
        match requested {
            Engine::Auto | Engine::Structure | Engine::Formula | Engine::Treewidth if board.is_row() => {
                Ok(Self::Formula)
            }
            Engine::Formula => Err(rows_only(board)),
            Engine::Auto | Engine::Structure | Engine::Search | Engine::Treewidth => Ok(Self::Search),
        }
    }

    /// The name that users and stored files know it by. Shards merge only if theirs agree.
    pub(crate) fn engine(self) -> Engine {
        match self {
            Self::Formula => Engine::Formula,
            Self::Search => Engine::Search,
        }
    }
}

#[cold]
fn rows_only(board: &Board) -> Error {
    Error::invalid(format!("the formula engine knows rows only; use the search engine for {board}"))
}
