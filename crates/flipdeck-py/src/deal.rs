//! A deal, from a string, a list, a set of face-up cards or a game.

use flipdeck::{Board, Deal};
use flipdeck_text::excerpt;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyRange, PyString, PyTuple};

use crate::board::{self, objects};
use crate::error::{invalid, raise};
use crate::game::Game;
use crate::values::Arg;

pub(crate) fn read(deal: Arg, board: Option<Arg>) -> PyResult<Deal> {
    read_with_nodes(deal, board).map(|(deal, _)| deal)
}

/// The deal on a board that is [`board::named`].
pub(crate) fn read_named(deal: Arg, board: Option<Arg>) -> PyResult<Deal> {
    let (read, nodes) = read_with_nodes(deal, board)?;
    let text = if read.has_names() { read.to_names() } else { read.to_string() };
    Deal::parse(&text, Some(&board::named(deal.py(), read.board().clone(), nodes.as_ref())?)).map_err(invalid)
}

/// The deal, and the nodes of the NetworkX graph that it lies on.
pub(crate) fn read_with_nodes(deal: Arg, board: Option<Arg>) -> PyResult<(Deal, Option<Py<PyList>>)> {
    let (board, nodes) = board.map(board::read).transpose()?.map(|read| (read.board, read.nodes)).unzip();
    let (board, nodes) = (board.as_ref(), nodes.flatten());
    if let Ok(text) = deal.cast::<PyString>() {
        return Ok((Deal::parse(text.to_str()?, board).map_err(invalid)?, nodes));
    }
    if is_plain_list(deal) {
        return Ok((List::read(deal, board)?, nodes));
    }
    if let Some(game) = as_game(deal)? {
        let game = game.try_borrow()?;
        if board.is_none() {
            return Ok((game.deal().clone(), game.nodes(deal.py())));
        }
        return Ok((
            Deal::parse(&game.deal().to_names(), board).map_err(|error| invalid(error.cause()))?,
            nodes,
        ));
    }
    let faces = board.map(|board| faces_by_card(deal, board, nodes.as_ref())).transpose()?.flatten();
    Ok((List::read(faces.as_ref().unwrap_or(deal), board)?, nodes))
}

fn is_plain_list(value: Arg) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// A game, or the one in which a `Cards` keeps its state.
fn as_game<'py>(deal: Arg<'_, 'py>) -> PyResult<Option<Bound<'py, Game>>> {
    if let Ok(game) = deal.cast::<Game>() {
        return Ok(Some(game.clone()));
    }
    Ok(deal.getattr_opt("_game")?.map(Bound::cast_into).transpose()?)
}

/// The list of faces, if the deal is a set or a dict of cards and the board has a size.
fn faces_by_card<'py>(
    deal: Arg<'_, 'py>,
    board: &Board,
    nodes: Option<&Py<PyList>>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = deal.py();
    let (objects, names) = (objects(py)?, board::names(py, board, nodes)?);
    let is_by_card = objects.call_method1("is_by_card", (deal, &names))?.is_truthy()?;
    let size = if is_by_card { board.own_size().map_err(raise)? } else { None };
    let Some(cards) = size else { return Ok(None) };
    let names = match names {
        Some(names) => names.into_any(),
        None => PyRange::new(py, 0, cards as isize)?.into_any(),
    };
    objects.call_method1("faces_of", (deal, names)).map(Some)
}

/// A list of cards or bits, or of rows of them, written out for the one parser of deals.
#[derive(Default)]
struct List {
    text: String,
    /// The byte at which each item starts.
    starts: Vec<usize>,
    /// Whether the items are rows, once one has been seen.
    is_grid: Option<bool>,
}

/// What a list holds: a whole deal, or one row of a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Deal,
    Row,
}

impl List {
    /// Past the longest deal, so that an endless iterator meets the parser's limit.
    const MAX_ITEMS: usize = flipdeck::internal::ROW_CARDS + 1;

    fn read(items: Arg, board: Option<&Board>) -> PyResult<Deal> {
        let mut list = Self::default();
        list.add_all(items, Depth::Deal)?;
        list.parse(board)
    }

    fn add_all(&mut self, items: Arg, depth: Depth) -> PyResult<()> {
        let items = if is_plain_list(items) {
            items.clone()
        } else {
            objects(items.py())?.call_method1("cards_of", (items,))?
        };
        let is_outer = depth == Depth::Deal;
        for item in items.try_iter()? {
            if self.starts.len() >= Self::MAX_ITEMS {
                break;
            }
            let item = item?;
            // Looking for an attribute that is not there is slow, so the usual items are told apart first.
            let is_single = item.is_instance_of::<PyString>() || item.is_instance_of::<PyInt>();
            let is_row = is_outer && !is_single && item.hasattr("__iter__")?;
            if is_outer && *self.is_grid.get_or_insert(is_row) != is_row {
                return Err(invalid(format!(
                    "position {}: a list holds cards or rows, not both",
                    self.starts.len()
                )));
            }
            if is_row { self.add_row(&item)? } else { self.add(&item)? }
        }
        Ok(())
    }

    fn add_row(&mut self, row: Arg) -> PyResult<()> {
        let before = self.starts.len();
        self.add_all(row, Depth::Row)?;
        self.text += "/ ";
        if self.starts.len() == before {
            Err(invalid(format!("position {before}: this grid row is empty")))
        } else {
            Ok(())
        }
    }

    fn add(&mut self, item: Arg) -> PyResult<()> {
        let word = match item.cast::<PyString>() {
            Ok(word) => Some(word.to_str()?).filter(|word| is_one_position(word)),
            Err(_) => match item.extract::<u8>().or_else(|_| item.extract::<bool>().map(u8::from)) {
                Ok(0) => Some("0"),
                Ok(1) => Some("1"),
                _ => None,
            },
        };
        let Some(word) = word else {
            let shown = excerpt(&item.repr()?.to_string_lossy());
            return Err(invalid(format!("position {}: {shown} is not one card or bit", self.starts.len())));
        };
        self.starts.push(self.text.len());
        self.text += word;
        self.text.push(' ');
        Ok(())
    }

    fn parse(&self, board: Option<&Board>) -> PyResult<Deal> {
        Deal::parse(&self.text, board).map_err(|error| {
            let offset = self
                .text
                .char_indices()
                .nth(error.column() - 1)
                .map_or(self.text.len(), |(offset, _)| offset);
            let position = self.starts.partition_point(|&start| start <= offset).saturating_sub(1);
            invalid(format!("position {position}: {}", error.cause()))
        })
    }
}

/// Whether the parser will take this word as exactly one position, or else refuse it. It would read `10` or `b1`
/// as bits, and pass over punctuation.
fn is_one_position(word: &str) -> bool {
    let is_symbol = |symbol: char| symbol.is_alphanumeric() || "*^><♠♥♦♣".contains(symbol);
    let could_be_card = (2..=3).contains(&word.chars().take(4).count()) && word.chars().all(is_symbol);
    matches!(word, "0" | "1" | ".") || could_be_card && !word.ends_with(['0', '1'])
}
