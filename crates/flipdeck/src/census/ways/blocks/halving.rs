//! Halves a block until a sweep of each part is cheaper than halving it again.

use std::sync::{Mutex, PoisonError};

use flipdeck_runtime::{Budget, side_by_side};

use super::arm::Tips;
use super::block::{Lengths, PatternBlock};
use super::fit::Fit;
use super::sweep::{BucketPlan, Workspace};
use crate::error::Result;

/// The measured cost of comparing a pair in a sweep, and of a close call, in units of what a head or a tail costs.
/// Each is weighted by what a halving would save of it. The total hardly changes within a factor of two of these.
const COMPARISON: f64 = 0.02;
const CLOSE_CALL: f64 = 60.0;

/// A block of fewer letters in its arms is not worth sharing among threads.
const SHARED_LETTERS: usize = 24;

pub(super) struct Halving {
    tips: Tips,
    /// The longest arms for which there is memory.
    max_letters: usize,
    /// One for each thread that has been at work.
    idle: Mutex<Vec<Workspace>>,
}

impl Halving {
    /// For blocks whose arms start with so many letters.
    pub(super) fn new(letters: usize, max_letters: usize) -> Self {
        Self { tips: Tips::new(letters), max_letters, idle: Mutex::default() }
    }

    /// The bit lengths of the counts of a block. With `may_fork`, it has to be called on one of the solver's threads.
    pub(super) fn lengths(&self, block: &PatternBlock, may_fork: bool, budget: &Budget) -> Result<Lengths> {
        let (head, tail) = (block.frame.head_letters, block.frame.tail_letters);
        if head.max(tail) == self.tips.letters() {
            return Ok(block.count_one_by_one(&self.tips));
        }
        budget.check()?;
        if let Some(lengths) = self.sweep(block) {
            return Ok(lengths);
        }
        let half = |index: usize| self.lengths(&block.half(index == 1), may_fork, budget);
        if may_fork && head + tail >= SHARED_LETTERS {
            side_by_side(2, &half).into_iter().try_fold(Lengths::NONE, |sum, half| Ok(sum.plus(&half?)))
        } else {
            Ok(half(0)?.plus(&half(1)?))
        }
    }

    /// `None` where the halves are to be swept instead.
    fn sweep(&self, block: &PatternBlock) -> Option<Lengths> {
        if block.frame.head_letters.max(block.frame.tail_letters) > self.max_letters {
            return None;
        }
        let fit = Fit::of(block).filter(|fit| is_worth_a_sweep(block, fit))?;
        let plan = BucketPlan::of(block, &fit)?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut workspace = spare.unwrap_or_else(Workspace::new);
        let lengths = workspace.sweep(block, &fit, plan, &self.tips);
        idle().push(workspace);
        lengths
    }
}

/// Halving both arms doubles the points to sort, and leaves about a fifth of the pairs to compare.
fn is_worth_a_sweep(block: &PatternBlock, fit: &Fit) -> bool {
    let (heads, tails) = (f64::from(1 << block.frame.head_letters), f64::from(1 << block.frame.tail_letters));
    // A share `s` either way of a mantissa is 2.9 s of the way round.
    let pairs_within = |share: f64| 2.9 * share * heads * tails;
    let looks = COMPARISON * pairs_within(fit.spread) + CLOSE_CALL * pairs_within(fit.rest - block.doubt());
    looks <= heads + tails
}
