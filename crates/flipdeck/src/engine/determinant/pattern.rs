//! One determinant for many deals: all those in which some disjoint groups of cards keep their parities.
//!
//! The determinant `D(f)` of the faces `f` is linear in each card's tie to the root, `f(v) / x(v)`. Give each card a
//! variable `s(v)`, and weigh a deal with the product of `s(v)` over its face-up cards and `1 + s(v)` over the others.
//! These products are linearly independent, so **the weighted sum of `D` over some deals vanishes identically exactly
//! if all of them are lost**. That sum is itself a determinant:
//!
//! - For a card that is free to have either face, linearity turns the sum into `D` with `s(v)` for `f(v)`.
//! - A group has the right parity where `c + Σ f(v)` is 1, with `c` = 1 for an even group and 0 for an odd one. With
//!   that factor, and since `f² = f`, the sum is `(c + Σ s(v)) D + Σ s(v) (1 + s(v)) / x(v) · D(v)`, where `D(v)` is
//!   the minor without `v`. That is the determinant with one more row and column, the group's *border*, which has
//!   `c + Σ s(v)` on the diagonal and the square root of `s(v) (1 + s(v)) / x(v)` for each card. The mixed terms of a
//!   symmetric matrix come in equal pairs, and cancel.
//!
//! The same holds for each principal minor that has the borders of all its cards. So if one of the deals is winnable,
//! an elimination that takes each border before its cards meets no minor that is identically zero.

use flipdeck_runtime::{Budget, fill_unpredictably};

use super::ERROR_BITS;
use super::front::Front;
use super::laplacian::Laplacian;
use super::region::SPARE_BITS;
use crate::error::{Error, Result};
use crate::model::Adjacency;
use crate::num::field::{Element, invert_all};
use crate::num::{BitRow, spread};

/// The deals that differ from one deal by an even number of flips in each of some groups, which hold all the cards.
#[derive(Clone)]
pub(crate) struct Pattern {
    pub(crate) up: BitRow,
    /// The group of each card, as a number below that of the cards.
    pub(crate) groups: Vec<u32>,
}

/// What a pattern says of one group.
#[derive(Clone, Copy, Default)]
pub(crate) struct GroupFacts {
    pub(crate) size: u32,
    pub(crate) last_card: u32,
    pub(crate) has_odd_up: bool,
}

impl Pattern {
    /// By the numbers of the groups. A number that no group has gets the size 0.
    pub(crate) fn facts(&self) -> Vec<GroupFacts> {
        let mut facts = vec![GroupFacts::default(); self.groups.len()];
        for (card, &group) in self.groups.iter().enumerate() {
            let GroupFacts { size, has_odd_up, .. } = facts[group as usize];
            let has_odd_up = has_odd_up != self.up.get(card);
            facts[group as usize] = GroupFacts { size: size + 1, last_card: card as u32, has_odd_up };
        }
        facts
    }

    /// The largest group. If the pattern passes the parity rule, a test may leave the faces of one group free, since
    /// that adds only deals that are lost by parity.
    pub(crate) fn free_group(facts: &[GroupFacts]) -> u32 {
        (0..facts.len()).max_by_key(|&group| facts[group].size).unwrap_or(0) as u32
    }
}

/// What one card puts into the matrix.
struct CardWeights {
    /// `1 / x`
    to_root: Element,
    /// `s`
    share: Element,
    /// `s / x`
    shared_to_root: Element,
    to_border: Element,
}

/// The weights of one island at one point.
pub(crate) struct PatternTest {
    cards: Vec<CardWeights>,
    /// For each card in turn, those of its neighbours of lower number.
    pairs: Vec<Element>,
}

impl PatternTest {
    /// The same on every run. `spread` is a permutation that keeps zero, so no weight divides by zero.
    pub(crate) fn fixed(graph: &Adjacency) -> Self {
        let roots = Vec::from_iter((1..=2 * graph.cards() as u64).map(|index| Element(spread(index))));
        Self::at(graph, &roots).expect("the numbers of a fixed point differ, and none is zero")
    }

    /// `roots` has the square root of each `x`, and then of each `s`. Squaring permutes the field, so those are as
    /// good a way to draw a point as any.
    fn at(graph: &Adjacency, roots: &[Element]) -> Option<Self> {
        let (of_x, of_s) = roots.split_at(graph.cards());
        let x = Vec::from_iter(of_x.iter().map(|&root| root * root));
        let mut inverses = of_x.to_vec();
        for card in 0..graph.cards() {
            inverses.extend(lower_neighbours(graph, card).map(|other| x[card] + x[other as usize]));
        }
        invert_all(&mut inverses).then_some(())?;
        let pairs = inverses.split_off(graph.cards());
        let weights = |(inverse, &root): (Element, &Element)| {
            let (to_root, share) = (inverse * inverse, root * root);
            CardWeights {
                to_root,
                share,
                shared_to_root: share * to_root,
                to_border: (root + share) * inverse,
            }
        };
        Some(Self { cards: inverses.into_iter().zip(of_s).map(weights).collect(), pairs })
    }

