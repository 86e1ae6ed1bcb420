//! An estimate in place of a census.

mod draw;
mod figures;

use std::ops::Range;
use std::sync::Arc;

use draw::Drawer;
use figures::Figures;
pub use figures::{Quantiles, Sample, SampledChances, SampledOrders};

use flipdeck_runtime::{Budget, Pace, Rounds};

use super::Filter;
use super::stream::Stream;
use crate::error::{Error, Result};
use crate::model::{Board, Deal};
use crate::num::{Chance, Count};
use crate::query::Solver;

/// Which random deals to draw, and what to work out for them.
#[derive(Clone, Debug)]
pub struct Sampling {
    board: Board,
    cards: usize,
    deals: u64,
    seed: u64,
    orders: bool,
    chance: bool,
}

impl Sampling {
    /// So many uniformly drawn deals of up to 128 cards. `cards` may be left out where the board has a size.
    pub fn new(board: Board, cards: Option<usize>, deals: u64, seed: u64) -> Result<Self> {
        Ok(Self { cards: board.size(cards)?, board, deals, seed, orders: false, chance: false })
    }

    /// Counts the winning orders of each deal too, exactly.
    #[must_use]
    pub fn with_orders(self) -> Self {
        Self { orders: true, ..self }
    }

    /// Works out the chance of random play for each deal too, exactly.
    #[must_use]
    pub fn with_chance(self) -> Self {
        Self { chance: true, ..self }
    }
}

/// One deal of a sample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SampledDeal {
    /// The deal.
    pub deal: Deal,
    /// Whether it can be won, or `None` if that was not decided within the island limit.
    pub winnable: Option<bool>,
    /// Its winning orders, if the sample counts them and the deal was decided.
    pub orders: Option<Count>,
    /// The chance that random play wins it, likewise.
    pub chance: Option<Chance>,
}

/// The deals of a sample, from [`Solver::sampled_deals`]. It ends after an error.
pub struct SampledDeals(Stream<SampledDeal>);

impl Iterator for SampledDeals {
    type Item = Result<SampledDeal>;

    fn next(&mut self) -> Option<Result<SampledDeal>> {
        self.0.next()
    }
}

impl Solver {
    /// Decides `deals` uniformly drawn deals of up to 128 cards. `cards` may be left out where the board has a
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
