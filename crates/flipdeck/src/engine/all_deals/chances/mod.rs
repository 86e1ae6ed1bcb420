//! The chances of random play of all deals, by a dense table for each island.
//!
//! The chance of an island is the mean, over its face-up cards, of the product of the chances of the islands that the
//! move leaves. That depends on the island's cards and their faces, and not on the deal that it came from. So each island
//! gets one table over its faces, and the tables are filled from the small islands to the large. That is about 3^n
//! entries, where a search of each deal meets about 4^n islands.
//!
//! | step | module |
//! |---|---|
//! | what a table stands for, and what each move leaves | [`moves`] |
//! | which tables a slice needs, and for how long | [`plan`] |
//! | their entries | [`fill`] |
//!
//! **Slicing changes no bit.** An island is always worked out as its least image, which its cards alone decide, and its
//! moves are always added from the highest card down. A slice only leaves out entries.

mod fill;
mod moves;
mod plan;

use std::cmp::Reverse;
use std::sync::Arc;

use flipdeck_runtime::{Budget, Halt};

use moves::TableMoves;
use plan::TablePlan;

use super::layout::BitLayout;
use super::memory::Reserved;
use super::oversight::{IsWorth, Report};
use super::slice::{Sections, Slice};
use crate::error::{Error, Result};

/// A larger table no longer fits the cache while its moves are added up.
const MAX_FREE_CARDS: usize = 22;
/// What the tables of a section should take at most. Under a lower limit it is cut into slices.
const SECTION_BYTES: u64 = 4 << 30;
const MAX_SECTION_CARDS: usize = 16;
/// Each fixed card adds to the work, and with this many more than a section has, a visit of each deal is better.
const MAX_HALVINGS: usize = 10;

/// What is left of the entries of a slice with one more fixed card. Most large islands hold the card, and are halved.
fn with_fixed_cards(entries: u64, cards: usize) -> u64 {
    (0..cards).fold(entries, |entries, _| entries / 8 * 5)
}

/// The fewest cards to fix so that tables of so many `bytes` take about `room`.
fn cards_to_fix(bytes: u64, room: u64) -> usize {
    (0..).find(|&cards| with_fixed_cards(bytes, cards) <= room).expect("in the end nothing is left")
}

pub(crate) struct ChanceTables {
    moves: TableMoves,
    /// The plan for all deals, until it is used or proves too large.
    whole: Option<TablePlan>,
    /// The most entries that it would hold at once.
    peak_entries: u64,
    /// No slice with more free cards is tried again.
    free: usize,
}

/// The chances of the even deals of a slice.
pub(crate) struct ChanceSlice {
    pub(crate) slice: Slice,
    /// One for each pair.
    pub(crate) chances: Vec<f64>,
    _memory: Reserved,
}

impl ChanceTables {
    pub(crate) fn holds(layout: &BitLayout) -> bool {
        layout.cards() <= moves::MAX_CARDS
    }

    /// The numbering that suits a summary. The cards with the most neighbours come first, since the most islands hold
    /// them, and so fixing them costs least.
    pub(crate) fn layout(board: &BitLayout) -> BitLayout {
        if !board.has_symmetries() && board.cards() <= 16 {
            // In text order, each sum is taken just as the search takes it.
            return board.clone();
        }
        board.by_orbits(|orbit| (orbit.degree, Reverse(orbit.cards)))
    }

    /// Lists the islands. It ends with `None` once `is_worth` says no.
    pub(crate) fn new(layout: &BitLayout, is_worth: IsWorth, budget: &Arc<Budget>) -> Result<Option<Self>> {
        let moves = TableMoves::new(layout, budget)?;
        let whole = TablePlan::new(&moves, Slice::whole(layout.cards()), is_worth, budget)?;
        Ok(whole.map(|whole| Self {
            moves,
            peak_entries: whole.peak_entries(),
            whole: Some(whole),
            free: layout.cards().min(MAX_FREE_CARDS),
        }))
    }

    pub(crate) fn sections(&self) -> Sections {
        let (layout, bytes) = (self.moves.layout(), self.peak_entries * size_of::<f64>() as u64);
        if bytes <= SECTION_BYTES && layout.cards() <= MAX_FREE_CARDS {
            return Sections::new(layout, 0, 0);
        }
        // Within a slice, few islands are still images of each other.
        let for_memory = cards_to_fix(bytes.saturating_mul(layout.maps.len() as u64), SECTION_BYTES);
        let most = MAX_SECTION_CARDS.min(layout.cards() - 1);
        let fewest = for_memory.max(layout.cards().saturating_sub(MAX_FREE_CARDS)).min(most);
        let cost = |fixed, sections| sections * with_fixed_cards(1 << 40, fixed);
        Sections::cheapest(layout, fewest..=most.min(fewest + 3), 0, cost)
    }

    /// The largest slice of a section that fits the memory, around one of its deals. The slices of a section are taken
    /// in order. `report` hears the share of the section that is done.
    pub(crate) fn chances(
        &mut self,
        section: Slice,
        deal: u64,
        report: Report,
        budget: &Arc<Budget>,
    ) -> Result<ChanceSlice> {
        let most = section.free.min(MAX_FREE_CARDS);
        loop {
            let slice = Slice::around(deal, self.free.min(most));
            let plan = match self.whole.take().filter(|whole| whole.slice() == slice) {
                Some(whole) => whole,
                None => TablePlan::new(&self.moves, slice, &|_| Ok(true), budget)?
                    .ok_or_else(|| Error::fault("a plan was given up"))?,
            };
            let (bytes, room) = (fill::bytes(&plan, budget), budget.spare_memory());
            if bytes <= room {
                let share = |deals: f64| {
                    ((slice.first - section.first) as f64 + deals) / (1u64 << section.free) as f64
                };
                let memory = Reserved::new(slice.len() as usize * size_of::<f64>(), budget)?;
                let chances = fill::fill(
                    &self.moves,
                    &plan,
                    &|done| report(share(done * (1u64 << slice.free) as f64)),
                    budget,
                )?;
                return Ok(ChanceSlice { slice, chances, _memory: memory });
            }
            let free = slice.free.saturating_sub(cards_to_fix(bytes, room));
            self.free = Some(free)
                .filter(|&free| free > 0 && free + MAX_HALVINGS >= most)
                .ok_or(Halt::OUT_OF_MEMORY)?;
        }
    }
}
