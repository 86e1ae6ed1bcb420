//! A set of deals as the paths through layers of nodes, a layer for each card: an ordered decision diagram.

use indexmap::IndexSet;

use super::space::{Equation, Space};
use crate::num::BitRow;

/// A node of the next layer, by its place there, or [`NO_DEAL`]. The one node past the last layer is 0.
pub(super) type Link = u32;
pub(super) const NO_DEAL: Link = Link::MAX;

/// The states that the nodes of a layer stand for, by their places.
pub(super) type States<T> = IndexSet<T, foldhash::fast::FixedState>;

#[derive(Clone)]
pub(super) struct CardLayer {
    pub(super) card: usize,
    /// Where each node leads if the card is face down, and if it is face up.
    pub(super) nodes: Vec<[Link; 2]>,
}

/// It has each card once, and its paths start at node 0 of the first layer.
#[derive(Clone, Default)]
pub(super) struct Diagram {
    pub(super) layers: Vec<CardLayer>,
}

impl Diagram {
    /// A node says which equations the cards so far would break. `pay` is told the nodes of each layer, and its error
    /// ends the work.
    pub(super) fn of_space<E>(space: &Space, mut pay: impl FnMut(usize) -> Result<(), E>) -> Result<Self, E> {
        // Cards that are in the same equations go one after another, which keeps few equations open at a time.
        let (mut order, mut numbers) = (Vec::from_iter(0..space.cards()), vec![0; space.cards()]);
        let memberships = equations_of_cards(space);
        order.sort_by(|&a, &b| memberships[a].words().cmp(memberships[b].words()));
        order.iter().enumerate().for_each(|(number, &card)| numbers[card] = number);
        let space = space.renumbered(&numbers);

        let mut ends = vec![None; space.cards()];
        for (index, equation) in space.equations().enumerate() {
            equation.cards.last_place().into_iter().for_each(|last| ends[last] = Some(index));
        }
        let odd =
            space.equations().enumerate().filter(|(_, equation)| equation.is_odd).map(|(index, _)| index);
        let mut states = States::from_iter([BitRow::of_places(space.equations().len(), odd)]);
        let mut layers = Vec::with_capacity(order.len());
        for ((card, equations), end) in order.into_iter().zip(equations_of_cards(&space)).zip(ends) {
            pay(states.len())?;
            let mut next = States::default();
            let mut link = |broken: BitRow| match end {
                Some(ended) if broken.get(ended) => NO_DEAL,
                _ => next.insert_full(broken).0 as Link,
            };
            let node = |broken: BitRow| {
                let mut if_up = broken.clone();
                if_up.toggle_all(&equations);
                [link(broken), link(if_up)]
            };
            layers.push(CardLayer { card, nodes: states.into_iter().map(node).collect() });
            states = next;
        }
        Ok(Self { layers })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.layers.iter().map(|layer| size_of_val(&layer.nodes[..]) as u64).sum()
    }

    /// Sums a weight over the deals. `times` multiplies by the weight of a card's face, and returns `None` for zero.
    pub(super) fn weigh<T: std::ops::AddAssign + From<u8> + Clone, E>(
        &self,
        mut times: impl FnMut(&T, usize, bool) -> Result<Option<T>, E>,
    ) -> Result<T, E> {
        let mut sums = vec![Some(T::from(1))];
        for (index, layer) in self.layers.iter().enumerate() {
            let mut next = vec![None::<T>; self.layers.get(index + 1).map_or(1, |layer| layer.nodes.len())];
            for (links, sum) in layer.nodes.iter().zip(&sums) {
                let Some(sum) = sum else { continue };
                for (&link, is_up) in links.iter().zip([false, true]).filter(|(link, _)| **link != NO_DEAL) {
                    match (&mut next[link as usize], times(sum, layer.card, is_up)?) {
                        (Some(total), Some(more)) => *total += more,
                        (total @ None, more) => *total = more,
                        (Some(_), None) => {}
                    }
                }
            }
            sums = next;
        }
        Ok(sums.pop().flatten().unwrap_or_else(|| T::from(0)))
    }

    /// For a diagram of some of the deals that pass the parity rule, the others as disjoint spaces. Each fixes the
    /// cards of the first layers, as far as it takes to leave the diagram.
    pub(super) fn missing(mut self, parity_rule: Equation) -> impl Iterator<Item = Space> {
        let is_full = self.cut_dead_ends();
        let cards = self.layers.len();
        let mut waiting = vec![(0, 0, BitRow::zeros(cards))];
        std::iter::from_fn(move || {
            loop {
                let (depth, link, up) = waiting.pop()?;
                if link == NO_DEAL {
                    let fixed = |layer: &CardLayer| Equation {
                        cards: BitRow::of_places(cards, [layer.card]),
                        is_odd: up.get(layer.card),
                    };
                    let equations = Vec::from_iter(self.layers[..depth].iter().map(fixed));
                    return Space::all_deals(cards).and(equations.iter().chain([&parity_rule]));
                }
                if !is_full[depth][link as usize] {
                    let (layer, mut flipped) = (&self.layers[depth], up.clone());
                    let [if_down, if_up] = layer.nodes[link as usize];
                    flipped.toggle(layer.card);
                    waiting.extend([(depth + 1, if_up, flipped), (depth + 1, if_down, up)]);
                }
            }
        })
    }

    /// Makes each link that leads to no deal say so. Returns for each node whether it leads to all the even deals that
    /// it could. In the last layer that is one.
    fn cut_dead_ends(&mut self) -> Vec<Vec<bool>> {
        let (mut is_full, mut is_dead) = (Vec::<Vec<bool>>::new(), vec![false]);
        for layer in self.layers.iter_mut().rev() {
            let links = layer.nodes.as_flattened_mut().iter_mut();
            links
                .filter(|link| **link != NO_DEAL && is_dead[**link as usize])
                .for_each(|link| *link = NO_DEAL);
            is_dead = layer.nodes.iter().map(|&links| links == [NO_DEAL; 2]).collect();
            let is_node_full = |links: &[Link; 2]| match is_full.last() {
                Some(next) => links.iter().all(|&link| link != NO_DEAL && next[link as usize]),
                None => *links != [NO_DEAL; 2],
            };
            is_full.push(layer.nodes.iter().map(is_node_full).collect());
        }
        is_full.reverse();
        is_full
    }
}

/// For each card, the equations that it is in.
fn equations_of_cards(space: &Space) -> Vec<BitRow> {
    let mut rows = vec![BitRow::zeros(space.equations().len()); space.cards()];
    for (index, equation) in space.equations().enumerate() {
        equation.cards.places().for_each(|card| rows[card].toggle(index));
    }
    rows
}
