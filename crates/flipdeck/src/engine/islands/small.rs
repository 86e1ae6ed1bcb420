//! Islands on masks. All their later positions share one search for wins, and one [`Counter`].

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::counter::Counter;
use super::part::{CountedBy, Means, Part, Share};
use crate::bitboard::{Mask, Mask128, Patch, Topology};
use crate::engine::formula::RowPositions;
use crate::engine::search::WinSearch;
use crate::engine::select::Counting;
use crate::error::Result;
use crate::num::Count;

pub(crate) struct Small {
    patch: Patch,
    means: Means,
    left: Mask128,
    /// Cards that lie in a row need no search.
    row: Option<RowPositions>,
    /// Each is set up when it is first needed.
    wins: Option<Box<WinSearch>>,
    counter: Option<Box<Counter>>,
}

impl Small {
    /// For winnable cards whose bits rise with their positions.
    pub(crate) fn new(patch: Patch, counting: Counting, budget: &Arc<Budget>) -> Self {
        let is_row = counting == Counting::ByShape && patch.bitboard.topology.is_row();
        let row = is_row.then(|| RowPositions::new(&patch.bitboard));
        let means = Means { counting, budget: Arc::clone(budget) };
        Self { left: patch.bitboard.start, patch, means, row, wins: None, counter: None }
    }

    /// The same cards before any move, with empty memos.
    pub(crate) fn fresh(&self) -> Self {
        Self::new(self.patch.clone(), self.means.counting, &self.means.budget)
    }

    pub(super) fn is_whole_deal(&self) -> bool {
        self.patch.is_in_place()
    }

    /// The cards that are left.
    pub(crate) fn left(&self) -> Mask128 {
        self.left
    }

    /// The lowest of `among` that is a winning move in any winnable position.
    #[inline]
    pub(crate) fn first_move_in(&mut self, cards: Mask128, among: Mask128) -> Result<Option<usize>> {
        if let Some(row) = &self.row {
            return Ok((row.winning_moves(cards) & among).positions().next());
        }
        let Means { counting, budget } = &self.means;
        let start = || WinSearch::new(self.patch.bitboard.clone(), counting.losses(), budget).into();
        self.wins.get_or_insert_with(start).first_move(cards, among)
    }

    /// The orders before any move, for a caller that asks nothing else.
    pub(crate) fn count(self) -> Result<Count> {
        self.count_by().map(|(orders, _)| orders)
    }

    fn count_by(mut self) -> Result<(Count, CountedBy)> {
        match &mut self.row {
            Some(row) => Ok((row.orders(&self.patch.bitboard, self.left), CountedBy::Formula)),
            None => Counter::count_once(&self.patch.bitboard, self.means),
        }
    }

    fn new_counter(&self) -> Counter {
        // For the positions after each move, or along one order.
        Counter::new(self.patch.bitboard.clone(), self.patch.bitboard.start.len() / 2 + 1, self.means.clone())
    }

    fn counter(&mut self) -> &mut Counter {
        let counter = self.counter.take().unwrap_or_else(|| self.new_counter().into());
        self.counter.insert(counter)
    }

    fn orders_of(&mut self, cards: Mask128) -> Result<Count> {
        match &mut self.row {
            Some(row) => Ok(row.orders(&self.patch.bitboard, cards)),
            None => self.counter().orders_with_moves(cards),
        }
    }
}

impl Part for Small {
    fn cards(&self) -> usize {
        self.left.len()
    }

    fn holds(&self, card: usize) -> bool {
        let from_there = self.patch.bitboard.start & self.patch.bits_from(card);
        from_there.positions().next().is_some_and(|bit| self.patch.position(bit) == card)
    }

    fn first_move(&mut self, from: usize) -> Result<Option<usize>> {
        let bit = self.first_move_in(self.left, self.patch.bits_from(from))?;
        Ok(bit.map(|bit| self.patch.position(bit)))
    }

    fn play(&mut self, card: usize) -> Vec<Box<dyn Part>> {
        self.left = self.left.without(self.patch.bit(card));
        Vec::new()
    }

    fn take_back(&mut self, card: usize) {
        self.left = self.left | Mask128::single(self.patch.bit(card));
    }

    fn orders(&mut self) -> Result<Count> {
        self.orders_of(self.left)
    }

    fn count_once(self: Box<Self>) -> Result<(Count, CountedBy)> {
        self.count_by()
    }

    fn share(&mut self, card: usize, all_cards: usize) -> Result<Share> {
        let (left, bit) = (self.left, self.patch.bit(card));
        // The search takes several islands as readily as one.
        let is_searched = self.row.is_none() && self.counter().is_for_search(left);
        let cards = if is_searched {
            left
        } else {
            self.patch.bitboard.topology.island_at(Mask128::single(bit), left)
        };
        let own = match &mut self.row {
            Some(row) => row.orders(&self.patch.bitboard, cards.without(bit)),
            None => self.counter().orders_after(cards, bit)?,
        };
        if cards.len() == all_cards {
            return Ok(Share::Orders(own));
        }
        Ok(Share::within_island(&own.0, &self.orders_of(cards)?.0, cards.len(), all_cards))
    }

    fn is_quick_to_count(&self) -> bool {
        self.row.is_some() || self.new_counter().is_ahead_of_search()
    }

    fn free_memory(&mut self) {
        (self.wins, self.counter) = (None, None);
    }
}
