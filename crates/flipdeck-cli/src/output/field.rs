//! How each kind of value is written in JSON and in CSV.

use std::fmt::{self, Display};
use std::io::Write;

use flipdeck::internal::quoted_name;
use flipdeck::{Chance, Count, Deal};
use flipdeck_text::escape;
use serde::Serialize;
use serde_json::Value;

pub(crate) trait Field {
    fn write_json(&self, bytes: &mut Vec<u8>);
    fn write_csv(&self, bytes: &mut Vec<u8>);
}

// Neither of these can fail on a vector.
fn json(value: &(impl Serialize + ?Sized), bytes: &mut Vec<u8>) {
    let _ = serde_json::to_writer(bytes, value);
}

fn display(value: impl Display, bytes: &mut Vec<u8>) {
    let _ = write!(bytes, "{value}");
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn write_json(&self, bytes: &mut Vec<u8>) {
                json(self, bytes);
            }
            fn write_csv(&self, bytes: &mut Vec<u8>) {
                display(self, bytes);
            }
        }
    )*};
}

plain!(bool, u8, u32, u64, usize, f64, Count, Chance);

/// Whether text can be written as it is, which spares a copy.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
}

impl Field for str {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        if is_plain(self) {
            return json(self, bytes);
        }
        json(&escape(self), bytes);
    }

    fn write_csv(&self, bytes: &mut Vec<u8>) {
        if is_plain(self) {
            bytes.extend_from_slice(self.as_bytes())
        } else {
            cell(&escape(self), false, bytes)
        }
    }
}

/// A leading apostrophe keeps a spreadsheet from changing the cell, or running it as a formula.
fn cell(text: &str, needs_guard: bool, bytes: &mut Vec<u8>) {
    let guard = if needs_guard || text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"']) {
        display(format_args!("\"{guard}{}\"", text.replace('"', "\"\"")), bytes);
    } else {
        display(format_args!("{guard}{text}"), bytes);
    }
}

impl Field for String {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        self.as_str().write_json(bytes);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        self.as_str().write_csv(bytes);
    }
}

/// A user's text, which a spreadsheet has to show as it is: not `007` as 7, nor `3-4` as a date.
pub(crate) struct Verbatim<'a>(pub(crate) &'a str);

impl Field for Verbatim<'_> {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        if is_plain(self.0) { json(self.0, bytes) } else { display(quoted_name(self.0), bytes) }
    }

    fn write_csv(&self, bytes: &mut Vec<u8>) {
        cell(&self.to_string(), is_changed_by_spreadsheet(self.0), bytes);
    }
}

/// Hidden characters are escaped, but for the joiners, which are part of the spelling of many names.
impl Display for Verbatim<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
        self.0.split_inclusive(JOINERS).try_for_each(|piece| {
            let letters = piece.trim_end_matches(JOINERS);
            write!(f, "{}{}", escape(letters), &piece[letters.len()..])
        })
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

impl<T: Field + ?Sized> Field for &T {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        (**self).write_json(bytes);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        (**self).write_csv(bytes);
    }
}

/// A value that may not exist: null, or an empty cell.
impl<T: Field> Field for Option<T> {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        match self {
            Some(value) => value.write_json(bytes),
            None => bytes.extend_from_slice(b"null"),
        }
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write_csv(bytes));
    }
}

/// A value that exists but may not have been found: null, or the word `unknown`.
pub(crate) struct Known<T>(pub(crate) Option<T>);

impl<T: Field> Field for Known<T> {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        self.0.write_json(bytes);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        match &self.0 {
            Some(value) => value.write_csv(bytes),
            None => bytes.extend_from_slice(b"unknown"),
        }
    }
}

impl<T: Display> Display for Known<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.pad("unknown"),
        }
    }
}

/// As bits. The `b` makes a spreadsheet keep the leading zeros.
impl Field for Deal {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        display(format_args!("\"{self}\""), bytes);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        display(format_args!("b{self}"), bytes);
    }
}

/// In CSV, a list is one cell with spaces between its items.
impl Field for Value {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        json(self, bytes);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        match self {
            Self::Null => {}
            Self::String(text) => text.write_csv(bytes),
            Self::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    bytes.extend((index > 0).then_some(b' '));
                    item.write_csv(bytes);
                }
            }
            Self::Object(_) => self.to_string().write_csv(bytes),
            Self::Bool(_) | Self::Number(_) => json(self, bytes),
        }
    }
}

/// Positions, as text with spaces between them.
pub(crate) struct Positions(pub(crate) Vec<u8>);

impl Positions {
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        str::from_utf8(&self.0).unwrap_or_default().split(' ').filter_map(|digits| digits.parse().ok())
    }
}

impl From<&[usize]> for Positions {
    fn from(positions: &[usize]) -> Self {
        Self(positions.iter().map(usize::to_string).collect::<Vec<_>>().join(" ").into_bytes())
    }
}

impl Field for Positions {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        bytes.push(b'[');
        bytes.extend(self.0.iter().map(|&byte| if byte == b' ' { b',' } else { byte }));
        bytes.push(b']');
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.0);
    }
}

impl Display for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_csv_cell_never_starts_a_formula() {
        for (text, cell) in
            [("=1+1", "'=1+1"), (" @x", "' @x"), ("-a,\"b\"", "\"'-a,\"\"b\"\"\""), ("\t=1", "\\t=1")]
        {
            let mut bytes = Vec::new();
            text.write_csv(&mut bytes);
            assert_eq!(String::from_utf8(bytes).unwrap(), cell);
        }
    }
}
