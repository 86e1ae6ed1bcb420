//! The measures of a hand, all looked up at once.

use crate::holding::{Holding, Metric};

/// One of the measures of a [`BridgeHand`](crate::BridgeHand), for code that treats them alike.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    name: &'static str,
    /// Its byte of a score.
    byte: u8,
    /// What it sums over the suits.
    pub(crate) metrics: &'static [Metric],
}

impl Measure {
    pub(crate) const HCP: Self = Self::new("hcp", 0, &[Metric::HCP]);
    pub(crate) const DOUBLETONS: Self = Self::new("doubletons", 1, &[Metric::OfLength(2)]);
    pub(crate) const SINGLETONS: Self = Self::new("singletons", 2, &[Metric::OfLength(1)]);
    pub(crate) const VOIDS: Self = Self::new("voids", 3, &[Metric::OfLength(0)]);
    pub(crate) const SSP: Self = Self::new("ssp", 4, &[Metric::ShortSuitPoints]);
    pub(crate) const TOTAL_POINTS: Self =
        Self::new("total_points", 5, &[Metric::HCP, Metric::ShortSuitPoints]);
    pub(crate) const LTC: Self = Self::new("ltc", 6, &[Metric::Losers]);

    /// Every measure, in the order in which they are shown.
    pub const ALL: &[Self] = &[
        Self::HCP,
        Self::DOUBLETONS,
        Self::SINGLETONS,
        Self::VOIDS,
        Self::SSP,
        Self::TOTAL_POINTS,
        Self::LTC,
    ];

    const fn new(name: &'static str, byte: u8, metrics: &'static [Metric]) -> Self {
        Self { name, byte, metrics }
    }

    /// The name of the method, which is also its word in a condition.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The value for the holdings of a hand.
    #[inline(always)]
    pub(crate) fn of_suits(self, [spades, hearts, diamonds, clubs]: [Holding; 4]) -> u8 {
        ((score(spades) + score(hearts) + score(diamonds) + score(clubs)) >> (8 * self.byte)) as u8
    }
}

/// Every measure of a holding, a byte each. No hand's sum reaches 256, so scores add up whole.
#[inline(always)]
fn score(holding: Holding) -> u64 {
    /// By the ace, king, queen and jack, and then by the number of lower cards, which is all that matters of them.
    static SCORES: [[u64; 16]; 16] = {
        let (mut scores, mut index) = ([[0; 16]; 16], 0);
        while index < 16 * 10 {
            let (honours, lower) = (index / 10, index % 10);
            scores[honours][lower] = work_out(Holding::from_bits((honours << 9 | ((1 << lower) - 1)) as u16));
            index += 1;
        }
        scores
    };
    SCORES[usize::from(holding.bits() >> 9) % 16][(holding.bits() % 512).count_ones() as usize]
}

const fn work_out(holding: Holding) -> u64 {
    let (mut score, mut measures) = (0, Measure::ALL);
    while let [measure, others @ ..] = measures {
        let mut metrics = measure.metrics;
        while let [metric, rest @ ..] = metrics {
            score += (metric.of(holding) as u64) << (8 * measure.byte);
            metrics = rest;
        }
        measures = others;
    }
    score
}
