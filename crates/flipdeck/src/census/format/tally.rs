//! The running sums of a census. All are exact, so the order of adding cannot change them.

use std::cmp::Reverse;

use crate::model::Board;
use crate::model::limits::CENSUS_CARDS;
use crate::num::{Chance, Fixed, U320};

/// Chances are summed in units of 2^-96.
pub(super) const CHANCE_UNIT: f64 = 1.0 / (1u128 << 96) as f64;

#[derive(Clone)]
pub(crate) struct Tally {
    pub(crate) deals: u128,
    pub(crate) winnable_by_face_up: [u64; CENSUS_CARDS + 1],
    pub(crate) orders_total: U320,
    pub(crate) orders_max: U320,
    pub(crate) orders_odd: u64,
    pub(crate) histogram: [u64; U320::BITS + 1],
    pub(crate) extremes: Extremes,
    pub(crate) chance_sum: U320,
    pub(crate) hardest: Option<LeastChance>,
}

/// A deal in text order, with what it takes to print it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NamedDeal {
    deal: u64,
    /// The cards in each row, if the deal is written in rows.
    columns: Option<usize>,
}

impl NamedDeal {
    fn on(board: &Board, deal: u64) -> Self {
        Self { deal, columns: board.columns() }
    }

    /// The inverse of [`NamedDeal::text`].
    pub(super) fn read(text: &str) -> Option<Self> {
        let deal = u64::from_str_radix(&format!("0{}", text.replace('/', "")), 2).ok()?;
        Some(Self { deal, columns: text.find('/') })
    }

    /// The deal as bits.
    pub(super) fn text(&self, cards: usize) -> String {
        let mut text = String::new();
        for position in 0..cards {
            if position > 0 && self.columns.is_some_and(|columns| position.is_multiple_of(columns)) {
                text.push('/');
            }
            text.push(if self.deal >> (cards - 1 - position) & 1 == 1 { '1' } else { '0' });
        }
        text
    }
}

/// The least chance, and the first deal that has it. The lesser of two is the one to keep.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct LeastChance {
    pub(super) chance: Chance,
    deal: NamedDeal,
}

impl LeastChance {
    /// The inverse of [`LeastChance::text`].
    pub(super) fn read(chance: Chance, text: &str) -> Option<Self> {
        Some(Self { chance, deal: NamedDeal::read(text)? })
    }

    /// The deal as bits.
    pub(super) fn text(&self, cards: usize) -> String {
        self.deal.text(cards)
    }
}

/// The winnable deals with the fewest orders and with the most; of several, the first.
#[derive(Clone, Copy)]
pub(crate) enum Extremes {
    /// No winnable deal has come yet.
    Empty,
    Known {
        fewest: (U320, NamedDeal),
        most: (Reverse<U320>, NamedDeal),
    },
    /// Some deals came from a file that does not have them.
    Lacking,
}

impl Extremes {
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Lacking, _) | (_, Self::Lacking) => Self::Lacking,
            (Self::Empty, only) | (only, Self::Empty) => only,
            (Self::Known { fewest, most }, Self::Known { fewest: other_fewest, most: other_most }) => {
                Self::Known { fewest: fewest.min(other_fewest), most: most.min(other_most) }
            }
        }
    }
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            deals: 0,
            winnable_by_face_up: [0; _],
            orders_total: U320::ZERO,
            orders_max: U320::ZERO,
            orders_odd: 0,
            histogram: [0; _],
            extremes: Extremes::Empty,
            chance_sum: U320::ZERO,
            hardest: None,
        }
    }
}

impl Tally {
    /// Adds winnable deals that have the same number of orders.
    #[inline(always)]
    pub(crate) fn add_winnable(&mut self, deals: &[u64], orders: Option<U320>) {
        for deal in deals {
            self.winnable_by_face_up[deal.count_ones() as usize] += 1;
        }
        if let Some(orders) = orders {
            deals.iter().for_each(|_| self.orders_total = self.orders_total.plus(orders));
            self.orders_max = self.orders_max.max(orders);
            self.orders_odd += orders.word(0) % 2 * deals.len() as u64;
            self.histogram[orders.bit_len()] += deals.len() as u64;
        }
    }

    /// Notes a winnable deal that may have the fewest orders or the most.
    pub(crate) fn consider_extreme(&mut self, deal: u64, orders: U320, board: &Board) {
        let deal = NamedDeal::on(board, deal);
        self.extremes =
            self.extremes.and(Extremes::Known { fewest: (orders, deal), most: (Reverse(orders), deal) });
    }

    /// Adds the chance of so many winnable deals that share it. `first` is the first of them.
    #[inline(always)]
    pub(crate) fn add_chance(&mut self, deals: u64, first: impl FnOnce() -> u64, chance: f64, board: &Board) {
        let units = (chance / CHANCE_UNIT) as u128 * u128::from(deals);
        self.chance_sum = self.chance_sum.plus(U320::resized(units));
        // Rounding is slow, so it waits for a chance that could tie.
        if self.hardest.is_none_or(|least| chance < least.chance.to_f64() * (1.0 + 1e-10)) {
            self.consider(Some(LeastChance {
                chance: Chance::new(chance),
                deal: NamedDeal::on(board, first()),
            }));
        }
    }

    fn consider(&mut self, candidate: Option<LeastChance>) {
        if candidate.is_some() && (self.hardest.is_none() || candidate < self.hardest) {
            self.hardest = candidate;
        }
    }

    /// The sums of one census fit their integers. They saturate so that a forged file cannot make them wrap.
    pub(crate) fn add(&mut self, other: &Self) {
        let add_all = |sums: &mut [u64], more: &[u64]| {
            sums.iter_mut().zip(more).for_each(|(a, b)| *a = a.saturating_add(*b))
        };
        self.deals = self.deals.saturating_add(other.deals);
        add_all(&mut self.winnable_by_face_up, &other.winnable_by_face_up);
        self.orders_total = self.orders_total.saturating_add(other.orders_total);
        self.orders_max = self.orders_max.max(other.orders_max);
        self.orders_odd = self.orders_odd.saturating_add(other.orders_odd);
        add_all(&mut self.histogram, &other.histogram);
        self.extremes = self.extremes.and(other.extremes);
        self.chance_sum = self.chance_sum.saturating_add(other.chance_sum);
        self.consider(other.hardest);
    }
}
