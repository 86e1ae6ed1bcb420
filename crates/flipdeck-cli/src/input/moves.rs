//! The moves that `check` plays: a plain list, or the records that `solve` and `list` print as JSON or CSV.

use std::io::{Cursor, Read};

use flipdeck::internal::{MovesBy, moves_of_entry, moves_of_text};
use flipdeck::{Board, Move, MoveReader};
use flipdeck_text::{Cell, Decoder, Entries, MAX_LINE_BYTES, MAX_TITLE_BYTES, Splitter};

use super::{Reader, Source};
use crate::failure::{Failure, Outcome};

/// One order of moves, which may stream.
pub(crate) type Order = Box<dyn Iterator<Item = Outcome<Move>>>;

/// Where the orders come from, and how they are written.
pub(crate) struct Orders {
    pub(crate) source: Source,
    /// The board, if it is a graph that has names.
    pub(crate) graph: Option<Board>,
    /// Whether the moves go by those. Otherwise they are positions or playing cards.
    pub(crate) by_name: bool,
}

impl Orders {
    /// Hands `play` each order: the one of a plain list, or one for each record.
    pub(crate) fn for_each(self, mut play: impl FnMut(Order) -> Outcome<()>) -> Outcome<()> {
        let (Source { name, mut reader }, graph) =
            (self.source, self.graph.as_ref().filter(|_| self.by_name));
        let by_position = if self.graph.is_some() { MovesBy::PositionOnGraph } else { MovesBy::Position };
        let mut head = Vec::new();
        let peeked = reader.by_ref().take(MAX_TITLE_BYTES as u64).read_to_end(&mut head);
        peeked.map_err(|error| Failure::at(&name, error))?;
        let top = decoded(&head);
        let mut lines = top.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let first_line = lines.next().unwrap_or_default();
        let reader: Reader = Box::new(Cursor::new(head).chain(reader));
        if ["no solution", "unknown", "invalid"].contains(&first_line) {
            return Err(Failure::at(
                name,
                format_args!("it says `{first_line}`, so there are no moves to play"),
            ));
        }
        // A graph may have a card called "moves", so a header below titles needs a second column to be sure.
        let is_header = |line| has_column(line, "moves") && has_column(line, "deal");
        if !first_line.starts_with('{') && !has_column(first_line, "moves") && !lines.any(is_header) {
            return play(plain_list(Source { name, reader }, graph)?);
        }
        let (mut entries, mut has_order) = (Entries::new(reader, "moves", |_| false), false);
        while let Some(chunk) = entries.next_chunk().map_err(|error| Failure::at(&name, error))? {
            for entry in chunk.iter() {
                let moves = entry
                    .and_then(|entry| moves_of_entry(&entry, graph.map_or(by_position, MovesBy::Name)))
                    .map_err(|fault| Failure::at(&name, fault))?;
                play(Box::new(moves.into_iter().map(Ok)))?;
                has_order = true;
            }
        }
        if has_order { Ok(()) } else { Err(Failure::at(name, "there are no moves below the header")) }
    }
}

fn plain_list(Source { name, reader }: Source, graph: Option<&Board>) -> Outcome<Order> {
    let Some(graph) = graph else {
        return Ok(Box::new(
            MoveReader::new(reader).map(move |card| card.map_err(|error| Failure::at(&name, error))),
        ));
    };
    let (mut decoder, mut list) = (Decoder::new(reader), String::new());
    while decoder.read(&mut list).map_err(|error| Failure::at(&name, error))? {
        if list.len() > MAX_LINE_BYTES {
            return Err(Failure::at(name, "a list of names is limited to 64 MiB"));
        }
    }
    let moves = moves_of_text(&list, MovesBy::Name(graph)).map_err(|fault| Failure::at(&name, fault))?;
    Ok(Box::new(moves.into_iter().map(Ok)))
}

/// What cannot be decoded is left for the reader of the whole source to report.
fn decoded(head: &[u8]) -> String {
    let (mut decoder, mut text) = (Decoder::new(head), String::new());
    while decoder.read(&mut text).unwrap_or(false) {}
    text
}

fn has_column(line: &str, title: &str) -> bool {
    let is_title = |cell: &Cell| cell.text.eq_ignore_ascii_case(title);
    // Splitting is slow, and most lines are numbers.
    line.to_ascii_lowercase().contains(title)
        && Splitter::try_each(line).any(|(_, _, cells)| cells.iter().any(is_title))
}
