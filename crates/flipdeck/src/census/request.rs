//! What a user asks of a census.

use std::path::PathBuf;

use super::format::{Checkpoint, Scope, Shard, ShardFormat};
use crate::engine::{CensusMethod, Engine};
use crate::error::{Error, Result};
use crate::model::{Board, Shape, limits};

/// What a refusal calls it.
const VISIT: &str = "a census that visits every deal";

/// Which deals to visit, and what to work out for them.
#[derive(Clone, Debug)]
pub struct Census {
    /// In format 1. [`Census::scope_for`] settles the format.
    pub(super) scope: Scope,
    pub(super) format: Option<ShardFormat>,
    pub(super) checkpoint: Option<PathBuf>,
}

impl Census {
    /// Every deal of up to 4,096 cards, or of 64 where they have to be visited: on a row, whose orders are always
    /// counted, and with any option but a checkpoint. `cards` may be left out where the board has a size.
    pub fn new(board: Board, cards: Option<usize>) -> Result<Self> {
        let wanted = cards.or(board.cards()).unwrap_or(0);
        if board.is_row() {
            limits::check(VISIT, wanted, limits::CENSUS_CARDS)?;
        }
        limits::check("a census", wanted, limits::WINNABLE_CARDS)?;
        let (cards, orders) = (board.size(cards)?, board.is_row());
        let scope =
            Scope { board, shape: None, cards, orders, chance: false, shard: None, format: ShardFormat::One };
        Ok(Self { scope, format: None, checkpoint: None })
    }

    /// Like [`Census::new`], on the cards of a shape alone. It is written as for
    /// [`Dealer::from_shape`](crate::Dealer::from_shape).
    pub fn from_shape(shape: &str, board: Option<&Board>) -> Result<Self> {
        let shape = Shape::parse(shape, board)?;
        let mut census = Self::new(shape.packed_board().clone(), Some(shape.cards()))?;
        census.scope.shape = shape.has_holes().then_some(shape);
        Ok(census)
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

    /// Numbers the shards and the checkpoint in this format. Without it a checkpoint keeps the format that it was
    /// made in, and any other census takes format 2 where that applies.
    #[must_use]
    pub fn with_shard_format(self, format: ShardFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Saves progress to this file every few seconds and when stopped, and resumes from it if it exists.
    /// The file is locked meanwhile, and another census on it is refused.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Whether the lost deals may come from the structure of the board, with this engine.
    pub(super) fn may_use_structure(&self, requested: Engine) -> bool {
        let is_allowed = match requested {
            Engine::Auto | Engine::Structure | Engine::Treewidth => true,
            Engine::Search | Engine::Formula => false,
        };
        is_allowed && self.scope.shard.is_none() && self.format.is_none()
    }

    /// Whether the structure gives the whole summary. A visit that a checkpoint has begun goes on.
    pub(super) fn is_by_structure(&self, requested: Engine) -> bool {
        self.may_use_structure(requested)
            && !(self.scope.orders || self.scope.chance)
            && self.checkpoint.as_deref().and_then(Checkpoint::format_of).is_none()
    }

    pub(super) fn check_size_for_visit(&self) -> Result<()> {
        limits::check(VISIT, self.scope.cards, limits::CENSUS_CARDS)
    }

    /// What to run by a method, with the format settled.
    pub(super) fn scope_for(&self, method: CensusMethod) -> Result<Scope> {
        self.check_size_for_visit()?;
        let obstacle = self.obstacle_to_format_2(method);
        let format = match (self.format, obstacle) {
            (Some(ShardFormat::Two), Some(obstacle)) => {
                return Err(Error::invalid(format!("shard format 2 is for {obstacle}; use format 1")));
            }
            (Some(format), _) => format,
            (None, None) => {
                self.checkpoint.as_deref().and_then(Checkpoint::format_of).unwrap_or(ShardFormat::Two)
            }
            (None, Some(_)) => ShardFormat::One,
        };
        Ok(Scope { format, ..self.scope.clone() })
    }

    /// What format 2 needs and this census lacks.
    fn obstacle_to_format_2(&self, method: CensusMethod) -> Option<&'static str> {
        if !self.scope.board.is_row() {
            return Some("rows only");
        }
        match method {
            CensusMethod::Formula if self.scope.chance => Some("a census without chances"),
            CensusMethod::Formula => None,
            CensusMethod::Search => Some("the formula engine"),
        }
    }
}
