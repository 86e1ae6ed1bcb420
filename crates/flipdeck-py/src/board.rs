//! A board, from its name, its edges or a graph.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyMapping, PyString, PyTuple, PyType};

use crate::error::{invalid, raise};
use crate::values::{Arg, whole};

/// The Python module that reads other libraries' objects.
pub(crate) fn objects(py: Python<'_>) -> PyResult<Bound<'_, PyModule>> {
    py.import("flipdeck._objects")
}

/// What a board is made from again: the edges of a graph that has no name of its own, or else the name.
#[derive(IntoPyObject)]
pub(crate) enum Recipe {
    Name(String),
    Edges(Vec<(usize, usize)>),
}

impl Recipe {
    pub(crate) fn of(board: &flipdeck::Board) -> Self {
        let name = board.to_string();
        let edges = if name.starts_with("graph6:") { None } else { board.edges() };
        edges.map_or(Self::Name(name), Self::Edges)
    }
}

/// A board whose pickle carries the edges of its file, so that another machine does not need that.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct Board {
    board: flipdeck::Board,
    file: Option<String>,
}

#[pymethods]
impl Board {
    /// `file` and `cards` come from a pickle. With `cards`, the edges are those of a graph of just that size.
    #[new]
    #[pyo3(signature = (board, file=None, cards=None))]
    fn new(board: Option<Arg>, file: Option<String>, cards: Option<usize>) -> PyResult<Self> {
        let name = board.and_then(|board| board.extract::<String>().ok()).unwrap_or_default();
        let mut board = match board.zip(cards) {
            Some((edges, cards)) => of_edges(edges, Some(cards))?,
            None => or_row(board)?,
        };
        if let Some(file) = &file {
            board = board.with_file_name(file);
        }
        let is_file = |family: &str| ["edges", "graph"].contains(&family.to_ascii_lowercase().as_str());
        let named_file =
            name.split_once(':').filter(|(family, _)| is_file(family)).map(|(_, file)| file.to_owned());
        Ok(Self { board, file: file.or(named_file) })
    }

    fn is_row(&self) -> bool {
        self.board.kind() == flipdeck::BoardKind::Row
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyTuple>)> {
        let is_whole = self.board.to_string().split(':').next() == Some("graph");
        let cards = self.board.cards().filter(|_| is_whole);
        Ok((py.get_type::<Self>(), (Recipe::of(&self.board), &self.file, cards).into_pyobject(py)?))
    }
}

/// A board, and the nodes of the NetworkX graph that it came from.
pub(crate) struct WithNodes {
    pub(crate) board: flipdeck::Board,
    pub(crate) nodes: Option<Py<PyList>>,
}

/// What Python calls the card at each position of a graph: its node, or else its name in the graph's file.
pub(crate) fn names<'py>(
    py: Python<'py>,
    board: &flipdeck::Board,
    nodes: Option<&Py<PyList>>,
) -> PyResult<Option<Bound<'py, PyList>>> {
    match nodes {
        Some(nodes) => Ok(Some(nodes.bind(py).clone())),
        None if board.has_names() => {
            PyList::new(py, (0..).map_while(|at| board.name(at)).collect::<Vec<_>>()).map(Some)
        }
        None => Ok(None),
    }
}

/// The nodes of a graph as they print.
pub(crate) fn labels(py: Python, nodes: Option<&Py<PyList>>) -> PyResult<Option<Vec<String>>> {
    let label = |node: Bound<PyAny>| Ok(node.str()?.to_string_lossy().into_owned());
    nodes.map(|nodes| nodes.bind(py).iter().map(label).collect()).transpose()
}

/// The board with its nodes as the names of its cards, for a file that writes them as they print.
pub(crate) fn named(
    py: Python,
    board: flipdeck::Board,
    nodes: Option<&Py<PyList>>,
) -> PyResult<flipdeck::Board> {
    Ok(labels(py, nodes)?.and_then(|labels| board.with_card_names(&labels)).unwrap_or(board))
}

pub(crate) fn or_row(board: Option<Arg>) -> PyResult<flipdeck::Board> {
    Ok(board.map(read).transpose()?.map(|read| read.board).unwrap_or_default())
}

pub(crate) fn read(board: Arg) -> PyResult<WithNodes> {
    let without_nodes = |board| WithNodes { board, nodes: None };
    if let Ok(name) = board.cast::<PyString>() {
        return of_name(board.py(), name.to_str()?).map(without_nodes);
    }
    if let Ok(board) = board.cast::<Board>() {
        return Ok(without_nodes(board.get().board.clone()));
    }
    if board.is_instance_of::<PyList>() {
        return of_edges(board, None).map(without_nodes);
    }
    let objects = objects(board.py())?;
    let graph: Option<(Bound<PyList>, Bound<PyAny>)> =
        objects.call_method1("graph_of", (board,))?.extract()?;
    match graph {
        Some((nodes, edges)) => {
            Ok(WithNodes { board: of_edges(&edges, Some(nodes.len()))?, nodes: Some(nodes.unbind()) })
        }
        None => of_edges(&objects.call_method1("edges_of", (board,))?, None).map(without_nodes),
    }
}

fn of_name(py: Python, name: &str) -> PyResult<flipdeck::Board> {
    let read = || flipdeck::Board::from_name(name);
    // Only a name with a colon can mean a file, which takes time.
    if name.contains(':') { py.detach(read) } else { read() }.map_err(raise)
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
