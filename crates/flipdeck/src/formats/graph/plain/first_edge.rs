//! What else the first line of a list could be: a header, or the sizes of the graph.

use crate::formats::graph::source::TopLine;
use crate::formats::graph::{GraphFormat, fields, numbered};
use crate::model::Graph;

/// The first line of a list, which was read as an edge.
pub(super) struct FirstEdge {
    pub(super) line: TopLine,
    pub(super) ends: [String; 2],
    /// The cells after the ends.
    pub(super) attributes: Vec<String>,
    /// Whether it is a tuple or ends in a dictionary, as only an edge does.
    pub(super) is_python: bool,
}

/// What the lines below it hold.
pub(super) struct Below {
    pub(super) rows: usize,
    /// All their cells after the ends.
    pub(super) attributes: usize,
    /// Whether one is the edge `1,0`, so that a first line `0,1` adds nothing either way.
    pub(super) has_1_0: bool,
}

impl FirstEdge {
    /// The other readings that the whole file allows.
    pub(super) fn other_readings(&self, graph: &Graph, below: &Below) -> Vec<GraphFormat> {
        let readings = [
            (GraphFormat::Table, self.is_header_of_pandas(below) || self.is_unlike_the_rest(graph, below)),
            (GraphFormat::Counted, self.counts_the_edges(graph, below)),
            (GraphFormat::Metis, self.counts_the_neighbours(graph, below)),
        ];
        readings.into_iter().filter(|&(_, fits)| fits && below.rows > 0).map(|(reading, _)| reading).collect()
    }

    /// pandas heads columns without names `0,1`. Between spaces or tabs, that is how most lists start.
    fn is_header_of_pandas(&self, below: &Below) -> bool {
        let text = self.line.text.replace('"', "");
        let is_numbered = |delimiter| {
            let mut cells = text.trim_end_matches(delimiter).split(delimiter).map(str::trim).zip(0..);
            cells.all(|(cell, number)| cell == number.to_string())
        };
        !self.is_python && !below.has_1_0 && [',', ';'].into_iter().any(is_numbered)
    }

    /// A header of unknown titles looks like an edge between two cards that have no other.
    fn is_unlike_the_rest(&self, graph: &Graph, below: &Below) -> bool {
        let has_weight = self.attributes.iter().any(|cell| fields::is_weight(cell)) && below.attributes > 0;
        let is_surely_edge = self.is_python || has_weight;
        !is_surely_edge
            && is_lone_edge(graph, [&self.ends[0], &self.ends[1]])
            && graph.names().is_some_and(|names| !names.are_numbers())
    }

    fn counts_the_edges(&self, graph: &Graph, below: &Below) -> bool {
        let (cards, edges) = match self.sizes()[..] {
            // The size of a sparse matrix.
            [rows, columns, entries] if rows == columns && entries == below.rows => (rows, entries),
            [cards, edges, ..] => (cards, edges),
            _ => return false,
        };
        let has_both_directions =
            below.rows == edges.saturating_mul(2) && graph.adjacency().edges() <= edges + 1;
        let count_fits = below.rows == edges || has_both_directions && cards > 3;
        count_fits && cards >= 2 && self.cards_below(graph) <= cards
    }

    fn counts_the_neighbours(&self, graph: &Graph, below: &Below) -> bool {
        match self.sizes()[..] {
            [cards, edges] | [cards, edges, 0] => {
                let count_fits = 2 * below.rows + below.attributes == edges.saturating_mul(2);
                // Each card that is a neighbour has a line of its own.
                count_fits && below.rows <= cards && self.cards_below(graph) <= below.rows
            }
            [cards, _, 1 | 10 | 11 | 100 | 101 | 110 | 111, ..] => below.rows == cards,
            _ => false,
        }
    }

    pub(super) fn sizes(&self) -> Vec<usize> {
        numbered::sizes(&self.line.text).filter(|_| !self.is_python).unwrap_or_default()
    }

    /// The cards that have an edge other than this one.
    fn cards_below(&self, graph: &Graph) -> usize {
        let (own, adjacency) = (self.ends.each_ref().map(|end| position(graph, end)), graph.adjacency());
        let is_own = |card: usize| own.contains(&Some(card));
        let has_other = |&card: &usize| {
            adjacency.neighbours(card).iter().any(|&other| !is_own(card) || !is_own(other as usize))
        };
        (0..adjacency.cards()).filter(has_other).count()
    }
}

fn position(graph: &Graph, end: &str) -> Option<usize> {
    graph.names().map_or_else(|| fields::whole_number(end), |names| names.position(end))
}

/// Whether two cards have no neighbour but each other.
pub(super) fn is_lone_edge(graph: &Graph, ends: [&str; 2]) -> bool {
    let [Some(a), Some(b)] = ends.map(|end| position(graph, end)) else { return false };
    [a, b]
        .iter()
        .flat_map(|&card| graph.adjacency().neighbours(card))
        .all(|&other| [a, b].contains(&(other as usize)))
}
