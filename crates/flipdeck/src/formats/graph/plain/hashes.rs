//! Lines such as `#elm,hub`, which may be rows or comments. The other cards of the graph decide.

use compact_str::CompactString;
use flipdeck_text::SyntaxError;

use super::first_edge::is_lone_edge;
use crate::model::Graph;

pub(super) fn unclear() -> SyntaxError {
    let fix = "put its first cell in quotes if it is a row, or a space after the `#` if it is a comment";
    SyntaxError::new(1, format!("this could be a comment or a row; {fix}"))
}

#[derive(Default)]
pub(super) struct HashLines {
    /// For each delimiter, the first line that was skipped although it has the shape of a row.
    skipped: Vec<(u8, u64)>,
    /// The lines that were read as rows, with their ends.
    read: Vec<(u64, [CompactString; 2])>,
}

impl HashLines {
    pub(super) fn note_skipped(&mut self, line: u64, delimiter: u8) {
        if self.skipped.iter().all(|&(seen, _)| seen != delimiter) {
            self.skipped.push((delimiter, line));
        }
    }

    pub(super) fn note_read(&mut self, line: u64, ends: [&str; 2]) {
        self.read.push((line, ends.map(CompactString::from)));
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.read[..])
    }

    /// Refuses a line that the whole graph leaves in doubt. `delimiter` is that of its rows, if it has any.
    pub(super) fn check_against(&self, graph: &Graph, delimiter: Option<u8>) -> Result<(), SyntaxError> {
        let Some(names) = graph.names() else { return Ok(()) };
        // Among cards that are all numbers, none is called `#1`.
        let could_be_row =
            |own: u8| delimiter.is_none_or(|delimiter| delimiter == own && !names.are_numbers());
        let skipped = self.skipped.iter().find(|&&(own, _)| could_be_row(own)).map(|&(_, line)| line);
        let could_be_comment = |[a, b]: &[CompactString; 2]| {
            let is_struck_out = names.position(a.trim_start_matches('#')).is_some();
            is_struck_out || is_lone_edge(graph, [a, b])
        };
        let read = self.read.iter().find(|(_, ends)| could_be_comment(ends)).map(|&(line, _)| line);
        skipped.or(read).map_or(Ok(()), |line| Err(unclear().on_line(line)))
    }
}
