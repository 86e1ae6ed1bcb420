//! Runs a census from its start or its checkpoint to its summary.

use flipdeck_runtime::{Pace, Rounds};

use super::format::{Checkpoint, Numbering, Progress, Scope, ShardFormat, Summary};
use super::winnable::{self, Bounds};
use super::{Census, ways};
use crate::engine::{CensusMethod, Engine};
use crate::error::{Error, Result};
use crate::query::Solver;

impl Solver {
    /// Sums up all the deals. The time limit is for the whole census.
    ///
    /// ```
    /// use flipdeck::{Board, Census, Solver};
    ///
    /// let summary = Solver::new().census(&Census::new(Board::grid(8, 8)?, None)?)?;
    /// assert_eq!(summary.winnable.to_u128(), Some((1 << 63) - 4096));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn census(&self, census: &Census) -> Result<Summary> {
        self.census_or_bounds(census)?.map_err(|bounds| Error::Unknown(bounds.spent))
    }

    /// [`Solver::census`], or what it has proved when a limit runs out. Only a whole census of the winnable deals alone
    /// has bounds; any other ends with [`Error::Unknown`].
    pub fn census_or_bounds(&self, census: &Census) -> Result<Result<Summary, Bounds>> {
        if self.has_bounds(census) {
            winnable::count(census, &self.budget())
        } else {
            self.visit(census).map(Ok)
        }
    }

    /// Whether a census goes by the structure of its board, and so has [`Bounds`] at a limit.
    pub fn has_bounds(&self, census: &Census) -> bool {
        census.is_by_structure(self.requested_engine())
    }

    /// Whether a census sets out as [`Engine::Structure`]. One with orders or chances may still give way to a visit.
    pub fn tries_structure(&self, census: &Census) -> bool {
        self.has_bounds(census) || self.sliced(census).is_some()
    }

    fn sliced(&self, census: &Census) -> Option<ways::Sliced> {
        ways::Sliced::new(&census.scope, census.checkpoint.as_deref(), self.requested_engine())
    }

    fn visit(&self, census: &Census) -> Result<Summary> {
        let ((scope, method), budget) = (&self.settle(census)?, self.budget());
        let (numbering, blank) = (Numbering::new(&scope.board, scope.cards), Summary::blank(scope, *method));
        if let Some(sliced) = self.sliced(census)
            && let Some(summary) = sliced.summary(&blank, census.checkpoint.as_deref(), &budget)?
        {
            return Ok(summary);
        }
        let whole = scope.range(&numbering);
        let mut checkpoint = census
            .checkpoint
            .as_deref()
            .map(|path| Checkpoint::open(path, &blank, whole.clone()))
            .transpose()?;
        let mut progress = match &checkpoint {
            Some(checkpoint) => checkpoint.resume()?,
            None => Progress::at(whole.start),
        };

        let way = ways::choose(scope, *method, &numbering, whole.end - progress.next, &budget)?;
        let mut rounds =
            Rounds::new(whole, progress.next, Pace { grain: way.grain(), max_round: None }, &budget);
        loop {
            let round = rounds.next_round(|range, budget| way.tally(range, budget));
            let goes_on = matches!(round, Ok(Some(_)));
            if let Ok(Some(parts)) = &round {
                parts.iter().for_each(|part| progress.tally.add(part));
                progress.next = rounds.position();
            }
            // An error too is worth a save.
            if let Some(checkpoint) = &mut checkpoint
                && (!goes_on || checkpoint.is_due())
            {
                checkpoint.save(&progress)?;
            }
            if round?.is_none() {
                let blank = if scope.shard.is_some() { blank.clone() } else { blank.clone().whole() };
                return Ok(blank.with(&progress.tally));
            }
        }
    }

    fn settle(&self, census: &Census) -> Result<(Scope, CensusMethod)> {
        let method = self.census_method(&census.scope.board)?;
        Ok((census.scope_for(method)?, method))
    }

    /// The format in which [`Solver::census`] will number the shards and the checkpoint of a census.
    pub fn shard_format(&self, census: &Census) -> Result<ShardFormat> {
        if self.has_bounds(census) {
            return Ok(ShardFormat::One);
        }
        self.settle(census).map(|(scope, _)| scope.format)
    }

    fn blank_of_visit(&self, census: &Census) -> Result<Summary> {
        let (scope, method) = self.settle(census)?;
        let blank = Summary::blank(&scope, method);
        Ok(if scope.shard.is_some() { blank } else { blank.whole() })
    }

    /// Refuses a summary of another census, or of another part of it, so that a saved shard can stand in for
    /// running it again.
    ///
    /// ```
    /// use flipdeck::{Board, Census, Solver};
    ///
    /// let (solver, census) = (Solver::new(), Census::new(Board::row(), Some(8))?);
    /// let summary = solver.census(&census)?;
    /// assert!(solver.check_summary(&census, &summary).is_ok());
    /// assert!(solver.check_summary(&census.with_chance(), &summary).is_err());
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn check_summary(&self, census: &Census, summary: &Summary) -> Result<()> {
        let mut blank = if summary.engine == Engine::Structure && self.has_bounds(census) {
            winnable::blank(&census.scope)
        } else {
            self.blank_of_visit(census)?
        };
        if summary.engine == Engine::Structure && self.sliced(census).is_some() {
            blank.engine = Engine::Structure;
        }
        match summary.mismatch(&blank).or_else(|| summary.other_part(&blank)) {
            Some(mismatch) => Err(Error::invalid(format!("this result belongs to {mismatch}"))),
            None => Ok(()),
        }
    }
}
