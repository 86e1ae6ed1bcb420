//! Runs a census from its start or its checkpoint to its summary.

use super::format::{Checkpoint, Numbering, Progress, Summary};
use super::{Census, ways};
use crate::engine::Question;
use crate::error::{Error, Result};
use crate::query::Solver;
use crate::runtime::{Pace, Rounds};

impl Solver {
    /// Visits the deals and sums them up. The time limit is for the whole census.
    pub fn census(&self, census: &Census) -> Result<Summary> {
        let scope = &census.scope;
        let (method, budget) = (self.method(Question::Census, &scope.board, scope.cards)?, self.budget());
        let (numbering, blank) = (Numbering::new(scope), Summary::blank(scope, method));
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

        let way = ways::choose(scope, method, &numbering, whole.end - progress.next, &budget)?;
        let mut rounds =
            Rounds::new(whole, progress.next, Pace { grain: way.grain(), max_round: None }, &budget);
        loop {
            let round = rounds.next(|range, budget| way.tally(range, budget));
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
                return Ok(blank.with(&progress.tally));
            }
        }
    }

    /// Refuses a summary of another census, or of another part of it.
    pub(crate) fn check_result(&self, census: &Census, summary: &Summary) -> Result<()> {
        let blank = Summary::blank(
            &census.scope,
            self.method(Question::Census, &census.scope.board, census.scope.cards)?,
        );
        match summary.mismatch(&blank).or_else(|| summary.other_part(&blank)) {
            Some(mismatch) => Err(Error::invalid(format!("this result belongs to {mismatch}"))),
            None => Ok(()),
        }
    }
}
