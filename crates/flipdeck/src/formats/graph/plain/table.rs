//! Edges in two columns of a table.

use flipdeck_text::{Row, Rows, Splitter, SyntaxError, is_space};

use super::hashes::{self, HashLines};
use super::header::Header;
use crate::error::Result;
use crate::formats::graph::Ends;
use crate::formats::graph::collector::Collector;
use crate::formats::graph::fields::{self, Delimited, Field};
use crate::formats::graph::source::{LineReader, Source};
use crate::model::Graph;

pub(super) fn read(source: &mut Source<'_>, header: &Header, ends: Ends) -> Result<Graph> {
    let mut table = Table {
        ends,
        rows: Rows::new(Splitter::new(header.delimiter), header.columns[0]),
        columns: Columns { header, refuses_surplus: ends == Ends::Names || header.is_too_narrow },
        cards: Collector::new(ends),
        delimited: Delimited::new(header.delimiter),
        hashes: HashLines::default(),
    };
    source.read_lines(header.line, &mut table)?;
    let mut result = Ok(());
    table.rows.finish(&mut |row| table.columns.join_row(row, &mut table.cards, &mut result));
    result?;
    let graph = table.cards.finish()?;
    table.hashes.check_against(&graph, Some(header.delimiter))?;
    Ok(graph)
}

struct Table<'a> {
    ends: Ends,
    rows: Rows,
    columns: Columns<'a>,
    cards: Collector,
    delimited: Delimited,
    hashes: HashLines,
}

struct Columns<'a> {
    header: &'a Header,
    /// Whether cells past the header's may have shifted the ends: a name may hold the delimiter, and a row may start
    /// with its number.
    refuses_surplus: bool,
}

impl LineReader for Table<'_> {
    fn push(&mut self, number: u64, line: &str) -> Result<(), SyntaxError> {
        if !self.rows.is_in_quote() {
            if let Some(ends) = self.columns.plain_ends(line) {
                return self.columns.join(line, &ends, &mut self.cards);
            }
            if fields::after_hash(line).is_some() {
                return self.push_hash_line(number, line);
            }
        }
        let mut result = Ok(());
        self.rows
            .push_line(number, line, &mut |row| self.columns.join_row(row, &mut self.cards, &mut result));
        result
    }

    fn bytes(&self) -> usize {
        self.cards.bytes() + self.hashes.bytes()
    }
}

impl Table<'_> {
    /// A line that starts with `#` is a row if it has the cells of one, and its first is a name.
    fn push_hash_line(&mut self, number: u64, line: &str) -> Result<(), SyntaxError> {
        let header = self.columns.header;
        if fields::is_sure_comment(line) {
            return Ok(());
        }
        let cells = self.delimited.cells(line).ok_or_else(hashes::unclear)?;
        let [Some(a), Some(b)] =
            header.columns.map(|column| cells.get(column).filter(|cell| !cell.text.is_empty()))
        else {
            return Ok(());
        };
        let has_surplus = cells.iter().skip(header.width).any(|cell| !cell.text.is_empty());
        let is_struck_out_number = fields::number(a.text.trim_start_matches('#')).is_some();
        match self.ends {
            _ if header.columns[0] > 0 => return Err(hashes::unclear()),
            Ends::Positions => {}
            Ends::Names if has_surplus || is_struck_out_number => {
                self.hashes.note_skipped(number, header.delimiter)
            }
            Ends::Names => {
                self.hashes.note_read(number, [&a.text, &b.text]);
                self.cards.join(line, &[a.clone(), b.clone()])?;
            }
        }
        Ok(())
    }
}

impl Columns<'_> {
    /// The fast path: a full row without quotes, comments or empty ends.
    fn plain_ends<'l>(&self, line: &'l str) -> Option<[Field<'l>; 2]> {
        let (mut ends, mut start, mut column) = ([None, None], 0, 0);
        for (offset, byte) in line.bytes().chain([self.header.delimiter]).enumerate() {
            if byte == b'"' || byte == b'#' {
                return None;
            }
            if byte == self.header.delimiter {
                if let Some(end) = self.header.columns.iter().position(|&wanted| wanted == column) {
                    let cell = &line[start..offset];
                    let is_bare = matches!(cell.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']);
                    let text = if is_bare { cell } else { cell.trim_matches(is_space) };
                    ends[end] = (!text.is_empty()).then(|| Field { offset: start, text: text.into() });
                }
                if offset == start && byte == b' ' {
                    return None;
                }
                (start, column) = (offset + 1, column + 1);
            }
        }
        let [a, b] = ends;
        Some([a?, b?]).filter(|_| column <= self.header.width)
    }

    /// Keeps the first fault in `result`.
    fn join_row(
        &self,
        row: Result<Row<'_>, SyntaxError>,
        cards: &mut Collector,
        result: &mut Result<(), SyntaxError>,
    ) {
        if result.is_ok() {
            *result =
                row.and_then(|row| self.join_cells(&row, cards).map_err(|fault| fault.on_line(row.line)));
        }
    }

    fn join_cells(&self, row: &Row<'_>, cards: &mut Collector) -> Result<(), SyntaxError> {
        let is_spacing = |text: &str| self.header.delimiter == b' ' && text.is_empty();
        let cells: Vec<_> = row.cells.iter().filter(|cell| !is_spacing(&cell.text)).collect();
        let surplus = cells.iter().skip(self.header.width).find(|cell| !cell.text.is_empty());
        if let Some(surplus) = surplus.filter(|_| self.refuses_surplus) {
            let fix = "name every column, and quote a cell that holds the delimiter";
            return Err(row.fault(surplus.offset, format!("the row has more cells than the header; {fix}")));
        }
        let end = |column: usize| match cells.get(column) {
            Some(cell) => Field { offset: cell.offset, text: cell.text.as_str().into() },
            None => Field { offset: row.text.len() - 1, text: "".into() },
        };
        self.join(row.text, &self.header.columns.map(end), cards)
    }

    fn join(&self, line: &str, ends: &[Field<'_>; 2], cards: &mut Collector) -> Result<(), SyntaxError> {
        if self.header.is_repeated_by(ends) { Ok(()) } else { cards.join(line, ends) }
    }
}
