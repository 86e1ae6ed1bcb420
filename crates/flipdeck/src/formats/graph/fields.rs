//! The pieces of a line of an edge file.

use std::borrow::Cow;

use flipdeck_text::{Splitter, cell_error, is_space};

use crate::formats::brackets::bracketed;

/// The delimiters of names, in rising order of how often one stands inside a name.
pub(crate) const DELIMITERS: [u8; 5] = *b"\t;|, ";

/// No line needs more to be read or refused, and a huge one should cost no memory.
pub(crate) const MAX_FIELDS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    /// Where it starts in its line, in bytes.
    pub(crate) offset: usize,
    pub(crate) text: Cow<'a, str>,
}

impl Field<'_> {
    pub(crate) fn is_quoted_in(&self, line: &str) -> bool {
        line[self.offset..].trim_start_matches(is_space).starts_with(['"', '\''])
    }
}

/// Whether a line holds nothing but delimiters, as a spreadsheet saves an empty row.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(|symbol| is_space(symbol) || ",;|\"".contains(symbol))
}

/// What follows the `#` with which a line starts. A spreadsheet's `#N/A` does not count.
pub(crate) fn after_hash(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(is_space);
    line.strip_prefix('#').filter(|_| cell_error(line).is_none())
}

/// Whether a line is a comment for sure. `#elm,hub` is not, since it may be a row.
pub(crate) fn is_sure_comment(line: &str) -> bool {
    after_hash(line).is_some_and(|rest| rest.chars().next().is_none_or(|next| next == '#' || is_space(next)))
}

/// Whether a line is blank or a comment, in a format whose rows cannot start with `#`.
pub(crate) fn is_empty_line(line: &str) -> bool {
    after_hash(line).is_some() || is_blank(line)
}

fn split(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Field<'_>> {
    let field = |word| Field { offset: offset_in(text, word), text: word.into() };
    text.split(is_separator).filter(|word| !word.is_empty()).map(field)
}

/// Where a slice of `text` starts in it.
pub(crate) fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

/// The words between spaces.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// Splits at whatever may stand between numbers.
pub(crate) fn loose(text: &str) -> impl Iterator<Item = Field<'_>> {
    split(text, |symbol| is_space(symbol) || ",;|\"()[]".contains(symbol))
}

/// Whether the first two fields of a line are whole numbers.
pub(crate) fn starts_with_numbers(line: &str) -> bool {
    loose(line).take(2).filter(|field| whole_number(&field.text).is_some()).count() == 2
}

/// The value of `3`, or of `3.0` and `3.000e+00` as NumPy and pandas save it. One that is too large saturates.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let number =
        text.parse::<f64>().ok().filter(|_| text.starts_with(|first: char| first.is_ascii_digit()))?;
    (number == number.trunc()).then_some(number as usize)
}

/// The value of any number, with a decimal point or comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    has_digit.then(|| text.parse().or_else(|_| text.replace(',', ".").parse()).ok())?
}

/// Whether this is what R, pandas or a database writes for a value that is not there.
#[inline]
pub(crate) fn is_missing(text: &str) -> bool {
    matches!(text, "-" | "NA" | "N/A" | "n/a" | "<NA>" | "nan" | "NaN" | "None" | "null" | "NULL" | "\\N")
}

/// Whether this could stand in a column of weights.
pub(crate) fn is_weight(text: &str) -> bool {
    number(text).is_some() || is_missing(text) || text.eq_ignore_ascii_case("inf")
}

/// The number at the start of `text` and the bytes after it, if it is written the shortest way in up to 9 digits.
#[inline(always)]
pub(crate) fn plain_number(text: &[u8]) -> Option<(u32, &[u8])> {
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
pub(crate) struct Delimited {
    pub(crate) delimiter: u8,
    splitter: Splitter,
}

impl Delimited {
    pub(crate) fn new(delimiter: u8) -> Self {
        Self { delimiter, splitter: Splitter::new(delimiter) }
    }

    /// The cells of a line, or `None` if a quote is left open. Several spaces are one delimiter.
    pub(crate) fn cells<'a>(&mut self, line: &'a str) -> Option<Vec<Field<'a>>> {
        let mut cells: Vec<_> = if line.contains('"') {
            let cells = self.splitter.split(&format!("{line}\n"))?.into_iter();
            cells.map(|cell| Field { offset: cell.offset, text: cell.text.into() }).collect()
        } else {
            let field =
                |cell| Field { offset: offset_in(line, cell), text: cell.trim_matches(is_space).into() };
            line.split(char::from(self.delimiter)).map(field).collect()
        };
        cells.retain(|cell| self.delimiter != b' ' || !cell.text.is_empty());
        Some(cells)
    }

    /// The cells, of which one such as `(0, 1)`, NetworkX's name for a card of a grid, stays whole.
    pub(crate) fn names<'a>(&mut self, line: &'a str) -> Option<Vec<Field<'a>>> {
        let (mut names, mut taken) = (Vec::new(), 0);
        for mut name in self.cells(line)?.into_iter().take(MAX_FIELDS) {
            if name.offset < taken {
                continue;
            }
            let rest = line[name.offset..].trim_start_matches(is_space);
            if let Some(group) = bracketed(rest).filter(|_| !name.text.is_empty()) {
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

/// How many of the cells have something in them.
pub(crate) fn filled(cells: &[Field<'_>]) -> usize {
    cells.iter().filter(|cell| !cell.text.is_empty()).count()
}

/// The first delimiter that parts a line in two or more, and the cells.
pub(crate) fn part(line: &str) -> Option<(Delimited, Vec<Field<'_>>)> {
    let is_whole = |name: &Field<'_>| name.text.matches('(').count() == name.text.matches(')').count();
    DELIMITERS.into_iter().filter(|&delimiter| line.contains(char::from(delimiter))).find_map(|delimiter| {
        let mut delimited = Delimited::new(delimiter);
        let names = delimited.names(line)?;
        (filled(&names) > 1 && names.iter().all(is_whole)).then_some((delimited, names))
    })
}
