//! A census that looks at one deal of each class.

use std::ops::Range;
use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::{DealFigures, Kernel, Way};
use crate::census::format::{Class, Numbering, Tally};
use crate::error::Result;

/// Serves every board and every figure.
pub(super) struct ByClass<'a> {
    pub(super) numbering: &'a Numbering,
    pub(super) figures: DealFigures,
}

fn first_of(deals: &[u64]) -> u64 {
    deals.iter().copied().fold(u64::MAX, u64::min)
}

impl ByClass<'_> {
    /// For a class that is winnable.
    #[inline(always)]
    fn add_chances(&self, class: &Class, tally: &mut Tally, budget: &Arc<Budget>) -> Result<()> {
        for images in class.by_chance() {
            if let Some(chance) = self.figures.chance(images[0], budget)? {
                tally.add_chance(
                    images.len() as u64,
                    || first_of(images),
                    chance,
                    &self.figures.scope().board,
                );
            }
        }
        Ok(())
    }
}

impl Way for ByClass<'_> {
    fn grain(&self) -> u64 {
        self.figures.grain()
    }

    fn tally(&self, range: Range<u64>, budget: &Arc<Budget>) -> Result<Tally> {
        let (mut tally, mut class) = (Tally::default(), Class::default());
        let board = &self.figures.scope().board;
        for index in range {
            self.numbering.fill(index, &mut class);
            tally.deals += class.len() as u128;
            let Some(&deal) = class.even().first() else { continue };
            let outcome = self.figures.outcome(deal, budget)?;
            if outcome.wins {
                tally.add_winnable(class.even(), outcome.orders);
                if let Some(orders) = outcome.orders.filter(|_| !board.is_row()) {
                    tally.consider_extreme(first_of(class.even()), orders, board);
                }
                self.add_chances(&class, &mut tally, budget)?;
            }
        }
        Ok(tally)
    }
}

/// For rows: the kernel counts the orders, and only the chances need a look at each class.
pub(super) struct KernelAndChances<'a> {
    pub(super) kernel: Kernel,
    pub(super) classes: ByClass<'a>,
}

impl Way for KernelAndChances<'_> {
    fn grain(&self) -> u64 {
        self.classes.grain()
    }

    fn tally(&self, range: Range<u64>, budget: &Arc<Budget>) -> Result<Tally> {
        let (mut tally, mut class) = (self.kernel.tally(range.clone(), budget)?, Class::default());
        for index in range {
            self.classes.numbering.fill(index, &mut class);
            self.classes.add_chances(&class, &mut tally, budget)?;
        }
        Ok(tally)
    }
}
