//! The pieces of a line of an edge file.

use std::borrow::Cow;

use flipdeck_text::{Splitter, cell_error, is_space};

use crate::model::deal::words;

/// The delimiters of names, in rising order of how often one stands inside a name.
pub(super) const DELIMITERS: [u8; 5] = *b"\t;|, ";

/// No line needs more to be read or refused, and a huge one should cost no memory.
pub(super) const MAX_FIELDS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Field<'a> {
    /// Where it starts in its line, in bytes.
    pub(super) offset: usize,
    pub(super) text: Cow<'a, str>,
}

/// Whether a line holds nothing but delimiters, or a comment.
pub(super) fn is_empty_line(line: &str) -> bool {
    let rest = line.trim_start_matches(|symbol| is_space(symbol) || ",;|".contains(symbol));
    let is_comment = line.trim_start_matches(is_space).starts_with('#') && cell_error(rest).is_none();
    is_comment || rest.chars().all(|symbol| is_space(symbol) || ",;|\"".contains(symbol))
}

/// Splits at whatever may stand between numbers.
pub(super) fn loose(text: &str) -> impl Iterator<Item = Field<'_>> {
    words(text, |symbol| is_space(symbol) || ",;|\"()[]".contains(symbol))
        .map(|(offset, word)| Field { offset, text: word.into() })
}

/// Whether the first two fields of a line are whole numbers.
pub(super) fn starts_with_numbers(line: &str) -> bool {
    loose(line).take(2).filter(|field| whole_number(&field.text).is_some()).count() == 2
}

/// The value of `3`, or of `3.0` and `3.000e+00` as NumPy and pandas save it. One that is too large saturates.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    let number =
        text.parse::<f64>().ok().filter(|_| text.starts_with(|first: char| first.is_ascii_digit()))?;
    (number == number.trunc()).then_some(number as usize)
}

/// Whether this is any number, with a decimal point or comma, or the mark of a missing one.
pub(super) fn is_number(text: &str) -> bool {
    let is_figure = text.contains(|symbol: char| symbol.is_ascii_digit());
    is_figure && text.replace(',', ".").parse::<f64>().is_ok() || ["nan", "inf", "NA"].contains(&text)
}

/// The number at the start of `text` and the bytes after it, if it is written the shortest way in up to 9 digits.
#[inline(always)]
pub(super) fn plain_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let (mut number, mut digits) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(digits) {
        if digits == 9 {
            return None;
        }
        number = 10 * number + u32::from(digit - b'0');
        digits += 1;
    }
    (digits == 1 || digits > 1 && text[0] != b'0').then(|| (number, &text[digits..]))
}

/// Splits lines at one delimiter, outside quotes.
pub(super) struct Delimited {
    pub(super) delimiter: u8,
    splitter: Splitter,
}

impl Delimited {
    pub(super) fn new(delimiter: u8) -> Self {
        Self { delimiter, splitter: Splitter::new(delimiter) }
    }

    /// The cells of a line, or `None` if a quote is left open. Several spaces are one delimiter.
    pub(super) fn cells(&mut self, line: &str) -> Option<Vec<Field<'static>>> {
        let cells = self.splitter.split(&format!("{line}\n"))?.into_iter();
        let cells = cells.filter(|cell| self.delimiter != b' ' || !cell.text.is_empty());
        Some(cells.map(|cell| Field { offset: cell.offset, text: cell.text.into() }).collect())
    }

    /// The cells that are not empty. One such as `(0, 1)`, NetworkX's name for a card of a grid, stays whole.
    pub(super) fn names<'a>(&mut self, line: &'a str) -> Option<Vec<Field<'a>>> {
        let (mut names, mut taken) = (Vec::new(), 0);
        for mut name in self.cells(line)?.into_iter().take(MAX_FIELDS) {
            if name.offset < taken || name.text.is_empty() {
                continue;
            }
            let rest = line[name.offset..].trim_start_matches(is_space);
            if let Some(group) = bracketed(rest) {
                let closed = line.len() - rest.len() + group.len();
                taken =
                    line[closed..].find(char::from(self.delimiter)).map_or(line.len(), |gap| closed + gap);
                name.text = line[name.offset..taken].trim_matches(is_space).into();
            }
            names.push(name);
        }
        Some(names)
    }
}

/// The start of `text` from an opening bracket to its partner. Brackets in Python's strings do not count.
pub(crate) fn bracketed(text: &str) -> Option<&str> {
    let (mut depth, mut quote) = (0, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (quote, byte) {
            (None, b'(' | b'[' | b'{') => depth += 1,
            _ if depth == 0 => return None,
            (None, b')' | b']' | b'}') if depth == 1 => return Some(&text[..=offset]),
            (None, b')' | b']' | b'}') => depth -= 1,
            (None, b'\'' | b'"') => quote = Some(byte),
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) if byte == open => quote = None,
            _ => {}
        }
    }
    None
}
