//! Sums up the deals of a sample.

use flipdeck_runtime::{Budget, Held, NORMAL_QUANTILE, wilson_interval};
use serde::Serialize;

use super::draw::{Drawn, Outcome};
use super::request::Sampling;
use crate::engine::determinant::ERROR_LOG2;
use crate::engine::search::Evidence;
use crate::error::{Resource, Result};
use crate::num::{Chance, Count};

/// What a sample of random deals showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// The deals drawn.
    pub sampled: u64,
    /// Those found winnable.
    pub winnable: Count,
    /// Those not decided within the island limit.
    pub unknown: u64,
    /// The 95 % Wilson interval for the winnable share of all deals. Unknown deals count as lost for its lower
    /// end and as won for its upper end.
    pub interval: [f64; 2],
    /// The figures on random play, if they were worked out.
    #[serde(flatten)]
    pub chance: Option<SampledChances>,
    /// The figures on orders, if they were counted.
    #[serde(flatten)]
    pub orders: Option<SampledOrders>,
    /// The deals drawn that are lost although each of their islands passes the parity rule.
    pub lost_despite_parity: Count,
    /// If one of those rests on the determinant, the chance that one is winnable is below 2 to this power.
    pub error_log2: Option<i32>,
    /// The budget that ran out, if fewer deals were drawn than were asked for.
    #[serde(skip)]
    pub spent: Option<Resource>,
}

/// The chances of random play among the deals that a sample found winnable. Without such a deal there are none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SampledChances {
    /// Their mean.
    pub chance_mean: Option<Chance>,
    /// An approximate 95 % interval for the mean over all winnable deals. Unknown deals may have any chance.
    pub chance_interval: Option<[Chance; 2]>,
    /// How they are spread.
    pub chance_quantiles: Option<Quantiles<Chance>>,
}

/// The order counts of the deals that a sample found winnable. Without such a deal there are none.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SampledOrders {
    /// How they are spread.
    pub orders_quantiles: Option<Quantiles<Count>>,
}

/// For each of a few percents, the least figure that so many percent of a sample do not exceed. It
/// serializes as an object with the percents as keys.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantiles<T>([(u8, T); 7]);

impl<T> Quantiles<T> {
    /// The percents, in rising order.
    pub const PERCENTS: [u8; 7] = [1, 5, 25, 50, 75, 95, 99];

    /// Each percent with its figure, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (u8, &T)> {
        self.0.iter().map(|(percent, figure)| (*percent, figure))
    }

    fn of_sorted<S>(sorted: &[S], figure: impl Fn(&S) -> T) -> Option<Self> {
        let at =
            |percent: u8| (percent, figure(&sorted[(sorted.len() * usize::from(percent)).div_ceil(100) - 1]));
        (!sorted.is_empty()).then(|| Self(Self::PERCENTS.map(at)))
    }
}

impl<T: Serialize> Serialize for Quantiles<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(percent, figure)| (percent.to_string(), figure)))
    }
}

/// Some deals of a sample.
#[derive(Default)]
pub(super) struct DrawnDeals {
    deals: u64,
    won: u64,
    lost_despite_parity: u64,
    is_by_chance: bool,
    unknown: u64,
    orders: Vec<Count>,
    chances: Vec<f64>,
}

impl DrawnDeals {
    #[inline]
    pub(super) fn add(&mut self, drawn: Drawn) {
        self.deals += 1;
        match drawn.outcome {
            Outcome::Winnable => self.won += 1,
            Outcome::LostByParity => {}
            Outcome::LostDespiteParity(evidence) => {
                self.lost_despite_parity += 1;
                self.is_by_chance |= evidence == Evidence::Determinant;
            }
            Outcome::Unknown => self.unknown += 1,
        }
        self.orders.extend(drawn.orders);
        self.chances.extend(drawn.chance);
    }
}

/// All deals so far. The quantiles need every figure, so these count against the memory limit.
pub(super) struct Figures<'a> {
    sampling: &'a Sampling,
    all: DrawnDeals,
    budget: &'a Budget,
    memory: Vec<Held<'a>>,
}

