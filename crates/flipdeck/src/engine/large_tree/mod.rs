//! The winning moves and their orders in the positions of a winnable deal that no mask holds.
//!
//! A position is the ascending list of the cards still there. All is worked out island by island and remembered, so a
//! move costs nothing in the islands that it leaves alone.

mod island;

use std::sync::Arc;

use dashu_int::UBig;
use flipdeck_runtime::Budget;
use foldhash::HashMap;
use island::Island;

use super::verdict::{self, Decision};
use super::{Method, Rival, count_large, formula};
use crate::error::{Error, Result};
use crate::model::{Adjacency, Deal, Face, Group};
use crate::num::Count;

/// The islands of earlier positions may take this share of the spare memory, which is within the slack of the limit,
/// and no more than the second figure.
const MEMORY_SHARE: u64 = 32;
const MOST_BYTES: u64 = 64 << 20;

/// The deal, and what any question about it is given.
struct Game {
    deal: Deal,
    rival: Rival,
    budget: Arc<Budget>,
}

impl Game {
    /// Some cards with the faces that they have once all others are gone.
    fn group(&self, cards: &[u32]) -> Group {
        let (mut pairs, mut up) = (Vec::new(), Vec::with_capacity(cards.len()));
        for (number, &card) in cards.iter().enumerate() {
            let mut is_up = self.deal.face(card as usize) == Face::Up;
            for neighbour in self.deal.neighbours(card as usize) {
                match cards.binary_search(&(neighbour as u32)) {
                    Ok(other) if other < number => pairs.push([number as u32, other as u32]),
                    Ok(_) => {}
                    Err(_) => is_up = !is_up,
                }
            }
            up.push(is_up);
        }
        Group { positions: cards.to_vec(), graph: Adjacency::from_pairs(cards.len(), &pairs), up }
    }

    fn islands(&self, cards: &[u32]) -> Vec<Vec<u32>> {
        let (mut islands, mut is_seen) = (Vec::new(), vec![false; cards.len()]);
        for first in 0..cards.len() {
            let mut is_new = |number: usize| !std::mem::replace(&mut is_seen[number], true);
            let (mut island, mut next) = (Vec::from_iter(is_new(first).then(|| cards[first])), 0);
            while let Some(&card) = island.get(next) {
                let neighbours = self.deal.neighbours(card as usize).map(|other| other as u32);
                island.extend(neighbours.filter(|other| cards.binary_search(other).is_ok_and(&mut is_new)));
                next += 1;
            }
            island.sort_unstable();
            islands.extend((next > 0).then_some(island));
        }
        islands
    }

    /// The deal once all cards are gone but those that are kept. Their faces depend only on which others are gone, and
    /// not on whether those were face up.
    fn only(&self, is_kept: impl Fn(u32) -> bool) -> Deal {
        let mut deal = self.deal.clone();
        let positions = self.deal.present().runs().flatten();
        positions.filter(|&position| !is_kept(position as u32)).for_each(|position| deal.lift(position));
        deal
    }

    /// What a move leaves of an island, with nothing else on the board.
    fn after(&self, island: &[u32], card: u32) -> Deal {
        self.only(|other| other != card && island.binary_search(&other).is_ok())
    }

    fn decide(&self, deal: &Deal) -> Result<Decision> {
        if !deal.board().is_row() {
            return verdict::decide(deal, &self.budget);
        }
        Ok(verdict::row_loss(deal).map(Decision::Lost).unwrap_or_else(|| {
            let mut order = Vec::new();
            formula::first_order(deal, |run| order.extend(run.rev()));
            Decision::Won(order)
        }))
    }

    fn wins_after(&self, island: &[u32], card: u32) -> Result<bool> {
        Ok(matches!(self.decide(&self.after(island, card))?, Decision::Won(_)))
    }
}

pub(crate) struct LargeTree {
    game: Game,
    islands: HashMap<Vec<u32>, Island>,
    /// About what those hold, and what they may.
    bytes: u64,
    most_bytes: u64,
}

impl LargeTree {
    /// `None` if the method needs masks.
    pub(crate) fn new(deal: &Deal, method: Method, budget: Arc<Budget>) -> Option<Self> {
        let rival = match method {
            Method::Formula => Rival::Search,
            Method::Treewidth(rival) => rival,
            Method::Search(_) | Method::Sweep => return None,
        };
        let most_bytes = MOST_BYTES.min(budget.spare_memory() / MEMORY_SHARE);
        let game = Game { deal: deal.clone(), rival, budget };
        Some(Self { game, islands: HashMap::default(), bytes: 0, most_bytes })
    }

    pub(crate) fn budget(&self) -> &Arc<Budget> {
        &self.game.budget
    }

    /// The cards of the deal itself.
    pub(crate) fn start(&self) -> Vec<u32> {
        self.game.deal.present().runs().flatten().map(|card| card as u32).collect()
    }

