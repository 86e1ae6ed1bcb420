//! A cursor in the tree of winning moves, which has no dead ends.

use crate::bitboard::{Mask, Mask128};
use crate::engine::GameTree;
use crate::error::Result;
use crate::num::Count;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// No order below the current position has been visited.
    Before,
    /// All of them have. Moving on can be hard work, so it waits until more is asked for.
    After,
    Ended,
}

pub(super) struct Walk {
    tree: GameTree,
    path: Vec<usize>,
    cards: Mask128,
    state: State,
}

impl Walk {
    pub(super) fn new(mut tree: GameTree) -> Result<Self> {
        let state = if tree.wins_from_start()? { State::Before } else { State::Ended };
        Ok(Self { cards: tree.start(), tree, path: Vec::new(), state })
    }

    /// The orders of the deal, for a walk that has not moved yet.
    pub(super) fn all_orders(&mut self) -> Result<Count> {
        if self.settle()? { self.orders() } else { Ok(Count::default()) }
    }

    /// The order of a winnable deal that has `rank` others before it.
    pub(super) fn order_at(&mut self, rank: Count) -> Result<Option<Vec<usize>>> {
        self.path.clear();
        (self.cards, self.state) = (self.tree.start(), State::Before);
        self.skip(rank)?;
        self.take_order()
    }

    pub(super) fn tree(&self) -> &GameTree {
        &self.tree
    }

    pub(super) fn path(&self) -> &[usize] {
        &self.path
    }

    pub(super) fn cards(&self) -> Mask128 {
        self.cards
    }

    /// The orders below the current position.
    pub(super) fn orders(&mut self) -> Result<Count> {
        let orders = match self.path.last() {
            Some(&card) => self.tree.orders_after(self.cards | Mask128::single(card), card),
            None => self.tree.orders(self.cards),
        };
        orders.inspect_err(|_| self.state = State::Ended)
    }

    /// Marks those orders as visited.
    pub(super) fn pass(&mut self) {
        self.state = State::After;
    }

    /// Moves to the next position that has unvisited orders, and says whether there is one.
    pub(super) fn settle(&mut self) -> Result<bool> {
        while self.state == State::After {
            match self.path.pop() {
                None => self.state = State::Ended,
                Some(card) => {
                    self.cards = self.cards | Mask128::single(card);
                    self.play_first_of(!Mask128::below(card + 1))?;
                }
            }
        }
        Ok(self.state == State::Before)
    }

    /// Plays the first winning move of a position that is not yet won.
    pub(super) fn descend(&mut self) -> Result<()> {
        self.play_first_of(self.cards)
    }

    fn play_first_of(&mut self, among: Mask128) -> Result<()> {
        if let Some(card) =
            self.tree.first_move(self.cards, among).inspect_err(|_| self.state = State::Ended)?
        {
            self.path.push(card);
            (self.cards, self.state) = (self.cards.without(card), State::Before);
        }
        Ok(())
    }

    /// Moves to the next unvisited order, and says whether there is one.
    pub(super) fn descend_to_order(&mut self) -> Result<bool> {
        let found = self.settle()?;
        while found && !self.cards.is_empty() {
            self.descend()?;
        }
        Ok(found)
    }

    pub(super) fn take_order(&mut self) -> Result<Option<Vec<usize>>> {
        if !self.descend_to_order()? {
            return Ok(None);
        }
        self.tree.budget().check().inspect_err(|_| self.state = State::Ended)?;
        self.pass();
        Ok(Some(self.path.clone()))
    }

    pub(super) fn skip(&mut self, mut left: Count) -> Result<()> {
        while !left.is_zero() && self.settle()? {
            let orders = self.orders()?;
            if orders <= left {
                left.0 -= orders.0;
                self.pass();
            } else {
                self.descend()?;
            }
        }
        Ok(())
    }
}
