//! The winnable deals from which cut-offs are taken. They are the same for every seed.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::{Budget, Random};

use crate::engine::verdict::WinnableFaces;
use crate::error::Result;
use crate::num::{BitRow, Purpose};

pub(super) struct Survey<'a> {
    pub(super) winnable: &'a WinnableFaces,
    pub(super) budget: &'a Budget,
}

impl Survey<'_> {
    /// A figure for each of the first so many deals. It may take more of the random numbers that drew the deal.
    pub(super) fn figures<T: Send>(
        &self,
        deals: usize,
        figure: impl Fn(&BitRow, &mut Random, &Arc<Budget>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let done = AtomicU64::new(0);
        let of_deal = |index: usize| {
            let (budget, mut random) =
                (self.budget.for_one_thread(), Purpose::CutOffs.random(0, index as u64));
            budget.check()?;
            budget.set_progress(done.fetch_add(1, Relaxed), deals as u64);
            figure(&self.winnable.draw(&mut random, &budget)?, &mut random, &budget)
        };
        let figures = self.budget.try_map(deals, of_deal);
        self.budget.set_progress(0, 0);
        figures
    }

    /// The same for chances, in ascending order.
    pub(super) fn sorted(
        &self,
        deals: usize,
        chance: impl Fn(&BitRow, &mut Random, &Arc<Budget>) -> Result<f64> + Sync,
    ) -> Result<Vec<f64>> {
        let mut chances = self.figures(deals, chance)?;
        chances.sort_by(f64::total_cmp);
        Ok(chances)
    }
}
