//! Finds the header of a table of edges, and in it the two columns of the ends.

use std::cell::Cell;

use flipdeck_text::{BrokenLine, MAX_TITLE_BYTES, SyntaxError, without_comment};

use super::below_titles;
use crate::formats::graph::fields::{self, DELIMITERS, Delimited, Field};
use crate::formats::graph::source::{Top, TopLine};
use crate::formats::graph::{Ends, GraphFormat};
use crate::model::names::Names;

/// What graph tools call the two ends.
pub const END_COLUMNS: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["src", "dest"]];
/// These with a 1 and a 2 head the ends too, unless cards are named that way.
const NUMBERED_TITLES: [&str; 6] = ["v", "x", "node", "node_", "vertex", "id_"];
/// Columns that hold no end, whatever their cells look like.
const OTHER_COLUMNS: &str = "unnamed: 0,id,index,key,label,type,kind,weight,w,cost,length,distance,capacity,value,\
                             count,score,rating,sign,time,timestamp,date,year";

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
    evidence: Evidence,
    was_repeated: Cell<bool>,
}

/// Why a line is taken for a header. All but the first rest on the top of the file, and the rest has to agree.
#[derive(Clone, Copy, PartialEq)]
enum Evidence {
    /// Its titles are known, or the user said so.
    Certain,
    /// It has words where all rows have numbers.
    AboveNumbers,
    /// It is a pair such as `V1,V2`, and no card is named like that.
    NumberedTitles,
    /// It lacks a row's index, or has a word in the place of its weight.
    UnlikeRows,
}

impl Header {
    /// Whether the rows have to be read by their columns, rather than as a list of edges.
    pub(super) fn needs_table(&self, ends: Ends) -> bool {
        self.width > 2 || ends == Ends::Names && self.delimiter != b' '
    }

