//! Proves a pattern lost by trying every order, where that is quick.
//!
//! Each order wins one deal: that in which a card is face up if an even number of its neighbours go before it. So the
//! search plays any card, and gives up on an order once a group is complete with the wrong parity. The cards of the
//! free group matter only as neighbours of the others.

use std::collections::HashSet;
use std::hash::BuildHasherDefault;

use crate::engine::determinant::Pattern;
use crate::model::Adjacency;
use crate::num::WordHasher;

/// The positions that each of the two directions may look at.
const MAX_POSITIONS: usize = 20_000;
/// With more cards that matter, those are next to never enough.
const MAX_CARDS: usize = 32;
/// What a position costs.
const POSITION_WORK: u64 = 100;

/// `true` is a proof that no deal of the pattern is winnable. Adds what it has cost to `work`.
pub(super) fn is_lost(graph: &Adjacency, pattern: &Pattern, work: &mut u64) -> bool {
    let Some(mut search) = Exhaustion::new(graph, pattern) else { return false };
    // An order played backwards wins the deal with the cards flipped that have an odd number of neighbours. One
    // direction often has far fewer moves than the other, so they take turns.
    let odd_cards = search.cards.iter().filter(|card| card.neighbours.count_ones() % 2 == 1);
    let backwards = odd_cards.fold(search.odd_groups, |groups, card| groups ^ card.group_bit);
    for allowance in [MAX_POSITIONS / 256, MAX_POSITIONS / 16, MAX_POSITIONS] {
        for odd_groups in [search.odd_groups, backwards] {
            search.seen.clear();
            let is_lost = search.is_lost(u64::MAX >> (64 - search.cards.len()), odd_groups, allowance);
            *work += POSITION_WORK * search.seen.len() as u64;
            if is_lost {
                return true;
            }
        }
    }
    false
}

/// A card that matters. Sets of cards are masks, in the order of [`Exhaustion::cards`].
#[derive(Clone, Copy)]
struct Piece {
    /// Two free cards do not count as neighbours.
    neighbours: u64,
    /// Its group, and the lowest card of that. Both are empty for a free card.
    group: u64,
    group_bit: u64,
}

struct Exhaustion {
    cards: Vec<Piece>,
    /// The cards that are not free.
    bound: u64,
    /// The groups with an odd number of face-up cards.
    odd_groups: u64,
    seen: HashSet<u128, BuildHasherDefault<WordHasher>>,
}

impl Exhaustion {
    /// If the cards that matter are few enough.
    fn new(graph: &Adjacency, pattern: &Pattern) -> Option<Self> {
        let facts = pattern.facts();
        let free = Pattern::free_group(&facts);
        let is_bound = |card: u32| pattern.groups[card as usize] != free;
        let neighbours = |card: u32| {
            graph
                .neighbours(card as usize)
                .iter()
                .copied()
                .filter(move |&other| is_bound(card) || is_bound(other))
        };
        let kept =
            Vec::from_iter((0..graph.cards() as u32).filter(|&card| neighbours(card).next().is_some()));
        if !(1..=MAX_CARDS).contains(&kept.len()) {
            return None;
        }
        let bit = |card: u32| 1u64 << kept.partition_point(|&other| other < card);
        let mut search = Self { cards: Vec::new(), bound: 0, odd_groups: 0, seen: HashSet::default() };
        for &card in &kept {
            let number = pattern.groups[card as usize];
            let members =
                kept.iter().filter(|&&other| is_bound(card) && pattern.groups[other as usize] == number);
            let group: u64 = members.map(|&other| bit(other)).sum();
            let group_bit = group & group.wrapping_neg();
            search.cards.push(Piece { neighbours: neighbours(card).map(bit).sum(), group, group_bit });
            search.bound |= group;
            search.odd_groups |= if facts[number as usize].has_odd_up { group_bit } else { 0 };
        }
        Some(search)
    }

    /// `odd_groups` are those whose cards in `left` have to hold an odd number that were dealt face up. `false` if an
    /// order wins, or if the allowance is spent.
    fn is_lost(&mut self, left: u64, odd_groups: u64, allowance: usize) -> bool {
        if left & self.bound == 0 || self.seen.len() >= allowance {
            return false;
        }
        // The search ends at the first position that is not lost, so all that it has seen are.
        if !self.seen.insert(u128::from(left) << 64 | u128::from(odd_groups)) {
            return true;
        }
        let mut untried = left;
        while untried != 0 {
            let bit = untried & untried.wrapping_neg();
            untried ^= bit;
            let Piece { neighbours, group, group_bit } = self.cards[bit.trailing_zeros() as usize];
            let was_dealt_up = (neighbours & !left).count_ones().is_multiple_of(2);
            let after = if was_dealt_up { odd_groups ^ group_bit } else { odd_groups };
            let is_wrong = group & left == bit && after & group_bit != 0;
            let is_idle = group == 0 && neighbours & left == 0;
            if !is_wrong && !is_idle && !self.is_lost(left ^ bit, after, allowance) {
                return false;
            }
        }
        true
    }
}
