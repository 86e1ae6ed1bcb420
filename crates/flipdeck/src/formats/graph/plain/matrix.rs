//! An adjacency matrix. Each entry that is not 0 or empty is an edge.

use flipdeck_text::{SyntaxError, excerpt};

use super::below_titles;
use crate::error::{Error, Result};
use crate::formats::graph::fields::{self, Delimited, Field};
use crate::formats::graph::named::ByWord;
use crate::formats::graph::source::{LineReader, Source, TopLine};
use crate::formats::graph::{GraphFormat, collector};
use crate::model::Graph;

/// With more columns than this, rows of numbers are hardly edges with an index or a weight.
const MAX_EDGE_COLUMNS: usize = 3;

pub(super) struct Layout<'a> {
    first: &'a TopLine,
    delimited: Delimited,
    /// The labels in the first line. Without them, it is a row like the others.
    labels: Option<Vec<Field<'a>>>,
    has_row_labels: bool,
    size: usize,
}

/// The cells of a line, without the empty ones at its end.
fn trimmed<'a>(delimited: &mut Delimited, line: &'a TopLine) -> Vec<Field<'a>> {
    let mut cells = delimited.cells(&line.text).unwrap_or_default();
    cells.truncate(cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1));
    cells
}

fn entry(text: &str) -> Option<f64> {
    match text {
        "" | "0" | "FALSE" | "False" | "false" => Some(0.0),
        "1" | "TRUE" | "True" | "true" => Some(1.0),
        _ => fields::number(text),
    }
}

/// The layout of a matrix whose rows start with the labels of its columns.
fn with_both_labels<'a>(rows: &[&'a TopLine]) -> Option<Layout<'a>> {
    let [first, second, ..] = rows else { return None };
    let (mut delimited, _) = fields::part(&first.text)?;
    let (mut labels, row) = (trimmed(&mut delimited, first), delimited.cells(&second.text)?);
    // R leaves out the cell in the corner.
    if labels.first()?.text != row.first()?.text {
        labels.remove(0);
    }
    let is_entry = |cell: &Field<'_>| entry(&cell.text).is_some() || fields::is_weight(&cell.text);
    let has_entries = row.len() > labels.len() && row[1..].iter().all(is_entry);
    let mut is_labelled = |row: &&TopLine| {
        let cells = delimited.cells(&row.text).unwrap_or_default();
        cells.first().is_some_and(|own| labels.iter().any(|label| label.text == own.text))
    };
    let labelled_rows = rows[1..].iter().filter(|row| is_labelled(row)).count();
    // A wide one is still a matrix with a slip in a label, and reading it tells where.
    let needed = if labels.len() > MAX_EDGE_COLUMNS { rows.len() / 2 + 1 } else { rows.len() };
    let fits = labels.len() > 1 && has_entries && labelled_rows >= needed.min(rows.len() - 1);
    fits.then_some(Layout {
        first,
        delimited,
        size: labels.len(),
        labels: Some(labels),
        has_row_labels: true,
    })
}

/// A square matrix with the same labels on both sides.
pub(super) fn labelled<'a>(
    rows: &'a [&'a TopLine],
    is_whole_file: bool,
) -> Result<Option<Layout<'a>>, SyntaxError> {
    let rows = below_titles(rows);
    let Some(mut layout) = with_both_labels(rows) else { return Ok(None) };
    let has_words = layout.labels.iter().flatten().all(|label| fields::number(&label.text).is_none());
    if has_words || layout.size > MAX_EDGE_COLUMNS && !is_row_of_numbers(&mut layout) {
        return Ok(Some(layout));
    }
    // So few numbered labels are also what pandas writes above edges, and a list can start that way by chance.
    if !is_whole_file || rows.len() != layout.size + 1 || is_row_of_numbers(&mut layout) {
        return Ok(None);
    }
    match numbers(&rows[1..], 1) {
        Some(entries) if is_symmetric(&entries) => Ok(Some(layout)),
        _ => Err(rows[0].fault(format!(
            "this could be a matrix, or numbered rows of edges; {}",
            GraphFormat::advice(&[GraphFormat::Table, GraphFormat::Matrix])
        ))),
    }
}

/// Whether the first line could be a row itself: it starts with a number, which is not quoted and no first label.
fn is_row_of_numbers(layout: &mut Layout<'_>) -> bool {
    let cells = trimmed(&mut layout.delimited, layout.first);
    let is_number = fields::number(&cells[0].text).is_some() && !cells[0].is_quoted_in(&layout.first.text);
    is_number && (cells.len() > layout.size || layout.size <= MAX_EDGE_COLUMNS)
}

/// The entries of rows that are equally long and all numbers, after `skipped` cells.
fn numbers(rows: &[&TopLine], skipped: usize) -> Option<Vec<Vec<f64>>> {
    let (mut delimited, _) = fields::part(&rows.first()?.text)?;
    let mut parse =
        |row| trimmed(&mut delimited, row).iter().skip(skipped).map(|cell| entry(&cell.text)).collect();
    let entries: Vec<Vec<f64>> = rows.iter().map(|row| parse(row)).collect::<Option<_>>()?;
    entries.iter().all(|row| row.len() == entries[0].len() && row.len() >= entries.len()).then_some(entries)
}

fn is_symmetric(entries: &[Vec<f64>]) -> bool {
    (0..entries.len()).all(|row| (0..row).all(|column| entries[row][column] == entries[column][row]))
}

