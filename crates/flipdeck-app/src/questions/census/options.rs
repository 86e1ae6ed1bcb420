//! The options of a census, and the rules between them.

use std::path::PathBuf;

use flipdeck::{Board, Census, Filter, Sampling, Shard, ShardFormat, Solver};

use super::boards::EachBoard;
use super::each::{EachDeal, Source};
use super::sample::SampleCensus;
use super::summary::{Figures, Heading};
use super::whole::WholeCensus;
use crate::error::{Given, Result};
use crate::questions::deal::sized;
use crate::settings::fresh_seed;

/// What a census is to look at, and what it is to work out.
#[derive(Clone, Debug, Default)]
pub struct CensusOptions {
    /// By default a row.
    pub board: Option<Board>,
    /// The cards in each deal, where the board has no size of its own.
    pub cards: Option<usize>,
    /// Whether there are many boards, which the front end hands over one by one.
    pub boards: bool,
    /// Whether to count the winning orders of each deal.
    pub orders: bool,
    /// Whether to work out the chance that random play wins each deal.
    pub chance: bool,
    /// Whether to give a record for each deal in place of the summary.
    pub each: bool,
    /// Which of those records.
    pub only: Option<Filter>,
    /// The one part to run.
    pub shard: Option<Shard>,
    /// How the parts are numbered.
    pub shard_format: Option<ShardFormat>,
    /// Where to save progress, and resume from.
    pub checkpoint: Option<PathBuf>,
    /// Whether the front end is to draw the result.
    pub plot: bool,
    /// How many random deals to look at in place of all.
    pub sample: Option<u64>,
    /// The seed of the sample; by default a fresh one.
    pub seed: Option<u64>,
    /// A sampled deal is unknown after this many islands.
    pub max_islands: Option<u64>,
}

/// What [`CensusOptions`] that go together come to.
#[derive(Clone, Debug)]
pub enum CensusPlan {
    /// A summary of all deals, or of one shard.
    Whole(WholeCensus),
    /// A summary of a sample.
    Sample(SampleCensus),
    /// A record for each deal of either.
    Each(EachDeal),
    /// A summary for each of many boards.
    Boards(EachBoard),
}

impl CensusOptions {
    /// Refuses options that do not go together, or do not suit the solver's engine.
    pub fn check(self, solver: &Solver) -> Result<CensusPlan> {
        self.check_rules()?;
        let figures = Figures { orders: self.orders, chance: self.chance };
        if self.boards {
            return EachBoard::new(solver, figures).map(CensusPlan::Boards);
        }
        let board = sized(self.board.clone().unwrap_or_default(), self.cards)?;
        let heading = Heading::new(solver, &board, self.cards)?;
        let filter = self.only.unwrap_or_default();
        let Some(deals) = self.sample else {
            let figures = Figures { orders: self.orders || board == Board::row(), ..figures };
            let census = self.census(board, figures)?;
            return Ok(if self.each {
                CensusPlan::Each(EachDeal::new(Source::All(census), filter, figures))
            } else {
                let heading = match self.shard {
                    Some(shard) => heading.of_shard(shard, solver.shard_format(&census)?),
                    None => heading,
                };
                CensusPlan::Whole(WholeCensus::new(census, heading, figures))
            });
        };
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let sampling = Sampling::new(board, self.cards, deals, seed)?;
        let sampling = figures.ask_of(sampling, Sampling::with_orders, Sampling::with_chance);
        let sample = SampleCensus::new(sampling, heading, seed, self.max_islands);
        Ok(if self.each {
            CensusPlan::Each(EachDeal::new(Source::Sample(sample), filter, figures))
        } else {
            CensusPlan::Sample(sample)
        })
    }

    fn check_rules(&self) -> Result<()> {
        let [board, cards] = [Given("board", self.board.is_some()), Given("cards", self.cards.is_some())];
        let [each, plot] = [Given("each", self.each), Given("plot", self.plot)];
        let shard = Given("shard", self.shard.is_some());
        let shard_format = Given("shard_format", self.shard_format.is_some());
        let checkpoint = Given("checkpoint", self.checkpoint.is_some());
        let sample = Given("sample", self.sample.is_some());

        each.is_needed_by(&[Given("only", self.only.is_some())])?;
        Given("boards", self.boards).excludes(&[
            cards,
            board,
            each,
            sample,
            shard,
            shard_format,
            checkpoint,
            plot,
        ])?;
        each.excludes(&[checkpoint, plot])?;
        sample.excludes(&[shard, shard_format, checkpoint])?;
        sample.is_needed_by(&[
            Given("seed", self.seed.is_some()),
            Given("max_islands", self.max_islands.is_some()),
        ])
    }

    fn census(&self, board: Board, figures: Figures) -> Result<Census> {
        let mut census =
            figures.ask_of(Census::new(board, self.cards)?, Census::with_orders, Census::with_chance);
        if let Some(shard) = self.shard {
            census = census.with_shard(shard);
        }
        if let Some(format) = self.shard_format {
            census = census.with_shard_format(format);
        }
        Ok(self.checkpoint.iter().fold(census, Census::with_checkpoint))
    }
}
