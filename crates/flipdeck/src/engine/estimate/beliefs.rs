//! A guess at how well each time suits each card, by belief propagation over times cut into bins.
//!
//! On a tree it is right but for the bins. Elsewhere it only steers the samples of [`times`](super::times), whose
//! weights make up for it, so a poor guess costs time and never biases an estimate.

use crate::model::Adjacency;

pub(super) const BINS: usize = 32;
/// No time is ruled out, which would bias the estimate. Products of a few such weights still fit a float.
const LEAST_WEIGHT: f64 = 1e-60;

/// For each bin of a card's time, the weight that some of its neighbours flip it an even and an odd number of times.
#[derive(Clone)]
pub(super) struct Flips(pub(super) [[f64; 2]; BINS]);

impl Flips {
    /// By no neighbours.
    pub(super) fn none() -> Self {
        Self([[1.0, 0.0]; BINS])
    }

    /// By both sets of neighbours.
    pub(super) fn and(&self, other: &Self) -> Self {
        let both = |a: [f64; 2], b: [f64; 2]| [a[0] * b[0] + a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
        Self(std::array::from_fn(|bin| both(self.0[bin], other.0[bin]))).scaled()
    }

    fn scaled(mut self) -> Self {
        let scale = self.0.as_flattened().iter().fold(0.0, |most, &weight| weight.max(most)).recip();
        self.0.as_flattened_mut().iter_mut().for_each(|weight| *weight = (*weight * scale).max(LEAST_WEIGHT));
        self
    }

    /// What a card with these flips by its other neighbours does to the remaining one.
    fn passed_on(&self, is_up: bool) -> Self {
        // It flips that neighbour if it goes first, and then needs no flip from it.
        let (first, second) = (usize::from(!is_up), usize::from(is_up));
        let (mut passed, mut before, mut after) = ([[0.0; 2]; BINS], 0.0, 0.0);
        for (passed, own) in passed.iter_mut().zip(&self.0) {
            passed[1] = before + own[first] / 2.0;
            before += own[first];
        }
        for (passed, own) in passed.iter_mut().zip(&self.0).rev() {
            passed[0] = after + own[second] / 2.0;
            after += own[second];
        }
        Self(passed).scaled()
    }
}

pub(super) struct Beliefs {
    /// For each card, its flips by each of its neighbours.
    pub(super) flips: Vec<Vec<Flips>>,
}

impl Beliefs {
    /// Starts from neighbours at uniform times, and passes the beliefs along `order` and back. Further rounds go round
    /// the cycles of the graph and come to believe themselves, which steers worse.
    pub(super) fn new(graph: &Adjacency, is_up: &[bool], order: &[u32]) -> Self {
        let share = |bin: usize| (bin as f64 + 0.5) / BINS as f64;
        let by_one = Flips(std::array::from_fn(|bin| [1.0 - share(bin), share(bin)]));
        let flips = (0..graph.cards()).map(|card| vec![by_one.clone(); graph.neighbours(card).len()]);
        let mut beliefs = Self { flips: flips.collect() };
        for &card in order.iter().chain(order.iter().rev()) {
            let own = beliefs.flips[card as usize].clone();
            let mut by_later = vec![Flips::none()];
            for flips in own[1..].iter().rev() {
                by_later.push(flips.and(&by_later[by_later.len() - 1]));
            }
            let mut by_earlier = Flips::none();
            for ((&other, flips), by_later) in
                graph.neighbours(card as usize).iter().zip(&own).zip(by_later.iter().rev())
            {
                let back = graph.neighbours(other as usize).partition_point(|&near| near < card);
                beliefs.flips[other as usize][back] =
                    by_earlier.and(by_later).passed_on(is_up[card as usize]);
                by_earlier = by_earlier.and(flips);
            }
        }
        beliefs
    }
}
