//! Matrix Market: a banner, a line of sizes, and the entries of a square matrix. Each that is not 0 is an edge.

use flipdeck_text::{SyntaxError, excerpt};

use super::is_empty_or_percent;
use crate::error::Result;
use crate::formats::graph::fields;
use crate::formats::graph::numbered::{self, Numbered, miscount};
use crate::formats::graph::source::{LineReader, Source, Top, TopLine};
use crate::model::Graph;

/// Some collections write the banner with one `%`.
pub(super) fn is_banner(line: &str) -> bool {
    let mark = fields::words(line).next().and_then(|word| word.strip_prefix('%'));
    mark.is_some_and(|mark| mark.trim_start_matches('%').eq_ignore_ascii_case("MatrixMarket"))
}

/// Where the entries of a file stand.
enum Layout {
    /// Each line starts with its row and column.
    Coordinates,
    /// Column by column. A symmetric matrix leaves out what is above the diagonal, and a skew one that too.
    Columns { next: [usize; 2], below_diagonal: Option<usize> },
}

pub(super) fn read(source: &mut Source<'_>, top: &Top, banner: &TopLine) -> Result<Graph> {
    let says = |word: &str| fields::words(&banner.text).any(|own| own.eq_ignore_ascii_case(word));
    let size_line = top.rows().find(|line| !is_empty_or_percent(&line.text));
    let size_line = size_line.ok_or_else(|| banner.fault("the file ends before its line of sizes"))?;
    let (rows, columns, entries) = match numbered::sizes(&size_line.text).as_deref() {
        Some(&[rows, columns, entries]) if says("coordinate") => (rows, columns, Some(entries)),
        Some(&[rows, columns]) if says("array") => (rows, columns, None),
        _ => {
            let cause =
                "this should be the numbers of rows and columns, and in a `coordinate` file of entries";
            return Err(size_line.fault(cause).into());
        }
    };
    if rows != columns {
        let cause = format!("an adjacency matrix is square, but this has {rows} rows and {columns} columns");
        return Err(size_line.fault(cause).into());
    }
    let graph = Numbered::new(rows, size_line)?;
    let columns_from = |first_row, below_diagonal| Layout::Columns { next: [first_row, 1], below_diagonal };
    let (layout, promised) = match entries {
        Some(entries) => (Layout::Coordinates, entries),
        None if says("general") => (columns_from(1, None), rows.saturating_mul(rows)),
        None if says("skew-symmetric") => {
            (columns_from(2, Some(1)), rows.saturating_mul(rows.max(1) - 1) / 2)
        }
        None => (columns_from(1, Some(0)), rows.saturating_mul(rows + 1) / 2),
    };
    let mut matrix = Entries { graph, layout, listed: 0 };
    source.read_lines(size_line.number, &mut matrix)?;
    if matrix.listed != promised {
        return Err(size_line.fault(miscount("entries", promised, matrix.listed)).into());
    }
    matrix.graph.finish()
}

struct Entries {
    graph: Numbered,
    layout: Layout,
    listed: usize,
}

impl LineReader for Entries {
    const SPLITS_LINES: bool = false;

    fn push(&mut self, _: u64, line: &str) -> Result<(), SyntaxError> {
        if is_empty_or_percent(line) {
            return Ok(());
        }
        let ([row, column], words_of_place) = match &mut self.layout {
            Layout::Coordinates => (numbered::ends(line)?, 2),
            Layout::Columns { next, below_diagonal } => {
                let [row, column] = *next;
                let top_of_next_column = below_diagonal.map_or(1, |gap| column + 1 + gap);
                *next =
                    if row < self.graph.cards { [row + 1, column] } else { [top_of_next_column, column + 1] };
                ([row, column], 0)
            }
        };
        self.listed += 1;
        // A pattern has no value, and a complex number two parts.
        let (mut has_value, mut is_zero) = (false, true);
        for part in fields::words(line).skip(words_of_place) {
            let no_number = || SyntaxError::new(1, format!("{} is not a number", excerpt(part)));
            is_zero &= fields::number(part).ok_or_else(no_number)? == 0.0;
            has_value = true;
        }
        if has_value && is_zero { Ok(()) } else { self.graph.join(row, column) }
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}
