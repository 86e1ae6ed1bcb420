//! The figures of each deal from the tables, in lexicographic order. Slices in text order come in just that order.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::request::{Sliced, or_give_way};
use crate::engine::all_deals::{ChanceSlice, ChanceTables, OrderSlice, Slice, Transform};
use crate::error::Result;
use crate::num::{Fixed, U320};

/// A reader is slower than the transform, so a larger slice would only keep the first record waiting.
const ORDER_BYTES: u64 = 256 << 20;

/// The figures that the census asks for, of the even deal of a pair.
pub(crate) struct PairFigures {
    pub(crate) orders: Option<U320>,
    pub(crate) chance: Option<f64>,
}

/// Each method, with the slice that it worked out last.
pub(crate) struct SlicedFigures {
    all: Slice,
    orders: Option<(Transform, Option<OrderSlice>)>,
    chances: Option<(ChanceTables, Option<ChanceSlice>)>,
    budget: Arc<Budget>,
}

impl Sliced {
    /// `None` leaves the deals to a visit.
    pub(crate) fn figures(&self, budget: &Arc<Budget>) -> Result<Option<SlicedFigures>> {
        let is_worth = |work| self.rival.is_slower_than(work, budget);
        let all = Slice::whole(self.scope.cards);
        let mut figures = SlicedFigures { all, orders: None, chances: None, budget: Arc::clone(budget) };
        if self.scope.chance {
            // Without symmetries each sum is taken just as the search takes it, and so is rounded alike.
            let tables = ChanceTables::new(&self.layout.without_symmetries(), &is_worth, budget);
            let Some(tables) = or_give_way(tables)? else { return Ok(None) };
            figures.chances = Some((tables, None));
        }
        if self.scope.orders {
            let transform = Transform::new(&self.layout, &is_worth, &|_| {}, budget);
            let Some(transform) = or_give_way(transform)? else { return Ok(None) };
            figures.orders = Some((transform, None));
        }
        Ok(Some(figures))
    }
}

impl SlicedFigures {
    /// Works out the slices that hold a pair, and returns the first pair after them. Pairs are asked for in rising
    /// order. `None` leaves the rest to a visit.
    pub(crate) fn cover(&mut self, pair: u64) -> Result<Option<u64>> {
        or_give_way(self.slices_at(2 * pair).map(|end| Some(end / 2)))
    }

    fn slices_at(&mut self, deal: u64) -> Result<u64> {
        let Self { all, orders, chances, budget } = self;
        let mut end = all.end();
        if let Some((transform, last)) = orders {
            if last.is_none() {
                let bytes = budget.spare_memory() / if chances.is_some() { 8 } else { 1 };
                *last = Some(transform.orders(
                    Slice::around(deal, transform.free_cards(*all, bytes.min(ORDER_BYTES))?),
                    budget,
                )?);
            } else if let Some(done) =
                last.take_if(|counts| counts.slice.end() <= deal).map(|counts| counts.slice)
            {
                *last = Some(transform.orders(Slice::around(deal, done.free), budget)?);
            }
            end = last.iter().fold(end, |end, counts| end.min(counts.slice.end()));
        }
        if let Some((tables, last)) = chances {
            last.take_if(|found| found.slice.end() <= deal);
            if last.is_none() {
                *last = Some(tables.chances(*all, deal, &|_| {}, budget)?);
            }
            end = last.iter().fold(end, |end, found| end.min(found.slice.end()));
        }
        Ok(end)
    }

    /// For a pair that is [covered](Self::cover).
    pub(crate) fn of(&self, pair: u64) -> PairFigures {
        let counts = self.orders.as_ref().and_then(|(_, last)| last.as_ref());
        let found = self.chances.as_ref().and_then(|(_, last)| last.as_ref());
        PairFigures {
            orders: counts.map(|counts| U320::resized(counts.count(pair))),
            chance: found.map(|found| found.chances[(pair - found.slice.pairs().start) as usize]),
        }
    }
}
