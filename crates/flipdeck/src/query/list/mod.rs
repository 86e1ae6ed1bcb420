//! Winning orders, one after another.

mod format;
mod render;
mod walk;
mod write;

use std::io::Write;

pub use format::LineFormat;
use walk::Walk;

use crate::engine::Question;
use crate::error::Result;
use crate::model::Deal;
use crate::num::Count;
use crate::query::Solver;
use crate::runtime::{Purpose, Random};

impl Solver {
    /// The winning orders in lexicographic order, worked out as they are asked for. The time limit runs from
    /// this call.
    pub fn solutions(&self, deal: &Deal) -> Result<Solutions> {
        self.walk(deal).map(Solutions)
    }

    /// An endless supply of winning orders, each drawn uniformly from all of them; none if the deal is lost.
    pub fn random_solutions(&self, deal: &Deal, seed: u64) -> Result<RandomSolutions> {
        let mut walk = self.walk(deal)?;
        let orders = if walk.settle()? { walk.orders()? } else { Count::default() };
        Ok(RandomSolutions { walk, orders, random: Random::new(seed, Purpose::Orders, 0) })
    }

    fn walk(&self, deal: &Deal) -> Result<Walk> {
        let method = self.method(Question::List, deal.board(), deal.len())?;
        Walk::new(self.game_tree(deal, method, "list")?)
    }
}

/// The winning orders of a deal, from [`Solver::solutions`]. It ends after an error.
pub struct Solutions(Walk);

impl Solutions {
    /// Jumps over this many orders without listing them.
    pub fn skip_orders(&mut self, orders: &Count) -> Result<()> {
        // Starting from a single order, no position is counted that is much larger than the jump.
        self.0.descend_to_order()?;
        self.0.skip(orders.clone())
    }

    /// Writes the remaining orders, or the next `limit` of them, a line each. This is far faster than iterating:
    /// it renders subtrees on all threads. Returns the number of lines.
    pub fn write(self, sink: impl Write + Send, format: &LineFormat, limit: Option<u64>) -> Result<u64> {
        write::write(self.0, sink, format, limit.unwrap_or(u64::MAX))
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take_order().transpose()
    }
}

/// Random winning orders of a deal, from [`Solver::random_solutions`].
pub struct RandomSolutions {
    walk: Walk,
    orders: Count,
    random: Random,
}

impl Iterator for RandomSolutions {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.orders.is_zero() {
            return None;
        }
        self.walk.restart();
        self.walk.skip(self.random.below(&self.orders)).and_then(|()| self.walk.take_order()).transpose()
    }
}
