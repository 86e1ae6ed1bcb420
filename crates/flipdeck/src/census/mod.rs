//! Visiting every deal of a board, or a sample of them.
//!
//! Stored files depend on everything in [`format`], so nothing there may change. The [`ways`] to fill its sums are
//! free to be tuned.

mod boards;
mod format;
mod records;
mod request;
mod run;
mod sample;
mod ways;

pub use boards::BoardSummary;
pub use format::{ChanceFigures, Hardest, OrderFigures, Shard, Summary};
pub use records::{Filter, Record, Records};
pub use request::Census;
pub use sample::Sample;
