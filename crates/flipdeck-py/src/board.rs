//! A board, from its name, its edges or a graph.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use flipdeck::SyntaxError;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyMapping, PyString, PyTuple};

use crate::error::{invalid, raise, raise_in_file};
use crate::file::reader;
use crate::settings::Settings;
use crate::values::{Arg, whole};

/// The Python module that reads other libraries' objects.
pub(crate) fn objects(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("flipdeck._objects")
}

/// A board whose pickle carries the edges of its file, so that another machine does not need that.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Board(pub(crate) flipdeck::Board);

#[pymethods]
impl Board {
    /// From a pickle. With `cards`, the edges are those of a graph of just that size.
    #[new]
    fn new(
        recipe: Arg,
        cards: Option<usize>,
        names: Option<Vec<String>>,
        file: Option<&str>,
    ) -> PyResult<Self> {
        let board = match recipe.cast::<PyString>() {
            Ok(name) => flipdeck::Board::from_line(name.to_str()?).map_err(raise)?,
            Err(_) => of_edges(recipe, cards)?,
        };
        let board = names.and_then(|names| board.with_card_names(&names)).unwrap_or(board);
        Ok(Self(file.into_iter().fold(board, flipdeck::Board::with_file_name)))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Self(board) = self;
        let cards = board.cards().filter(|_| !board.takes_more_cards());
        let names =
            board.has_names().then(|| Vec::from_iter((0..).map_while(|position| board.name(position))));
        (recipe(py, board)?, cards, names, board.file()).into_pyobject(py)
    }

    /// The board of a line of graph6 or sparse6, or of a name that needs no file.
    #[staticmethod]
    fn of_line(line: &str) -> PyResult<Self> {
        flipdeck_app::questions::BoardFile::board(line).map(Self).map_err(|fault| invalid(fault.cause()))
    }

    fn is_row(&self) -> bool {
        self.0.kind() == flipdeck::BoardKind::Row
    }
}

/// What a user would write for a board: its name if that is all it takes, and else its edges.
pub(crate) fn recipe<'py>(py: Python<'py>, board: &flipdeck::Board) -> PyResult<Bound<'py, PyAny>> {
    if board.is_in_its_name() {
        board.to_string().into_bound_py_any(py)
    } else {
        board.edges().into_bound_py_any(py)
    }
}

/// The board of a call, by default a row.
#[pyfunction]
pub(crate) fn read_board(settings: &Settings, board: Option<Arg>) -> PyResult<Board> {
    Ok(Board(read(settings, board)?.board.unwrap_or_default()))
}

/// The board of a call if it has one, and the nodes of the NetworkX graph that it came from.
#[derive(Default)]
pub(crate) struct WithNodes {
    pub(crate) board: Option<flipdeck::Board>,
    pub(crate) nodes: Option<Py<PyList>>,
}

pub(crate) fn read(settings: &Settings, board: Option<Arg>) -> PyResult<WithNodes> {
    let name = board.and_then(|board| board.cast::<PyString>().ok()).map(|name| name.to_str()).transpose()?;
    let open = || settings.reading.open(name, settings.limits);
    // Only a name with a colon can mean a file, which takes time.
    let opened = match board.filter(|_| name.is_some_and(|name| name.contains(':'))) {
        Some(board) => board.py().detach(open),
        None => open(),
    };
    match (opened.map_err(raise)?, board) {
        (None, Some(board)) => of_object(board),
        (board, _) => Ok(WithNodes { board, nodes: None }),
    }
}

