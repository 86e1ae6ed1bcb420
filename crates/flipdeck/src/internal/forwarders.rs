//! The methods that public types have for the front ends alone.

use crate::census::{Census, Summary};
use crate::error::Result;
use crate::model::{Board, Deal};
use crate::query::{Deals, Solver};

impl Board {
    /// Makes a graph print as `edges:FILE` or `graph:FILE`, for one that was carried to where its file is not. Other boards stay
    /// as they are.
    ///
    /// ```
    /// let graph = flipdeck::Board::from_edges([(0, 1)])?.with_file_name("path.txt");
    /// assert_eq!(graph.to_string(), "edges:path.txt");
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    #[must_use]
    #[doc(hidden)]
    pub fn with_file_name(self, file: &str) -> Self {
        self.called(file)
    }
}

impl Deals {
    /// Starts on the deals of another seed, keeping the cut-offs.
    #[doc(hidden)]
    pub fn reseed(&mut self, seed: u64) {
        self.restart(seed);
    }
}

impl Solver {
    /// Appends the order of [`Solver::solve`] to `text`, as positions with spaces between them, and returns whether
    /// there is one. On rows this is several times faster than formatting the order afterwards.
    #[inline]
    #[doc(hidden)]
    pub fn solve_into(&self, deal: &Deal, text: &mut Vec<u8>) -> Result<bool> {
        self.write_solution(deal, text)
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
    #[doc(hidden)]
    pub fn check_summary(&self, census: &Census, summary: &Summary) -> Result<()> {
        self.check_result(census, summary)
    }
}
