//! A whole board as the product of its blocks.
//!
//! A card of an island is face down exactly if it is so in an odd number of its blocks. That matches the even deals of
//! the island one to one with the choices of an even deal for each block, and the island is winnable exactly if they
//! all are. So **the winnable deals of a board are the product of those of its blocks**. A card without neighbours has
//! one even deal, and that is winnable.

use std::sync::{Arc, Mutex, PoisonError};

use dashu_int::UBig;
use flipdeck_runtime::Budget;

use super::block::BlockBoard;
use super::race::{Race, WantedFor};
use crate::engine::verdict::blocks_of;
use crate::error::{Error, Result};
use crate::model::{Board, Deal, Group};
use crate::num::BitRow;

/// The steps in which progress is told.
const PROGRESS_STEPS: u64 = 1000;

pub(crate) struct Product {
    pub(super) cards: usize,
    /// The first card of each island.
    pub(super) roots: Vec<usize>,
    /// A block comes after the one that its top is a member of.
    pub(super) races: Vec<Race>,
}

impl Product {
    pub(crate) fn new(board: &Board, cards: usize, wanted_for: WantedFor) -> Self {
        let (whole, islands) = Group::of(&Deal::from_faces(board.clone(), BitRow::ones(cards)));
        let roots = islands.iter().map(|island| whole.positions[island.start as usize] as usize).collect();
        let races = blocks_of(&whole, &islands)
            .into_iter()
            .map(|block| Race::new(BlockBoard::new(block), wanted_for))
            .collect();
        Self { cards, roots, races }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.races.iter().all(|race| race.settled.is_some())
    }

    /// Gives each block that is not settled a turn, side by side. All that was found before an error is kept.
    pub(crate) fn advance(&mut self, budget: &Arc<Budget>) -> Result<()> {
        budget.check()?;
        let open =
            Vec::from_iter(self.races.iter_mut().filter(|race| race.settled.is_none()).map(Mutex::new));
        let advance =
            |index: usize| open[index].lock().unwrap_or_else(PoisonError::into_inner).advance(budget);
        budget.try_map::<_, Error>(open.len(), advance)?;
        let least = self.races.iter().map(Race::progress).fold(1.0, f64::min);
        budget.set_progress((least * PROGRESS_STEPS as f64) as u64, PROGRESS_STEPS);
        Ok(())
    }

    pub(crate) fn settle(&mut self, budget: &Arc<Budget>) -> Result<()> {
        while !self.is_settled() {
            self.advance(budget)?;
        }
        Ok(())
    }

    /// The least and the most winnable deals that there can be. They are equal once all is settled.
    pub(crate) fn bounds(&self) -> [UBig; 2] {
        let times = |[least, most]: [UBig; 2], [low, high]: [UBig; 2]| [least * low, most * high];
        self.races.iter().map(Race::bounds).fold([UBig::ONE; 2], times)
    }

    pub(crate) fn is_by_chance(&self) -> bool {
        self.races.iter().any(Race::is_by_chance)
    }
}