fn of_object(board: Arg) -> PyResult<WithNodes> {
    let without_nodes = |board| WithNodes { board: Some(board), nodes: None };
    if let Ok(board) = board.cast::<Board>() {
        return Ok(without_nodes(board.get().0.clone()));
    }
    if board.is_instance_of::<PyList>() {
        return of_edges(board, None).map(without_nodes);
    }
    let objects = objects(board.py())?;
    let graph: Option<(Bound<PyList>, Bound<PyAny>)> =
        objects.call_method1("graph_of", (board,))?.extract()?;
    let Some((nodes, edges)) = graph else {
        return of_edges(&objects.call_method1("edges_of", (board,))?, None).map(without_nodes);
    };
    let unnamed = of_edges(&edges, Some(nodes.len()))?;
    let labels = nodes
        .iter()
        .map(|node| Ok(node.str()?.to_string_lossy().into_owned()))
        .collect::<PyResult<Vec<_>>>()?;
    // Nodes such as 1 and "1" print alike.
    let numbered =
        || Vec::from_iter(labels.iter().enumerate().map(|(position, label)| format!("{label}#{position}")));
    let board = unnamed.with_card_names(&labels).or_else(|| unnamed.with_card_names(&numbered()));
    Ok(WithNodes { board, nodes: Some(nodes.unbind()) })
}

fn of_edges(edges: Arg, cards: Option<usize>) -> PyResult<flipdeck::Board> {
    // The edges stream into the board, which ends an endless iterator at its first bad one.
    let mut fault = None;
    let items = edges.try_iter()?.enumerate();
    let pairs = items.map_while(|(index, item)| edge(index, item).map_err(|error| fault = Some(error)).ok());
    let graph = match cards {
        Some(cards) => flipdeck::Board::from_graph(cards, pairs),
        None => flipdeck::Board::from_pairs(pairs),
    };
    fault.map_or(graph.map_err(raise), Err)
}

fn edge(index: usize, item: PyResult<Bound<PyAny>>) -> PyResult<(usize, usize)> {
    let item = item?;
    item.py().check_signals()?;
    // A dict would give its keys, and bytes their codes.
    let is_sequence = item.is_instance_of::<PyTuple>()
        || item.is_instance_of::<PyList>()
        || !item.is_instance_of::<PyBytes>() && item.cast::<PyMapping>().is_err();
    let ends = item.try_iter().and_then(|ends| ends.take(4).collect::<PyResult<Vec<_>>>());
    let pair = match ends.as_deref() {
        Ok([a, b]) if is_sequence => Some((a, b)),
        // NetworkX gives an edge's attributes as a third item.
        Ok([a, b, data]) if data.is_instance_of::<PyDict>() => Some((a, b)),
        _ => None,
    };
    let pair = pair.and_then(|(a, b)| whole("", a).ok().zip(whole("", b).ok()));
    pair.ok_or_else(|| {
        invalid(format!("edge {index} is not a pair of positions, which are whole numbers from 0"))
    })
}

/// A line of a file of boards.
type Line = Result<(u64, flipdeck::Board), SyntaxError>;

/// The boards of an open file, each with its line.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct BoardFile {
    path: PathBuf,
    lines: Mutex<Box<dyn Iterator<Item = std::io::Result<Line>> + Send>>,
}

#[pymethods]
impl BoardFile {
    #[new]
    fn new(settings: &Settings, path: PathBuf, file: Py<PyAny>) -> Self {
        use flipdeck_app::questions::BoardFile;
        let lines = BoardFile::entries(reader(file, settings.reading.encoding)).read_each(|entry| {
            let entry = entry?;
            Ok((entry.line(), BoardFile::board(entry.text()).map_err(|fault| entry.locate(&fault))?))
        });
        Self { path, lines: Mutex::new(Box::new(lines)) }
    }

    fn __iter__(file: PyRef<Self>) -> PyRef<Self> {
        file
    }

    /// The generator that wraps this lets one thread in at a time, so the lock is never waited for.
    fn __next__(&self) -> PyResult<Option<(u64, Board)>> {
        let line = self.lines.lock().unwrap_or_else(PoisonError::into_inner).next();
        let line = line.map(|line| Ok::<_, flipdeck::Error>(line??)).transpose();
        Ok(line.map_err(|error| raise_in_file(error, &self.path))?.map(|(line, board)| (line, Board(board))))
    }
}
