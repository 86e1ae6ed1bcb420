//! A census of each of many boards.

use std::iter;

use serde::{Deserialize, Serialize};

use super::{Census, Summary};
use crate::error::{Error, Result};
use crate::model::{Cards, Deal};
use crate::num::{BitRow, Count};
use crate::query::Solver;

/// About so many deals for each thread are visited before their summaries are handed on.
const ROUND_DEALS: u128 = 1 << 17;
/// What a census costs beside its deals, in deals.
const OVERHEAD_DEALS: u128 = 256;

/// What the census of one board of many found. It serializes to the keys of its summary and then its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BoardSummary {
    /// As [`Solver::census`] gives it.
    #[serde(flatten)]
    pub summary: Summary,
    /// The deals that are lost although each of their islands passes the parity rule.
    pub lost_despite_parity: Count,
}

impl Solver {
    /// [`Solver::census`] of a whole board, with the deals that are lost despite their parity.
    pub fn census_board(&self, census: &Census) -> Result<BoardSummary> {
        let scope = &census.scope;
        if scope.shard.is_some() {
            return Err(Error::invalid(
                "the deals that are lost despite parity need a whole census, not a shard",
            ));
        }
        let summary = self.census(census)?;
        // Each island has the right parity in half of its deals.
        let islands = Cards::from(Deal::from_faces(scope.board.clone(), BitRow::ones(scope.cards))).islands();
        let winnable = summary.winnable.to_u128().expect("a census has at most 2^64 deals");
        Ok(BoardSummary {
            lost_despite_parity: ((1u128 << (scope.cards - islands)) - winnable).into(),
            summary,
        })
    }

    /// [`Solver::census_board`] for each census, in order. Small ones are worked on side by side, and the limits
    /// apply to each afresh.
    ///
    /// ```
    /// use flipdeck::{Board, Census, Solver};
    ///
    /// let star = Census::new(Board::from_graph6("Cs")?, None)?;
    /// let complete = Census::new(Board::from_graph6("C~")?, None)?;
    /// let found = Solver::new().census_boards([star, complete]).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(found[0].lost_despite_parity.to_string(), "0");
    /// assert_eq!(found[1].lost_despite_parity.to_string(), "2");
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn census_boards<I: IntoIterator<Item = Census>>(
        &self,
        censuses: I,
    ) -> impl Iterator<Item = Result<BoardSummary>> + use<I> {
        let (solver, mut censuses) = (self.clone(), censuses.into_iter());
        let next_round = move || {
            let (mut round, mut deals) = (Vec::new(), 0);
            while deals < ROUND_DEALS * solver.threads() as u128
                && let Some(census) = censuses.next()
            {
                deals += OVERHEAD_DEALS + (1 << census.scope.cards);
                round.push(census);
            }
            let summaries =
                || solver.batch(&round, Self::census_board).unwrap_or_else(|error| vec![Err(error)]);
            (!round.is_empty()).then(summaries)
        };
        iter::from_fn(next_round).flatten()
    }
}
