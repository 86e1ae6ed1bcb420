//! A deal, from a string, a list or a set of face-up cards.

use flipdeck::{Board, Deal, limits};
use flipdeck_text::excerpt;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyRange, PyString, PyTuple};

use crate::board::{WithNodes, objects};
use crate::error::{invalid, raise};
use crate::record::on_board_class;
use crate::values::Arg;

/// The deal, and whether it was given by its face-up cards.
pub(crate) fn read(deal: Arg, on: &WithNodes) -> PyResult<(Deal, bool)> {
    let board = on.board.as_ref();
    if let Ok(text) = deal.cast::<PyString>() {
        return Ok((of_text(text, board)?, false));
    }
    let faces = if is_plain_list(deal) { None } else { faces_by_card(deal, on)? };
    Ok((List::read(faces.as_ref().unwrap_or(deal), board)?, faces.is_some()))
}

/// The deal of a result remembers its board, which any that is given outranks.
fn of_text(text: &Bound<PyString>, board: Option<&Board>) -> PyResult<Deal> {
    let remembers = board.is_none()
        && !text.is_exact_instance_of::<PyString>()
        && text.is_instance(on_board_class(text.py())?)?;
    let own = remembers
        .then(|| Board::from_line(&text.getattr("board")?.to_string()).map_err(raise))
        .transpose()?;
    Deal::parse(text.to_str()?, own.as_ref().or(board)).map_err(invalid)
}

fn is_plain_list(value: Arg) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// The list of faces, if the deal is a set or a dict of cards and the board has a size.
fn faces_by_card<'py>(deal: Arg<'_, 'py>, on: &WithNodes) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, Some(board)) = (deal.py(), on.board.as_ref().filter(|board| board.cards().is_some())) else {
        return Ok(None);
    };
    let names = match &on.nodes {
        Some(nodes) => Some(nodes.bind(py).clone()),
        None => board
            .has_names()
            .then(|| PyList::new(py, Vec::from_iter((0..).map_while(|at| board.name(at)))))
            .transpose()?,
    };
    if !objects(py)?.call_method1("is_by_card", (deal, &names))?.is_truthy()? {
        return Ok(None);
    }
    let cards = board.own_size().map_err(raise)?.unwrap_or(0);
    let names = match names {
        Some(names) => names.into_any(),
        None => PyRange::new(py, 0, cards as isize)?.into_any(),
    };
    objects(py)?.call_method1("faces_of", (deal, names)).map(Some)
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
    const MAX_ITEMS: usize = limits::ROW_CARDS + 1;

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
