//! What a user asks of a census.

use std::path::PathBuf;

use super::format::{Scope, Shard};
use crate::error::Result;
use crate::model::{Board, limits};

/// Which deals to visit, and what to work out for them.
#[derive(Clone, Debug)]
pub struct Census {
    pub(super) scope: Scope,
    pub(super) checkpoint: Option<PathBuf>,
}

impl Census {
    /// Every deal of up to 64 cards. `cards` may be left out where the board has a size. Orders are always
    /// counted on rows.
    pub fn new(board: Board, cards: Option<usize>) -> Result<Self> {
        let wanted = cards.or(board.cards()).unwrap_or(0);
        limits::check("a census that visits every deal", wanted, limits::CENSUS_CARDS)?;
        let scope =
            Scope { cards: board.size(cards)?, orders: board.is_row(), board, chance: false, shard: None };
        Ok(Self { scope, checkpoint: None })
    }

    /// Counts the winning orders of each deal too.
    #[must_use]
    pub fn with_orders(mut self) -> Self {
        self.scope.orders = true;
        self
    }

    /// Works out the chance of random play for each deal too.
    #[must_use]
    pub fn with_chance(mut self) -> Self {
        self.scope.chance = true;
        self
    }

    /// Visits one part of the deals. [`Summary::merge`](super::Summary::merge) puts the parts together.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.scope.shard = Some(shard);
        self
    }

    /// Saves progress to this file every few seconds and when stopped, and resumes from it if it exists.
    /// The file is locked meanwhile, and another census on it is refused.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }
}
