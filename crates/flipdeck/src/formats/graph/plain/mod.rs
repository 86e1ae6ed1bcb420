//! Files that are rows of cells. [`read`] has the rules that give them one reading, in the manual's order.

mod attributes;
mod counted;
mod first_edge;
mod hashes;
mod header;
mod line;
mod list;
mod matrix;
mod metis;
mod table;

use flipdeck_text::is_space;

pub use self::header::END_COLUMNS;
use self::header::Header;
use self::list::{Above, List};
use super::source::{Source, Top, TopLine};
use super::{Ends, GraphFormat, fields};
use crate::error::Result;
use crate::model::Graph;

pub(super) fn read(
    source: &mut Source<'_>,
    top: &Top,
    ends: Ends,
    format: Option<GraphFormat>,
) -> Result<Graph> {
    let comments = top.rows().take_while(|line| is_percent_comment(&line.text));
    let (skipped, last_comment) = comments.fold((0, 0), |(count, _), line| (count + 1, line.number));
    let rows: Vec<_> = top.rows().skip(skipped).collect();
    rows.iter().try_for_each(|row| source.check_split(&row.text, 0))?;
    let Some(&first) = rows.first() else { return List::read(source, last_comment, Above::Nothing, ends) };
    match format {
        Some(GraphFormat::Edges) => List::read(source, last_comment, Above::StatedNothing, ends),
        Some(GraphFormat::Table) => match header::known(top, &rows, ends)? {
            Some(header) => read_below(source, &header, ends),
            None => read_below(source, &header::stated(&rows)?, ends),
        },
        Some(GraphFormat::Counted) => counted::read(source, first, ends),
        Some(GraphFormat::Matrix) => matrix::read(source, matrix::stated(&rows, top.is_whole_file)?),
        Some(GraphFormat::Metis) => metis::read(source, first, ends),
        None => {
            if let Some(header) = header::known(top, &rows, ends)? {
                return read_below(source, &header, ends);
            }
            if let Some(layout) = matrix::labelled(&rows, top.is_whole_file)? {
                return matrix::read(source, layout);
            }
            matrix::refuse_unlabelled(&rows, top.is_whole_file)?;
            if let Some(header) = header::evident(&rows, ends)? {
                return read_below(source, &header, ends);
            }
            if counted::is_evident(&rows) {
                return counted::read(source, first, ends);
            }
            List::read(source, last_comment, Above::Nothing, ends)
        }
    }
}

fn read_below(source: &mut Source<'_>, header: &Header, ends: Ends) -> Result<Graph> {
    let graph = match header.needs_table(ends) {
        true => table::read(source, header, ends)?,
        false => List::read(source, header.line, Above::Header(header), ends)?,
    };
    graph.names().map_or(Ok(()), |names| header.check_against(names))?;
    Ok(graph)
}

/// Such comments may stand above the first row. Further down, `%` is as likely the start of a name.
fn is_percent_comment(line: &str) -> bool {
    let rest = line.trim_start_matches(is_space).strip_prefix('%');
    rest.is_some_and(|rest| rest.chars().next().is_none_or(|next| next == '%' || is_space(next)))
}

/// The rows from the first that is no title. A title is text in one cell, where the last row has several.
fn below_titles<'a>(rows: &'a [&'a TopLine]) -> &'a [&'a TopLine] {
    let Some((mut delimited, _)) = rows.last().and_then(|row| fields::part(&row.text)) else { return rows };
    let titles = rows.iter().take_while(|row| {
        let is_one_cell = delimited.cells(&row.text).is_some_and(|cells| fields::filled(&cells) < 2);
        is_one_cell && fields::loose(&row.text).any(|word| fields::number(&word.text).is_none())
    });
    &rows[titles.count()..]
}
