//! A census of all deals of a board, or of one shard of them.

use flipdeck::{Census, Solver, Summary};

use super::summary::{Figures, Heading, Summed};
use crate::error::{Result, known};

/// A census that has been checked, and has not been run.
#[derive(Clone, Debug)]
pub struct WholeCensus {
    census: Census,
    heading: Heading,
    figures: Figures,
}

impl WholeCensus {
    pub(super) fn new(census: Census, heading: Heading, figures: Figures) -> Self {
        Self { census, heading, figures }
    }

    /// The time limit is for the whole.
    pub fn ask(&self, solver: &Solver) -> Result<Summed> {
        let unknown = |spent| Summed::unknown(self.heading.clone(), self.figures, spent);
        Ok(known(solver.census(&self.census))?.map_or_else(unknown, Summed::from))
    }

    /// Refuses a summary that is not the result of this census.
    pub fn check_result(&self, solver: &Solver, summary: &Summary) -> Result<(), flipdeck::Error> {
        solver.check_summary(&self.census, summary)
    }
}
