//! Counts orders island by island, each by the tree decomposition or by the search.
//!
//! The price of a decomposition is known beforehand, and does not depend on the faces. That of the search does, by
//! orders of magnitude. So unless the search is plainly the quicker, it gets a small share of the decomposition's time
//! to finish in. Every choice rests on counted work and none on the clock, so it is the same on every run.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::search::OrderSearch;
use super::treewidth::{self, Plan};
use super::verdict::{self, Decision};
use super::{Engine, Rival};
use crate::bitboard::{AnyTopology, Bitboard, Mask, Mask128, MaskMap, Topology};
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, Group, limits};
use crate::num::{Count, Interleaving};

/// Up to this size the search is done in about the time that it takes to find a plan and run it.
pub(super) const SEARCHED_CARDS: usize = 20;
/// The search's share of the time of a plan.
const RACE_SHARE: f64 = 1.0 / 8.0;
/// Racing may fill this share of the spare memory, at the most bytes that an island takes in the memo.
const RACE_MEMORY_SHARE: u64 = 4;
const ISLAND_BYTES: u64 = 400;
/// The counts of the decomposition are forgotten once they are so many, and those of first moves at so many islands.
const MAX_REMEMBERED: usize = 1 << 14;
const MAX_FIRST_MOVES: usize = 1 << 8;

/// Counts the winnable positions of one deal.
pub(crate) struct Counter {
    bitboard: Bitboard,
    rival: Rival,
    /// About how many positions will be asked for. They share the search's memo, but each needs its own plan.
    positions: usize,
    budget: Arc<Budget>,
    search: Option<OrderSearch>,
    /// The islands that races may still add to the memo.
    race_room: u64,
    by_treewidth: MaskMap<Count>,
    /// The orders that start with each card of an island, or `None` if they are better counted one by one.
    first_moves: MaskMap<Option<Vec<Count>>>,
}

impl Counter {
    pub(crate) fn new(bitboard: Bitboard, rival: Rival, positions: usize, budget: &Arc<Budget>) -> Self {
        let race_room = budget.spare_memory() / RACE_MEMORY_SHARE / ISLAND_BYTES;
        let (budget, by_treewidth, first_moves) =
            (Arc::clone(budget), MaskMap::default(), MaskMap::default());
        Self { bitboard, rival, positions, budget, search: None, race_room, by_treewidth, first_moves }
    }

    /// The orders of a winnable deal, and the engine that did the hard part.
    pub(crate) fn count(bitboard: &Bitboard, rival: Rival, budget: &Arc<Budget>) -> Result<(Count, Engine)> {
        let mut counter = Self::new(OrderSearch::easier_end(bitboard), rival, 1, budget);
        let orders = counter.orders(bitboard.start)?;
        Ok((orders, if counter.by_treewidth.is_empty() { rival.engine() } else { Engine::Treewidth }))
    }

    pub(crate) fn orders(&mut self, cards: Mask128) -> Result<Count> {
        if self.is_for_search(cards) {
            return self.by_search(cards);
        }
        let mut all = Interleaving::new();
        for island in self.bitboard.topology.islands(cards).collect::<Vec<_>>() {
            all.add(&self.island_orders(island)?, island.len());
        }
        Ok(all.orders())
    }

    /// The orders after a move, for a caller that goes on to ask about the other moves of the position.
    pub(crate) fn orders_after(&mut self, cards: Mask128, card: usize) -> Result<Count> {
        if self.is_for_search(cards) {
            return self.search().value(cards.without(card));
        }
        let mut all = Interleaving::new();
        for island in self.bitboard.topology.islands(cards).collect::<Vec<_>>() {
            let rest = island & !Mask128::single(card);
            let orders = match self.first_moves(island)? {
                Some(_) if rest == island => self.island_orders(island)?,
                Some(counts) => counts[(island & Mask128::below(card)).len()].clone(),
                None => self.orders(rest)?,
            };
            all.add(&orders, rest.len());
        }
        Ok(all.orders())
    }

    fn first_moves(&mut self, island: Mask128) -> Result<Option<&[Count]>> {
        if self.is_for_search(island) {
            return Ok(None);
        }
        if !self.first_moves.contains_key(&island) {
            let counts = self.count_first_moves(island)?;
            if self.first_moves.len() == MAX_FIRST_MOVES {
                self.first_moves.clear();
            }
            self.first_moves.insert(island, counts);
        }
        Ok(self.first_moves[&island].as_deref())
    }

    fn count_first_moves(&mut self, island: Mask128) -> Result<Option<Vec<Count>>> {
        if self.race(island, 2 * island.len() as u64)?.is_some() {
            return Ok(None);
        }
        // Not every face-up card wins, and a listing stops at the move that it takes.
        let (group, counts) = (self.bitboard.group(island), self.bitboard.face_up(island).len() / 2);
        let (bytes, rival) = (self.budget.spare_memory(), self.search_nanoseconds(island.len()));
        let Some(plan) = Plan::for_first_moves(&group.graph, bytes, rival, counts) else { return Ok(None) };
        if self.race_against(&plan, island)?.is_some() {
            return Ok(None);
        }
        let counts = treewidth::count_first_moves(&plan, &group, &self.budget)?;
        self.remember(island, Count(counts.iter().map(|count| &count.0).sum()));
        Ok(Some(counts))
    }

