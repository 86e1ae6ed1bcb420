//! Edges in two columns of a table.

use flipdeck_text::{Row, Rows, Splitter, SyntaxError, is_space};

use super::Ends;
use super::collector::Collector;
use super::fields::Field;
use super::header::Header;

pub(super) struct Table<'a> {
    rows: Rows,
    columns: Columns<'a>,
}

struct Columns<'a> {
    header: &'a Header,
    /// Whether cells past the header's may have shifted the ends: a name may hold the delimiter, and a row may start
    /// with its number.
    refuses_surplus: bool,
}

impl<'a> Table<'a> {
    pub(super) fn below(header: &'a Header, ends: Ends) -> Self {
        let rows = Rows::new(Splitter::new(header.delimiter), header.columns[0]);
        Self {
            rows,
            columns: Columns { header, refuses_surplus: ends == Ends::Names || header.is_too_narrow },
        }
    }

    pub(super) fn push(&mut self, number: u64, line: &str, cards: &mut Collector) -> Result<(), SyntaxError> {
        if let Some(ends) = self.columns.plain_ends(line).filter(|_| !self.rows.is_in_quote()) {
            return self.columns.join(line, &ends, cards);
        }
        let mut result = Ok(());
        self.rows.push_line(number, line, &mut |row| self.columns.join_row(row, cards, &mut result));
        result
    }

    pub(super) fn finish(mut self, cards: &mut Collector) -> Result<(), SyntaxError> {
        let mut result = Ok(());
        self.rows.finish(&mut |row| self.columns.join_row(row, cards, &mut result));
        result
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
                    let text = line[start..offset].trim_matches(is_space);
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
