//! All deals of a board or a sample of them, summed up or one by one.

mod boards;
mod each;
mod families;
mod options;
mod plan;
mod sample;
mod subject;
mod summary;
mod whole;

pub use boards::{BoardFile, CensusPlan, EachBoard};
pub use each::{DealRecord, EachDeal};
pub use families::{FamilyRecord, LostFamilies};
pub use options::CensusOptions;
pub use plan::BoardPlan;
pub use sample::{SampleCensus, Sampled};
pub(super) use summary::hardest_record;
pub use summary::{Heading, Summed, merge, shows_in_deals};
pub use whole::WholeCensus;
