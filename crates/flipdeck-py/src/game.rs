//! The state of a `Cards`.

use flipdeck::internal::{MovesBy, check_size, moves_of_text};
use flipdeck::{Cards, Deal, Move};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::board::{self, Recipe};
use crate::deal;
use crate::error::{invalid, raise};
use crate::values::{Arg, text, whole};

#[pyclass(module = "flipdeck._native")]
pub(crate) struct Game {
    cards: Cards,
    /// What Python calls the cards, where the board itself does not know.
    nodes: Option<Py<PyList>>,
}

impl Game {
    pub(crate) fn deal(&self) -> &Deal {
        self.cards.deal()
    }

    pub(crate) fn nodes(&self, py: Python) -> Option<Py<PyList>> {
        self.nodes.as_ref().map(|nodes| nodes.clone_ref(py))
    }

    pub(crate) fn labels(&self, py: Python) -> PyResult<Option<Vec<String>>> {
        board::labels(py, self.nodes.as_ref())
    }

    /// A list of moves, or its text. With `names`, whole numbers too are the names that a graph gives its cards.
    pub(crate) fn moves_of(&self, moves: Arg, names: bool) -> PyResult<Vec<Move>> {
        let py = moves.py();
        let names = if names { self.graph_names(py)? } else { None };
        if let Ok(list) = moves.cast::<PyString>() {
            let graph = names
                .map(|_| board::named(py, self.deal().board().clone(), self.nodes.as_ref()))
                .transpose()?;
            return moves_of_text(list.to_str()?, graph.as_ref().map_or(MovesBy::Position, MovesBy::Name))
                .map_err(invalid);
        }
        let positions = PyDict::new(py);
        for (position, name) in names.iter().flat_map(|names| names.iter()).enumerate() {
            positions.set_item(name, position)?;
        }
        let move_of = |card: Arg| match positions.get_item(card)? {
            _ if names.is_none() => self.move_of(card),
            Some(position) => position.extract().map(Move::Position),
            None => Ok(Move::Name(card.str()?.to_string_lossy().into_owned())),
        };
        // One more than the cards is sure to be illegal, which ends an endless iterator.
        moves.try_iter()?.take(self.deal().len() + 1).map(|card| move_of(&card?)).collect()
    }

    /// A whole number is always a position, although it may be a node too.
    fn move_of(&self, card: Arg) -> PyResult<Move> {
        if let Some(nodes) = &self.nodes
            && !card.hasattr("__index__")?
            && let Ok(position) = nodes.bind(card.py()).index(card)
        {
            return Ok(position.into());
        }
        match card.cast::<PyString>() {
            Ok(name) => Ok(name.to_str()?.into()),
            Err(_) => whole("a position", card).map(Move::Position),
        }
    }
}

#[pymethods]
impl Game {
    /// `nodes` come from the `graph_names` of a game that was copied.
    #[new]
    #[pyo3(signature = (deal, board, nodes=None))]
    fn new(deal: Arg, board: Option<Arg>, nodes: Option<Py<PyList>>) -> PyResult<Self> {
        let (deal, own_nodes) = deal::read_with_nodes(deal, board)?;
        Ok(Self { cards: deal.into(), nodes: nodes.or(own_nodes) })
    }

    /// A row of strictly written cards.
    #[staticmethod]
    fn of_names(names: Vec<Bound<PyAny>>) -> PyResult<Self> {
        let names = names.iter().map(|name| text("a card", name)).collect::<PyResult<Vec<_>>>()?;
        Ok(Self { cards: Cards::new(names).map_err(raise)?, nodes: None })
    }

    fn remove(&mut self, card: Arg) -> PyResult<()> {
        let card = self.move_of(card)?;
        self.cards.remove(card).map(drop).map_err(invalid)
    }

    /// The position of each move. An illegal one is refused.
    fn order(&self, moves: Arg, names: bool) -> PyResult<Vec<usize>> {
        let mut cards = self.cards.clone();
        let play = |(turn, card): (usize, Move)| {
            let position = cards.position(card).and_then(|position| cards.remove(position).map(|_| position));
            position.map_err(|cause| invalid(format!("move {turn} is illegal: {cause}")))
        };
        (1..).zip(self.moves_of(moves, names)?).map(play).collect()
    }

    fn legal_moves(&self) -> Vec<usize> {
        self.cards.legal_moves()
    }

    fn fits_a_picture(&self) -> bool {
        check_size(self.deal(), 1).is_ok()
    }

    fn islands(&self) -> usize {
        self.cards.islands()
    }

    fn has_won(&self) -> bool {
        self.cards.has_won()
    }

    fn visible(&self) -> String {
        self.cards.to_string()
    }

    /// What a graph calls the card at each position.
    fn graph_names<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        board::names(py, self.deal().board(), self.nodes.as_ref())
    }

    /// Those names, or else the name of each playing card that has one and the position of any other.
    fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(names) = self.graph_names(py)? {
            return Ok(names);
        }
        let name = |position| match self.deal().name(position) {
            Some(card) => card.to_string().into_py_any(py),
            None => position.into_py_any(py),
        };
        PyList::new(py, (0..self.deal().len()).map(name).collect::<PyResult<Vec<_>>>()?)
    }

    /// The arguments that make this game again.
    fn state(&self) -> (String, Recipe) {
        (self.deal().to_names(), Recipe::of(self.deal().board()))
    }
}
