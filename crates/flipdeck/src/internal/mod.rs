//! What the program and the Python package share. It is no part of the API, and can change in any release.

#[cfg(feature = "unstable-bench")]
pub mod bench;
mod forwarders;
mod options;
mod pictures;

use std::num::NonZeroUsize;

pub use options::{CensusOptions, DealOptions, SampleOptions, SolverOptions};
pub use pictures::sheet_of_deals;
use serde::Serialize;

use crate::census::{Shard, Summary};
use crate::engine::Engine;
use crate::error::{Error, Result};
pub use crate::formats::{END_COLUMNS, board_entries, board_of_line};
use crate::model::Board;
pub use crate::model::entry::{deal_entries, deal_of_entry};
pub use crate::model::geometry::{Arrangement, Extent, Place};
pub use crate::model::move_list::{MovesBy, moves_of_entry, moves_of_text};
pub use crate::model::name_list::{name_in_list, quoted_name, read_names};
pub use crate::model::words::{counted, shortened, wrapped};
use crate::num::Count;
pub use crate::picture::findings::Findings;
pub use crate::picture::steps::{StepStyle, Steps};
pub use crate::picture::{Load, check_size};
use crate::query::Solver;
pub use flipdeck_runtime::replace_file;

/// The most threads that a user may ask for.
pub const MAX_THREADS: usize = 1024;

/// The most cards of any deal.
pub const ROW_CARDS: usize = crate::model::limits::ROW_CARDS;

/// The most cards that [`Solver::estimate`] takes.
pub const ESTIMATED_CARDS: usize = crate::model::limits::ESTIMATED_CARDS;

/// A number of threads, if a user may ask for it.
pub fn threads(count: usize) -> Option<NonZeroUsize> {
    NonZeroUsize::new(count).filter(|count| count.get() <= MAX_THREADS)
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    crate::model::words::grouped_u64(number)
}

/// The names that [`Engine`] parses.
pub fn engine_names() -> impl Iterator<Item = &'static str> {
    Engine::ALL.into_iter().map(Engine::name)
}

/// A limit on the orders to list. One that no run could reach is none.
pub fn reachable_limit(limit: &Count) -> Option<u64> {
    limit.to_u128()?.try_into().ok()
}

/// What a sample, or a census that did not finish, was of. These keys open its record.
#[derive(Serialize)]
pub struct Heading {
    format: u32,
    board: String,
    cards: usize,
    engine: Engine,
    shard: Option<Shard>,
}

impl Heading {
    /// `cards` may be left out where the board has a size.
    pub fn new(solver: &Solver, board: &Board, cards: Option<usize>, shard: Option<Shard>) -> Result<Self> {
        let cards = cards.or(board.cards()).unwrap_or(0);
        Ok(Self { format: 1, board: board.to_string(), cards, engine: solver.engine_for(board)?, shard })
    }
}

/// [`Summary::merge`] of shards that are read as it goes. The outer error is that of the first shard that cannot
/// be read, which outranks the missing part that it leaves.
pub fn merge_as_read<E>(
    shards: impl IntoIterator<Item = Result<(String, Summary), E>>,
) -> Result<Result<Summary, Error>, E> {
    let mut fault = None;
    let merged =
        Summary::merge(shards.into_iter().map_while(|shard| shard.map_err(|error| fault = Some(error)).ok()));
    fault.map_or(Ok(merged), Err)
}