    /// Whether a row is this header again, as in files that were joined together.
    pub(super) fn is_repeated_by(&self, ends: &[Field<'_>; 2]) -> bool {
        let is_same = ends[0].text == self.titles[0] && ends[1].text == self.titles[1];
        let is_repeat = is_same && fields::number(&self.titles[0]).is_none();
        self.was_repeated.update(|was| was || is_repeat);
        is_repeat
    }

    /// Refuses a graph whose names show that the header, or a repeat of it, may have been an edge.
    pub(super) fn check_against(&self, names: &Names) -> Result<(), SyntaxError> {
        let fault = |cause: String| Err(SyntaxError::new(1, cause).on_line(self.line));
        let has_card = self.titles.iter().any(|title| names.position(title).is_some());
        let is_in_doubt = match self.evidence {
            Evidence::Certain => false,
            Evidence::AboveNumbers => !names.are_numbers(),
            Evidence::NumberedTitles => {
                (0..).map_while(|card| names.get(card)).any(|name| is_named_like(&self.titles[0], &name))
            }
            Evidence::UnlikeRows => has_card,
        };
        if is_in_doubt {
            let advice = GraphFormat::advice(&[GraphFormat::Edges, GraphFormat::Table]);
            return fault(format!("this line could be an edge or a header; {advice}"));
        }
        if self.was_repeated.get() && has_card {
            let fix = "give the columns titles that no card has";
            return fault(format!("a later row could be this header again or an edge; {fix}"));
        }
        Ok(())
    }
}

/// Whether a name differs from a title such as `V1` only in its number.
fn is_named_like(title: &str, name: &str) -> bool {
    let number = name.strip_prefix(title.trim_end_matches('1'));
    number.is_some_and(|number| number.starts_with(|first: char| first.is_ascii_digit()))
}

/// The columns of `source` and `target`, or of another pair of [`END_COLUMNS`].
pub(super) fn known_columns(cells: &[Field<'_>]) -> Option<[usize; 2]> {
    let column = |title: &str| {
        let is_title =
            |text: &str| text.trim_matches(['(', ')', '[', ']', '"', '#']).eq_ignore_ascii_case(title);
        cells.iter().position(|cell| is_title(&cell.text))
    };
    END_COLUMNS.into_iter().find_map(|[one, other]| Some([column(one)?, column(other)?]))
}

/// A header that names the ends as graph tools do. Titles may stand above it.
pub(super) fn known(top: &Top, rows: &[&TopLine], ends: Ends) -> Result<Option<Header>, SyntaxError> {
    let (mut splitters, mut broken_line) = (DELIMITERS.map(Delimited::new), BrokenLine::default());
    for (index, line) in rows.iter().enumerate().filter(|(_, line)| line.text.len() <= MAX_TITLE_BYTES) {
        let mended = broken_line.mend(&line.text);
        let text = mended.as_deref().unwrap_or(&line.text);
        let above = &rows[..index - text.matches('\n').count()];
        let text = if ends == Ends::Positions { without_comment(text) } else { text };
        for delimited in &mut splitters {
            let Some(mut candidate) = Candidate::new(line, text, delimited, &rows[index + 1..]) else {
                continue;
            };
            let Some(columns) = candidate.known_columns() else { continue };
            if above.iter().any(|line| candidate.could_be_row(line, ends)) {
                let advice = GraphFormat::advice(&[GraphFormat::Edges]);
                let fix = "delete the titles above it, or move it above the edges";
                return Err(
                    line.fault(format!("this line could be an edge or the header; {fix}; or {advice}"))
                );
            }
            return Ok(Some(candidate.header(columns, Evidence::Certain)));
        }
    }
    Ok(commented(top, rows))
}

/// NumPy writes its header as a comment, and people call a column of row numbers `#`.
fn commented(top: &Top, rows: &[&TopLine]) -> Option<Header> {
    let first = rows.first()?;
    let line = top.lines.iter().take_while(|line| line.number < first.number).last()?;
    // Between spaces, `# edges from to` would pass for three titles.
    let (mut delimited, _) =
        fields::part(&first.text).filter(|(delimited, _)| delimited.delimiter != b' ')?;
    let text = line.text.replacen("# ", "#", 1);
    let candidate = Candidate::new(line, &text, &mut delimited, rows)?;
    let columns = candidate.known_columns().filter(|_| candidate.row.len() == candidate.titles.len())?;
    Some(candidate.header(columns, Evidence::Certain))
}

/// The first row as a header, since the user says that it is one.
pub(super) fn stated(rows: &[&TopLine]) -> Result<Header, SyntaxError> {
    let (first, rows) = (rows[0], below_titles(rows));
    let line = rows[0];
    if line.number != first.number && fields::starts_with_numbers(&line.text) {
        return Err(first.fault("this is a title above edges, not their header; delete it"));
    }
    let no_header = || line.fault("a header needs two titles");
    let (mut delimited, _) = fields::part(&line.text).ok_or_else(no_header)?;
    let candidate = Candidate::new(line, &line.text, &mut delimited, &rows[1..]).ok_or_else(no_header)?;
    let columns = candidate.likely_columns().ok_or_else(|| unclear(line))?;
    Ok(candidate.header(columns, Evidence::Certain))
}

/// A first row of unknown titles that cannot be an edge like those below it.
pub(super) fn evident(rows: &[&TopLine], ends: Ends) -> Result<Option<Header>, SyntaxError> {
    let [line, below @ ..] = below_titles(rows) else { return Ok(None) };
    // Above positions, a tuple such as `(a, b)` is a header too.
    let of_tuple = || (ends == Ends::Positions).then(|| Delimited::new(b','));
    let delimited = fields::part(&line.text).map(|(delimited, _)| delimited).or_else(of_tuple);
    let Some(mut delimited) = delimited else { return Ok(None) };
    let Some(candidate) = Candidate::new(line, &line.text, &mut delimited, below) else { return Ok(None) };
    let Some(evidence) = candidate.evidence(ends) else { return Ok(None) };
    let columns = candidate.likely_columns().ok_or_else(|| unclear(line))?;
    Ok(Some(candidate.header(columns, evidence)))
}

fn unclear(line: &TopLine) -> SyntaxError {
    line.fault(
        "this header does not say where the edges are; name the two columns of the ends source and target",
    )
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    Word,
    /// A fraction, or nothing.
    NoCard,
}

impl Kind {
    fn of(cell: Option<&Field<'_>>) -> Self {
        match cell.map(|cell| cell.text.trim_matches('"')).filter(|text| !text.is_empty()) {
            Some(text) if fields::whole_number(text).is_some() => Self::Whole,
            Some(text) if !fields::is_weight(text) => Self::Word,
            _ => Self::NoCard,
        }
    }
}

/// A line that may be a header, split at one delimiter, with the rows below it.
struct Candidate<'a> {
    line: u64,
    text: &'a str,
    delimited: &'a mut Delimited,
    titles: Vec<Field<'a>>,
    below: &'a [&'a TopLine],
    /// The first of those rows, without a row name.
    row: Vec<Field<'a>>,
    /// R's `write.table` starts each row with its quoted name, which has no cell in the header.
    has_row_names: bool,
}

