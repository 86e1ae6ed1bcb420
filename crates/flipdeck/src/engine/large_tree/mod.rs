//! The winning moves and their orders in the positions of a winnable deal that no mask holds.
//!
//! A position is the ascending list of the cards still there. All is worked out island by island and remembered, so a
//! move costs nothing in the islands that it leaves alone.

mod island;

use std::sync::Arc;

use dashu_int::UBig;
use foldhash::HashMap;
use island::Island;

use super::verdict::{self, Decision};
use super::{Method, Rival, count_large};
use crate::error::{Error, Result};
use crate::model::{Adjacency, Deal, Face, Group};
use crate::num::Count;
use crate::runtime::Budget;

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

    /// What a move leaves of an island, with nothing else on the board.
    fn after(&self, island: &[u32], card: u32) -> Deal {
        // The faces of the cards that stay depend only on which others are gone, not on whether those were face up.
        let mut deal = self.deal.clone();
        for position in self.deal.present().runs().flatten() {
            if position == card as usize || island.binary_search(&(position as u32)).is_err() {
                deal.remove_unchecked(position);
            }
        }
        deal
    }

    fn wins_after(&self, island: &[u32], card: u32) -> Result<bool> {
        Ok(matches!(verdict::decide(&self.after(island, card), &self.budget)?, Decision::Won(_)))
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
        verdict::decide(&self.game.deal, self.budget())
    }

    pub(crate) fn orders_from_start(&self) -> Result<Count> {
        let Game { deal, rival, budget } = &self.game;
        if deal.board().is_row() && *rival == Rival::Search {
            return super::formula::count(deal, || Arc::clone(budget));
        }
        count_large(deal, *rival, budget).map(|(orders, _)| orders)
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

    /// The winning moves in ascending order, each with its share of the position's `orders`.
    pub(crate) fn split(&mut self, cards: &[u32], orders: &Count) -> Result<Vec<(u32, Count)>> {
        let mut moves = Vec::new();
        for island in self.visit(cards)? {
            let weights = self.weights(&island)?;
            // The first move falls in an island in proportion to its cards.
            let unit = &orders.0 * island.len()
                / (weights.iter().map(|(_, weight)| weight).sum::<UBig>() * cards.len());
            moves.extend(weights.iter().map(|(card, weight)| (*card, Count(weight * &unit))));
        }
        moves.sort_unstable_by_key(|&(card, _)| card);
        Ok(moves)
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
