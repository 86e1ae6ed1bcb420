//! Some cards of a deal as a game of their own.

use std::ops::Range;

use super::flood::flood;
use super::{Adjacency, Deal};

/// Cards with their faces and their neighbours among each other. They are numbered from 0, apart from their
/// positions in the deal.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// The position of each card in the deal.
    pub(crate) positions: Vec<u32>,
    pub(crate) graph: Adjacency,
    pub(crate) up: Vec<bool>,
}

impl Group {
    /// All the cards of a deal, and the range of numbers that each island has.
    ///
    /// An island is numbered by rising distance from its first card. So each other card has a neighbour with a
    /// lower number, and neighbours lie close in memory however the deal was numbered.
    pub(crate) fn of(deal: &Deal) -> (Self, Vec<Range<u32>>) {
        let (mut numbering, mut islands) = (NumberedCards::new(deal.len()), Vec::new());
        for first in deal.present().runs().flatten() {
            let start = numbering.len();
            if numbering.number(first) == start {
                numbering.grow(start, |position| deal.neighbours(position));
                islands.push(start..numbering.len());
            }
        }
        (numbering.into_group(|position| deal.up().get(position as usize)), islands)
    }

    /// The islands of a deal, each as a group of its own.
    pub(crate) fn islands_of(deal: &Deal) -> impl Iterator<Item = Self> {
        let (all, islands) = Self::of(deal);
        islands.into_iter().map(move |cards| {
            let (first, range) = (cards.start, cards.start as usize..cards.end as usize);
            let pairs_of =
                |card: u32| all.neighbours(card).iter().map(move |&other| [card - first, other - first]);
            let graph = Adjacency::from_pairs(range.len(), &cards.flat_map(pairs_of).collect::<Vec<_>>());
            Self { positions: all.positions[range.clone()].to_vec(), graph, up: all.up[range].to_vec() }
        })
    }

    /// One island of a deal, numbered in the order of its positions, which are given in ascending order.
    pub(crate) fn of_island(deal: &Deal, positions: &[usize]) -> Self {
        let mut pairs = Vec::new();
        for (number, &position) in positions.iter().enumerate() {
            let lower =
                deal.neighbours(position).filter_map(|other| positions[..number].binary_search(&other).ok());
            pairs.extend(lower.map(|other| [number as u32, other as u32]));
        }
        Self {
            positions: positions.iter().map(|&position| position as u32).collect(),
            graph: Adjacency::from_pairs(positions.len(), &pairs),
            up: positions.iter().map(|&position| deal.up().get(position)).collect(),
        }
    }

    /// An island, numbered by rising distance from a path, which comes first. Its positions are the numbers that the
    /// cards have here.
    pub(crate) fn seen_from(&self, path: &[u32]) -> Self {
        let mut numbering = NumberedCards::new(self.len());
        for &card in path {
            numbering.number(card as usize);
        }
        numbering.grow(0, |card| self.graph.neighbours(card).iter().map(|&other| other as usize));
        numbering.into_group(|card| self.is_up(card))
    }

    pub(crate) fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    pub(crate) fn neighbours(&self, card: u32) -> &[u32] {
        self.graph.neighbours(card as usize)
    }

    #[inline]
    pub(crate) fn is_up(&self, card: u32) -> bool {
        self.up[card as usize]
    }

    /// Whether a card would be face up if all its neighbours went first.
    #[inline]
    pub(crate) fn can_go_last(&self, card: u32) -> bool {
        self.is_up(card) != (self.neighbours(card).len() % 2 == 1)
    }
}

/// A breadth-first walk that numbers positions as it meets them.
struct NumberedCards {
    numbers: Vec<Option<u32>>,
    positions: Vec<u32>,
    pairs: Vec<[u32; 2]>,
}

impl NumberedCards {
    fn new(positions: usize) -> Self {
        Self { numbers: vec![None; positions], positions: Vec::new(), pairs: Vec::new() }
    }

    fn len(&self) -> u32 {
        self.positions.len() as u32
    }

    /// The number of a position. One that has none gets the next.
    #[inline]
    fn number(&mut self, position: usize) -> u32 {
        *self.numbers[position].get_or_insert_with(|| {
            self.positions.push(position as u32);
            self.positions.len() as u32 - 1
        })
    }

    /// Numbers all that hangs together with the cards from `first` on.
    fn grow<N: Iterator<Item = usize>>(&mut self, first: u32, neighbours: impl Fn(usize) -> N) {
        flood(&mut self.positions, first as usize, neighbours, |look| {
            let other = *self.numbers[look.neighbour].get_or_insert(look.next);
            if other > look.from {
                self.pairs.push([look.from, other]);
            }
            other == look.next
        });
    }

    fn into_group(self, is_up: impl Fn(u32) -> bool) -> Group {
        let up = self.positions.iter().copied().map(is_up).collect();
        Group {
            graph: Adjacency::from_pairs(self.positions.len(), &self.pairs),
            positions: self.positions,
            up,
        }
    }
}
