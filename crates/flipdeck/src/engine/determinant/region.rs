//! A principal minor of the Laplacian of any graph.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use flipdeck_runtime::{Budget, fill_unpredictably};

use super::laplacian::{Laplacian, Pivot};
use super::numbering::{Cost, narrow_numbering};
use super::{ERROR_BITS, Front};
use crate::error::Result;
use crate::model::Adjacency;
use crate::num::field::{Element, invert_all};
use crate::num::{WordHasher, spread};

/// The bound on the error holds for the sum over 2 to the power of this many verdicts, as one answer may rest on many.
pub(super) const SPARE_BITS: u32 = 32;

/// A number `x` for each member of a region.
pub(crate) struct FieldPoint(Vec<Element>);

impl FieldPoint {
    /// The same on every run. Its numbers differ from each other and from zero, since `spread` is a permutation
    /// that keeps zero.
    pub(crate) fn fixed(members: usize, seed: u32) -> Self {
        Self((1..=members as u64).map(|member| Element(spread(u64::from(seed) << 32 | member))).collect())
    }

    /// From the operating system's source of chance, so that no input can be made to suit it.
    fn random(members: usize) -> Result<Self> {
        let mut bytes = vec![[0; 8]; members];
        fill_unpredictably(bytes.as_flattened_mut())?;
        Ok(Self(bytes.into_iter().map(|bytes| Element(u64::from_le_bytes(bytes))).collect()))
    }

    #[inline]
    pub(crate) fn x(&self, member: u32) -> Element {
        self.0[member as usize]
    }
}

/// The *inner* cards, whose rows and columns make the minor, and the cards next to them. All these *members* have
/// numbers of their own: the inner ones first, in an order that keeps the front of an elimination narrow.
pub(crate) struct Region {
    /// The card that each member is.
    cards: Vec<u32>,
    members: HashMap<u32, u32, BuildHasherDefault<WordHasher>>,
    /// The pairs of neighbours that hold an inner card.
    graph: Adjacency,
    /// The faces of the inner cards.
    up: Vec<bool>,
    cost: Cost,
}

impl Region {
    pub(crate) fn new<N: IntoIterator<Item = u32>>(
        inner: &[u32],
        mut neighbours: impl FnMut(u32) -> N,
        is_up: impl Fn(u32) -> bool,
    ) -> Self {
        let mut members: HashMap<_, _, _> = inner.iter().copied().zip(0..).collect();
        let (mut cards, mut pairs) = (inner.to_vec(), Vec::new());
        for (member, &card) in (0..).zip(inner) {
            for neighbour in neighbours(card) {
                let other = *members.entry(neighbour).or_insert_with(|| {
                    cards.push(neighbour);
                    cards.len() as u32 - 1
                });
                if other > member {
                    pairs.push([member, other]);
                }
            }
        }
        let graph = Adjacency::from_pairs(cards.len(), &pairs);
        let (cost, numbers) = narrow_numbering(&graph, inner.len());
        for (&card, member) in &mut members {
            *member = numbers[*member as usize];
            cards[*member as usize] = card;
        }
        pairs.as_flattened_mut().iter_mut().for_each(|member| *member = numbers[*member as usize]);
        let up = cards[..inner.len()].iter().map(|&card| is_up(card)).collect();
        Self { graph: Adjacency::from_pairs(cards.len(), &pairs), cards, members, up, cost }
    }

    /// The number of inner cards.
    pub(crate) fn inner(&self) -> usize {
        self.up.len()
    }

    /// The number of members.
    pub(crate) fn members(&self) -> usize {
        self.cards.len()
    }

    pub(crate) fn card(&self, member: u32) -> u32 {
        self.cards[member as usize]
    }

    /// For a card that is a member.
    pub(crate) fn member(&self, card: u32) -> u32 {
        self.members[&card]
    }

    /// The highest number among a member and its neighbours.
    pub(crate) fn reach(&self, member: u32) -> u32 {
        self.graph.neighbours(member as usize).last().map_or(member, |&last| last.max(member))
    }

