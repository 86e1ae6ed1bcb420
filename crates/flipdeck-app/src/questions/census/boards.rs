//! A census of each of many boards.

use std::io::Read;

use flipdeck::formats::Entries;
use flipdeck::{Board, Census, Resource, Solver, SyntaxError};

use super::summary::{Figures, Heading, Summed};
use crate::error::{Result, known};
use crate::record::Answer;

/// A file with a graph on each line.
#[derive(Clone, Copy, Debug)]
pub struct BoardFile;

/// What to work out for each board.
#[derive(Clone, Debug)]
pub struct EachBoard {
    figures: Figures,
    columns: Vec<String>,
}

impl BoardFile {
    /// Cuts `source` into an entry for each graph.
    pub fn entries<R: Read>(source: R) -> Entries<R> {
        Entries::new(source, "board", |text| Self::board(text).is_ok())
    }

    /// A line of graph6 or sparse6, or the name of a board. A line never opens a file.
    pub fn board(line: &str) -> Result<Board, SyntaxError> {
        // graph6 has a colon only at its start.
        let is_name = line.split_once(':').is_some_and(|(family, _)| family.starts_with(char::is_alphabetic));
        let board = if is_name { Board::from_line(line) } else { Board::from_graph6(line) };
        board.map_err(|error| match error {
            flipdeck::Error::Syntax(fault) => fault,
            error => SyntaxError::new(1, error.to_string()),
        })
    }
}

impl EachBoard {
    /// What would be wrong with every board is refused here, once.
    pub(super) fn new(solver: &Solver, figures: Figures) -> Result<Self> {
        let heading = Heading::new(solver, &Board::from_graph(0, [])?, None)?;
        Ok(Self { figures, columns: Summed::unknown_board(heading, figures, Resource::Time).columns() })
    }

    /// The header of their table.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The census of one board, for [`Solver::census_boards`] to take side by side with others.
    pub fn census(&self, board: Board) -> Result<Census> {
        Ok(self.figures.ask_of(Census::new(board, None)?, Census::with_orders, Census::with_chance))
    }

    /// The summary of one board. The limits are for it alone.
    pub fn ask(&self, solver: &Solver, board: &Board) -> Result<Summed> {
        Ok(match known(solver.census_board(&self.census(board.clone())?))? {
            Ok(found) => found.into(),
            Err(spent) => Summed::unknown_board(Heading::new(solver, board, None)?, self.figures, spent),
        })
    }
}
