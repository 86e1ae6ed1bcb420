//! Works out the figures of single deals of a census.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::row_table::RowTable;
use crate::bitboard::Bitboard;
use crate::census::format::Scope;
use crate::engine::search::{Losses, Measure, OrderSearch, Orders, RandomPlay, Search, WinSearch, overflow};
use crate::engine::{CensusMethod, formula};
use crate::error::Result;
use crate::num::{Fixed, U256, U320};

type RowOrders = Box<dyn Fn(u64) -> Result<U320> + Send + Sync>;

/// Whether a deal is winnable, and its orders if the census counts them.
pub(crate) struct WinAndOrders {
    pub(crate) wins: bool,
    pub(crate) orders: Option<U320>,
}

pub(crate) struct DealFigures {
    scope: Scope,
    board: Bitboard,
    /// The deals of a row share their islands, and so have quicker ways than a search each.
    row_orders: Option<RowOrders>,
    row_chances: Option<RowTable<RandomPlay>>,
}

impl DealFigures {
    /// For about `deals` deals.
    pub(crate) fn new(scope: &Scope, method: CensusMethod, deals: u64, budget: &Arc<Budget>) -> Result<Self> {
        let (cards, is_row) = (scope.cards, scope.board.is_row());
        Ok(Self {
            scope: scope.clone(),
            board: Bitboard::face_down(&scope.board, cards, "a census")?,
            row_orders: is_row.then(|| row_orders(cards, method, deals, budget)).transpose()?,
            row_chances: (is_row && scope.chance).then(|| RowTable::new(cards, deals, budget)).transpose()?,
        })
    }

    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The fewest classes that are worth handing to a thread.
    pub(crate) fn grain(&self) -> u64 {
        if self.row_orders.is_some() { 1 << 10 } else { 1 }
    }

    pub(crate) fn bitboard(&self, deal: u64) -> Bitboard {
        self.board.with_faces(self.scope.face_up(deal))
    }

    /// For an even deal.
    #[inline]
    pub(crate) fn outcome(&self, deal: u64, budget: &Arc<Budget>) -> Result<WinAndOrders> {
        let orders = match &self.row_orders {
            Some(orders) => orders(deal)?,
            None if self.scope.orders => {
                let orders = OrderSearch::count(&self.bitboard(deal), budget)?;
                U320::from_count(&orders).ok_or_else(overflow)?
            }
            None => {
                return Ok(WinAndOrders {
                    wins: WinSearch::decide(self.bitboard(deal), Losses::Exhaustion, budget)?,
                    orders: None,
                });
            }
        };
        Ok(WinAndOrders { wins: orders != U320::ZERO, orders: Some(orders) })
    }

    /// The chance of a winnable deal, if the census works chances out.
    #[inline(always)]
    pub(crate) fn chance(&self, deal: u64, budget: &Arc<Budget>) -> Result<Option<f64>> {
        Ok(match &self.row_chances {
            _ if !self.scope.chance => None,
            Some(table) => Some(RandomPlay::output(table.value(deal, self.scope.cards)?)),
            None => Some(Search::<RandomPlay>::new(&self.bitboard(deal), budget).value(self.board.start)?),
        })
    }
}

fn row_orders(cards: usize, method: CensusMethod, deals: u64, budget: &Arc<Budget>) -> Result<RowOrders> {
    fn table<N: Fixed>(cards: usize, deals: u64, budget: &Arc<Budget>) -> Result<RowOrders> {
        let table = RowTable::<Orders<N>>::new(cards, deals, budget)?;
        Ok(Box::new(move |deal| table.value(deal, cards).map(U320::resized)))
    }
    if cards == 0 {
        return Ok(Box::new(|_| Ok(U320::ONE)));
    }
    match method {
        CensusMethod::Formula => Ok(Box::new(move |deal| {
            let orders = formula::island_orders((0..cards).map(|card| deal >> card & 1 == 1));
            U320::from_count(&orders).ok_or_else(overflow)
        })),
        CensusMethod::Search => match cards {
            ..=24 => table::<u64>(cards, deals, budget),
            25..=38 => table::<u128>(cards, deals, budget),
            _ => table::<U256>(cards, deals, budget),
        },
    }
}
