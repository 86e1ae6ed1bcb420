//! Finds the header of an edge table, and in it the two columns of the ends.

use std::cell::Cell;

use flipdeck_text::{BrokenLine, MAX_TITLE_BYTES, SyntaxError, without_comment};

use super::fields::{self, DELIMITERS, Delimited, Field};
use super::{Ends, TopLine};
use crate::model::board::Names;

/// What graph tools call the two ends.
pub const END_COLUMNS: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["src", "dest"]];
/// Letters that head columns of positions, but are as likely the names of cards.
const END_LETTERS: [[&str; 2]; 2] = [["u", "v"], ["a", "b"]];
/// Columns that hold no end, although they may hold whole numbers.
const OTHER_COLUMNS: [&str; 13] = [
    "",
    "unnamed: 0",
    "id",
    "index",
    "key",
    "weight",
    "w",
    "cost",
    "length",
    "distance",
    "capacity",
    "value",
    "label",
];

const NAME_THEM: &str = "name the two columns of the ends source and target";

pub(super) struct Header {
    /// Its last line.
    pub(super) line: u64,
    pub(super) delimiter: u8,
    /// Where the rows have the ends.
    pub(super) columns: [usize; 2],
    /// The most cells that a row should have.
    pub(super) width: usize,
    /// Whether the first row has more than that.
    pub(super) is_too_narrow: bool,
    titles: [String; 2],
    could_be_edge: bool,
    was_repeated: Cell<bool>,
}

impl Header {
    /// Whether the rows have to be read by their columns, rather than as a list of edges.
    pub(super) fn needs_table(&self, ends: Ends) -> bool {
        self.width > 2 || ends == Ends::Names && self.delimiter != b' '
    }

    /// Whether a row is this header again, as in files that were joined together.
    pub(super) fn is_repeated_by(&self, ends: &[Field<'_>; 2]) -> bool {
        let is_same = ends[0].text == self.titles[0] && ends[1].text == self.titles[1];
        let is_repeat = is_same && !fields::is_number(&self.titles[0]);
        self.was_repeated.update(|was| was || is_repeat);
        is_repeat
    }

    /// Refuses a graph in which what passed for a repeated header may have been an edge.
    pub(super) fn check_repeats(&self, names: &Names) -> Result<(), SyntaxError> {
        if self.was_repeated.get() && self.titles.iter().any(|title| names.position(title).is_some()) {
            let cause =
                "a later row could be this header again or an edge; give the columns titles that no card has";
            return Err(SyntaxError::new(1, cause).on_line(self.line));
        }
        Ok(())
    }

    pub(super) fn note(&self) -> Option<String> {
        let line = self.line;
        self.could_be_edge.then(|| {
            format!("line {line} was read as a header; if it is an edge, add the header `source target`")
        })
    }
}

/// A line that may be a header, split at one delimiter, with the lines round it.
struct Candidate<'a> {
    line: u64,
    delimited: &'a mut Delimited,
    cells: Vec<Field<'static>>,
    above: &'a [TopLine],
    below: &'a [TopLine],
}

pub(super) fn find(top: &[TopLine], ends: Ends) -> Result<Option<Header>, SyntaxError> {
    let first_numbers = top.iter().position(|line| fields::starts_with_numbers(&line.text));
    let reach = first_numbers.map_or(top.len(), |index| index + 1);
    let mut splitters = DELIMITERS.map(Delimited::new);
    let mut search = |test: &dyn Fn(&mut Candidate<'_>) -> Result<Option<Header>, SyntaxError>| {
        let mut broken_line = BrokenLine::default();
        for (index, line) in
            top[..reach].iter().enumerate().filter(|(_, line)| line.text.len() <= MAX_TITLE_BYTES)
        {
            let mended = broken_line.mend(&line.text);
            let text = mended.as_deref().unwrap_or(&line.text);
            let above = &top[..index - text.matches('\n').count()];
            let text = if ends == Ends::Positions { without_comment(text) } else { text };
            for delimited in &mut splitters {
                let Some(cells) = delimited.cells(text).filter(|cells| cells.len() > 1) else { continue };
                // Only pandas writes a header of numbers, and that starts with an empty cell.
                if Some(index) == first_numbers && !cells[0].text.is_empty() {
                    continue;
                }
                let mut candidate =
                    Candidate { line: line.number, delimited, cells, above, below: &top[index + 1..] };
                if let Some(header) = test(&mut candidate).map_err(|fault| fault.on_line(line.number))? {
                    return Ok(Some(header));
                }
            }
        }
        Ok(None)
    };
    match search(&|candidate| candidate.with_known_titles(ends))? {
        None => search(&|candidate| candidate.with_any_titles(ends)),
        known => Ok(known),
    }
}

