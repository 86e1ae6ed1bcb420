//! Winning orders, one after another.

mod format;
mod large;
mod render;
mod walk;
mod write;

use std::io::Write;

pub use format::LineFormat;
use large::LargeWalk;
use walk::Walk;

use flipdeck_runtime::Random;

use crate::engine::Question;
use crate::error::Result;
use crate::model::Deal;
use crate::num::{Count, Purpose};
use crate::query::Solver;

impl Solver {
    /// The winning orders in lexicographic order, worked out as they are asked for. The time limit runs from
    /// this call.
    pub fn solutions(&self, deal: &Deal) -> Result<Solutions> {
        self.walk(deal).map(Solutions)
    }

    /// An endless supply of winning orders, each drawn uniformly from all of them; none if the deal is lost.
    pub fn random_solutions(&self, deal: &Deal, seed: u64) -> Result<RandomSolutions> {
        let mut walk = self.walk(deal)?;
        let orders = match &mut walk {
            AnyWalk::OnMasks(walk) => walk.all_orders()?,
            AnyWalk::Large(walk) => walk.all_orders()?,
        };
        Ok(RandomSolutions { walk, orders, random: Purpose::Orders.random(seed, 0) })
    }

    fn walk(&self, deal: &Deal) -> Result<AnyWalk> {
        let method = self.method(Question::List, deal.board(), deal.len())?;
        match self.large_tree(deal, method, "list")? {
            Some(tree) => LargeWalk::new(tree).map(AnyWalk::Large),
            None => Walk::new(self.game_tree(deal, method)?).map(AnyWalk::OnMasks),
        }
    }
}

#[expect(clippy::large_enum_variant, reason = "a box would cost the common case its allocation")]
enum AnyWalk {
    OnMasks(Walk),
    Large(LargeWalk),
}

/// The winning orders of a deal, from [`Solver::solutions`]. It ends after an error.
pub struct Solutions(AnyWalk);

impl Solutions {
    /// Jumps over this many orders without listing them.
    pub fn skip_orders(&mut self, orders: &Count) -> Result<()> {
        match &mut self.0 {
            AnyWalk::OnMasks(walk) => {
                // Starting from a single order, no position is counted that is much larger than the jump.
                walk.descend_to_order()?;
                walk.skip(orders.clone())
            }
            AnyWalk::Large(walk) => walk.skip(orders),
        }
    }

    /// Writes the remaining orders, or the next `limit` of them, a line each. Up to 128 cards this is far faster than
    /// iterating: it renders subtrees on all threads. Returns the number of lines.
    pub fn write(self, sink: impl Write + Send, format: &LineFormat, limit: Option<u64>) -> Result<u64> {
        let limit = limit.unwrap_or(u64::MAX);
        match self.0 {
            AnyWalk::OnMasks(walk) => write::write(walk, sink, format, limit),
            AnyWalk::Large(walk) => walk.write(sink, format, limit),
        }
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            AnyWalk::OnMasks(walk) => walk.take_order().transpose(),
            AnyWalk::Large(walk) => walk.take_order().transpose(),
        }
    }
}

/// Random winning orders of a deal, from [`Solver::random_solutions`].
pub struct RandomSolutions {
    walk: AnyWalk,
    orders: Count,
    random: Random,
}

impl Iterator for RandomSolutions {
    type Item = Result<Vec<usize>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.orders.is_zero() {
            return None;
        }
        let rank = self.orders.draw_below(&mut self.random);
        match &mut self.walk {
            AnyWalk::OnMasks(walk) => walk.order_at(rank).transpose(),
            AnyWalk::Large(walk) => walk.order_at(rank, &self.orders).transpose(),
        }
    }
}
