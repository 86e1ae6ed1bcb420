//! A figure that is past exact counting, with its interval.

use flipdeck::{Deal, Estimate, Quantity, Resource, Solver};

use super::question::Question;
use crate::error::{Error, Result, known};
use crate::puzzle::Puzzle;
use crate::record::{Answer, Record, Value};
use crate::settings::fresh_seed;

/// Estimates the winning orders, or the chance of random play.
#[derive(Clone, Copy, Debug)]
pub struct EstimateFigure {
    of: Quantity,
    error: f64,
    seed: u64,
}

/// The answer to [`EstimateFigure`].
#[derive(Debug)]
pub struct Estimated<'a> {
    deal: &'a Deal,
    of: Quantity,
    /// The seed that gives these figures again.
    pub seed: u64,
    /// The figures.
    pub estimate: Result<Estimate, Resource>,
}

impl EstimateFigure {
    /// Samples until the 95 % interval lies within `error` percent. Without a seed it takes a fresh one.
    pub fn new(of: Quantity, error: f64, seed: Option<u64>) -> Result<Self> {
        if !(error > 0.0 && error <= 100.0) {
            return Err(Error::Value(
                "error",
                "write a percentage above 0 and up to 100, such as 5".to_owned(),
            ));
        }
        Ok(Self { of, error, seed: seed.unwrap_or_else(fresh_seed) })
    }
}

impl Question for EstimateFigure {
    type Answer<'a> = Estimated<'a>;

    fn ask<'a>(&self, solver: &Solver, puzzle: Puzzle<'a>) -> Result<Estimated<'a>> {
        let (Self { of, error, seed }, deal) = (*self, puzzle.deal());
        Ok(Estimated { deal, of, seed, estimate: known(solver.estimate(deal, of, error, seed))? })
    }

    fn unknown<'a>(&self, puzzle: Puzzle<'a>, spent: Resource) -> Estimated<'a> {
        Estimated { deal: puzzle.deal(), of: self.of, seed: self.seed, estimate: Err(spent) }
    }
}

impl Answer for Estimated<'_> {
    fn record(&self) -> Record<'_> {
        let estimate = self.estimate.as_ref().ok();
        Record::new("Estimate")
            .with("deal", Value::Bits(self.deal))
            .with("of", Value::text(self.of))
            .with("seed", Value::seed(self.seed))
            .with("log10", Value::known(estimate.map(|estimate| estimate.log10.map(Value::Decimal))))
            .with("interval", Value::known(estimate.map(|estimate| estimate.interval.map(Value::list))))
            .with("exact", estimate.is_some_and(Estimate::is_exact))
            .with("board", self.deal.board())
    }

    fn spent(&self) -> Option<Resource> {
        self.estimate.as_ref().map_or_else(|&spent| Some(spent), |estimate| estimate.spent)
    }
}
