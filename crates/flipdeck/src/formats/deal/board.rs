//! The board that a deal carries: in front of it, or in a cell beside it.

use std::borrow::Cow;

use flipdeck_text::{SyntaxError, excerpt, is_space};

use super::notation::is_punctuation;
use crate::error::{Error, Result};
use crate::model::Board;

/// The families whose edges are not in the name. A line never opens a file, so it can only agree with such a board.
const GRAPH_FAMILIES: [&str; 2] = ["edges", "graph"];

impl Board {
    /// [`Board::from_name`] for a name that stands in a file or in a deal, and so may open no other file.
    pub fn from_line(name: &str) -> Result<Self> {
        let family = name.split(':').next().unwrap_or_default();
        if GRAPH_FAMILIES.iter().any(|graph| family.eq_ignore_ascii_case(graph)) {
            let name = excerpt(name);
            return Err(Error::invalid(format!(
                "{name} is good only under the same --board; a line opens no file"
            )));
        }
        Self::from_name(name)
    }
}

/// The name of a board as it stands in front of a deal, where a `#` would start a comment.
pub(super) fn word(board: &Board) -> String {
    board.to_string().replace('#', "\\u{23}")
}

/// The board that `text` starts with, if it does, and the offset of the rest.
#[inline]
pub(super) fn in_front(text: &str, given: Option<&Board>) -> Result<Option<(Board, usize)>, SyntaxError> {
    if text.starts_with(['0', '1']) { Ok(None) } else { read_front(text, given) }
}

fn read_front(text: &str, given: Option<&Board>) -> Result<Option<(Board, usize)>, SyntaxError> {
    let rest = text.trim_start_matches(is_punctuation);
    let start = text.len() - rest.len();
    let first_word = rest.split(is_space).next().unwrap_or_default();
    if text[..start].contains(['[', '(']) || !is_meant_as_board(first_word) {
        return Ok(None);
    }
    // The name of a file may have spaces.
    if let Some(given) = given
        && let Some(deal) = rest.strip_prefix(&word(given))
        && deal.starts_with(is_space)
    {
        return Ok(Some((given.clone(), text.len() - deal.len())));
    }
    let own = named(first_word, given).map_err(|cause| SyntaxError::at(text, start, cause))?;
    Ok(Some((own, start + first_word.len())))
}

/// No card starts with three letters.
fn is_meant_as_board(word: &str) -> bool {
    let family = word.split(':').next().unwrap_or_default();
    let has_detail = family.len() < word.len() && family.len() >= 3;
    has_detail || ["row", "ring"].iter().chain(&GRAPH_FAMILIES).any(|name| word.eq_ignore_ascii_case(name))
}

/// The board in a `board` cell, or `None` for a number, such as that of a table in a club.
pub(super) fn in_cell(cell: &str, given: Option<&Board>) -> Result<Option<Board>, String> {
    let cell = cell.trim_matches(is_space);
    if cell.is_empty() || cell.parse::<f64>().is_ok_and(f64::is_finite) {
        return Ok(None);
    }
    match given {
        Some(given) if given.to_string() == cell => Ok(Some(given.clone())),
        _ => named(&with_colon(cell), given).map(Some),
    }
}

/// The board of a name that is not letter for letter that of the `given` one.
fn named(name: &str, given: Option<&Board>) -> Result<Board, String> {
    let own = Board::from_line(name).map_err(|error| error.to_string())?;
    match given {
        Some(given) if *given != own => Err(format!("this line's board is {own}, but --board is {given}")),
        _ => Ok(own),
    }
}

/// People write `torus 3x3` too.
fn with_colon(cell: &str) -> Cow<'_, str> {
    let sides = cell.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let (family, sides) = (&cell[..cell.len() - sides.len()], sides.trim_start_matches([' ', '-', '_']));
    let is_number = |side: &str| side.trim().parse::<usize>().is_ok();
    match sides.split_once(['x', 'X', '×']) {
        Some((rows, columns)) if !family.is_empty() && is_number(rows) && is_number(columns) => {
            format!("{family}:{}x{}", rows.trim(), columns.trim()).into()
        }
        _ => cell.into(),
    }
}
