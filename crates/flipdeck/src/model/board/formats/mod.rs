//! Reads graphs as people and their tools write them.
//!
//! The top of a file tells its format. Whatever could be read as two different graphs is refused, or read with a
//! note that says how.

mod collector;
mod dimacs;
mod fields;
pub(super) mod graph6;
mod header;
mod list;
mod named;
mod table;

use std::io::Read;

use flipdeck_text::{Lines, MAX_TITLE_BYTES, MAX_TITLE_LINES, SyntaxError, is_space};

use self::collector::Collector;
use self::dimacs::Dimacs;
pub(crate) use self::fields::bracketed;
pub use self::header::END_COLUMNS;
use self::header::Header;
use self::list::List;
use self::table::Table;
use super::Graph;
use crate::error::Result;

/// How far the top of a file reaches when it is full of comments.
const MAX_TOP_LINES: u64 = 10_000;
/// The same for long lines, since all of the top is held in memory.
const MAX_TOP_BYTES: usize = MAX_TITLE_LINES * MAX_TITLE_BYTES;

/// What the ends of an edge are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ends {
    /// `edges:FILE`
    Positions,
    /// `graph:FILE`
    Names,
}

/// A line at the top of a file that is neither blank nor a comment.
struct TopLine {
    number: u64,
    text: String,
}

pub(super) fn read(source: impl Read, ends: Ends) -> Result<Graph> {
    let mut lines = Lines::new(source);
    let top = look_at_top(&mut lines);
    let other_format = |line: &TopLine, format: &str| {
        SyntaxError::new(1, format!("this is {format}, which `graph:` reads")).on_line(line.number).into()
    };
    if let Some(problem) = dimacs::problem_line(&top) {
        if ends == Ends::Positions {
            return Err(other_format(problem, "DIMACS"));
        }
        let mut dimacs = Dimacs::new(problem)?;
        for_each_line(&mut lines, problem.number, |_, line| dimacs.push(line))?;
        return dimacs.finish();
    }
    if let Some(line) = graph6::only_line(&top, ends)? {
        if ends == Ends::Positions {
            return Err(other_format(line, "graph6"));
        }
        let adjacency = graph6::parse(&line.text).map_err(|fault| fault.on_line(line.number))?;
        for_each_line(&mut lines, line.number, |_, more| {
            if fields::is_empty_line(more) { Ok(()) } else { Err(graph6::second_graph()) }
        })?;
        return Ok(Graph::whole(adjacency));
    }
    read_edges(&mut lines, header::find(&top, ends)?, ends)
}

fn read_edges(lines: &mut Lines<impl Read>, header: Option<Header>, ends: Ends) -> Result<Graph> {
    let mut cards = Collector::new(ends);
    let above = header.as_ref().map_or(0, |header| header.line);
    let mut notes: Vec<_> = header.iter().filter_map(Header::note).collect();
    if let Some(header) = header.as_ref().filter(|header| header.needs_table(ends)) {
        let mut table = Table::below(header, ends);
        for_each_line(lines, above, |number, line| table.push(number, line, &mut cards))?;
        table.finish(&mut cards)?;
    } else {
        let mut list = List::new(ends, header.as_ref());
        for_each_line(lines, above, |number, line| list.push(number, line, &mut cards))?;
        notes.extend(list.finish()?);
    }
    let graph = cards.finish()?;
    if let Some((header, names)) = header.as_ref().zip(graph.names()) {
        header.check_repeats(names)?;
    }
    notes.extend(match ends {
        Ends::Positions => unused_zero(&graph),
        Ends::Names => lone_first_edge(&graph).filter(|_| header.is_none()),
    });
    if graph.adjacency().edges() == 0 {
        // That is a graph too, but more often an export that failed.
        notes.push("it has no edges, so no card has a neighbour".to_owned());
    }
    Ok(graph.with_notes(notes))
}

fn unused_zero(graph: &Graph) -> Option<String> {
    let adjacency = graph.adjacency();
    (adjacency.edges() > 0 && adjacency.neighbours(0).is_empty()).then(|| {
        "card 0 has no neighbours; if the file counts from 1, use `graph:`, which reads numbers as names"
            .to_owned()
    })
}

/// A title or a header of unknown words looks like an edge between two cards that have no other.
fn lone_first_edge(graph: &Graph) -> Option<String> {
    let (adjacency, names) = (graph.adjacency(), graph.names()?);
    let is_lone = adjacency.edges() > 1 && adjacency.neighbours(0) == [1] && adjacency.neighbours(1) == [0];
    (is_lone && !names.are_numbers()).then(|| {
        "the first line was read as an edge between two cards that have no other; if it is a header, name the \
         columns source and target"
            .to_owned()
    })
}

/// The lines in which a header may stand, and a few after them.
fn look_at_top(lines: &mut Lines<impl Read>) -> Vec<TopLine> {
    let (mut top, mut counted, mut bytes) = (Vec::new(), 0, 0);
    while bytes <= MAX_TOP_BYTES
        && let Some(block) = lines.look_ahead()
    {
        bytes += block.text().len();
        for (number, line) in block.lines() {
            if counted > MAX_TITLE_LINES + 1 || number > MAX_TOP_LINES {
                return top;
            }
            if !fields::is_empty_line(line) {
                counted += usize::from(!dimacs::is_comment(line));
                top.push(TopLine {
                    number,
                    text: line.trim_end_matches(|end| end != '\t' && is_space(end)).to_owned(),
                });
            }
        }
    }
    top
}

/// Visits the lines below the line `above`. A fault without a line is placed on the one at hand.
fn for_each_line(
    lines: &mut Lines<impl Read>,
    above: u64,
    mut visit: impl FnMut(u64, &str) -> Result<(), SyntaxError>,
) -> Result<()> {
    while let Some(block) = lines.next_block()? {
        for (number, line) in block.lines().filter(|&(number, _)| number > above) {
            visit(number, line).map_err(|fault| {
                let line = fault.line().unwrap_or(number);
                fault.on_line(line)
            })?;
        }
    }
    Ok(())
}
