//! A way through a graph that keeps few cards in view at a time.
//!
//! A card *enters* the frontier when it is first seen, and *leaves* once all its neighbours have entered.

use std::cmp::Reverse;

use crate::model::{Adjacency, flood};
use crate::num::spread;

/// One card's leaving.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub(super) card: u32,
    /// How many cards have entered by then.
    pub(super) entered: usize,
}

pub(super) struct Frontier {
    /// The cards in the order in which they enter.
    pub(super) entries: Vec<u32>,
    pub(super) exits: Vec<Exit>,
}

impl Frontier {
    /// Goes through the island of `start`. The next card to leave is the one that brings in the fewest new ones. A
    /// tie goes to the oldest, or as `shuffle` has it. Gives up on a frontier of more than `widest` cards.
    pub(super) fn across(
        graph: &Adjacency,
        start: usize,
        shuffle: Option<u64>,
        widest: usize,
    ) -> Option<Self> {
        let mut unseen: Vec<usize> = (0..graph.cards()).map(|card| graph.neighbours(card).len()).collect();
        let mut has_entered = vec![false; graph.cards()];
        let (mut entries, mut exits, mut in_view) = (Vec::new(), Vec::new(), Vec::new());
        let (mut leaving, mut near) = (None, &[start as u32][..]);
        loop {
            for &card in near {
                if !std::mem::replace(&mut has_entered[card as usize], true) {
                    entries.push(card);
                    in_view.push(card);
                    graph.neighbours(card as usize).iter().for_each(|&other| unseen[other as usize] -= 1);
                }
            }
            exits.extend(leaving.map(|card| Exit { card, entered: entries.len() }));
            if in_view.len() > widest {
                return None;
            }
            let tie = |card: u32| shuffle.map_or(0, |shuffle| spread(shuffle ^ u64::from(card)));
            let next = (0..in_view.len()).min_by_key(|&at| (unseen[in_view[at] as usize], tie(in_view[at])));
            let Some(next) = next else { return Some(Self { entries, exits }) };
            let card = in_view.remove(next);
            (leaving, near) = (Some(card), graph.neighbours(card as usize));
        }
    }
}

/// A card at one end of the island of `card`: the farthest from the farthest, with the fewest neighbours on a tie.
pub(crate) fn far_end(graph: &Adjacency, card: usize) -> usize {
    let farthest = |from: usize| {
        let (mut order, mut distances, mut is_seen) =
            (vec![from as u32], vec![0], vec![false; graph.cards()]);
        is_seen[from] = true;
        flood(
            &mut order,
            0,
            |card| graph.neighbours(card).iter().map(|&other| other as usize),
            |look| {
                let is_new = !std::mem::replace(&mut is_seen[look.neighbour], true);
                distances.extend(is_new.then(|| distances[look.from as usize] + 1));
                is_new
            },
        );
        let rank =
            |&(card, distance): &(u32, u32)| (Reverse(distance), graph.neighbours(card as usize).len());
        order.into_iter().zip(distances).min_by_key(rank).map_or(from, |(card, _)| card as usize)
    };
    farthest(farthest(card))
}
