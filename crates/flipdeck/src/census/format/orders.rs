//! The figures on orders in a summary: how they follow from a tally, and how they are read back.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::checksum::Values;
use super::tally::{Extremes, NamedDeal, Tally};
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

/// The winnable deals with the fewest orders and with the most; of several, the lexicographically first. All is `None`
/// if no deal is winnable, or if a part of the census came from a file without these figures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OrderExtremes {
    /// The fewest orders of a winnable deal.
    #[serde(deserialize_with = "Option::deserialize")]
    pub orders_min: Option<Count>,
    /// The deal that has them, as bits.
    pub orders_min_deal: Option<String>,
    /// The deal that has [`OrderFigures::orders_max`], as bits.
    pub orders_max_deal: Option<String>,
}

impl OrderExtremes {
    pub(super) fn of(tally: &Tally, cards: usize) -> Self {
        match tally.extremes {
            Extremes::Empty | Extremes::Lacking => Self::default(),
            Extremes::Known { fewest: (orders, fewest), most: (_, most) } => Self {
                orders_min: Some(orders.to_count()),
                orders_min_deal: Some(fewest.text(cards)),
                orders_max_deal: Some(most.text(cards)),
            },
        }
    }

    pub(super) fn named_deals(&mut self) -> impl Iterator<Item = &mut String> {
        self.orders_min_deal.iter_mut().chain(&mut self.orders_max_deal)
    }

    /// They have one of their own, so that the summary's is the same in versions that do not know them.
    pub(super) fn checksum(&self) -> String {
        let mut values = Values::default();
        values.extend(&self.orders_min);
        values.extend([&self.orders_min_deal, &self.orders_max_deal].into_iter().flatten());
        values.checksum()
    }

    /// The inverse of [`OrderExtremes::of`], for a tally that has its other figures on orders.
    pub(super) fn read_into(stored: Option<&Self>, tally: &mut Tally) -> Option<()> {
        tally.extremes = match stored {
            _ if tally.orders_max == U320::ZERO => Extremes::Empty,
            Some(Self {
                orders_min: Some(orders),
                orders_min_deal: Some(fewest),
                orders_max_deal: Some(most),
            }) => Extremes::Known {
                fewest: (U320::from_count(orders)?, NamedDeal::read(fewest)?),
                most: (Reverse(tally.orders_max), NamedDeal::read(most)?),
            },
            Some(_) | None => Extremes::Lacking,
        };
        Some(())
    }
}
