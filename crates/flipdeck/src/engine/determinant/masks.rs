//! The determinant of an island on a bitboard.

use std::convert::Infallible;
use std::sync::LazyLock;

use flipdeck_runtime::Budget;

use super::laplacian::Laplacian;
use super::{FieldPoint, Region};
use crate::bitboard::{AnyTopology, MAX_CARDS, Mask, Mask128, Topology};
use crate::error::Result;
use crate::num::field::{Element, invert_all};

/// The weight of every pair of positions at one fixed point. That of a position with itself is its tie to the root.
static WEIGHTS: LazyLock<Vec<Element>> = LazyLock::new(|| {
    let point = FieldPoint::fixed(MAX_CARDS, 0);
    let sum = |a: u32, b: u32| if a == b { point.x(a) } else { point.x(a) + point.x(b) };
    let positions = || 0..MAX_CARDS as u32;
    let mut weights: Vec<_> = positions().flat_map(|a| positions().map(move |b| sum(a, b))).collect();
    assert!(invert_all(&mut weights), "the numbers of a fixed point differ, and none is zero");
    weights
});

/// Whether a minor of the island vanishes at a fixed point. `false` proves that the island is winnable. `true`
/// could be an accident, however unlikely: good for trying other moves first, and no proof.
///
/// The cards close to `suspects` are eliminated first, since a small minor that vanishes saves the rest of the work.
pub(crate) fn seems_lost(topology: &AnyTopology, island: Mask128, up: Mask128, suspects: Mask128) -> bool {
    let centre = if suspects.meets(island) { suspects & island } else { island.only_first() };
    let rings = rings_round(centre, topology, island);
    let mut laplacian = Laplacian::default();
    let (mut numbers, mut added) = ([0; MAX_CARDS], Mask128::EMPTY);
    for card in rings.into_iter().rev().flat_map(Mask::positions) {
        let weights = &WEIGHTS[card * MAX_CARDS..][..MAX_CARDS];
        let to_root = if up.contains(card) { weights[card] } else { Element::ZERO };
        let lower = (topology.neighbours(card) & added).positions();
        laplacian.push(to_root, lower.map(|other| (numbers[other], weights[other])));
        numbers[card] = added.len() as u32;
        added = added | Mask128::single(card);
    }
    let Ok(is_regular) = laplacian.eliminate(|_| Ok::<_, Infallible>(()));
    !is_regular
}

/// The cards of an island by their distance from some of them.
fn rings_round(centre: Mask128, topology: &AnyTopology, island: Mask128) -> Vec<Mask128> {
    let mut rings = Vec::new();
    let (mut ring, mut rest) = (centre, island);
    while !ring.is_empty() {
        rings.push(ring);
        rest = rest ^ ring;
        ring = topology.spread(ring) & rest;
    }
    rings
}

/// See [`Region::is_surely_singular`].
pub(crate) fn is_surely_lost(
    topology: &AnyTopology,
    island: Mask128,
    up: Mask128,
    budget: &Budget,
) -> Result<bool> {
    let cards: Vec<_> = island.positions().map(|card| card as u32).collect();
    let neighbours =
        |card: u32| (topology.neighbours(card as usize) & island).positions().map(|other| other as u32);
    Region::new(&cards, neighbours, |card| up.contains(card as usize)).is_surely_singular(budget)
}
