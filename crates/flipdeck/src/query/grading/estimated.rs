//! Classes of difficulty by estimated chances.
//!
//! It takes no logarithm, since their last bits differ from one platform to the next, and so might a seed's deals.

use std::ops::Range;

use super::{Difficulty, Survey, games};
use crate::bitboard::Bitboard;
use crate::error::{Error, Result};
use crate::runtime::{Budget, Random};

/// The winnable deals from which the classes are cut.
const CUT_OFF_DEALS: usize = 1200;
/// A class stops so many of them short of a cut-off, which is about twice the error of its place among them.
const GUARD_DEALS: usize = 36;

/// The deals on which a number of games is tried out.
const PILOT_DEALS: usize = 48;
const FIRST_GAMES: usize = 64;
/// The moves that one estimate may take.
const MOST_MOVES: usize = 1 << 18;

/// The estimates that one deal gets if it stays near an end of the class.
const MOST_RUNS: usize = 8;
/// It gets no more once their mean is this many typical errors from both ends.
const CLEAR_ERRORS: f64 = 2.5;

/// The estimates that put a deal in a class.
#[derive(Clone, Debug)]
pub(super) struct Band {
    chances: Range<f64>,
    precision: Precision,
}

#[derive(Clone, Copy, Debug)]
struct Precision {
    /// The games of one estimate.
    games: usize,
    /// The typical factor between two estimates of one deal.
    noise: f64,
}

impl Band {
    /// `None` if the class is empty.
    pub(super) fn find(difficulty: Difficulty, survey: &Survey<'_>) -> Result<Option<Self>> {
        let precision = Precision::find(survey)?;
        let chances = survey
            .sorted(CUT_OFF_DEALS, &|deal, random, _| Ok(games::chance(deal, precision.games, random)))?;
        let above = |third: usize| chances[third * CUT_OFF_DEALS / 3 + GUARD_DEALS];
        let below = |third: usize| chances[third * CUT_OFF_DEALS / 3 - GUARD_DEALS];
        let class = match difficulty {
            Difficulty::Easy => above(2)..f64::INFINITY,
            Difficulty::Medium => above(1)..below(2),
            Difficulty::Hard => 0.0..below(1),
        };
        Ok(chances.iter().any(|chance| class.contains(chance)).then_some(Self { chances: class, precision }))
    }

    pub(super) fn holds(&self, deal: &Bitboard, random: &mut Random, budget: &Budget) -> Result<bool> {
        let (Precision { games, noise }, mut sum, mut mean) = (self.precision, 0.0, 0.0);
        for runs in (1..=MOST_RUNS).map(|runs| runs as f64) {
            budget.check()?;
            sum += games::chance(deal, games, random);
            mean = sum / runs;
            let doubt = 1.0 + CLEAR_ERRORS * (noise - 1.0) / runs.sqrt();
            let is_near = |end: f64| end / doubt < mean && mean < end * doubt;
            if mean > 0.0 && !is_near(self.chances.start) && !is_near(self.chances.end) {
                break;
            }
        }
        Ok(self.chances.contains(&mean))
    }
}

impl Precision {
    /// Doubles the games until two deals typically differ three times as much as two estimates of one deal do.
    fn find(survey: &Survey<'_>) -> Result<Self> {
        let mut games = FIRST_GAMES;
        loop {
            let first =
                survey.figures(PILOT_DEALS, &|deal, random, _| Ok(games::chance(deal, games, random)))?;
            let second = survey.figures(PILOT_DEALS, &|deal, random, _| {
                // It starts on the same random numbers, which would give the first figure again.
                games::chance(deal, games, random);
                Ok(games::chance(deal, games, random))
            })?;
            let noise = median_factor(first.iter().zip(&second));
            let spread = median_factor((1..PILOT_DEALS).flat_map(|shift| first.iter().zip(&second[shift..])));
            let is_last = 2 * games * survey.shape.cards() > MOST_MOVES;
            // At the last, a coarser grading is better than none.
            let wanted = if is_last { noise * noise } else { noise * noise * noise };
            if noise.is_finite() && wanted <= spread {
                return Ok(Self { games, noise });
            }
            if is_last {
                return Err(Error::invalid(
                    "the deals of this board cannot be graded: their chances differ less than estimates can tell",
                ));
            }
            games *= 2;
        }
    }
}

/// The median of the factors by which the figures of a pair differ. No factor leads to or from zero.
fn median_factor<'a>(pairs: impl Iterator<Item = (&'a f64, &'a f64)>) -> f64 {
    let factor = |(a, b): (&f64, &f64)| if a.min(*b) > 0.0 { a.max(*b) / a.min(*b) } else { f64::INFINITY };
    let mut factors = Vec::from_iter(pairs.map(factor));
    factors.sort_by(f64::total_cmp);
    factors[factors.len() / 2]
}
