//! What the options of a census come to on one board.

use flipdeck::{Census, Sampling, Solver};

use super::each::{EachDeal, Source};
use super::families::LostFamilies;
use super::options::CensusOptions;
use super::sample::SampleCensus;
use super::subject::Subject;
use super::summary::{Figures, Heading};
use super::whole::WholeCensus;
use crate::error::Result;
use crate::settings::fresh_seed;

/// A census of one board that has been checked, and has not been run.
#[derive(Clone, Debug)]
pub enum BoardPlan {
    /// A summary of all deals, or of one shard.
    Whole(WholeCensus),
    /// A summary of a sample.
    Sample(SampleCensus),
    /// A record for each deal of either.
    Each(EachDeal),
    /// A record for each family of lost deals.
    Families(LostFamilies),
}

impl BoardPlan {
    /// For options that go together.
    pub(super) fn new(options: &CensusOptions, subject: &Subject, solver: &Solver) -> Result<Self> {
        let (heading, filter) = (Heading::new(solver, subject)?, options.only.unwrap_or_default());
        let figures = Figures { orders: options.orders, chance: options.chance };
        if let Some(deals) = options.sample {
            let seed = options.seed.unwrap_or_else(fresh_seed);
            let sampling =
                figures.ask_of(subject.sampling(deals, seed)?, Sampling::with_orders, Sampling::with_chance);
            let sample = SampleCensus::new(sampling, heading, figures, seed, options.max_islands);
            return Ok(if options.each {
                Self::Each(EachDeal::new(Source::Sample(sample), filter, figures))
            } else {
                Self::Sample(sample)
            });
        }
        let figures = Figures { orders: options.orders || subject.is_whole_row(), ..figures };
        let whole = figures.ask_of(subject.census()?, Census::with_orders, Census::with_chance);
        if options.families {
            return Ok(Self::Families(LostFamilies::new(whole, subject.board.clone())));
        }
        let census = options.shard.into_iter().fold(whole.clone(), Census::with_shard);
        let census = options.shard_format.into_iter().fold(census, Census::with_shard_format);
        let census = options.checkpoint.iter().fold(census, Census::with_checkpoint);
        if options.each {
            return Ok(Self::Each(EachDeal::new(Source::All(census), filter, figures)));
        }
        let format = solver.shard_format(&census)?;
        let heading = match options.shard {
            Some(shard) => heading.of_shard(shard, format),
            None if solver.tries_structure(&census) => heading.by_structure(),
            None => heading,
        };
        Ok(Self::Whole(WholeCensus::new(census, whole, heading, figures)))
    }
}
