//! Statistics over all deals of a row, without visiting them.

use dashu_int::UBig;
use flipdeck_runtime::{Allowance, Budget};
use serde::Serialize;

use super::odd;
use super::pattern::island_orders;
use crate::error::{Error, Result};
use crate::model::limits;
use crate::num::{Chance, Count, binomial};

/// Exact figures over every deal of a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The length of the row.
    pub cards: usize,
    /// The number of deals.
    pub deals: Count,
    /// How many of them are winnable.
    pub winnable: Count,
    /// The winnable deals by their number of face-up cards.
    pub winnable_by_face_up: Vec<Count>,
    /// The winning orders summed over all deals.
    pub orders_total: Count,
    /// The most winning orders that a deal has.
    pub orders_max: Count,
    /// The chance that random play wins, averaged over the winnable deals.
    pub chance_mean: Chance,
}

/// The rows of one length whose number of orders is odd.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OddCounts {
    /// How many there are.
    pub orders_odd: Count,
    /// Their share of the winnable deals in lowest terms, such as `29/64`.
    pub odd_share: String,
}

impl Stats {
    /// The figures for a row of up to 128 cards.
    pub fn of_row(cards: usize) -> Result<Self> {
        limits::check("stats", cards, limits::STATS_CARDS)?;
        let winnable = Count(UBig::ONE << cards.saturating_sub(1));
        let with_face_up = |up: usize| if up % 2 == 1 || cards == 0 { binomial(cards, up) } else { 0 };
        Ok(Self {
            cards,
            deals: Count(UBig::ONE << cards),
            winnable_by_face_up: (0..=cards).map(|up| with_face_up(up).into()).collect(),
            // Every order wins exactly one deal.
            orders_total: Count((1..=cards).map(UBig::from).product()),
            // Rises and falls that alternate allow the most orders. The last card's face is not read.
            orders_max: island_orders(std::iter::repeat_n(true, cards.max(1))),
            chance_mean: Chance::new(total_chance(cards) / winnable.to_f64()),
            winnable,
        })
    }

    /// How many deals have an odd number of orders. It is known for every length but 127, and takes up to a second.
    /// [`Solver::odd_counts`](crate::Solver::odd_counts) does the same within limits.
    pub fn odd_counts(&self) -> Result<OddCounts> {
        self.odd_counts_within(&Budget::new(&Allowance::default()))
    }

    pub(crate) fn odd_counts_within(&self, budget: &Budget) -> Result<OddCounts> {
        if self.cards.count_ones() > odd::MAX_ONES {
            return Err(Error::invalid(format!(
                "the odd counts are limited to lengths with {} ones in binary, and {} has more",
                odd::MAX_ONES,
                self.cards
            )));
        }
        let (patterns, odd) = odd::odd_patterns(self.cards.count_ones(), budget)?;
        let (odd, of) = (odd >> odd.trailing_zeros(), patterns >> odd.trailing_zeros());
        Ok(OddCounts { orders_odd: Count(&self.winnable.0 / of * odd), odd_share: format!("{odd}/{of}") })
    }
}

/// The sum of the chances of all rows of one length: `[first card is up][last card is up][face-up cards]`.
type Groups = [[Vec<f64>; 2]; 2];

/// A row is a first move with a row on either side of it, whose near end that move has flipped.
fn total_chance(cards: usize) -> f64 {
    // `sides[n][far end is up][face-up cards]` sums the chances that `n` cards have once their near end is
    // flipped, by how they looked before. Mirror images are alike, so it serves on the left and on the right.
    // With no cards there, the far end is the move itself.
    let mut sides = vec![[vec![0.0], vec![1.0]]];
    let mut total = 1.0;
    for length in 1..=cards {
        let mut groups: Groups = std::array::from_fn(|_| std::array::from_fn(|_| vec![0.0; length + 1]));
        for (first, last) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let sums = &mut groups[first][last];
            for (left, right) in sides.iter().zip(sides.iter().rev()) {
                for (left_up, &left_sum) in left[first].iter().enumerate().filter(|(_, sum)| **sum > 0.0) {
                    sums[left_up + 1..]
                        .iter_mut()
                        .zip(&right[last])
                        .for_each(|(sum, right)| *sum += left_sum * right);
                }
            }
            sums.iter_mut().enumerate().skip(1).for_each(|(up, sum)| *sum /= up as f64);
        }
        total = groups.iter().flatten().flatten().sum();

        let mut side = [vec![0.0; length + 1], vec![0.0; length + 1]];
        for (far, near) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            // A single card is its own far end, and so was flipped too.
            let far_before = if length == 1 { 1 - far } else { far };
            for (up, &sum) in groups[far][near].iter().enumerate().filter(|(_, sum)| **sum > 0.0) {
                side[far_before][up + 1 - 2 * near] += sum;
            }
        }
        sides.push(side);
    }
    total
}
