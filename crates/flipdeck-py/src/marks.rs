//! The marks of `check`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use flipdeck::{AnswerTable, Board, Cards, Error, MarkedLine, SyntaxError};
use flipdeck_app::questions::{BadLine, Marked};
use flipdeck_app::record::Answer;
use pyo3::prelude::*;

use crate::board;
use crate::error::{in_python_words, raise_in_file};
use crate::file::reader;
use crate::puzzle::Puzzle;
use crate::record::Objects;
use crate::settings::Settings;
use crate::values::{Arg, text};

#[pyfunction]
pub(crate) fn check<'py>(puzzle: &Puzzle, moves: Arg<'_, 'py>) -> PyResult<Bound<'py, PyAny>> {
    let mark = Cards::from(puzzle.deal().clone()).check(puzzle.moves_of(moves)?);
    let graph = puzzle.view().has_graph_names().then(|| puzzle.deal().board());
    Objects::new(moves.py()).record(&Marked::new(mark, graph).record())
}

/// The marks of an open table of answers.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct MarkReader {
    path: PathBuf,
    board: Option<Board>,
    lines: Mutex<Box<dyn Iterator<Item = Result<MarkedLine, Error>> + Send>>,
}

#[pymethods]
impl MarkReader {
    /// The deal of `puzzle` is that of every line. Without one, `board` and `names` say how to read their own.
    #[new]
    fn new(
        settings: &Settings,
        path: PathBuf,
        file: Py<PyAny>,
        puzzle: Option<PyRef<Puzzle>>,
        board: Option<Arg>,
        names: bool,
        id: Option<Arg>,
    ) -> PyResult<Self> {
        let (table, by_name) = match puzzle {
            Some(puzzle) => {
                (AnswerTable::new().with_deal(puzzle.deal().clone()), puzzle.view().has_graph_names())
            }
            None => (
                board::read(settings, board)?
                    .board
                    .into_iter()
                    .fold(AnswerTable::new(), AnswerTable::with_board),
                names,
            ),
        };
        let table = id.map(|id| text("id", id)).transpose()?.into_iter().fold(table, AnswerTable::with_id);
        let (board, table) = (table.board().cloned(), if by_name { table.with_names() } else { table });
        Ok(Self {
            path,
            board,
            lines: Mutex::new(Box::new(table.check(reader(file, settings.reading.encoding)))),
        })
    }

    fn __iter__(reader: PyRef<Self>) -> PyRef<Self> {
        reader
    }

    /// The generator that wraps this lets one thread in at a time, so the lock is never waited for.
    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let line = self.lines.lock().unwrap_or_else(PoisonError::into_inner).next().transpose();
        let Some(line) = line.map_err(|error| raise_in_file(error, &self.path))? else { return Ok(None) };
        let number = line.line;
        let mark = match Marked::of_line(line, self.board.as_ref(), true) {
            Ok(marked) => Objects::new(py).record(&marked.record().with("line", number)),
            Err(BadLine { fault, id }) => {
                let fault = SyntaxError::new(fault.column(), in_python_words(fault.cause())).on_line(number);
                Objects::new(py).record(&BadLine { fault, id }.record())
            }
        };
        mark.map(Some)
    }
}