    /// About the time of one elimination, in multiplications.
    pub(crate) fn work(&self) -> u64 {
        /// What a step costs whatever the front's width: mostly an inverse.
        const STEP: u64 = 1000;
        /// What it costs to set up a pair and its weight.
        const PAIR: u64 = 60;
        self.cost.squares / 2
            + 10 * self.cost.widths
            + STEP * self.inner() as u64
            + PAIR * self.graph.edges() as u64
    }

    /// How many neighbours each inner card has.
    pub(crate) fn degrees(&self) -> impl Iterator<Item = u64> {
        (0..self.inner()).map(|member| self.graph.neighbours(member).len() as u64)
    }

    /// The bytes that the [`Pivot`]s of an elimination take.
    pub(crate) fn pivot_bytes(&self) -> u64 {
        self.cost.widths * size_of::<(u32, Element)>() as u64 + (self.inner() * size_of::<Pivot>()) as u64
    }

    /// The bytes that the front of an elimination takes.
    pub(crate) fn front_bytes(&self) -> u64 {
        Front::bytes(self.cost.widest + 1)
    }

    /// Eliminates the inner cards at a point, from the last to the first, and passes each step to `each`. Returns
    /// `false` if a minor vanishes there, or if a weight would divide by zero.
    pub(crate) fn eliminate(
        &self,
        point: &FieldPoint,
        budget: &Budget,
        mut each: impl FnMut(Pivot),
    ) -> Result<bool> {
        let _memory = budget.hold(self.front_bytes())?;
        let Some(laplacian) = self.laplacian(point) else { return Ok(false) };
        laplacian.eliminate(|pivot| {
            each(pivot);
            Ok(budget.check()?)
        })
    }

    fn laplacian(&self, point: &FieldPoint) -> Option<Laplacian> {
        let inner = self.inner() as u32;
        // An inner pair is weighed once, at its higher member.
        let ties = |member: u32| {
            self.graph
                .neighbours(member as usize)
                .iter()
                .copied()
                .filter(move |&other| other < member || other >= inner)
        };
        let mut weights = Vec::new();
        for member in 0..inner {
            weights.push(point.x(member));
            weights.extend(ties(member).map(|other| point.x(member) + point.x(other)));
        }
        if !invert_all(&mut weights) {
            return None;
        }
        let mut weights = weights.into_iter();
        let mut laplacian = Laplacian::default();
        let mut lower = Vec::new();
        for member in 0..inner {
            let mut outside = weights.next().filter(|_| self.up[member as usize]).unwrap_or(Element::ZERO);
            for (other, weight) in ties(member).zip(&mut weights) {
                if other < member { lower.push((other, weight)) } else { outside += weight }
            }
            laplacian.push(outside, lower.drain(..));
        }
        Some(laplacian)
    }

    /// Whether the elimination fails at so many random points that the deal is lost, but for a chance below
    /// `2^-ERROR_BITS`.
    ///
    /// Suppose that the deal is winnable, so that none of the `n` minors that the elimination meets is identically
    /// zero. Let `t` count the divisors: one for each inner card and each pair. Times their product, a minor is a
    /// polynomial of degree at most `t`. So the elimination fails only where a polynomial of degree at most
    /// `(n + 1) t` vanishes, and by the lemma of Schwartz and Zippel that is a share of at most `(n + 1) t / 2^64`
    /// of the points.
    pub(crate) fn is_surely_singular(&self, budget: &Budget) -> Result<bool> {
        let degree = (self.inner() as u64 + 1) * (self.inner() + self.graph.edges()) as u64;
        let bits_per_point = u64::BITS - degree.next_power_of_two().ilog2();
        for _ in 0..(ERROR_BITS + SPARE_BITS).div_ceil(bits_per_point) {
            if self.eliminate(&FieldPoint::random(self.members())?, budget, drop)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
