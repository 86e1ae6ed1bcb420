//! The methods that public types have for the front ends alone.

use std::io::Read;

use flipdeck_text::{Entries, Entry, SyntaxError};

use crate::census::{Census, Summary};
use crate::error::Result;
use crate::model::{AnswerTable, Board, Deal, Mark};
use crate::query::{Deals, Solver};

/// The steps of [`AnswerTable::check`], for marking on several threads.
impl AnswerTable {
    #[doc(hidden)]
    pub fn read<R: Read>(&self, source: R) -> Entries<R> {
        self.entries(source)
    }

    #[doc(hidden)]
    pub fn id_of<'a>(entry: &Entry<'a>) -> Option<&'a str> {
        Self::id(entry)
    }

    #[doc(hidden)]
    pub fn mark_of(&self, entry: &Entry<'_>) -> Result<Mark, SyntaxError> {
        self.mark(entry)
    }
}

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

    /// The same graph with a name for each card. `None` for another board, or unless the names are all different.
    #[doc(hidden)]
    pub fn with_card_names(&self, names: &[String]) -> Option<Self> {
        self.renamed(names)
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
