//! The deal on one line of a batch, and the board that the line names.

use flipdeck::{Board, Deal, SyntaxError};
use flipdeck_text::{Entries, Entry, Origin, excerpt};
use serde_json::Value;

use super::{Reader, Source};

/// The place of `board` among the extras of an entry.
const BOARD: usize = 0;

/// What it takes to make deals of a batch's entries.
pub(crate) struct Batch {
    pub(crate) name: String,
    pub(crate) board: Option<Board>,
}

impl Batch {
    pub(super) fn open(source: Source, board: Option<Board>) -> (Self, Entries<Reader>) {
        let is_deal = |text: &str| parse_line(text, None).is_ok_and(|deal| !deal.is_empty());
        (Self { name: source.name, board }, Entries::new(source.reader, "deal", is_deal).with_extra("board"))
    }

    /// Lends `work` the deal of an entry. That of a plain line stays where it was parsed, since moving it would
    /// cost a batch of short rows 5 % of its time.
    #[inline(always)]
    pub(crate) fn with_deal<T>(
        &self,
        entry: &Entry<'_>,
        work: impl FnOnce(&Deal) -> T,
    ) -> Result<T, SyntaxError> {
        if entry.origin() == Origin::Line
            && let Ok(deal) = &Deal::parse(entry.text(), self.board.as_ref())
        {
            return Ok(work(deal));
        }
        self.parse(entry).map(|deal| work(&deal))
    }

    /// The deal of an entry. A fault is placed in the file.
    pub(crate) fn parse(&self, entry: &Entry<'_>) -> Result<Deal, SyntaxError> {
        match entry.origin() {
            Origin::Line => {
                parse_line(entry.text(), self.board.as_ref()).map_err(|fault| entry.locate(&fault))
            }
            _ => self.parse_record(entry),
        }
    }

    fn parse_record(&self, entry: &Entry<'_>) -> Result<Deal, SyntaxError> {
        let own_board = match entry.extra(BOARD) {
            Some(cell) => {
                self.own_board(cell.text()).map_err(|cause| cell.locate(&SyntaxError::new(1, cause)))?
            }
            None => None,
        };
        let (text, board) = (entry.text(), own_board.as_ref().or(self.board.as_ref()));
        let deal = match entry.origin() {
            Origin::List => parse_list(text, board).map_err(|cause| SyntaxError::new(1, cause)),
            Origin::Cell if is_saved_number(text) => {
                let fix = format!(
                    "save the column as text, or write {} if the gap is meant",
                    excerpt(&format!("b{text}"))
                );
                Err(SyntaxError::new(
                    1,
                    format!("this deal was saved as the number {}; {fix}", excerpt(text)),
                ))
            }
            _ => Deal::parse(text, board),
        };
        deal.map_err(|fault| entry.locate(&fault))
    }

    /// The board in a `board` cell, or `None` for what is not meant as one, such as the number of a table.
    fn own_board(&self, cell: &str) -> Result<Option<Board>, String> {
        let cell = cell.trim();
        let (family, detail) = cell.split_once(':').unzip();
        let own = match (family.unwrap_or(cell).to_ascii_lowercase().as_str(), detail) {
            ("edges" | "graph", Some(_)) => {
                return Err(format!("{} names a file, which only --board can do", excerpt(cell)));
            }
            ("row" | "ring", None) | ("grid" | "torus" | "cylinder" | "graph6", Some(_)) => {
                Board::from_name(cell).map_err(|error| error.to_string())?
            }
            // Nothing else would keep the deal from being read as a plain grid.
            ("torus" | "cylinder", None) if self.board.is_none() => {
                return Err(format!("this board needs its sides, as in {cell}:4x5"));
            }
            _ => return Ok(None),
        };
        match &self.board {
            Some(given) if *given != own => {
                Err(format!("this line's board is {own}, but --board is {given}"))
            }
            _ => Ok(Some(own)),
        }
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
