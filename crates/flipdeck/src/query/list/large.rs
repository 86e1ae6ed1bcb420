//! The winning orders of a deal that no mask holds.

use std::io::{BufWriter, Write};

use super::LineFormat;
use super::walk::State;
use crate::engine::LargeTree;
use crate::engine::verdict::Decision;
use crate::error::{Error, Result};
use crate::num::Count;

pub(super) struct LargeWalk {
    tree: LargeTree,
    path: Vec<u32>,
    /// The cards that the path leaves, in ascending order.
    cards: Vec<u32>,
    state: State,
}

impl LargeWalk {
    pub(super) fn new(tree: LargeTree) -> Result<Self> {
        let state = if let Decision::Won(_) = tree.decide()? { State::Before } else { State::Ended };
        Ok(Self { cards: tree.start(), tree, path: Vec::new(), state })
    }

    pub(super) fn all_orders(&self) -> Result<Count> {
        self.tree.orders_from_start()
    }

    /// The order that has `rank` of all the deal's `orders` before it.
    pub(super) fn order_at(&mut self, rank: Count, orders: &Count) -> Result<Option<Vec<usize>>> {
        (self.path, self.cards) = (Vec::new(), self.tree.start());
        self.descend(rank, orders.clone())?;
        self.take_order()
    }

    pub(super) fn take_order(&mut self) -> Result<Option<Vec<usize>>> {
        if !self.move_to_order().inspect_err(|_| self.state = State::Ended)? {
            return Ok(None);
        }
        self.state = State::After;
        Ok(Some(self.path.iter().map(|&card| card as usize).collect()))
    }

    /// Starting from a single order, no position is counted that is much larger than the jump.
    pub(super) fn skip(&mut self, orders: &Count) -> Result<()> {
        let mut jump = || if self.move_to_order()? { self.jump(orders.clone()) } else { Ok(()) };
        jump().inspect_err(|_| self.state = State::Ended)
    }

    pub(super) fn write(mut self, sink: impl Write, format: &LineFormat, limit: u64) -> Result<u64> {
        let (mut sink, mut lines) = (BufWriter::with_capacity(1 << 16, sink), 0);
        while lines < limit
            && let Some(order) = self.take_order()?
        {
            sink.write_all(format.line(&order).as_bytes())?;
            lines += 1;
        }
        sink.flush()?;
        Ok(lines)
    }

    fn play(&mut self, card: u32) {
        self.cards.remove(self.cards.partition_point(|&other| other < card));
        self.path.push(card);
    }

    fn take_back(&mut self) -> Option<u32> {
        let card = self.path.pop()?;
        self.cards.insert(self.cards.partition_point(|&other| other < card), card);
        Some(card)
    }

    /// Makes the path the next order, and says whether there is one.
    fn move_to_order(&mut self) -> Result<bool> {
        while self.state == State::After {
            let Some(card) = self.take_back() else {
                self.state = State::Ended;
                break;
            };
            if let Some(next) = self.tree.first_move(&self.cards, card + 1)? {
                self.play(next);
                self.state = State::Before;
            }
        }
        if self.state == State::Before
            && let Some(rest) = self.tree.first_order(&self.cards)
        {
            self.path.extend(rest);
            self.cards.clear();
        }
        while self.state == State::Before && !self.cards.is_empty() {
            let card = self.tree.first_move(&self.cards, 0)?;
            self.play(card.ok_or_else(|| Error::fault("a winning order got stuck"))?);
        }
        Ok(self.state == State::Before)
    }

    /// From a whole order, takes moves back until the position has the order that is `rank` later, and goes to that.
    fn jump(&mut self, mut rank: Count) -> Result<()> {
        let mut orders = Count::from(1);
        while rank >= orders {
            let Some(card) = self.take_back() else {
                self.state = State::Ended;
                return Ok(());
            };
            orders = self.tree.orders_before(&self.cards, card, &orders)?;
            let moves = self.tree.split(&self.cards, &orders)?;
            moves.take_while(|&(other, _)| other < card).for_each(|(_, passed)| rank.0 += passed.0);
        }
        self.descend(rank, orders)
    }

    /// Plays on until the one with this rank among the position's `orders` is the first that is left.
    fn descend(&mut self, mut rank: Count, mut orders: Count) -> Result<()> {
        while !rank.is_zero() {
            let holds_rank = |(_, own): &(u32, Count)| {
                let holds_it = rank < *own;
                if !holds_it {
                    rank.0 -= &own.0;
                }
                holds_it
            };
            let found = self.tree.split(&self.cards, &orders)?.find(holds_rank);
            let (card, own) = found.ok_or_else(|| Error::fault("the moves have too few orders"))?;
            self.play(card);
            orders = own;
        }
        self.state = State::Before;
        Ok(())
    }
}
