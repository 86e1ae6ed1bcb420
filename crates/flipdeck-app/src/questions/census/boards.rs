//! A census of one board, or of each of many.

use std::io::Read;

use flipdeck::formats::Entries;
use flipdeck::{Board, Census, Solver, SyntaxError};

use super::families::LostFamilies;
use super::options::CensusOptions;
use super::plan::BoardPlan;
use super::subject::Subject;
use crate::error::Result;
use crate::settings::fresh_seed;

/// What [`CensusOptions`] that go together come to.
#[derive(Clone, Debug)]
pub enum CensusPlan {
    /// On one board.
    One(BoardPlan),
    /// The same on each of many.
    Many(EachBoard),
}

impl CensusOptions {
    /// Refuses options that do not go together, or do not suit the solver's engine.
    pub fn check(self, solver: &Solver) -> Result<CensusPlan> {
        self.check_rules()?;
        if self.boards {
            return EachBoard::new(self, solver).map(CensusPlan::Many);
        }
        let subject = Subject::new(self.board.as_ref(), self.cards, self.shape.as_deref())?;
        BoardPlan::new(&self, &subject, solver).map(CensusPlan::One)
    }
}

/// A file with a graph on each line.
#[derive(Clone, Copy, Debug)]
pub struct BoardFile;

/// What to work out for each board.
#[derive(Clone, Debug)]
pub struct EachBoard {
    /// With the one seed that all samples share.
    options: CensusOptions,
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
    fn new(mut options: CensusOptions, solver: &Solver) -> Result<Self> {
        options.seed = options.sample.map(|_| options.seed.unwrap_or_else(fresh_seed));
        let each = Self { options, columns: Vec::new() };
        let columns = match each.plan(solver, &Board::from_graph(0, [])?)? {
            BoardPlan::Whole(census) => census.columns_among_many(),
            BoardPlan::Sample(sample) => sample.columns(),
            BoardPlan::Each(deals) => deals.columns(),
            BoardPlan::Families(families) => families.records(solver).map(|_| LostFamilies::columns())?,
        };
        Ok(Self { columns, ..each })
    }

    /// The header of their table.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Whether a board has any number of records, and not just one.
    pub fn streams(&self) -> bool {
        self.options.each || self.options.families
    }

    /// The seed of the samples, if their records have no place for it.
    pub fn unshown_seed(&self) -> Option<u64> {
        self.options.seed.filter(|_| self.streams())
    }

    /// What to do on one board. The limits are for it alone.
    pub fn plan(&self, solver: &Solver, board: &Board) -> Result<BoardPlan> {
        BoardPlan::new(&self.options, &Subject::new(Some(board), None, None)?, solver)
    }

    /// If each board gets a summary, the census of one, for [`Solver::census_boards`] to take side by side with others.
    pub fn census(&self, solver: &Solver, board: &Board) -> Result<Option<Census>> {
        Ok(match self.plan(solver, board)? {
            BoardPlan::Whole(whole) => Some(whole.census),
            BoardPlan::Sample(_) | BoardPlan::Each(_) | BoardPlan::Families(_) => None,
        })
    }
}