impl<'a> Candidate<'a> {
    fn new(
        line: &TopLine,
        text: &'a str,
        delimited: &'a mut Delimited,
        below: &'a [&'a TopLine],
    ) -> Option<Self> {
        let titles = delimited.cells(text).filter(|cells| fields::filled(cells) > 1)?;
        let first_row = below.first().map_or("", |row| &row.text);
        let mut row = delimited.cells(first_row).unwrap_or_default();
        let has_one_more = row.len() == titles.len() + 1 && !row[titles.len()].text.is_empty();
        let has_row_names =
            has_one_more && first_row.starts_with('"') && Kind::of(row.first()) == Kind::Whole;
        row.drain(..usize::from(has_row_names));
        Some(Self { line: line.number, text, delimited, titles, below, row, has_row_names })
    }

    fn known_columns(&self) -> Option<[usize; 2]> {
        let has_attributes = self.text.contains('{');
        // A sentence such as "Flights from A to B" is a title.
        let is_wider_than_rows = self.titles.len() > self.row.len().max(2);
        let is_sentence = self.delimited.delimiter == b' ' && is_wider_than_rows;
        known_columns(&self.titles).filter(|_| !has_attributes && !is_sentence)
    }

    /// Whether a line above this one may be an edge rather than a title.
    fn could_be_row(&mut self, line: &TopLine, ends: Ends) -> bool {
        if fields::starts_with_numbers(&line.text) {
            return true;
        }
        let mut cells = self.delimited.cells(&line.text).unwrap_or_default();
        cells.retain(|cell| !cell.text.is_empty());
        let is_weighted_edge = cells.len() == 3 && fields::is_weight(&cells[2].text);
        let is_as_wide = cells.len() == fields::filled(&self.titles);
        ends == Ends::Names && (is_as_wide || is_weighted_edge && self.row.len() > 2)
    }

    /// pandas numbers columns that have no names, after the one of its index.
    fn numbered_columns(&self) -> Option<[usize; 2]> {
        let index = usize::from(self.titles[0].text.is_empty());
        let is_numbered =
            self.titles[index..].iter().zip(0..).all(|(title, number)| title.text == number.to_string());
        is_numbered.then_some([index, index + 1])
    }

    fn evidence(&self, ends: Ends) -> Option<Evidence> {
        let is_filled = |cell: Option<&Field<'_>>| cell.is_some_and(|cell| !cell.text.is_empty());
        let lacks_index =
            self.has_row_names || !is_filled(self.titles.first()) && is_filled(self.row.first());
        if lacks_index && self.numbered_columns().is_some() && !self.has_row_names {
            return Some(Evidence::Certain);
        }
        let is_edge = fields::starts_with_numbers(self.text) || self.text.contains('{');
        let has_number = self.titles.iter().any(|title| fields::is_weight(&title.text));
        if is_edge || has_number || self.below.is_empty() {
            return None;
        }
        let sample = if ends == Ends::Positions { &self.below[..1] } else { self.below };
        let fills_row = fields::loose(&self.below[0].text).count() >= fields::filled(&self.titles);
        if fills_row && sample.iter().all(|row| fields::starts_with_numbers(&row.text)) {
            return Some(if lacks_index { Evidence::UnlikeRows } else { Evidence::AboveNumbers });
        }
        let is_tuple = self.titles.iter().any(|title| title.text.starts_with(['(', '[']));
        let mut further = self.titles.iter().zip(&self.row).skip(2);
        let heads_weights =
            further.any(|(title, cell)| !title.text.is_empty() && fields::is_weight(&cell.text));
        if !is_tuple && self.row.len() >= self.titles.len() && (lacks_index || heads_weights) {
            return Some(Evidence::UnlikeRows);
        }
        self.has_numbered_titles().then_some(Evidence::NumberedTitles)
    }

    fn has_numbered_titles(&self) -> bool {
        let [one, other] = &self.titles[..] else { return false };
        let is_pair = |stem: &&str| {
            one.text.eq_ignore_ascii_case(&format!("{stem}1"))
                && other.text.eq_ignore_ascii_case(&format!("{stem}2"))
        };
        let mut names = self.below.iter().flat_map(|row| fields::loose(&row.text));
        NUMBERED_TITLES.iter().any(is_pair) && !names.any(|name| is_named_like(&one.text, &name.text))
    }

    /// The first two columns beside an index and weights, if no other two could hold the ends.
    fn likely_columns(&self) -> Option<[usize; 2]> {
        if let Some(columns) = self.numbered_columns() {
            return Some(columns);
        }
        let title = |column: usize| &*self.titles[column].text;
        let mut columns: Vec<_> =
            (0..self.titles.len()).filter(|&column| !title(column).is_empty()).collect();
        if columns.len() > 2 {
            let is_other =
                |title: &str| OTHER_COLUMNS.split(',').any(|other| other.eq_ignore_ascii_case(title));
            columns.retain(|&column| !is_other(title(column)));
        }
        let (&ends, rest) = columns.split_first_chunk()?;
        let kind = |column: &usize| Kind::of(self.row.get(*column));
        let rivals: Vec<_> = rest.iter().map(kind).filter(|&kind| kind != Kind::NoCard).collect();
        let [one, other] = ends.each_ref().map(kind);
        let stands_out = one == other && one != Kind::NoCard && rivals.len() < 2 && !rivals.contains(&one);
        (rest.is_empty() || stands_out).then_some(ends)
    }

    fn header(&self, mut columns: [usize; 2], evidence: Evidence) -> Header {
        columns.sort_unstable();
        let shift = usize::from(self.has_row_names);
        Header {
            line: self.line,
            delimiter: self.delimited.delimiter,
            columns: columns.map(|column| column + shift),
            width: self.titles.len() + shift,
            is_too_narrow: self.row.iter().skip(self.titles.len()).any(|cell| !cell.text.is_empty()),
            titles: columns.map(|column| self.titles[column].text.to_string()),
            evidence,
            was_repeated: Cell::new(false),
        }
    }
}
