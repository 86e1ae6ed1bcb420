//! A sample of random deals in place of all.

use flipdeck::{Chance, Quantiles, Resource, Sample, Sampling, Solver};

use super::summary::{Figures, Heading};
use crate::charts::SampleFigures;
use crate::error::{Result, known};
use crate::record::{Answer, Record, Value};

/// The keys of [`Quantiles::PERCENTS`].
const PERCENTS: [&str; 7] = ["1", "5", "25", "50", "75", "95", "99"];

/// A sample that has not been drawn.
#[derive(Clone, Debug)]
pub struct SampleCensus {
    pub(super) sampling: Sampling,
    heading: Heading,
    figures: Figures,
    pub(super) seed: u64,
    max_islands: Option<u64>,
}

/// What a sample showed.
#[derive(Clone, Debug)]
pub struct Sampled {
    /// What it is of.
    pub heading: Heading,
    /// The seed that draws the same deals again.
    pub seed: u64,
    /// The figures, or the budget that ran out before the first deal.
    pub sample: Result<Sample, Resource>,
    figures: Figures,
}

impl SampleCensus {
    pub(super) fn new(
        sampling: Sampling,
        heading: Heading,
        figures: Figures,
        seed: u64,
        max_islands: Option<u64>,
    ) -> Self {
        Self { sampling, heading, figures, seed, max_islands }
    }

    /// Draws the deals and sums them up.
    pub fn ask(&self, solver: &Solver) -> Result<Sampled> {
        Ok(self.answer(known(self.limited(solver).sample_with(&self.sampling))?))
    }

    pub(super) fn columns(&self) -> Vec<String> {
        self.answer(Err(Resource::Time)).columns()
    }

    fn answer(&self, sample: Result<Sample, Resource>) -> Sampled {
        Sampled { heading: self.heading.clone(), seed: self.seed, sample, figures: self.figures }
    }

    pub(super) fn limited(&self, solver: &Solver) -> Solver {
        self.max_islands.into_iter().fold(solver.clone(), Solver::with_max_islands)
    }
}

impl Sampled {
    /// What its chart shows, unless nothing is known.
    pub fn chart_figures(&self) -> Option<SampleFigures> {
        let Sample { sampled, ref winnable, unknown, interval, .. } = *self.sample.as_ref().ok()?;
        let (board, cards) = (self.heading.board.clone(), self.heading.cards);
        Some(SampleFigures { board, cards, sampled, winnable: winnable.to_f64(), unknown, interval })
    }
}

impl Answer for Sampled {
    fn record(&self) -> Record<'_> {
        let sample = self.sample.as_ref().ok();
        let mut record = self
            .heading
            .record("Sample")
            .with("seed", Value::seed(self.seed))
            .with("sampled", Value::known(sample.map(|sample| sample.sampled)))
            .with("winnable", Value::known(sample.map(|sample| &sample.winnable)))
            .with("unknown", Value::known(sample.map(|sample| sample.unknown)))
            .with("interval", Value::known(sample.map(|sample| Value::list(sample.interval))));
        if self.figures.chance {
            let chances = sample.and_then(|sample| sample.chance.as_ref());
            let interval = |ends: [Chance; 2]| Value::list(ends.map(Chance::to_f64));
            let spread = chances.and_then(|chances| chances.chance_quantiles.as_ref());
            record = record
                .with(
                    "chance_mean",
                    Value::known(chances.map(|chances| chances.chance_mean.map(Chance::to_f64))),
                )
                .with(
                    "chance_interval",
                    Value::known(chances.map(|chances| chances.chance_interval.map(interval))),
                )
                .with("chance_quantiles", quantiles(spread, |chance| chance.to_f64().into()));
        }
        let spread = sample.and_then(|sample| sample.orders.as_ref()?.orders_quantiles.as_ref());
        record
            .with_some("orders_quantiles", self.figures.orders.then(|| quantiles(spread, Value::from)))
            .with("lost_despite_parity", Value::known(sample.map(|sample| &sample.lost_despite_parity)))
            .with("error_log2", Value::known(sample.map(|sample| sample.error_log2)))
            .with_some("shape", self.heading.shape.as_deref())
    }

    fn spent(&self) -> Option<Resource> {
        self.sample.as_ref().map_or_else(|&spent| Some(spent), |sample| sample.spent)
    }
}

fn quantiles<'a, T>(quantiles: Option<&'a Quantiles<T>>, value: impl Fn(&'a T) -> Value<'a>) -> Record<'a> {
    let mut figures = quantiles.into_iter().flat_map(Quantiles::iter).map(|(_, figure)| value(figure));
    let record =
        PERCENTS.into_iter().fold(Record::new(""), |record, percent| record.with(percent, figures.next()));
    record.null_if(quantiles.is_none())
}
