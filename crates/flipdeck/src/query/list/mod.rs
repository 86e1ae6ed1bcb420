//! Winning orders, one after another.

mod format;
mod render;
mod walk;
mod write;

use std::io::Write;

use flipdeck_runtime::Random;
pub use format::LineFormat;
use walk::Walk;

use crate::engine::islands::IslandTree;
use crate::error::Result;
use crate::model::{Deal, limits};
use crate::num::{Count, Purpose};
use crate::query::Solver;

impl Solver {
    /// The winning orders in lexicographic order, worked out as they are asked for. The time limit runs from
    /// this call.
    pub fn solutions(&self, deal: &Deal) -> Result<Solutions> {
        Ok(Solutions { walk: self.walk(deal)?, cards: deal.present().runs().flatten().collect() })
    }

    /// An endless supply of winning orders, each drawn uniformly from all of them; none if the deal is lost.
    pub fn random_solutions(&self, deal: &Deal, seed: u64) -> Result<RandomSolutions> {
        let mut walk = self.walk(deal)?;
        let orders = walk.as_mut().map(|walk| walk.tree.orders().cloned()).transpose()?.unwrap_or_default();
        Ok(RandomSolutions { walk, orders, random: Purpose::Orders.random(seed, 0) })
    }

    /// `None` if the deal is lost.
    fn walk(&self, deal: &Deal) -> Result<Option<Walk>> {
        limits::check("list", deal.len(), limits::COUNTED_CARDS)?;
        let budget = self.budget();
        let wins = self.wins_within(deal, &budget)?;
        Ok(wins.then(|| Walk::new(IslandTree::new(deal, self.counting(), &budget), budget)))
    }
}

/// The winning orders of a deal, from [`Solver::solutions`]. It ends after an error.
pub struct Solutions {
    /// A lost deal has none.
    walk: Option<Walk>,
    cards: Vec<usize>,
}

impl Solutions {
    /// Jumps over this many orders without listing them.
    pub fn skip_orders(&mut self, orders: &Count) -> Result<()> {
        self.walk.as_mut().map_or(Ok(()), |walk| walk.skip(orders.clone()))
    }

    /// Writes the remaining orders, or the next `limit` of them, a line each. Up to 128 cards this is far faster than
    /// iterating: it renders subtrees on all threads. Returns the number of lines.
    pub fn write(self, sink: impl Write + Send, format: &LineFormat, limit: Option<u64>) -> Result<u64> {
        let (line_bytes, mut sink) = (format.line(&self.cards).len(), sink);
        let Some(walk) = self.walk else { return Ok(0) };
        write::write(walk, &mut sink, format, line_bytes, limit.unwrap_or(u64::MAX))
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.walk.as_mut()?.take_order().transpose()
    }
}

/// Random winning orders of a deal, from [`Solver::random_solutions`].
pub struct RandomSolutions {
    /// A lost deal has none.
    walk: Option<Walk>,
    orders: Count,
    random: Random,
}

impl Iterator for RandomSolutions {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.walk.as_mut()?.order_at(self.orders.draw_below(&mut self.random), &self.orders).transpose()
    }
}
