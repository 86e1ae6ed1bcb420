//! The exact number of winning orders.

use flipdeck::{Count, Deal, Engine, Resource, Solver};

use super::question::Question;
use crate::error::{Result, known};
use crate::puzzle::Puzzle;
use crate::record::{Answer, Record, Value};

/// Counts the winning orders.
#[derive(Clone, Copy, Debug)]
pub struct CountOrders {
    /// The engine that the solver was asked for.
    pub engine: Engine,
}

/// The answer to [`CountOrders`].
#[derive(Debug)]
pub struct Counted<'a> {
    /// What was asked about.
    pub deal: &'a Deal,
    /// The count.
    pub orders: Result<Count, Resource>,
    /// The engine that counted, or tried to.
    pub engine: Engine,
}

impl Question for CountOrders {
    type Answer<'a> = Counted<'a>;

    #[inline]
    fn ask<'a>(&self, solver: &Solver, puzzle: Puzzle<'a>) -> Result<Counted<'a>> {
        let deal = puzzle.deal();
        Ok(match known(solver.count_with_engine(deal))? {
            Ok((orders, engine)) => Counted { deal, orders: Ok(orders), engine },
            Err(spent) if self.engine == Engine::Auto => {
                Counted { engine: solver.engine_for(deal.board())?, ..self.unknown(puzzle, spent) }
            }
            Err(spent) => self.unknown(puzzle, spent),
        })
    }

    fn unknown<'a>(&self, puzzle: Puzzle<'a>, spent: Resource) -> Counted<'a> {
        Counted { deal: puzzle.deal(), orders: Err(spent), engine: self.engine }
    }
}

impl Answer for Counted<'_> {
    fn record(&self) -> Record<'_> {
        Record::new("")
            .with("deal", Value::Bits(self.deal))
            .with("orders", Value::known(self.orders.as_ref().ok()))
            .with("engine", self.engine.name())
            .with("board", self.deal.board())
    }

    fn spent(&self) -> Option<Resource> {
        self.orders.as_ref().err().copied()
    }
}
