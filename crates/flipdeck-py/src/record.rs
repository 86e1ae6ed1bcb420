//! The records of answers as Python objects.

use flipdeck::{Deal, Resource};
use flipdeck_app::Puzzle;
use flipdeck_app::questions::shows_in_deals;
use flipdeck_app::record::{Record, Value};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyType};
use pyo3::{IntoPyObjectExt, intern};

use crate::error::raise;
use crate::values::to_int;

/// Makes the objects of one answer.
#[derive(Clone, Copy)]
pub(crate) struct Objects<'a, 'py> {
    pub(crate) py: Python<'py>,
    /// The nodes of the NetworkX graph that its deal lies on, which stand for the names of the cards.
    pub(crate) nodes: Option<&'a Py<PyList>>,
}

impl<'py> Objects<'_, 'py> {
    /// For an answer that has no cards.
    pub(crate) fn new(py: Python<'py>) -> Self {
        Self { py, nodes: None }
    }

    /// An object of the record's class, with an attribute for each key.
    pub(crate) fn record(self, record: &Record<'_>) -> PyResult<Bound<'py, PyAny>> {
        static CLASSES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
        let Some(fields) = record.fields() else { return Ok(self.py.None().into_bound(self.py)) };
        let values = PyDict::new(self.py);
        for (key, value) in fields {
            values.set_item(PyString::intern(self.py, key), self.value(value)?)?;
        }
        if record.class().is_empty() {
            return Ok(values.into_any());
        }
        let classes =
            CLASSES.get_or_try_init(self.py, || self.py.import("flipdeck._results").map(Bound::unbind))?;
        classes.bind(self.py).getattr(record.class())?.call((), Some(&values))
    }

    /// The same, which keeps `source` out of sight: what it needs to print, draw or store itself.
    pub(crate) fn record_from(
        self,
        record: &Record<'_>,
        source: impl IntoPyObject<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.record(record)?.call_method1(intern!(self.py, "_from"), (source,))
    }

    pub(crate) fn value(self, value: &Value<'_>) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        match value {
            Value::Null | Value::Unknown => Ok(py.None().into_bound(py)),
            Value::Bool(truth) => truth.into_bound_py_any(py),
            Value::Whole(number) => number.into_bound_py_any(py),
            Value::Signed(number) => number.into_bound_py_any(py),
            Value::Big(count) => to_int(py, count),
            Value::Float(number) | Value::Decimal(number) => number.into_bound_py_any(py),
            Value::Chance(chance) => chance.to_f64().into_bound_py_any(py),
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Verbatim(text) => text.into_bound_py_any(py),
            Value::Board(board) => board.to_string().into_bound_py_any(py),
            Value::Bits(deal) => self.on_board_of(deal.to_string(), deal),
            Value::Cards(deal) => self.on_board_of(deal.to_names(), deal),
            Value::StoredBits(bits, board) if shows_in_deals(board) => bits.into_bound_py_any(py),
            Value::StoredBits(bits, board) => self.on_board(bits, board),
            Value::Position(puzzle, position) => self.card(*puzzle, *position),
            Value::Positions(puzzle, positions) if !puzzle.has_names() => positions.into_bound_py_any(py),
            Value::Positions(puzzle, positions) => {
                self.list(positions.iter().map(|&at| self.card(*puzzle, at)))
            }
            Value::Groups(groups) => groups.into_bound_py_any(py),
            Value::List(items) => self.list(items.iter().map(|item| self.value(item))),
            Value::Record(record) => self.record(record),
        }
    }

    fn list(self, items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>) -> PyResult<Bound<'py, PyAny>> {
        items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(self.py)
    }

    fn card(self, puzzle: Puzzle<'_>, position: usize) -> PyResult<Bound<'py, PyAny>> {
        match (puzzle.name(position), self.nodes) {
            (Some(_), Some(nodes)) => nodes.bind(self.py).get_item(position),
            (Some(name), None) => name.into_bound_py_any(self.py),
            (None, _) => position.into_bound_py_any(self.py),
        }
    }

    /// Text that shows a deal and not its board.
    pub(crate) fn on_board_of(self, text: String, deal: &Deal) -> PyResult<Bound<'py, PyAny>> {
        if deal.board().shows_in_deals() {
            text.into_bound_py_any(self.py)
        } else {
            self.on_board(&text, &deal.board().to_string())
        }
    }

    fn on_board(self, text: &str, board: &str) -> PyResult<Bound<'py, PyAny>> {
        on_board_class(self.py)?.call1((text, board))
    }
}

/// The class of a string that remembers its board.
pub(crate) fn on_board_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "flipdeck._base", "OnBoard")
}

/// A figure, or else the exception for the budget that ran out.
pub(crate) fn figure<T>(found: Result<T, Resource>) -> PyResult<T> {
    found.map_err(|resource| raise(flipdeck::Error::Unknown(resource)))
}
