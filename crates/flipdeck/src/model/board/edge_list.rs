//! Reads a graph: two positions a line, or two columns of a table.

use std::io::Read;

use flipdeck_text::{Lines, Splitter, SyntaxError, cell_error, excerpt, is_space, without_comment};

use super::EdgeList;
use crate::error::Result;
use crate::model::deal::words;

/// The names that graph tools give to the two columns of an edge table.
const HEADERS: [[&str; 2]; 4] = [["source", "target"], ["from", "to"], ["u", "v"], ["a", "b"]];
/// How far down, and in how long a line, a header is looked for.
const MAX_HEADER_LINE: u64 = 100;
const MAX_HEADER_BYTES: usize = 64 << 10;

/// A piece of a line, after its offset.
type Field<'a> = (usize, &'a str);

/// How the lines below a header are read.
enum Layout {
    Pairs,
    /// These two of several columns.
    Columns(Box<Splitter>, [usize; 2]),
}

pub(super) fn read(source: impl Read) -> Result<EdgeList> {
    let (mut edges, mut lines, mut layout) = (EdgeList::default(), Lines::new(source), Layout::Pairs);
    // A bad line at the top is a title if a header follows it before the first edge.
    let mut title = None;
    while let Some(block) = lines.next_block()? {
        for (number, line) in block.lines() {
            let is_top = edges.cards() == 0 && number <= MAX_HEADER_LINE;
            if is_top && let Some(found) = header(line) {
                (layout, title) = (found, None);
                continue;
            }
            let result = match &mut layout {
                Layout::Pairs => read_pair(line, &mut edges),
                Layout::Columns(splitter, columns) => read_row(line, splitter, *columns, &mut edges),
            };
            title = title.or(result.err().map(|fault| fault.on_line(number)));
            if let Some(fault) = title.take_if(|_| !is_top || edges.cards() > 0) {
                return Err(fault.into());
            }
        }
    }
    title.map_or(Ok(edges), |fault| Err(fault.into()))
}

/// The first three fields, which are enough to tell that there are too many.
fn fields(content: &str) -> Vec<Field<'_>> {
    words(content, |symbol| is_space(symbol) || ",;|\"()[]".contains(symbol)).take(3).collect()
}

fn columns_among(names: &[&str]) -> Option<[usize; 2]> {
    let find = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    HEADERS.into_iter().find_map(|[one, other]| Some([find(one)?, find(other)?]))
}

fn header(line: &str) -> Option<Layout> {
    let content = Some(without_comment(line)).filter(|content| content.len() <= MAX_HEADER_BYTES)?;
    let table = Splitter::try_each(content).filter(|(_, _, cells)| cells.len() > 2).find_map(
        |(_, splitter, cells)| {
            let columns = columns_among(&cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>())?;
            Some(Layout::Columns(Box::new(splitter), columns))
        },
    );
    match fields(content)[..] {
        [(_, one), (_, other)] if table.is_none() => columns_among(&[one, other]).map(|_| Layout::Pairs),
        _ => table,
    }
}

fn read_pair(line: &str, edges: &mut EdgeList) -> Result<(), SyntaxError> {
    // NetworkX writes an edge's attributes after it, as a dictionary.
    let content = without_comment(line);
    let attributes = content.find('{');
    let fault = |offset, cause: &str| Err(SyntaxError::at(line, offset, cause));
    match fields(&content[..attributes.unwrap_or(content.len())])[..] {
        [] => attributes.map_or(Ok(()), |offset| fault(offset, "an edge needs two positions")),
        [a] => position(line, a).and(fault(a.0, "an edge needs two positions, and this line has one")),
        [a, b] => join(line, [a, b], edges),
        [a, b, (offset, extra), ..] => position(line, a)
            .and(position(line, b))
            .and(fault(offset, &format!("an edge is two positions, but {} follows them", excerpt(extra)))),
    }
}

fn read_row(
    line: &str,
    splitter: &mut Splitter,
    columns: [usize; 2],
    edges: &mut EdgeList,
) -> Result<(), SyntaxError> {
    if fields(without_comment(line)).is_empty() {
        return splitter.check_comment(line.trim_matches(is_space), columns[0].min(columns[1]));
    }
    let unclosed =
        || SyntaxError::at(line, line.rfind('"').unwrap_or(0), "this quote is not closed in its line");
    let cells = splitter.split(&format!("{line}\n")).ok_or_else(unclosed)?;
    let field = |column: usize| cells.get(column).map_or((line.len(), ""), |cell| (cell.offset, &cell.text));
    join(line, columns.map(field), edges)
}

fn join(line: &str, [a, b]: [Field<'_>; 2], edges: &mut EdgeList) -> Result<(), SyntaxError> {
    edges.join(position(line, a)?, position(line, b)?).map_err(|cause| SyntaxError::at(line, a.0, cause))
}

/// NumPy and pandas save whole numbers as `3.0` or `3.000e+00`. One that is too large saturates.
fn position(line: &str, (offset, field): Field<'_>) -> Result<usize, SyntaxError> {
    let number =
        field.parse::<f64>().ok().filter(|_| field.starts_with(|first: char| first.is_ascii_digit()));
    let whole = number.filter(|&number| number == number.trunc()).map(|number| number as usize);
    whole.ok_or_else(|| {
        let cause = cell_error(field).unwrap_or_else(|| match field {
            "" => "an edge needs two positions, and this cell is empty".to_owned(),
            _ => format!("{} is not a position; positions are whole numbers from 0", excerpt(field)),
        });
        SyntaxError::at(line, offset, cause)
    })
}