    /// Whether some island of the deal is narrow, and likely past the search.
    pub(crate) fn has_plan(&self) -> bool {
        let mut islands = self.bitboard.islands().filter(|&island| !self.is_for_search(island));
        islands.any(|island| {
            self.plan(&self.bitboard.group(island)).is_some_and(|plan| !self.is_dearer(&plan, island))
        })
    }

    fn is_for_search(&self, cards: Mask128) -> bool {
        // A ring has few islands.
        let is_line = matches!(self.bitboard.topology, AnyTopology::Line(_));
        self.rival == Rival::Search && (is_line || cards.len() <= SEARCHED_CARDS)
    }

    fn search(&mut self) -> &mut OrderSearch {
        self.search.get_or_insert_with(|| OrderSearch::new(&self.bitboard, &self.budget))
    }

    fn by_search(&mut self, cards: Mask128) -> Result<Count> {
        if self.positions == 1 { self.search().only_value(cards) } else { self.search().value(cards) }
    }

    /// What the search may be expected to take for each position. On random deals of grids it is a nanosecond for each
    /// subset of the cards, of which it visits one in 400, and by layers half of that.
    fn search_nanoseconds(&self, cards: usize) -> f64 {
        let by_layers = self.positions == 1 && OrderSearch::has_layers(&self.bitboard, &self.budget);
        match self.rival {
            Rival::None => f64::INFINITY,
            Rival::Search => (cards as f64).exp2() / if by_layers { 2.0 } else { self.positions as f64 },
        }
    }

    fn plan(&self, island: &Group) -> Option<Plan> {
        Plan::find(&island.graph, self.budget.spare_memory(), self.search_nanoseconds(island.len()))
    }

    fn is_dearer(&self, plan: &Plan, island: Mask128) -> bool {
        plan.nanoseconds() > self.search_nanoseconds(island.len())
    }

    fn island_orders(&mut self, island: Mask128) -> Result<Count> {
        if self.is_for_search(island) {
            return self.by_search(island);
        }
        if let Some(orders) = self.by_treewidth.get(&island) {
            return Ok(orders.clone());
        }
        // What the memo knows, or all but knows, needs no plan.
        if let Some(orders) = self.race(island, 2 * island.len() as u64)? {
            return Ok(orders);
        }
        let group = self.bitboard.group(island);
        let Some(plan) = self.plan(&group) else {
            return match self.rival {
                Rival::None => Err(Error::Unknown(Resource::Memory)),
                Rival::Search => self.by_search(island),
            };
        };
        if self.is_dearer(&plan, island) {
            match self.by_search(island) {
                Err(Error::Unknown(Resource::Memory)) => (self.search, self.race_room) = (None, 0),
                result => return result,
            }
        }
        if let Some(orders) = self.race_against(&plan, island)? {
            return Ok(orders);
        }
        let orders = treewidth::count(&plan, &group, &self.budget)?;
        self.remember(island, orders.clone());
        Ok(orders)
    }

    fn remember(&mut self, island: Mask128, orders: Count) {
        if self.by_treewidth.len() == MAX_REMEMBERED {
            self.by_treewidth.clear();
        }
        self.by_treewidth.insert(island, orders);
    }

    /// The search's count, if its share of the plan's time is enough. If not, the plan has room to run.
    fn race_against(&mut self, plan: &Plan, island: Mask128) -> Result<Option<Count>> {
        let islands = RACE_SHARE * plan.nanoseconds() / OrderSearch::nanoseconds_per_island(&self.bitboard);
        let orders = self.race(island, islands as u64)?;
        if orders.is_none() && (self.positions == 1 || plan.bytes() > self.budget.spare_memory()) {
            self.search = None;
        }
        Ok(orders)
    }

    /// The search's count, if it takes no more than so many new islands.
    fn race(&mut self, island: Mask128, islands: u64) -> Result<Option<Count>> {
        if self.rival == Rival::None {
            return Ok(None);
        }
        let islands = islands.min(self.race_room);
        let orders = match self.search().value_within(island, islands) {
            // The races that it won, over many positions, have filled the memory.
            Err(Error::Unknown(Resource::Memory)) => {
                self.search = None;
                None
            }
            result => result?,
        };
        self.race_room -= if orders.is_none() { islands } else { 0 };
        Ok(orders)
    }
}

/// Like [`Counter::count`], for any deal that no mask holds.
pub(crate) fn count_large(deal: &Deal, rival: Rival, budget: &Arc<Budget>) -> Result<(Count, Engine)> {
    limits::check("counting", deal.len(), limits::COUNTED_CARDS)?;
    if let Decision::Lost(_) = verdict::decide(deal, budget)? {
        return Ok((Count::default(), rival.engine()));
    }
    let (mut all, mut engine) = (Interleaving::new(), rival.engine());
    for island in Group::islands_of(deal) {
        let (orders, used) = match Bitboard::of_group(&island) {
            Some(bitboard) => Counter::count(&bitboard, rival, budget)?,
            None => {
                let plan = Plan::find(&island.graph, budget.spare_memory(), f64::INFINITY);
                let plan = plan.ok_or(Error::Unknown(Resource::Memory))?;
                (treewidth::count(&plan, &island, budget)?, Engine::Treewidth)
            }
        };
        all.add(&orders, island.len());
        engine = if used == Engine::Treewidth { used } else { engine };
    }
    Ok((all.orders(), engine))
}
