//! The orders and chances of a whole census, from the [tables of all deals](crate::engine::all_deals) a slice at a time.
//!
//! This is tried first. It gives way to a visit of each deal where the [`rival`] is quicker, or where the memory does not
//! hold even a small slice.

mod each;
mod request;
mod rival;
mod summary;
mod tallies;

pub(crate) use each::{PairFigures, SlicedFigures};
pub(crate) use request::Sliced;