impl<'a> Figures<'a> {
    pub(super) fn new(sampling: &'a Sampling, budget: &'a Budget) -> Self {
        Self { sampling, all: DrawnDeals::default(), budget, memory: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.deals == 0
    }

    pub(super) fn add(&mut self, part: DrawnDeals) -> Result<()> {
        // A vector may have as much room again as it uses, and a count has under two bytes for each card on the heap.
        let count_bytes = 2 * size_of::<Count>() + 2 * self.sampling.shape.cards();
        let bytes = part.orders.len() * count_bytes + part.chances.len() * 3 * size_of::<f64>();
        if bytes > 0 {
            self.memory.push(self.budget.hold(bytes as u64)?);
        }
        self.all.deals += part.deals;
        self.all.won += part.won;
        self.all.lost_despite_parity += part.lost_despite_parity;
        self.all.is_by_chance |= part.is_by_chance;
        self.all.unknown += part.unknown;
        self.all.orders.extend(part.orders);
        self.all.chances.extend(part.chances);
        Ok(())
    }

    pub(super) fn finish(self, spent: Option<Resource>) -> Sample {
        let DrawnDeals { deals, won, lost_despite_parity, is_by_chance, unknown, mut orders, mut chances } =
            self.all;
        orders.sort_unstable();
        chances.sort_unstable_by(f64::total_cmp);
        let mean = (!chances.is_empty()).then(|| chances.iter().sum::<f64>() / chances.len() as f64);
        let interval =
            |mean| with_unseen(interval_of_mean(&chances, mean), unknown as f64 / (won + unknown) as f64);
        Sample {
            sampled: deals,
            winnable: u128::from(won).into(),
            unknown,
            interval: [wilson_interval(won, deals)[0], wilson_interval(won + unknown, deals)[1]],
            chance: self.sampling.chance.then(|| SampledChances {
                chance_mean: mean.map(Chance::new),
                chance_interval: mean.map(|mean| interval(mean).map(Chance::new)),
                chance_quantiles: Quantiles::of_sorted(&chances, |&chance| Chance::new(chance)),
            }),
            orders: self
                .sampling
                .orders
                .then(|| SampledOrders { orders_quantiles: Quantiles::of_sorted(&orders, Count::clone) }),
            lost_despite_parity: u128::from(lost_despite_parity).into(),
            error_log2: is_by_chance.then_some(ERROR_LOG2),
            spent,
        }
    }
}

/// Student's interval, widened on the side of the longer tail by the first term that skew adds to its quantile.
///
/// A chance is a product of many factors, so a few deals are far easier than the rest, and a sample that lacks them
/// has too little spread as well. The logarithms do not depend on those few. So the upper end is at least that which
/// their spread would give a log-normal mean.
fn interval_of_mean(chances: &[f64], mean: f64) -> [f64; 2] {
    /// Fewer figures than this say too little of their spread.
    const FEWEST: usize = 30;
    let n = chances.len() as f64;
    if chances.len() < FEWEST {
        return [0.0, 1.0];
    }
    if chances.iter().all(|&chance| chance == chances[0]) {
        // With 95 % confidence, a share of less than 3/n has any other chance.
        return with_unseen([mean; 2], 3.0 / n);
    }
    let variance = central_moment(chances, 2);
    let skew = central_moment(chances, 3) / (variance * variance.sqrt());
    // Within 1 % of the quantile of Student's distribution.
    let student = NORMAL_QUANTILE + 2.4 / (n - 2.0);
    let shift = skew * (2.0 * NORMAL_QUANTILE * NORMAL_QUANTILE + 1.0) / (6.0 * n.sqrt());
    let standard_error = (variance / (n - 1.0)).sqrt();
    let low = mean - (student - shift.min(0.0)) * standard_error;
    let high = mean + (student + shift.max(0.0)) * standard_error;

    let logarithms: Vec<f64> = chances.iter().map(|&chance| libm::log(chance)).collect();
    let relative_error = (libm::expm1(central_moment(&logarithms, 2)) / (n - 1.0)).sqrt();
    [low.max(0.0), high.max(mean * libm::exp(student * relative_error)).min(1.0)]
}

fn central_moment(figures: &[f64], power: i32) -> f64 {
    let n = figures.len() as f64;
    let mean = figures.iter().sum::<f64>() / n;
    figures.iter().map(|figure| (figure - mean).powi(power)).sum::<f64>() / n
}

/// Widens the interval of a mean chance for a share of the deals that may have any chance at all.
fn with_unseen([low, high]: [f64; 2], share: f64) -> [f64; 2] {
    [low * (1.0 - share), high + (1.0 - high) * share]
}
