//! A census of each of many boards.

use std::iter;

use serde::Serialize;

use super::{Census, Summary};
use crate::error::{Error, Result};
use crate::num::Count;
use crate::query::Solver;

/// About so many deals for each thread are visited before their summaries are handed on.
const ROUND_DEALS: u128 = 1 << 17;
/// What a census costs beside its deals, in deals. One by the structure of its board costs about as many as the square
/// of its cards.
const OVERHEAD_DEALS: u128 = 256;

/// What the census of one board of many found. It serializes to the keys of its summary.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BoardSummary {
    /// As [`Solver::census`] gives it.
    #[serde(flatten)]
    pub summary: Summary,
    /// The deals that are lost although each of their islands passes the parity rule.
    #[serde(skip)]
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
        let lost_despite_parity =
            summary.lost_despite_parity.clone().expect("a whole census has that figure");
        Ok(BoardSummary { summary, lost_despite_parity })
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
                let cards = census.scope.cards;
                deals += OVERHEAD_DEALS
                    + if solver.has_bounds(&census) { cards.pow(2) as u128 } else { 1 << cards.min(64) };
                round.push(census);
            }
            let summaries =
                || solver.batch(&round, Self::census_board).unwrap_or_else(|error| vec![Err(error)]);
            (!round.is_empty()).then(summaries)
        };
        iter::from_fn(next_round).flatten()
    }
}
