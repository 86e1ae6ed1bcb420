//! A file with a graph on each line.

use std::io::Read;

use flipdeck_text::{Entries, SyntaxError};

use crate::error::Error;
use crate::model::Board;

/// The entries of a file of graphs.
pub fn board_entries<R: Read>(source: R) -> Entries<R> {
    Entries::new(source, "board", |text| board_of_line(text).is_ok())
}

/// A line of graph6 or sparse6, alone or as a census prints it.
pub fn board_of_line(text: &str) -> Result<Board, SyntaxError> {
    Board::from_graph6(text.strip_prefix("graph6:").unwrap_or(text)).map_err(|error| match error {
        Error::Syntax(fault) => fault,
        error => SyntaxError::new(1, error.to_string()),
    })
}
