//! Records that differ only in their moves, for the engine's own writer of many orders.

use flipdeck::LineFormat;
use flipdeck_text::json_string;

use super::csv::{self, with_doubled_quotes, word_in_cell};
use super::value::{Format, Record};
use crate::puzzle::Puzzle;

const KEY: &str = "moves";

/// The lines of `record` with each order in turn as its `moves`. Without a format, the lines of text.
pub fn order_format(record: Record<'_>, puzzle: Puzzle<'_>, format: Option<Format>) -> LineFormat {
    let (before, after) = record.split_at(KEY);
    let named = (0..puzzle.deal().len()).map(|position| Some((position, puzzle.name(position)?)));
    match format {
        None => LineFormat::default().with_labels(named.map(|card| Some(puzzle.word(card?.0)))),
        Some(Format::Json) => {
            let (open, close) =
                (beside(json_members(&before), "", ","), beside(json_members(&after), ",", ""));
            LineFormat::new(&format!("{{{open}\"{KEY}\":["), ",", &format!("]{close}}}\n"))
                .with_labels(named.map(|card| Some(json_string(&card?.1))))
        }
        Some(Format::Csv) => {
            let words = Vec::from_iter(named.map(|card| Some(word_in_cell(puzzle, card?.0))));
            let quote = if words.iter().flatten().any(|word| word.starts_with('"')) { "\"" } else { "" };
            let (open, close) = (beside(csv_cells(&before), "", ","), beside(csv_cells(&after), ",", ""));
            LineFormat::new(&format!("{open}{quote}"), " ", &format!("{quote}{close}\n"))
                .with_labels(words.into_iter().map(|word| Some(text(with_doubled_quotes(word?.as_bytes())))))
        }
    }
}

/// The part with its commas, unless it is empty.
fn beside(part: String, before: &str, after: &str) -> String {
    if part.is_empty() { part } else { format!("{before}{part}{after}") }
}

fn json_members(record: &Record<'_>) -> String {
    let mut bytes = Vec::new();
    flipdeck_text::write_json(record, &mut bytes);
    text(bytes[1..bytes.len() - 1].to_vec())
}

fn csv_cells(record: &Record<'_>) -> String {
    let mut bytes = Vec::new();
    csv::write_row(record, &mut bytes);
    text(bytes)
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("records are written as UTF-8")
}
