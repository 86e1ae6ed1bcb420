//! The winning orders, in order or drawn at random.

use std::io::Write;
use std::iter::Take;

use flipdeck::{Board, Count, LineFormat, RandomSolutions, Solutions, Solver};

use super::question::{blank_deal, named_deal, names_of};
use crate::error::{Given, Result};
use crate::puzzle::Puzzle;
use crate::record::{Record, Value};
use crate::settings::fresh_seed;

/// Which orders to list.
#[derive(Clone, Debug, Default)]
pub struct ListOptions {
    /// Stop after this many.
    pub limit: Option<Count>,
    /// Jump over this many.
    pub skip: Option<Count>,
    /// Draw this many, each uniformly from all.
    pub random: Option<usize>,
    /// The seed of those draws; by default a fresh one.
    pub seed: Option<u64>,
}

/// [`ListOptions`] that go together.
#[derive(Clone, Debug)]
pub enum Listing {
    /// In lexicographic order.
    InOrder {
        /// The orders to jump over.
        skip: Count,
        /// The most orders after those, if a run could reach so many.
        limit: Option<u64>,
    },
    /// Uniformly at random.
    Drawn {
        /// How many.
        draws: usize,
        /// The seed that draws them again.
        seed: u64,
    },
}

/// The orders of a [`Listing`].
pub struct Orders(Source);

enum Source {
    InOrder { solutions: Box<Solutions>, left: Option<u64> },
    Drawn(Box<Take<RandomSolutions>>),
}

impl ListOptions {
    /// Refuses options that do not go together.
    pub fn check(self) -> Result<Listing> {
        let random = Given("random", self.random.is_some());
        random.excludes(&[Given("limit", self.limit.is_some()), Given("skip", self.skip.is_some())])?;
        random.is_needed_by(&[Given("seed", self.seed.is_some())])?;
        Ok(match self.random {
            Some(draws) => Listing::Drawn { draws, seed: self.seed.unwrap_or_else(fresh_seed) },
            None => Listing::InOrder {
                skip: self.skip.unwrap_or_default(),
                limit: self.limit.and_then(|limit| limit.to_u128()?.try_into().ok()),
            },
        })
    }
}

impl Listing {
    /// Starts on the orders of a deal.
    pub fn orders(&self, solver: &Solver, puzzle: Puzzle<'_>) -> Result<Orders> {
        Ok(Orders(match *self {
            Self::Drawn { draws, seed } => {
                Source::Drawn(Box::new(solver.random_solutions(puzzle.deal(), seed)?.take(draws)))
            }
            Self::InOrder { ref skip, limit } => {
                let mut solutions = Box::new(solver.solutions(puzzle.deal())?);
                if !skip.is_zero() {
                    solutions.skip_orders(skip)?;
                }
                Source::InOrder { solutions, left: limit }
            }
        }))
    }

    /// The record of an order that is unknown, in whose `moves` [`order_format`](crate::record::order_format) puts the
    /// others. In a batch it has to say which deal it belongs to.
    pub fn record(puzzle: Puzzle<'_>, is_batch: bool) -> Record<'_> {
        Record::new("")
            .with_some("deal", is_batch.then(|| Value::Bits(puzzle.deal())))
            .with("moves", Value::Unknown)
            .with_some("board", is_batch.then(|| puzzle.deal().board()))
            .with_some("named_deal", named_deal(puzzle).filter(|_| is_batch))
            .with_some("names", names_of(puzzle))
    }

    /// The header for the deals of a board, or of any.
    pub fn columns(board: Option<&Board>, by_name: bool, is_batch: bool) -> Vec<String> {
        Self::record(Puzzle::new(&blank_deal(board), by_name), is_batch).columns()
    }
}

impl Orders {
    /// Writes a line for each order, far sooner than one could take them singly, and returns how many.
    pub fn write(self, mut sink: impl Write + Send, format: &LineFormat) -> Result<u64, flipdeck::Error> {
        match self.0 {
            Source::InOrder { solutions, left } => solutions.write(sink, format, left),
            Source::Drawn(mut orders) => orders.try_fold(0, |lines, order| {
                sink.write_all(format.line(&order?).as_bytes())?;
                Ok(lines + 1)
            }),
        }
    }
}

impl Iterator for Orders {
    type Item = Result<Vec<usize>, flipdeck::Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::InOrder { solutions, left } => {
                if let Some(left) = left {
                    *left = left.checked_sub(1)?;
                }
                solutions.next()
            }
            Source::Drawn(orders) => orders.next(),
        }
    }
}
