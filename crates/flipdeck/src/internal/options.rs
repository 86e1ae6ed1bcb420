//! A front end's options, each of which may be missing, turned into the library's builders.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::census::{Census, Sampling, Shard, ShardFormat};
use crate::engine::Engine;
use crate::error::Result;
use crate::model::Board;
use crate::query::{Dealer, Difficulty, Solver};

/// The settings of a [`Solver`].
#[expect(missing_docs, reason = "each field is the builder method of that name")]
pub struct SolverOptions {
    pub engine: Engine,
    pub threads: Option<NonZeroUsize>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
}

impl SolverOptions {
    /// The solver that they describe.
    #[inline]
    pub fn solver(self) -> Solver {
        let mut solver = Solver::new().with_engine(self.engine);
        if let Some(threads) = self.threads {
            solver = solver.with_threads(threads);
        }
        if let Some(limit) = self.time_limit {
            solver = solver.with_time_limit(limit);
        }
        if let Some(bytes) = self.memory_limit {
            solver = solver.with_memory_limit(bytes);
        }
        solver
    }
}

/// The settings of a [`Dealer`].
#[expect(missing_docs, reason = "each field is the option of that name")]
pub struct DealOptions {
    pub bits: bool,
    pub winnable: bool,
    pub difficulty: Option<Difficulty>,
}

impl DealOptions {
    /// The dealer that they make of a plain one.
    pub fn apply(self, mut dealer: Dealer) -> Dealer {
        if self.bits {
            dealer = dealer.without_names();
        }
        if self.winnable {
            dealer = dealer.only_winnable();
        }
        if let Some(difficulty) = self.difficulty {
            dealer = dealer.with_difficulty(difficulty);
        }
        dealer
    }
}

/// The settings of a [`Census`].
#[expect(missing_docs, reason = "each field is the option of that name")]
pub struct CensusOptions {
    pub cards: Option<usize>,
    pub orders: bool,
    pub chance: bool,
    pub shard: Option<Shard>,
    pub shard_format: Option<ShardFormat>,
    pub checkpoint: Option<PathBuf>,
}

impl CensusOptions {
    /// The census that they describe.
    pub fn census(self, board: Board) -> Result<Census> {
        let mut census = Census::new(board, self.cards)?;
        if self.orders {
            census = census.with_orders();
        }
        if self.chance {
            census = census.with_chance();
        }
        if let Some(shard) = self.shard {
            census = census.with_shard(shard);
        }
        if let Some(format) = self.shard_format {
            census = census.with_shard_format(format);
        }
        if let Some(path) = self.checkpoint {
            census = census.with_checkpoint(path);
        }
        Ok(census)
    }
}

/// The settings of a [`Sampling`].
#[expect(missing_docs, reason = "each field is the option of that name")]
pub struct SampleOptions {
    pub cards: Option<usize>,
    pub deals: u64,
    pub seed: u64,
    pub orders: bool,
    pub chance: bool,
}

impl SampleOptions {
    /// The sampling that they describe.
    pub fn sampling(self, board: Board) -> Result<Sampling> {
        let mut sampling = Sampling::new(board, self.cards, self.deals, self.seed)?;
        if self.orders {
            sampling = sampling.with_orders();
        }
        if self.chance {
            sampling = sampling.with_chance();
        }
        Ok(sampling)
    }
}
