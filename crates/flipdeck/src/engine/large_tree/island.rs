//! The first moves of one winnable island.

use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use foldhash::HashMap;

use super::Game;
use crate::bitboard::{Bitboard, Mask};
use crate::engine::treewidth::{self, Plan};
use crate::engine::{GameTree, Method, count_large, verdict};
use crate::error::{Error, Result};
use crate::model::Group;

/// A move that the blocks of the island do not rule out.
struct Move {
    card: u32,
    /// The index of its class of twins, which win alike and in as many ways.
    class: usize,
}

struct Class {
    /// The number that its first card has within the island.
    first: usize,
    wins: Option<bool>,
}

pub(super) struct Island {
    moves: Vec<Move>,
    classes: Vec<Class>,
    /// Empty until the island is weighed.
    weights: Vec<(u32, UBig)>,
}

impl Island {
    /// For a group that is numbered in the order of its positions.
    pub(super) fn new(group: &Group) -> Self {
        let (mut moves, mut classes) = (Vec::new(), Vec::new());
        // Twins have the same neighbours, either without themselves or with.
        let (mut apart, mut joined) = (HashMap::default(), HashMap::default());
        let hopeful =
            verdict::winning_moves(group).into_iter().enumerate().filter(|(_, wins)| *wins != Some(false));
        for (number, wins) in hopeful {
            let neighbours = group.neighbours(number as u32);
            let mut class = *apart.entry(neighbours).or_insert(classes.len());
            // Twins that are neighbours lie in a block of more than two cards.
            if class == classes.len() && wins.is_none() {
                let (lower, higher) =
                    neighbours.split_at(neighbours.partition_point(|&other| other < number as u32));
                class = *joined.entry([lower, &[number as u32], higher].concat()).or_insert(class);
            }
            if class == classes.len() {
                classes.push(Class { first: number, wins });
            }
            moves.push(Move { card: group.positions[number], class });
        }
        Self { moves, classes, weights: Vec::new() }
    }

    pub(super) fn bytes(&self) -> u64 {
        let weights: usize =
            self.weights.iter().map(|entry| size_of_val(entry) + entry.1.bit_len() / 8).sum();
        (2 * (size_of::<Self>() + size_of_val(&self.moves[..]) + size_of_val(&self.classes[..])) + weights)
            as u64
    }

    /// The moves that are not known to lose.
    pub(super) fn hopeful_moves(&self) -> impl Iterator<Item = u32> {
        self.moves.iter().filter(|each| self.classes[each.class].wins != Some(false)).map(|each| each.card)
    }

    fn hopeful_classes(&self) -> usize {
        self.classes.iter().filter(|class| class.wins != Some(false)).count()
    }

    pub(super) fn wins(&mut self, game: &Game, cards: &[u32], card: u32) -> Result<bool> {
        let Ok(index) = self.moves.binary_search_by_key(&card, |each| each.card) else { return Ok(false) };
        let class = self.moves[index].class;
        let wins = match self.classes[class].wins {
            Some(wins) => wins,
            None => self.hopeful_classes() == 1 || game.wins_after(cards, card)?,
        };
        self.classes[class].wins = Some(wins);
        Ok(wins)
    }

    /// The winning moves of an island that is weighed, in ascending order and in proportion to their orders. The sum of
    /// the weights divides the orders of the island.
    pub(super) fn weights(&self) -> &[(u32, UBig)] {
        &self.weights
    }

    pub(super) fn weigh(&mut self, game: &Game, cards: &[u32]) -> Result<()> {
        if !self.weights.is_empty() {
            return Ok(());
        }
        // Twins share the orders evenly, so a star is never counted.
        let weights = match self.hopeful_classes() {
            1 => self.classes.iter().map(|class| UBig::from(class.wins != Some(false))).collect(),
            _ => self.count_classes(game, &game.group(cards))?,
        };
        for (class, weight) in self.classes.iter_mut().zip(&weights) {
            class.wins = Some(!weight.is_zero());
        }
        let weighed = self.moves.iter().map(|each| (each.card, weights[each.class].clone()));
        self.weights = weighed.filter(|(_, weight)| !weight.is_zero()).collect();
        if self.weights.is_empty() { Err(Error::fault("a winnable island has no orders")) } else { Ok(()) }
    }

    /// The orders that start with one card of each class.
    fn count_classes(&self, game: &Game, group: &Group) -> Result<Vec<UBig>> {
        let Game { rival, budget, .. } = game;
        if let Some(bitboard) = Bitboard::of_group(group) {
            let mut tree = GameTree::new(bitboard, Method::Treewidth(*rival), Arc::clone(budget));
            let start = tree.start();
            return self.for_each_class(|card| {
                Ok(if tree.wins(start.without(card))? {
                    tree.orders_after(start, card)?.0
                } else {
                    UBig::ZERO
                })
            });
        }
        match Plan::for_first_moves(
            &group.graph,
            budget.spare_memory(),
            f64::INFINITY,
            self.hopeful_classes(),
        ) {
            Some(plan) => {
                let counts = treewidth::count_first_moves(&plan, group, budget)?;
                self.for_each_class(|card| Ok(counts[card].0.clone()))
            }
            None => self.for_each_class(|card| {
                let after = game.after(&group.positions, group.positions[card]);
                count_large(&after, *rival, budget).map(|(orders, _)| orders.0)
            }),
        }
    }

    fn for_each_class(&self, mut count: impl FnMut(usize) -> Result<UBig>) -> Result<Vec<UBig>> {
        let count =
            |class: &Class| if class.wins == Some(false) { Ok(UBig::ZERO) } else { count(class.first) };
        self.classes.iter().map(count).collect()
    }
}