    /// `false` proves that some deal of the pattern is winnable. `true` could be an accident, and is no proof. Adds
    /// about the multiplications that it takes to `work`.
    pub(crate) fn seems_lost(
        &self,
        graph: &Adjacency,
        pattern: &Pattern,
        work: &mut u64,
        budget: &Budget,
    ) -> Result<bool> {
        /// What a step costs whatever the front's width: mostly an inverse.
        const STEP: u64 = 300;
        /// From this width on, a step is worth a look at the budget.
        const WIDE: usize = 100;
        let is_regular = self.matrix(graph, pattern).eliminate(|pivot| {
            *work += STEP + (pivot.cards.len() as u64).pow(2) / 2;
            if pivot.cards.len() >= WIDE {
                budget.check()?;
                budget.hold(Front::bytes(pivot.cards.len()))?;
            }
            Ok::<_, Error>(())
        })?;
        Ok(!is_regular)
    }

    /// The elimination goes from the last row to the first, so a border comes right after the last of its cards.
    fn matrix(&self, graph: &Adjacency, pattern: &Pattern) -> Laplacian {
        let facts = pattern.facts();
        let free = Pattern::free_group(&facts);
        let (mut matrix, mut pairs) = (Laplacian::default(), self.pairs.iter().copied());
        let (mut rows, mut next_row) = (Vec::with_capacity(self.cards.len()), 0);
        for (card, (weights, &group)) in self.cards.iter().zip(&pattern.groups).enumerate() {
            let GroupFacts { size, last_card, has_odd_up } = facts[group as usize];
            let has_border = group != free && size > 1;
            // A Laplacian adds each tie to the diagonal. Those of a border are added once more, to cancel.
            let own = match (group == free, has_border, has_odd_up) {
                (true, ..) => weights.shared_to_root,
                (false, true, _) => weights.shared_to_root + weights.to_border,
                (false, false, true) => weights.to_root,
                (false, false, false) => Element::ZERO,
            };
            matrix.push(own, lower_neighbours(graph, card).map(|other| rows[other as usize]).zip(&mut pairs));
            rows.push(next_row);
            next_row += 1;
            if has_border && card == last_card as usize {
                let members = || (0..=card).filter(|&member| pattern.groups[member] == group);
                let constant = if has_odd_up { Element::ZERO } else { Element::ONE };
                let own = members().fold(constant, |sum, member| {
                    sum + self.cards[member].share + self.cards[member].to_border
                });
                matrix.push(own, members().map(|member| (rows[member], self.cards[member].to_border)));
                next_row += 1;
            }
        }
        matrix
    }

    /// Whether the elimination fails at so many random points that every deal of the pattern is lost, but for a
    /// chance below `2^-ERROR_BITS`.
    ///
    /// Suppose that one is winnable. With `n` cards and `e` pairs, the elimination meets fewer than `2n` minors. Times
    /// the product of the `n + e` divisors, each is a polynomial in the `x` and the `s` of degree at most `3n + e`. By
    /// the lemma of Schwartz and Zippel, one of them or a divisor vanishes at a share of at most `2n (3n + e) / 2^64`
    /// of the points.
    pub(crate) fn is_surely_lost(graph: &Adjacency, pattern: &Pattern, budget: &Budget) -> Result<bool> {
        let cards = graph.cards();
        let degree = 2 * cards as u64 * (3 * cards + graph.edges()) as u64;
        let bits_per_point = u64::BITS - degree.next_power_of_two().ilog2();
        let mut bytes = vec![[0; 8]; 2 * cards * (ERROR_BITS + SPARE_BITS).div_ceil(bits_per_point) as usize];
        fill_unpredictably(bytes.as_flattened_mut())?;
        for point in bytes.chunks(2 * cards) {
            budget.check()?;
            let roots = Vec::from_iter(point.iter().map(|&bytes| Element(u64::from_le_bytes(bytes))));
            if let Some(test) = Self::at(graph, &roots)
                && !test.seems_lost(graph, pattern, &mut 0, budget)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn lower_neighbours(graph: &Adjacency, card: usize) -> impl Iterator<Item = u32> {
    graph.neighbours(card).iter().copied().take_while(move |&other| (other as usize) < card)
}
