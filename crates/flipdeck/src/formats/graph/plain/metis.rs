//! METIS: a line `CARDS EDGES [FORMAT [WEIGHTS]]`, and then a line for each card with its neighbours, from 1. The three
//! digits of the format say whether a card has a size, whether it has weights, and whether each edge has one.

use flipdeck_text::{SyntaxError, excerpt, is_space};

use crate::error::Result;
use crate::formats::graph::numbered::{self, Numbered, miscount};
use crate::formats::graph::source::{LineReader, Source, TopLine};
use crate::formats::graph::{Ends, fields};
use crate::model::{Graph, whole_number};

pub(super) fn read(source: &mut Source<'_>, line: &TopLine, ends: Ends) -> Result<Graph> {
    if ends == Ends::Positions {
        return Err(line.fault("METIS counts from 1, so `graph:` reads it").into());
    }
    let no_header =
        || line.fault("this should be the numbers of cards and edges, and perhaps a format such as 011");
    let (cards, edges, format, weights) = match numbered::sizes(&line.text).as_deref() {
        Some(&[cards, edges]) => (cards, edges, 0, 1),
        Some(&[cards, edges, format]) => (cards, edges, format, 1),
        Some(&[cards, edges, format, weights]) => (cards, edges, format, weights),
        _ => return Err(no_header().into()),
    };
    let [has_size @ 0..=1, has_weights @ 0..=1, has_edge_weights @ 0..=1] =
        [format / 100, format / 10 % 10, format % 10]
    else {
        return Err(no_header().into());
    };
    let mut metis = Metis {
        graph: Numbered::new(cards, line)?,
        card: 0,
        neighbours: 0,
        later_neighbours: 0,
        before_neighbours: has_size.saturating_add(has_weights * weights),
        per_neighbour: 1 + has_edge_weights,
    };
    source.read_lines(line.number, &mut metis)?;
    if metis.neighbours != edges.saturating_mul(2) {
        return Err(line.fault(miscount("ends of edges", edges.saturating_mul(2), metis.neighbours)).into());
    }
    let graph = metis.graph.finish()?;
    if graph.adjacency().edges() != edges || metis.later_neighbours != edges {
        return Err(line.fault("each edge should stand once in the lines of both its cards").into());
    }
    Ok(graph)
}

struct Metis {
    graph: Numbered,
    /// The card of the last line.
    card: usize,
    /// How many all lines have listed.
    neighbours: usize,
    /// Those of them that come after their card, which is one for each edge.
    later_neighbours: usize,
    /// The numbers in a line before its first neighbour, and for each.
    before_neighbours: usize,
    per_neighbour: usize,
}

impl LineReader for Metis {
    fn push(&mut self, _: u64, line: &str) -> Result<(), SyntaxError> {
        if line.trim_start_matches(is_space).starts_with(['%', '#']) {
            return Ok(());
        }
        // A blank line is a card without neighbours.
        self.card += 1;
        for word in fields::loose(line).skip(self.before_neighbours).step_by(self.per_neighbour) {
            let no_card =
                || SyntaxError::at(line, word.offset, format!("{} is no card's number", excerpt(&word.text)));
            let neighbour = whole_number(&word.text).ok_or_else(no_card)?;
            self.graph.join(self.card, neighbour)?;
            self.later_neighbours += usize::from(neighbour > self.card);
            self.neighbours += 1;
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}
