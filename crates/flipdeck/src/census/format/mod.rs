//! What stored shards and checkpoints freeze: which deals an index stands for, the sums, the names and the
//! checksums. **None of it may change**; docs/statistics.md describes it for users.
//!
//! Here a deal is a `u64` in *text order*: position 0 is the highest of its bits, so that numbers compare as the
//! printed deals do.

mod block_checkpoint;
mod checkpoint;
mod checksum;
mod merge;
mod numbering;
mod orders;
mod scope;
mod shard;
mod summary;
mod tally;

pub(super) use block_checkpoint::BlockCheckpoint;
pub(super) use checkpoint::{Checkpoint, Progress};
pub(super) use numbering::{BlockNumbering, Class, END_LETTERS, Middle, Numbering, RowNumbering};
pub use orders::{OrderExtremes, OrderFigures};
pub(super) use scope::Scope;
pub use shard::{Shard, ShardFormat};
pub use summary::{ChanceFigures, Hardest, Summary};
pub(super) use tally::Tally;
