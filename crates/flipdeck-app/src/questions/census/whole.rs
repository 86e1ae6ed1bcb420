//! A census of all deals of a board, or of one shard of them.

use std::time::Duration;

use flipdeck::{Census, Engine, Resource, Solver, Summary};

use super::summary::{Figures, Found, Heading, Summed};
use crate::error::{Result, known};
use crate::record::Answer;

/// A census that has been checked, and has not been run.
#[derive(Clone, Debug)]
pub struct WholeCensus {
    pub(super) census: Census,
    /// The same, with no shard or checkpoint.
    whole: Box<Census>,
    heading: Heading,
    figures: Figures,
}

impl WholeCensus {
    pub(super) fn new(census: Census, whole: Census, heading: Heading, figures: Figures) -> Self {
        Self { census, whole: whole.into(), heading, figures }
    }

    /// What it is of.
    pub fn heading(&self) -> &Heading {
        &self.heading
    }

    /// The time limit is for the whole.
    pub fn ask(&self, solver: &Solver) -> Result<Summed> {
        Ok(match known(solver.census_or_bounds(&self.census))? {
            Ok(Ok(summary)) => summary.into(),
            Ok(Err(bounds)) => self.unfinished(Found::Bounds(bounds)),
            Err(spent) => self.unfinished(Found::Nothing(spent)),
        })
    }

    /// [`WholeCensus::ask`] for a row of a table of many boards, which all have the same columns.
    pub fn ask_among_many(&self, solver: &Solver) -> Result<Summed> {
        self.ask(solver).map(Summed::among_many)
    }

    pub(super) fn columns_among_many(&self) -> Vec<String> {
        self.unfinished(Found::Nothing(Resource::Time)).among_many().columns()
    }

    fn unfinished(&self, found: Found) -> Summed {
        Summed::new(self.heading.clone(), self.figures, found)
    }

    /// Whether it goes by the structure of its board, where a shard would have to visit its deals.
    pub fn is_by_structure(&self, solver: &Solver) -> bool {
        solver.has_bounds(&self.census)
    }

    /// For a shard, whether the whole census would end sooner. That is tried, for a small part of the shard's time.
    pub fn whole_ends_sooner(&self, solver: &Solver) -> bool {
        /// A visit takes at least so many seconds for each deal.
        const DEAL_TIME: f64 = 1e-7;
        /// With orders or chances it takes at least so many times as long.
        const FIGURES: f64 = 10.0;
        const TRIALS: std::ops::RangeInclusive<f64> = 0.01..=1.0;
        let Some(shard) = self.heading.shard.filter(|_| solver.tries_structure(&self.whole)) else {
            return false;
        };
        let deal_time =
            if self.figures.orders || self.figures.chance { FIGURES * DEAL_TIME } else { DEAL_TIME };
        let seconds = deal_time * (self.heading.cards as f64).exp2() / shard.parts() as f64;
        let trial = || solver.clone().with_time_limit(Duration::from_secs_f64(seconds.min(*TRIALS.end())));
        seconds >= *TRIALS.start()
            && trial().census(&self.whole).is_ok_and(|whole| whole.engine == Engine::Structure)
    }

    /// Refuses a summary that is not the result of this census.
    pub fn check_result(&self, solver: &Solver, summary: &Summary) -> Result<(), flipdeck::Error> {
        solver.check_summary(&self.census, summary)
    }
}