/// Refuses a square of numbers that would make sense as a matrix, since it has no labels to say so.
pub(super) fn refuse_unlabelled(rows: &[&TopLine], is_whole_file: bool) -> Result<(), SyntaxError> {
    let width_as_matrix = |rows: &[&TopLine]| {
        let entries = numbers(rows, 0)?;
        let width = entries[0].len();
        let is_square = width >= MAX_EDGE_COLUMNS && (width == entries.len() || !is_whole_file);
        let has_no_loops = (0..entries.len()).all(|card| entries[card][card] == 0.0);
        let is_bits = entries.iter().flatten().all(|&entry| entry == 0.0 || entry == 1.0);
        (is_square && (has_no_loops || is_bits || is_symmetric(&entries))).then_some(width)
    };
    let rows = below_titles(rows);
    let below_header = || width_as_matrix(&rows[1..]).filter(|&width| is_labels(rows[0], width));
    let readings = match (width_as_matrix(rows), below_header()) {
        (None, None) => return Ok(()),
        (Some(MAX_EDGE_COLUMNS), _) => &[GraphFormat::Edges, GraphFormat::Matrix][..],
        (_, Some(MAX_EDGE_COLUMNS)) => &[GraphFormat::Table, GraphFormat::Matrix],
        _ => &[GraphFormat::Matrix],
    };
    Err(rows[0].fault(format!("this is a square of numbers, not pairs; {}", GraphFormat::advice(readings))))
}

/// Whether a line could be the labels of so many columns: words, or pandas' numbers from 0.
fn is_labels(line: &TopLine, columns: usize) -> bool {
    let Some((mut delimited, _)) = fields::part(&line.text) else { return false };
    let cells = trimmed(&mut delimited, line);
    let is_label =
        |(column, cell): (usize, &Field<'_>)| entry(&cell.text).is_none_or(|number| number == column as f64);
    cells.len() == columns && cells.iter().enumerate().all(is_label)
}

/// The layout of what the user says is a matrix. It may have labels on both sides, above, or not at all.
pub(super) fn stated<'a>(rows: &'a [&'a TopLine], is_whole_file: bool) -> Result<Layout<'a>, SyntaxError> {
    let rows = below_titles(rows);
    if let Some(mut layout) = with_both_labels(rows)
        && !is_row_of_numbers(&mut layout)
    {
        return Ok(layout);
    }
    let first = rows[0];
    let mut delimited =
        fields::part(&first.text).map_or_else(|| Delimited::new(b' '), |(delimited, _)| delimited);
    let cells = trimmed(&mut delimited, first);
    let has_words = cells.iter().all(|cell| entry(&cell.text).is_none() && !fields::is_weight(&cell.text));
    let has_row_more = !is_whole_file || rows.len() == cells.len() + 1;
    let has_labels = has_words || has_row_more && is_labels(first, cells.len());
    if cells.first().is_none_or(|corner| corner.text.is_empty()) && has_row_more {
        return Err(first.fault("the rows of a matrix need the same labels as its columns"));
    }
    Ok(Layout {
        first,
        delimited,
        size: cells.len(),
        labels: has_labels.then_some(cells),
        has_row_labels: false,
    })
}

pub(super) fn read(source: &mut Source<'_>, layout: Layout<'_>) -> Result<Graph> {
    let (first, size) = (layout.first, layout.size);
    source.memory.check(size * ByWord::BYTES_PER_NAME)?;
    let mut cards = ByWord::default();
    for column in 0..size {
        let name = match &layout.labels {
            Some(labels) => collector::name(&first.text, &labels[column]).map(str::to_owned),
            None => Ok(column.to_string()),
        };
        cards
            .declare(&name.map_err(|fault| fault.on_line(first.number))?)
            .map_err(|cause| first.fault(cause))?;
    }
    let above = first.number - u64::from(layout.labels.is_none());
    let mut matrix = Matrix { layout, cards, has_row: vec![false; size], rows: 0 };
    source.read_lines(above, &mut matrix)?;
    if matrix.rows < size {
        let cause =
            format!("the matrix has {size} columns, but only {} rows; it may be cut short", matrix.rows);
        return Err(first.fault(cause).into());
    }
    matrix.cards.finish().map_err(Error::Invalid)
}

struct Matrix<'a> {
    layout: Layout<'a>,
    cards: ByWord,
    has_row: Vec<bool>,
    rows: usize,
}

impl LineReader for Matrix<'_> {
    fn push(&mut self, _: u64, line: &str) -> Result<(), SyntaxError> {
        let Layout { size, has_row_labels, .. } = self.layout;
        let cells = self.layout.delimited.cells(line).unwrap_or_default();
        let card = match cells.first().filter(|_| has_row_labels) {
            Some(label) => self.cards.position(label.text.trim_matches('"')),
            None => Some(self.rows).filter(|_| !fields::is_empty_line(line)),
        };
        if card.is_none() && fields::is_empty_line(line) {
            return Ok(());
        }
        let Some(card) = card.filter(|&card| self.has_row.get(card) == Some(&false)) else {
            return Err(SyntaxError::new(
                1,
                "a matrix has one row for each column, with the same label; this row has no column",
            ));
        };
        let entries = cells.get(usize::from(has_row_labels)..).unwrap_or_default();
        if entries.len() < size || fields::filled(&entries[size..]) > 0 {
            return Err(SyntaxError::new(1, format!("each row of this matrix needs {size} entries")));
        }
        (self.has_row[card], self.rows) = (true, self.rows + 1);
        // The diagonal holds only loops, and people put anything there.
        for (other, cell) in entries[..size].iter().enumerate().filter(|&(other, _)| other != card) {
            let fault = |cause| SyntaxError::at(line, cell.offset, cause);
            let no_number =
                || fault(format!("{} is not a number; write 0 where there is no edge", excerpt(&cell.text)));
            if entry(&cell.text).ok_or_else(no_number)? != 0.0 {
                self.cards.join_positions(card, other).map_err(fault)?;
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.cards.bytes()
    }
}
