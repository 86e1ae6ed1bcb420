//! The marks of `check`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use flipdeck::{AnswerTable, Cards, Error, MarkedLine};
use pyo3::prelude::*;

use crate::board;
use crate::error::raise_in_file;
use crate::file::File;
use crate::game::Game;
use crate::values::{Arg, text};

/// The attributes of Python's `Mark`, as a dict.
#[derive(Default, IntoPyObject)]
pub(crate) struct Mark {
    won: Option<bool>,
    illegal_move: Option<(usize, String)>,
    left: Option<usize>,
    stuck: Option<bool>,
    id: Option<String>,
    line: Option<u64>,
    error: Option<String>,
}

impl From<flipdeck::Mark> for Mark {
    fn from(mark: flipdeck::Mark) -> Self {
        Self {
            won: Some(mark.won),
            illegal_move: mark.illegal_move.map(|(index, reason)| (index, reason.to_string())),
            left: Some(mark.left),
            stuck: Some(mark.stuck),
            ..Self::default()
        }
    }
}

impl From<MarkedLine> for Mark {
    fn from(MarkedLine { line, id, mark, .. }: MarkedLine) -> Self {
        let error = mark.as_ref().err().map(|fault| format!("column {}: {}", fault.column(), fault.cause()));
        Self { id, line: Some(line), error, ..mark.map(Self::from).unwrap_or_default() }
    }
}

#[pyfunction]
pub(crate) fn check(game: &Game, moves: Arg, names: bool) -> PyResult<Mark> {
    Ok(Cards::from(game.deal().clone()).check(game.moves_of(moves, names)?).into())
}

/// The marks of an open table of answers.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct MarkReader {
    path: PathBuf,
    lines: Mutex<Box<dyn Iterator<Item = Result<MarkedLine, Error>> + Send>>,
}

#[pymethods]
impl MarkReader {
    #[new]
    fn new(
        path: PathBuf,
        file: Py<PyAny>,
        deal: Option<Arg>,
        board: Option<Arg>,
        id: Option<Arg>,
        names: bool,
    ) -> PyResult<Self> {
        let mut table = match (deal, board) {
            (Some(deal), board) => AnswerTable::new().with_deal(crate::deal::read_named(deal, board)?),
            (None, Some(board)) => {
                let read = board::read(board)?;
                AnswerTable::new().with_board(board::named(board.py(), read.board, read.nodes.as_ref())?)
            }
            (None, None) => AnswerTable::new(),
        };
        if let Some(id) = id {
            table = table.with_id(text("id", id)?);
        }
        if names {
            table = table.with_names();
        }
        Ok(Self { path, lines: Mutex::new(Box::new(table.check(File(file)))) })
    }

    fn __iter__(reader: PyRef<Self>) -> PyRef<Self> {
        reader
    }

    /// The generator that wraps this lets one thread in at a time, so the lock is never waited for.
    fn __next__(&self) -> PyResult<Option<Mark>> {
        let line = self.lines.lock().unwrap_or_else(PoisonError::into_inner).next().transpose();
        Ok(line.map_err(|error| raise_in_file(error, &self.path))?.map(Mark::from))
    }
}
