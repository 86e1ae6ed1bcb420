//! All the deals of a board, by a visit of each or by its [`structure`], or a sample of them.
//!
//! Stored files depend on everything in [`format`], so nothing there may change. The [`ways`] to fill its sums are
//! free to be tuned.

// A new board or method does not compile until each match has placed it.
#![deny(clippy::wildcard_enum_match_arm)]

mod boards;
mod families;
mod format;
mod hardest;
mod records;
mod request;
mod run;
mod sample;
mod stream;
mod structure;
mod ways;
mod winnable;

pub use boards::BoardSummary;
pub use families::{Families, Family};
pub use format::{ChanceFigures, Hardest, OrderExtremes, OrderFigures, Shard, ShardFormat, Summary};
pub use records::{Filter, Record, Records};
pub use request::Census;
pub use sample::{Quantiles, Sample, SampledChances, SampledDeal, SampledDeals, SampledOrders, Sampling};
pub use winnable::Bounds;