    pub(crate) fn decide(&self) -> Result<Decision> {
        self.game.decide(&self.game.deal)
    }

    /// The same for one island of the deal.
    pub(crate) fn decide_island(&self, island: &[u32]) -> Result<Decision> {
        self.game.decide(&self.game.only(|card| island.binary_search(&card).is_ok()))
    }

    pub(crate) fn orders_from_start(&self) -> Result<Count> {
        let Game { deal, rival, budget } = &self.game;
        if deal.board().is_row() && *rival == Rival::Search {
            return formula::count(deal, || Arc::clone(budget));
        }
        count_large(deal, *rival, budget).map(|(orders, _)| orders)
    }

    /// The first winning order of a position, where a formula gives it sooner than [`LargeTree::first_move`] would.
    pub(crate) fn first_order(&self, cards: &[u32]) -> Option<Vec<u32>> {
        // The formula reads the whole row, and each move reads the cards that are left.
        if !self.game.deal.board().is_row() || cards.len() * cards.len() < self.game.deal.len() {
            return None;
        }
        let (position, mut order) = (self.game.only(|card| cards.binary_search(&card).is_ok()), Vec::new());
        formula::first_order(&position, |run| order.extend(run.rev().map(|card| card as u32)));
        Some(order)
    }

    /// The lowest winning move from the position `from` on.
    pub(crate) fn first_move(&mut self, cards: &[u32], from: u32) -> Result<Option<u32>> {
        let islands = self.visit(cards)?;
        let mut moves = Vec::new();
        for island in &islands {
            moves.extend(
                self.islands[island].hopeful_moves().filter(|&card| card >= from).map(|card| (card, island)),
            );
        }
        moves.sort_unstable_by_key(|&(card, _)| card);
        for (card, island) in moves {
            if self.islands.get_mut(island).expect("it was visited").wins(&self.game, island, card)? {
                return Ok(Some(card));
            }
        }
        Ok(None)
    }

    /// The winning moves in ascending order, each with its share of the position's `orders`. A share can have thousands
    /// of digits, so it is worked out only once it is asked for.
    pub(crate) fn split(
        &mut self,
        cards: &[u32],
        orders: &Count,
    ) -> Result<impl ExactSizeIterator<Item = (u32, Count)> + use<'_>> {
        let islands = self.visit(cards)?;
        for island in &islands {
            self.weights(island)?;
        }
        let (mut moves, mut parts) = (Vec::new(), Vec::new());
        for (index, island) in islands.iter().enumerate() {
            let weights = self.islands[island].weights();
            moves.extend(weights.iter().map(|(card, weight)| (*card, weight, index)));
            parts.push((island.len(), weights.iter().map(|(_, weight)| weight).sum::<UBig>()));
        }
        moves.sort_unstable_by_key(|&(card, ..)| card);
        let (orders, all_cards) = (orders.0.clone(), cards.len());
        Ok(moves.into_iter().map(move |(card, weight, index)| {
            // The first move falls in an island in proportion to its cards.
            let (own_cards, all_weights) = &parts[index];
            (card, Count(&orders * *own_cards / (all_weights * all_cards) * weight))
        }))
    }

    /// The other way round: the orders of a position, from those after one winning move.
    pub(crate) fn orders_before(&mut self, cards: &[u32], card: u32, after: &Count) -> Result<Count> {
        for island in self.visit(cards)?.iter().filter(|island| island.binary_search(&card).is_ok()) {
            let weights = self.weights(island)?;
            if let Some((_, own)) = weights.iter().find(|&&(other, _)| other == card) {
                let all: UBig = weights.iter().map(|(_, weight)| weight).sum();
                return Ok(Count(&after.0 * cards.len() * all / (own * island.len())));
            }
        }
        Err(Error::fault("a winning move has no orders"))
    }

    fn weights(&mut self, cards: &[u32]) -> Result<&[(u32, UBig)]> {
        let island = self.islands.get_mut(cards).expect("it was visited");
        let before = island.bytes();
        island.weigh(&self.game, cards)?;
        self.bytes += island.bytes() - before;
        Ok(island.weights())
    }

    /// The islands of a position, each of which then has its entry.
    fn visit(&mut self, cards: &[u32]) -> Result<Vec<Vec<u32>>> {
        self.budget().check()?;
        let islands = self.game.islands(cards);
        if self.bytes > self.most_bytes {
            let present = islands.iter().filter_map(|island| self.islands.remove_entry(island)).collect();
            (self.islands, self.bytes) = (present, 0);
        }
        for cards in &islands {
            if !self.islands.contains_key(cards) {
                let island = Island::new(&self.game.group(cards));
                self.bytes += island.bytes() + size_of_val(&cards[..]) as u64;
                self.islands.insert(cards.clone(), island);
            }
        }
        Ok(islands)
    }
}
