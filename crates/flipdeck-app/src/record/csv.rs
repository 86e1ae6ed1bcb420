//! A record as a row of a table, in which a spreadsheet runs nothing and changes nothing.

use std::fmt::Display;
use std::io::Write;
use std::sync::LazyLock;

use csv_core::{Writer, WriterBuilder};
use flipdeck_text::{escape, write_json};

use super::positions::write_positions;
use super::value::{Record, Value, shown};
use crate::puzzle::Puzzle;

/// What a formula starts with. East Asian spreadsheets take the full-width signs too.
const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The rules for quotes. Calling the semicolon a comment has them put round it too, for the readers that split there.
static QUOTING: LazyLock<Writer> = LazyLock::new(|| WriterBuilder::new().comment(Some(b';')).build());

/// Without the end of the line.
pub(super) fn write_row(record: &Record<'_>, bytes: &mut Vec<u8>) {
    let mut is_first = true;
    record.for_each_cell(&mut |value| {
        bytes.extend((!std::mem::take(&mut is_first)).then_some(b','));
        write_cell(value, bytes);
    });
}

pub(super) fn write_cell(value: &Value<'_>, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    write_content(value, bytes);
    if may_need_quotes(value) && QUOTING.should_quote(&bytes[start..]) {
        let content = bytes.split_off(start);
        bytes.extend([&b"\""[..], &with_doubled_quotes(&content), b"\""].concat());
    }
}

/// Looking at every byte of a long order or deal would cost as much as writing it.
fn may_need_quotes(value: &Value<'_>) -> bool {
    match value {
        Value::Bits(_) | Value::Big(_) => false,
        Value::Positions(puzzle, _) => puzzle.has_names(),
        _ => true,
    }
}

pub(super) fn with_doubled_quotes(content: &[u8]) -> Vec<u8> {
    let mut doubled = vec![0; 2 * content.len()];
    let (_, _, length) = csv_core::quote(content, &mut doubled, b'"', b'\\', true);
    doubled.truncate(length);
    doubled
}

fn write_content(value: &Value<'_>, bytes: &mut Vec<u8>) {
    match value {
        Value::Null | Value::Record(_) => {}
        Value::Unknown => bytes.extend_from_slice(b"unknown"),
        Value::Bool(_) | Value::Whole(_) | Value::Signed(_) | Value::Float(_) => write_json(value, bytes),
        Value::Big(count) => display(count, bytes),
        Value::Decimal(number) => display(number, bytes),
        Value::Chance(chance) => display(chance, bytes),
        Value::Text(text) => write_text(text, bytes),
        Value::Board(board) => write_text(&board.to_string(), bytes),
        Value::Cards(deal) => display(deal.to_names(), bytes),
        Value::Verbatim(text) if is_changed_by_spreadsheet(text) => {
            display(format_args!("'{}", shown(text)), bytes)
        }
        Value::Verbatim(text) => write_guarded(&shown(text), bytes),
        // The `b` makes a spreadsheet keep the leading zeros.
        Value::Bits(deal) => display(format_args!("b{deal}"), bytes),
        Value::StoredBits(bits, _) => display(format_args!("b{bits}"), bytes),
        Value::Position(puzzle, position) => write_position(*puzzle, *position, bytes),
        Value::Positions(puzzle, positions) if !puzzle.has_names() => write_positions(positions, b' ', bytes),
        Value::Positions(puzzle, positions) => {
            write_list(positions, bytes, |&position, bytes| write_position(*puzzle, position, bytes));
        }
        Value::Groups(groups) => write_list(groups, bytes, |group, bytes| {
            display(Vec::from_iter(group.iter().map(usize::to_string)).join("+"), bytes);
        }),
        Value::List(items) => write_list(items, bytes, write_content),
    }
}

fn display(value: impl Display, bytes: &mut Vec<u8>) {
    // Writing to a vector cannot fail.
    _ = write!(bytes, "{value}");
}

fn write_list<T>(items: &[T], bytes: &mut Vec<u8>, write_item: impl Fn(&T, &mut Vec<u8>)) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            bytes.push(b' ');
        }
        write_item(item, bytes);
    }
}

#[inline]
fn write_position(puzzle: Puzzle<'_>, position: usize, bytes: &mut Vec<u8>) {
    if puzzle.has_names() {
        bytes.extend(word_in_cell(puzzle, position).bytes())
    } else {
        write_json(&position, bytes)
    }
}

/// In a cell, a `#` would start a comment and a `;` perhaps a formula. A name that has one is a JSON string, and so can
/// spell it out.
pub(super) fn word_in_cell(puzzle: Puzzle<'_>, position: usize) -> String {
    puzzle.word(position).replace('#', "\\u0023").replace(';', "\\u003b")
}

fn write_text(text: &str, bytes: &mut Vec<u8>) {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
    if is_plain { bytes.extend_from_slice(text.as_bytes()) } else { write_guarded(&escape(text), bytes) }
}

/// Puts an apostrophe before whatever would run as a formula. Where the decimal mark is a comma, a spreadsheet starts a
/// cell after each semicolon, in quotes or not.
fn write_guarded(text: &str, bytes: &mut Vec<u8>) {
    for piece in text.split_inclusive(';') {
        if piece.trim_start_matches(|symbol: char| symbol == '"' || symbol.is_whitespace()).starts_with(SIGNS)
        {
            bytes.push(b'\'');
        }
        bytes.extend_from_slice(piece.as_bytes());
    }
}

/// Whether a spreadsheet may take the text for a number, a date, a time or a truth value, and show it otherwise.
fn is_changed_by_spreadsheet(text: &str) -> bool {
    /// A longer number is shown with an exponent.
    const SHOWN_DIGITS: usize = 11;
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let is_any = |word: &str, names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.len() > SHOWN_DIGITS || text.len() > 1 && text.starts_with('0');
    }
    if !text.contains(|symbol: char| symbol.is_ascii_digit()) {
        return is_any(text, &["true", "false"]);
    }
    let starts_with_letter = text.starts_with(char::is_alphabetic);
    let mut words = text.split(|symbol: char| symbol.is_ascii_digit() || ".,:/+-%$€£() ".contains(symbol));
    words.all(|word| {
        let is_start_of = |month: &str| month.get(..word.len()).is_some_and(|start| is_any(word, &[start]));
        word.is_empty()
            || word.len() >= 3 && MONTHS.split(' ').any(is_start_of)
            || !starts_with_letter && is_any(word, &["e", "a", "p", "am", "pm"])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula_wherever_a_spreadsheet_splits() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            (" @x", "' @x"),
            ("-a,\"b\"", "\"'-a,\"\"b\"\"\""),
            ("\t=1", "\\t=1"),
            ("＝1+1", "'＝1+1"),
            ("\u{3000}＠x", "'\u{3000}＠x"),
            ("a;=1+1;", "\"a;'=1+1;\""),
            ("a; \"＋b", "\"a;' \"\"＋b\""),
        ] {
            for value in [Value::Text(text.into()), Value::Verbatim(text)] {
                let mut bytes = Vec::new();
                write_row(&Record::new("").with("key", value), &mut bytes);
                assert_eq!(String::from_utf8(bytes).unwrap(), cell);
            }
        }
    }
}