impl Candidate<'_> {
    fn with_known_titles(&mut self, ends: Ends) -> Result<Option<Header>, SyntaxError> {
        let column = |title: &str| {
            self.cells.iter().position(|cell| {
                cell.text.trim_matches(['(', ')', '[', ']', '"']).eq_ignore_ascii_case(title)
            })
        };
        let letters = END_LETTERS.into_iter().filter(|_| ends == Ends::Positions);
        let columns = END_COLUMNS
            .into_iter()
            .chain(letters)
            .find_map(|[one, other]| Some([column(one)?, column(other)?]));
        let has_attributes = self.cells.iter().any(|cell| cell.text.contains('{'));
        let Some(columns) = columns.filter(|_| !has_attributes) else { return Ok(None) };
        // A sentence such as "Flights from A to B" is a title.
        let is_sentence = self.delimited.delimiter == b' ' && self.cells.len() > 2;
        if is_sentence && self.first_row().len() < self.cells.len() {
            return Ok(None);
        }
        if ends == Ends::Names && self.has_row_above() {
            let fix = "start the titles above it with `#`, or put a header at the top";
            return Err(SyntaxError::new(1, format!("this could be the header or an edge; {fix}")));
        }
        Ok(Some(self.header(columns)))
    }

    fn with_any_titles(&mut self, ends: Ends) -> Result<Option<Header>, SyntaxError> {
        let row = self.first_row();
        let titles: Vec<&str> = self.cells.iter().map(|cell| &*cell.text).collect();
        // pandas numbers columns that have no names, after the one of its index.
        if titles.starts_with(&["", "0", "1"]) && row.first().is_some_and(|cell| !cell.text.is_empty()) {
            return Ok(Some(self.header([1, 2])));
        }
        let is_words = !titles.iter().any(|title| fields::is_number(title) || title.starts_with(['{', '#']));
        let filled = titles.iter().filter(|title| !title.is_empty()).count();
        let numeric_rows =
            self.below.iter().take_while(|line| fields::starts_with_numbers(&line.text)).count();
        let has_numbers = numeric_rows > 0 && (ends == Ends::Positions || numeric_rows == self.below.len());
        let is_no_edge = filled > 2 || titles[0].is_empty() || self.is_numbered_pair();
        let stands_out = has_numbers || ends == Ends::Names && is_no_edge && !self.is_grouped();
        if !is_words || filled < 2 || row.len() < filled || !stands_out || self.has_row_above() {
            return Ok(None);
        }
        let row = &row[usize::from(self.has_row_names())..];
        let could_hold_ends = |&column: &usize| {
            let (title, cell) = (self.cells[column].text.to_ascii_lowercase(), row.get(column));
            let is_whole = cell.is_some_and(|cell| fields::whole_number(&cell.text).is_some());
            let is_name = cell.is_some_and(|cell| !fields::is_number(&cell.text));
            let is_other =
                if filled == 2 { title.is_empty() } else { OTHER_COLUMNS.contains(&title.as_str()) };
            !is_other && (filled == 2 || if has_numbers { is_whole } else { is_name })
        };
        let columns: Vec<usize> = (0..self.cells.len()).filter(could_hold_ends).collect();
        match columns[..] {
            [one, other] => {
                let could_be_edge = ends == Ends::Names && !is_no_edge;
                Ok(Some(Header { could_be_edge, ..self.header([one, other]) }))
            }
            _ if has_numbers => {
                Err(SyntaxError::new(1, format!("this header does not say where the edges are; {NAME_THEM}")))
            }
            _ => Ok(None),
        }
    }

    fn header(&mut self, columns: [usize; 2]) -> Header {
        let shift = usize::from(self.has_row_names());
        let width = self.cells.len() + shift;
        let mut titles = columns.map(|column| self.cells[column].text.to_string());
        let mut columns = columns.map(|column| column + shift);
        if columns[0] > columns[1] {
            columns.reverse();
            titles.reverse();
        }
        let is_too_narrow = self.first_row().iter().skip(width).any(|cell| !cell.text.is_empty());
        let delimiter = self.delimited.delimiter;
        Header {
            line: self.line,
            delimiter,
            columns,
            width,
            is_too_narrow,
            titles,
            could_be_edge: false,
            was_repeated: Cell::new(false),
        }
    }

    fn first_row(&mut self) -> Vec<Field<'static>> {
        self.below
            .first()
            .filter(|line| line.text.len() <= MAX_TITLE_BYTES)
            .and_then(|line| self.delimited.cells(&line.text))
            .unwrap_or_default()
    }

    /// R's `write.table` starts each row with its quoted name, which has no cell in the header.
    fn has_row_names(&mut self) -> bool {
        let row = self.first_row();
        let has_one_more =
            row.len() == self.cells.len() + 1 && row.last().is_some_and(|cell| !cell.text.is_empty());
        has_one_more && self.below[0].text.starts_with('"') && fields::whole_number(&row[0].text).is_some()
    }

    /// Whether a line above has as many cells, and so is more likely an edge than a title.
    fn has_row_above(&mut self) -> bool {
        let filled = |cells: &[Field<'_>]| cells.iter().filter(|cell| !cell.text.is_empty()).count();
        let own = filled(&self.cells);
        self.above
            .iter()
            .filter(|line| line.text.len() <= MAX_TITLE_BYTES)
            .any(|line| self.delimited.cells(&line.text).is_some_and(|cells| filled(&cells) == own))
    }

    /// Whether the cells are pieces of names such as `(0, 1)`.
    fn is_grouped(&self) -> bool {
        self.cells.iter().any(|cell| cell.text.starts_with(['(', '[']))
    }

    /// Whether this is a pair such as `V1,V2` or `node1,node2`, above cards that are not named like it.
    fn is_numbered_pair(&self) -> bool {
        let [one, other] = &self.cells[..] else { return false };
        let Some(stem) =
            one.text.strip_suffix('1').filter(|&stem| other.text.strip_suffix('2') == Some(stem))
        else {
            return false;
        };
        let has_stem = |line: &TopLine| line.text.split(stem).skip(1).any(starts_with_digit);
        !stem.is_empty() && !self.below.iter().any(has_stem)
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
}
