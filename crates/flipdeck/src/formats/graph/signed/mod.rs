//! The formats that have a signature, and so one reading.

mod dimacs;
pub(crate) mod graph6;
mod graphml;
mod json;
mod konect;
mod matrix_market;

use flipdeck_text::{SyntaxError, is_space};

use super::source::{Opening, Source, Top, TopLine};
use super::{Ends, GraphFormat, fields};
use crate::error::Result;
use crate::model::Graph;

/// A format that is not made of lines.
#[derive(Clone, Copy)]
pub(super) enum Document {
    Json,
    Xml,
}

impl Document {
    /// Tells the format by the start of a file. `[0, 1]`, `{a} b` and `<a> <b>` are lines of a list.
    pub(super) fn of(start: &str) -> Option<Self> {
        let start = start.trim_start_matches(is_space);
        let mut marks = start.chars().filter(|&symbol| !is_space(symbol));
        match (marks.next()?, marks.next()?) {
            ('[', '[' | '{' | ']') | ('{', '"' | '}') => Some(Self::Json),
            _ if ["<?xml", "<!", "<graphml", "<gexf"].iter().any(|mark| start.starts_with(mark)) => {
                Some(Self::Xml)
            }
            _ => None,
        }
    }

    pub(super) fn read(self, file: Opening<'_>, ends: Ends, format: Option<GraphFormat>) -> Result<Graph> {
        let memory = file.memory.clone();
        let text = file.into_text()?;
        match self {
            Self::Json => json::read(&text, &memory, ends, format),
            Self::Xml => graphml::read(&text, &memory),
        }
    }
}

/// A fault at a byte offset of a whole document.
fn fault_at(text: &str, offset: usize, cause: impl Into<String>) -> SyntaxError {
    let before = &text[..text.floor_char_boundary(offset)];
    let line = before.rsplit('\n').next().unwrap_or_default();
    SyntaxError::at(line, line.len(), cause).on_line(before.matches('\n').count() as u64 + 1)
}

/// The graph of a file of lines, if it has a signature.
pub(super) fn read_lines(source: &mut Source<'_>, top: &Top, ends: Ends) -> Result<Option<Graph>> {
    let needs_names = |line: &TopLine, format: &str| match ends {
        Ends::Positions => Err(line.fault(format!("this is {format}, which `graph:` reads"))),
        Ends::Names => Ok(()),
    };
    let Some(first) = top.rows().next() else { return Ok(None) };
    refuse_foreign(top)?;
    let graph = if let Some(problem) = dimacs::problem_line(top) {
        needs_names(problem, "DIMACS")?;
        dimacs::read(source, problem)?
    } else if matrix_market::is_banner(&first.text) {
        needs_names(first, "Matrix Market")?;
        matrix_market::read(source, top, first)?
    } else if konect::is_banner(&first.text) {
        needs_names(first, "KONECT")?;
        konect::read(source, top, first)?
    } else if graph6::is_signed(top) {
        graph6::read(source, top)?
    } else {
        return Ok(None);
    };
    Ok(Some(graph))
}

/// Whether a line is blank or a comment, in the formats whose comments start with `%`.
pub(super) fn is_empty_or_percent(line: &str) -> bool {
    line.trim_start_matches(is_space).starts_with('%') || fields::is_empty_line(line)
}

/// Refuses the formats that are known but not read, whose lines could pass for edges.
fn refuse_foreign(top: &Top) -> Result<(), SyntaxError> {
    let rows: Vec<_> = top.rows().filter(|line| !is_empty_or_percent(&line.text)).take(4).collect();
    for (index, line) in rows.iter().enumerate() {
        // The bracket that opens a graph may stand on the next line.
        let words = rows[index..].iter().flat_map(|line| fields::words(&line.text));
        let words: Vec<_> = words.take(3).map(str::to_ascii_lowercase).collect();
        let (format, reader) = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["graph", "[", ..] | ["graph[", ..] => ("GML", "read_gml"),
            ["*vertices", ..] => ("Pajek", "read_pajek"),
            ["graph" | "digraph", "{", ..] | ["graph" | "digraph", _, "{"] | ["graph{" | "digraph{", ..] => {
                ("DOT", "nx_pydot.read_dot")
            }
            _ => continue,
        };
        return Err(line.fault(conversion(format, reader)));
    }
    Ok(())
}

fn conversion(format: &str, reader: &str) -> String {
    format!(
        "this is {format}, which is not read; convert it to GraphML, as with NetworkX: \
         nx.write_graphml(nx.Graph(nx.to_dict_of_lists(nx.{reader}(FILE))), \"graph.graphml\")"
    )
}
