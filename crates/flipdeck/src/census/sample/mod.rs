//! An estimate in place of a census.

mod draw;
mod figures;
mod request;

use std::ops::Range;
use std::sync::Arc;

use draw::Drawer;
use figures::Figures;
pub use figures::{Quantiles, Sample, SampledChances, SampledOrders};
pub use request::{SampledDeal, Sampling};

use flipdeck_runtime::{Budget, Pace, Rounds};

use super::Filter;
use super::stream::Stream;
use crate::error::{Error, Result};
use crate::model::Board;
use crate::query::Solver;

/// The deals of a sample, from [`Solver::sampled_deals`]. It ends after an error.
pub struct SampledDeals(Stream<SampledDeal>);

impl Iterator for SampledDeals {
    type Item = Result<SampledDeal>;

    fn next(&mut self) -> Option<Result<SampledDeal>> {
        self.0.next()
    }
}

impl Solver {
    /// Decides `deals` uniformly drawn deals, as [`Solver::solve`] does. `cards` may be left out where the board has a
    /// size. A deal is unknown after [`Solver::with_max_islands`], by default a million.
    pub fn sample(&self, board: &Board, cards: Option<usize>, deals: u64, seed: u64) -> Result<Sample> {
        let sample = self.sample_with(&Sampling::new(board.clone(), cards, deals, seed)?)?;
        sample.spent.map_or(Ok(sample), |resource| Err(Error::Unknown(resource)))
    }

    /// [`Solver::sample`] with more figures. The island limit is for the verdicts alone, since leaving out the deals
    /// that are hard to count would skew the others. A budget that runs out is an error only if no deal is done yet.
    pub fn sample_with(&self, sampling: &Sampling) -> Result<Sample> {
        let (drawer, budget) = Drawer::new(self, sampling)?;
        let mut figures = Figures::new(sampling, &budget);
        let mut rounds =
            Rounds::new(0..sampling.deals, 0, Pace { grain: 1, max_round: Some(1 << 20) }, &budget);
        let draw = |range: Range<u64>, budget: &Arc<Budget>| {
            let mut part = figures::DrawnDeals::default();
            for index in range {
                part.add(drawer.draw(index, budget)?);
            }
            Ok(part)
        };
        loop {
            let added = match rounds.next_round(draw) {
                Ok(Some(parts)) => parts.into_iter().try_for_each(|part| figures.add(part)),
                Ok(None) => return Ok(figures.finish(None)),
                Err(error) => Err(error),
            };
            match added {
                Err(Error::Unknown(resource)) if !figures.is_empty() => {
                    return Ok(figures.finish(Some(resource)));
                }
                added => added?,
            }
        }
    }

    /// The deals of a sample, in the order in which they are drawn. Only [`Filter::All`] keeps the undecided ones.
    /// The time limit runs from this call.
    pub fn sampled_deals(&self, sampling: &Sampling, filter: Filter) -> Result<SampledDeals> {
        let (drawer, budget) = Drawer::new(self, sampling)?;
        let visit = move |range: Range<u64>, budget: &Arc<Budget>| {
            range.filter_map(|index| drawer.record(index, filter, budget).transpose()).collect()
        };
        Ok(SampledDeals(Stream::new(0..sampling.deals, 1, &budget, Box::new(visit))))
    }
}
