//! The figures on orders in a summary: how they follow from a tally, and how they are read back.

use serde::{Deserialize, Serialize};

use super::checksum::Values;
use super::tally::Tally;
use crate::num::{Count, Fixed, U320};

/// The order counts of a census.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OrderFigures {
    /// Their sum.
    pub orders_total: Count,
    /// The largest.
    pub orders_max: Count,
    /// The deals whose count is odd.
    pub orders_odd: Count,
    /// `histogram[b]` is the winnable deals whose count has `b` bits.
    pub histogram: Vec<Count>,
}

impl OrderFigures {
    pub(super) fn of(tally: &Tally) -> Self {
        let histogram = &tally.histogram[..=tally.orders_max.bit_len()];
        Self {
            orders_total: tally.orders_total.to_count(),
            orders_max: tally.orders_max.to_count(),
            orders_odd: tally.orders_odd.to_count(),
            histogram: histogram.iter().map(|deals| deals.to_count()).collect(),
        }
    }

    /// Appends every value, in the order of the keys.
    pub(super) fn add_values(&self, values: &mut Values) {
        values.extend([&self.orders_total, &self.orders_max, &self.orders_odd]);
        values.extend(&self.histogram);
    }

    /// The inverse of [`OrderFigures::of`]. `None` if a figure is too large for any census.
    pub(super) fn read_into(&self, tally: &mut Tally) -> Option<()> {
        tally.orders_total = U320::from_count(&self.orders_total)?;
        tally.orders_max = U320::from_count(&self.orders_max)?;
        tally.orders_odd = u64::from_count(&self.orders_odd)?;
        for (slot, deals) in tally.histogram.iter_mut().zip(&self.histogram) {
            *slot = u64::from_count(deals)?;
        }
        Some(())
    }
}
