//! The deal on one line of a batch, and the board that the line names.

use std::borrow::Cow;

use std::io::Read;

use flipdeck_text::{Entries, Entry, Origin, SyntaxError, excerpt, without_comment};
use serde_json::Value;

use crate::model::{Board, Deal};

/// The place of `board` among the extras of an entry.
const BOARD: usize = 0;

/// The entries of a file of deals.
pub fn deal_entries<R: Read>(source: R) -> Entries<R> {
    let is_deal = |text: &str| parse_line(text, None).is_ok_and(|deal| !deal.is_empty());
    Entries::new(source, "deal", is_deal).with_extra("board")
}

/// The deal of an entry whose first extra is `board`. A fault is placed in the file.
pub fn deal_of_entry(entry: &Entry<'_>, given: Option<&Board>) -> Result<Deal, SyntaxError> {
    match entry.origin() {
        Origin::Line => parse_line(entry.text(), given).map_err(|fault| entry.locate(&fault)),
        _ => parse_record(entry, given),
    }
}

fn parse_record(entry: &Entry<'_>, given: Option<&Board>) -> Result<Deal, SyntaxError> {
    let own_board = board_of_entry(entry, given)?;
    let (text, board) = (entry.text(), own_board.as_ref().or(given));
    let deal = match entry.origin() {
        Origin::List => parse_list(text, board).map_err(|cause| SyntaxError::new(1, cause)),
        Origin::Cell if is_saved_number(text) => {
            let fix = format!(
                "save the column as text, or write {} if the gap is meant",
                excerpt(&format!("b{text}"))
            );
            Err(SyntaxError::new(1, format!("this deal was saved as the number {}; {fix}", excerpt(text))))
        }
        Origin::Number => {
            Err(SyntaxError::new(1, "the `deal` is a number, which keeps no leading zeros; save it as text"))
        }
        Origin::Cell => Deal::parse(without_comment(text), board),
        _ => Deal::parse(text, board),
    };
    deal.map_err(|fault| entry.locate(&fault))
}

/// The board that an entry's line names, if it does.
pub(crate) fn board_of_entry(entry: &Entry<'_>, given: Option<&Board>) -> Result<Option<Board>, SyntaxError> {
    let Some(cell) = entry.extra(BOARD) else { return Ok(None) };
    own_board(cell.text(), given).map_err(|cause| cell.locate(&SyntaxError::new(1, cause)))
}

/// The board in a `board` cell, or `None` for what is not meant as one, such as the number of a table.
fn own_board(cell: &str, given: Option<&Board>) -> Result<Option<Board>, String> {
    let cell = &with_colon(cell.trim());
    let (family, detail) = cell.split_once(':').unzip();
    let own = match (family.unwrap_or(cell).to_ascii_lowercase().as_str(), detail) {
        ("edges" | "graph", Some(_)) => {
            return Err(format!("{} names a file, which only --board can do", excerpt(cell)));
        }
        ("row" | "ring", None) | ("grid" | "torus" | "cylinder" | "graph6" | "ring", Some(_)) => {
            Board::from_name(cell).map_err(|error| error.to_string())?
        }
        // Nothing else would keep the deal from being read as a plain grid.
        ("torus" | "cylinder", None) if given.is_none() => {
            return Err(format!("this board needs its sides, as in {cell}:4x5"));
        }
        _ => return Ok(None),
    };
    match given {
        Some(given) if *given != own => Err(format!("this line's board is {own}, but --board is {given}")),
        _ => Ok(Some(own)),
    }
}

/// People write `torus 3x3` too, and passing over it would lay the deal on another board.
fn with_colon(cell: &str) -> Cow<'_, str> {
    let sides = cell.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let (family, sides) = (&cell[..cell.len() - sides.len()], sides.trim_start_matches([' ', '-', '_']));
    let is_number = |side: &str| side.trim().parse::<usize>().is_ok();
    match sides.split_once(['x', 'X', '×']) {
        Some((rows, columns)) if is_number(rows) && is_number(columns) => {
            format!("{family}:{}x{}", rows.trim(), columns.trim()).into()
        }
        _ => cell.into(),
    }
}

/// A deal alone, or followed by its verdict and figures as `census --each` prints them.
fn parse_line(text: &str, board: Option<&Board>) -> Result<Deal, SyntaxError> {
    Deal::parse(text, board)
        .or_else(|fault| census_record(text).map_or(Err(fault), |deal| Deal::parse(deal, board)))
}

fn census_record(text: &str) -> Option<&str> {
    let mut words = text.split(' ');
    let (deal, verdict) = (words.next()?, words.next()?);
    let is_record =
        matches!(verdict, "winnable" | "lost") && words.all(|figure| figure.parse::<f64>().is_ok());
    is_record.then_some(deal)
}

/// Whether this is a whole number with decimal places, as pandas and spreadsheets save a deal that they took for
/// one. Read as it stands, it would have a gap and more cards.
fn is_saved_number(text: &str) -> bool {
    let Some((whole, places)) = text.split_once('.') else { return false };
    let is_whole =
        whole == "0" || whole.starts_with('1') && whole.bytes().all(|digit| b"01".contains(&digit));
    is_whole && !places.is_empty() && places.bytes().all(|digit| digit == b'0')
}

/// A JSON array of cards or bits, or of rows of them.
fn parse_list(list: &str, board: Option<&Board>) -> Result<Deal, String> {
    let list: Value =
        serde_json::from_str(list).map_err(|error| format!("this list cannot be read: {error}"))?;
    let mut text = String::new();
    write_item(&list, &mut text)?;
    Deal::parse(&text, board).map_err(|fault| fault.cause().to_owned())
}

fn write_item(item: &Value, text: &mut String) -> Result<(), String> {
    match (item, item.as_f64()) {
        (Value::Bool(false), _) | (_, Some(0.0)) => text.push('0'),
        (Value::Bool(true), _) | (_, Some(1.0)) => text.push('1'),
        (Value::String(word), _) if !word.trim().is_empty() => text.push_str(word),
        (Value::Array(items), _) => {
            text.push('[');
            for item in items {
                write_item(item, text)?;
                text.push(' ');
            }
            text.push(']');
        }
        _ => return Err(format!("{} is not a card or a bit", excerpt(&item.to_string()))),
    }
    Ok(())
}
