//! The ways to spread the forgotten cards over the gaps between the cards of a bag, once those are in one order.
//!
//! A *point* says how many forgotten cards go before the first card of the bag, before the second, and so on. Points
//! are numbered by their last coordinate first, so the points for fewer cards are a prefix of those for more.

use super::table::PerPlace;
use crate::num::paired::Modulus;

/// The number of points.
pub(super) fn points(width: usize, forgotten: usize) -> f64 {
    (1..=width).fold(1.0, |points, place| points * (forgotten + place) as f64 / place as f64)
}

/// The points that differ only in their first coordinate, which runs from 0.
pub(super) struct PointRun {
    /// The first of them.
    pub(super) point: PerPlace,
    pub(super) len: usize,
}

pub(super) struct Simplex {
    forgotten: usize,
    pub(super) runs: Vec<PointRun>,
    /// What each value of each coordinate but the first adds to the number of a point.
    terms: Vec<Vec<usize>>,
}

impl Simplex {
    /// For a width of 1 or more.
    pub(super) fn new(width: usize, forgotten: usize) -> Self {
        let (mut runs, mut point) = (Vec::new(), PerPlace::from_elem(0, width));
        loop {
            let bound = |place: usize| point.get(place + 1).copied().unwrap_or(forgotten);
            runs.push(PointRun { point: point.clone(), len: bound(0) + 1 });
            let Some(place) = (1..width).find(|&place| point[place] < bound(place)) else { break };
            point[..place].fill(0);
            point[place] += 1;
        }
        let term =
            |place: usize, value: usize| value.checked_sub(1).map_or(0.0, |less| points(place + 1, less));
        let terms =
            (1..width).map(|place| (0..=forgotten).map(|value| term(place, value) as usize).collect());
        Self { forgotten, runs, terms: terms.collect() }
    }

    pub(super) fn len(&self) -> usize {
        self.runs.iter().map(|run| run.len).sum()
    }

    /// The number of the point that has these coordinates.
    #[inline]
    pub(super) fn number(&self, coordinate: impl Fn(usize) -> usize) -> usize {
        let later = self.terms.iter().enumerate().map(|(index, terms)| terms[coordinate(index + 1)]);
        coordinate(0) + later.sum::<usize>()
    }

    /// For each point, the product of a factor for the number of cards in each of its gaps: `first` for the gap before
    /// the bag, `last` for the gap after it, and `factors` for the others.
    pub(super) fn weights(
        &self,
        first: impl Fn(usize) -> u64,
        factors: &[u64],
        last: impl Fn(usize) -> u64,
        modulus: Modulus,
    ) -> Vec<u64> {
        let mut weights = Vec::with_capacity(self.len());
        for PointRun { point, len } in &self.runs {
            if let [_, .., end] = point[..] {
                let gaps = point[1..].windows(2).map(|pair| factors[pair[1] - pair[0]]);
                let rest = gaps.fold(last(self.forgotten - end), |a, b| modulus.times(a, b));
                let first_two = (0..*len).map(|cards| modulus.times(first(cards), factors[len - 1 - cards]));
                weights.extend(first_two.map(|weight| modulus.times(weight, rest)));
            } else {
                weights.extend((0..*len).map(|cards| modulus.times(first(cards), last(len - 1 - cards))));
            }
        }
        weights
    }
}
