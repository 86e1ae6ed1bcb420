//! An estimate in place of a census.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::bitboard::{Bitboard, Mask128};
use crate::engine::{GameTree, Question};
use crate::error::{Error, Resource, Result};
use crate::model::{Board, limits};
use crate::num::Count;
use crate::query::Solver;
use crate::runtime::{Budget, Pace, Purpose, Random, Rounds};

/// The islands after which a sampled deal is unknown, unless the solver has a limit of its own.
const DEFAULT_MAX_ISLANDS: u64 = 1_000_000;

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
}

impl Solver {
    /// Decides `deals` uniformly drawn deals of up to 128 cards. `cards` may be left out where the board has a
    /// size. A deal is unknown after [`Solver::with_max_islands`], by default a million.
    pub fn sample(&self, board: &Board, cards: Option<usize>, deals: u64, seed: u64) -> Result<Sample> {
        let cards = board.size(cards)?;
        let method = self.method(Question::Census, board, cards)?;
        limits::check("a sample", cards, limits::SAMPLE_CARDS)?;
        if !(1..=1 << 53).contains(&deals) {
            return Err(Error::invalid("a sample is limited to between 1 and 2^53 deals"));
        }
        let budget = match self.budget() {
            budget if budget.max_islands() < u64::MAX => budget,
            _ => self.clone().with_max_islands(DEFAULT_MAX_ISLANDS).budget(),
        };
        let face_down = Bitboard::face_down(board, cards, "a sample")?;
        let decide = |range: Range<u64>, budget: &Arc<Budget>| {
            let (mut won, mut unknown) = (0, 0);
            for index in range {
                let up = Mask128::draw(&mut Random::new(seed, Purpose::Sample, index), cards);
                match GameTree::new(face_down.with_faces(up), method, Arc::clone(budget)).wins_from_start() {
                    Ok(wins) => won += u64::from(wins),
                    Err(Error::Unknown(Resource::Islands)) => unknown += 1,
                    Err(error) => return Err(error),
                }
            }
            Ok((won, unknown))
        };
        let mut rounds = Rounds::new(0..deals, 0, Pace { grain: 1, max_round: None }, &budget);
        let (mut won, mut unknown) = (0, 0);
        while let Some(round) = rounds.next(decide)? {
            for (more_won, more_unknown) in round {
                won += more_won;
                unknown += more_unknown;
            }
        }
        let interval = [wilson(won, deals)[0], wilson(won + unknown, deals)[1]];
        Ok(Sample { sampled: deals, winnable: u128::from(won).into(), unknown, interval })
    }
}

fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    /// The 97.5th percentile of the normal distribution.
    const Z: f64 = 1.959_963_984_540_054;
    let (n, share) = (trials as f64, successes as f64 / trials as f64);
    let (centre, scale) = (share + Z * Z / (2.0 * n), 1.0 + Z * Z / n);
    let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    [
        if successes == 0 { 0.0 } else { (centre - reach) / scale },
        if successes == trials { 1.0 } else { (centre + reach) / scale },
    ]
}
