//! All deals of a board or a sample of them, summed up or one by one.

mod boards;
mod each;
mod options;
mod sample;
mod summary;
mod whole;

pub use boards::{BoardFile, EachBoard};
pub use each::{DealRecord, EachDeal};
pub use options::{CensusOptions, CensusPlan};
pub use sample::{SampleCensus, Sampled};
pub(super) use summary::hardest_record;
pub use summary::{Heading, Summed, merge, shows_in_deals};
pub use whole::WholeCensus;
