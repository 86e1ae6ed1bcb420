//! Any method's answers about the positions of one deal, behind one interface.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::counter::Counter;
use super::formula::RowPositions;
use super::search::{Evidence, Losses, OrderSearch, WinSearch};
use super::{Engine, Method, Rival};
use crate::bitboard::{Bitboard, Mask, Mask128};
use crate::error::{Error, Result};
use crate::num::Count;

/// What a method keeps from one position to the next.
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for a deal, and a box would cost a batch its allocation"
)]
enum Memory {
    Formula(RowPositions),
    /// Each search is set up when it is first needed.
    Search {
        losses: Losses,
        wins: Option<WinSearch>,
        orders: Option<Orders>,
    },
}

enum Orders {
    Search(OrderSearch),
    ByIsland(Box<Counter>),
}

/// The positions that play can reach from one deal. A position is the set of cards still there.
pub(crate) struct GameTree {
    bitboard: Bitboard,
    method: Method,
    budget: Arc<Budget>,
    memory: Memory,
}

impl GameTree {
    pub(crate) fn new(bitboard: Bitboard, method: Method, budget: Arc<Budget>) -> Self {
        let memory = match method {
            Method::Formula => Memory::Formula(RowPositions::new(&bitboard)),
            Method::Search(losses) => Memory::Search { losses, wins: None, orders: None },
            // What fits a bitboard needs no sweep.
            Method::Sweep | Method::Treewidth(_) => {
                Memory::Search { losses: Losses::Determinant, wins: None, orders: None }
            }
        };
        Self { bitboard, method, budget, memory }
    }

    /// The same deal and budget, with empty memos.
    pub(crate) fn fresh(&self) -> Self {
        Self::new(self.bitboard.clone(), self.method, Arc::clone(&self.budget))
    }

    pub(crate) fn bitboard(&self) -> &Bitboard {
        &self.bitboard
    }

    /// The cards of the deal itself.
    pub(crate) fn start(&self) -> Mask128 {
        self.bitboard.start
    }

    pub(crate) fn budget(&self) -> &Arc<Budget> {
        &self.budget
    }

    pub(crate) fn wins(&mut self, cards: Mask128) -> Result<bool> {
        Ok(self.loss(cards)?.is_none())
    }

    /// What shows that a position is lost, or `None` if it is winnable.
    pub(crate) fn loss(&mut self, cards: Mask128) -> Result<Option<Evidence>> {
        match &mut self.memory {
            Memory::Formula(_) => {
                Ok((!RowPositions::wins(&self.bitboard, cards)).then_some(Evidence::Certain))
            }
            Memory::Search { losses, wins, .. } => {
                let search =
                    wins.get_or_insert_with(|| WinSearch::new(&self.bitboard, *losses, &self.budget));
                search.loss(cards, &self.bitboard, &self.budget)
            }
        }
    }

    /// The lowest of `among` that is a winning move in a winnable position.
    pub(crate) fn first_move(&mut self, cards: Mask128, among: Mask128) -> Result<Option<usize>> {
        if let Memory::Formula(row) = &self.memory {
            return Ok((row.winning_moves(cards) & among).positions().next());
        }
        for card in (self.bitboard.face_up(cards) & among).positions() {
            if self.wins(cards.without(card))? {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    /// The number of winning orders of a winnable position.
    pub(crate) fn orders(&mut self, cards: Mask128) -> Result<Count> {
        self.count(cards, None)
    }

    /// The same after a winning move. Where it can, this counts the position's other moves along with it.
    pub(crate) fn orders_after(&mut self, cards: Mask128, card: usize) -> Result<Count> {
        self.count(cards.without(card), Some(card))
    }

    fn count(&mut self, cards: Mask128, last_move: Option<usize>) -> Result<Count> {
        match &mut self.memory {
            Memory::Formula(row) => Ok(row.orders(&self.bitboard, cards)),
            Memory::Search { orders, .. } => {
                let start = || match self.method {
                    Method::Treewidth(rival) => {
                        Orders::ByIsland(counter(&self.bitboard, rival, &self.budget).into())
                    }
                    Method::Formula | Method::Search(_) | Method::Sweep => {
                        Orders::Search(OrderSearch::new(&self.bitboard, &self.budget))
                    }
                };
                match (orders.get_or_insert_with(start), last_move) {
                    (Orders::Search(search), _) => search.value(cards),
                    (Orders::ByIsland(counter), None) => counter.orders(cards),
                    (Orders::ByIsland(counter), Some(card)) => {
                        counter.orders_after(cards | Mask128::single(card), card)
                    }
                }
            }
        }
    }

    /// Whether orders come from a tree decomposition, and so more easily than what only the search knows.
    pub(crate) fn is_narrow(&self) -> bool {
        matches!(self.method, Method::Treewidth(rival) if counter(&self.bitboard, rival, &self.budget).has_plan())
    }

    pub(crate) fn wins_from_start(&mut self) -> Result<bool> {
        self.wins(self.start())
    }

    /// Deciding comes first because it is quick, and refutes large lost deals that counting would have to exhaust.
    pub(crate) fn orders_from_start(mut self) -> Result<(Count, Engine)> {
        let engine = self.method.engine();
        if !self.wins_from_start()? {
            return Ok((Count::default(), engine));
        }
        self = self.fresh();
        match self.method {
            Method::Formula => Ok((self.orders(self.start())?, engine)),
            Method::Search(_) | Method::Sweep => {
                Ok((OrderSearch::count(&self.bitboard, &self.budget)?, engine))
            }
            Method::Treewidth(rival) => Counter::count(&self.bitboard, rival, &self.budget),
        }
    }

    /// Like [`GameTree::first_move`], without the proof that the lower moves lose, which can be very hard.
    fn first_found_move(&mut self, cards: Mask128) -> Result<Option<usize>> {
        if let Memory::Search { wins: Some(search), .. } = &mut self.memory {
            for card in self.bitboard.face_up(cards).positions() {
                if search.finds_win(cards.without(card), &self.bitboard)? {
                    return Ok(Some(card));
                }
            }
        }
        self.first_move(cards, cards)
    }

    /// The lexicographically first winning order. Each move is face up when it is made, and the table ends clear.
    pub(crate) fn first_order(&mut self) -> Result<Option<Vec<usize>>> {
        if !self.wins_from_start()? {
            return Ok(None);
        }
        let (mut cards, mut order) = (self.start(), Vec::with_capacity(self.start().len()));
        while let Some(card) = self.first_found_move(cards)? {
            order.push(card);
            cards = cards.without(card);
        }
        if cards.is_empty() { Ok(Some(order)) } else { Err(Error::fault("a winning order got stuck")) }
    }
}

/// For the positions after each move, or along one order.
fn counter(bitboard: &Bitboard, rival: Rival, budget: &Arc<Budget>) -> Counter {
    Counter::new(bitboard.clone(), rival, bitboard.start.len() / 2 + 1, budget)
}
