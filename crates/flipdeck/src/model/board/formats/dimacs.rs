//! DIMACS, and the `.gr` files of the PACE challenges: a line `p KIND CARDS EDGES`, and then edges between the
//! numbers from 1, each after an `e` or `a` or on its own.

use flipdeck_text::{SyntaxError, excerpt, is_space};

use super::{TopLine, fields};
use crate::error::{Error, Result};
use crate::model::board::{EdgeList, Graph, Names, whole_number};
use crate::model::deal::words;
use crate::model::limits::{BOARD_CARDS, GRAPH_EDGES};
use crate::model::words::grouped;

/// Problems whose lines are not edges.
const NOT_GRAPHS: [&str; 4] = ["cnf", "wcnf", "hs", "htd"];

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start_matches(is_space).split(is_space).next() == Some("c")
}

/// The `p` line, if the file starts with one.
pub(super) fn problem_line(top: &[TopLine]) -> Option<&TopLine> {
    let line = top.iter().find(|line| !is_comment(&line.text))?;
    let words: Vec<_> = words(&line.text, is_space).map(|(_, word)| word).take(6).collect();
    let is_problem = matches!(words[..], ["p", _, cards, edges, ..] if [cards, edges].iter().all(|count| whole_number(count).is_some()));
    is_problem.then_some(line)
}

pub(super) struct Dimacs {
    edges: EdgeList,
    cards: usize,
    promised: usize,
    listed: usize,
}

impl Dimacs {
    pub(super) fn new(problem: &TopLine) -> Result<Self, SyntaxError> {
        let words: Vec<_> = words(&problem.text, is_space).take(4).collect();
        let fault = |index: usize, cause| {
            Err(SyntaxError::at(&problem.text, words[index].0, cause).on_line(problem.number))
        };
        let [cards, promised] = [2, 3].map(|index| whole_number(words[index].1).unwrap_or_default());
        if NOT_GRAPHS.contains(&words[1].1) {
            return fault(1, format!("a problem of the kind {} is no graph", excerpt(words[1].1)));
        }
        if cards > BOARD_CARDS {
            return fault(2, format!("a graph is limited to {} cards", grouped(BOARD_CARDS)));
        }
        // Some files list each edge in both directions.
        if promised > 2 * GRAPH_EDGES {
            return fault(3, format!("a graph is limited to {} edges", grouped(GRAPH_EDGES)));
        }
        Ok(Self { edges: EdgeList::of_cards(cards), cards, promised, listed: 0 })
    }

    #[inline]
    pub(super) fn push(&mut self, line: &str) -> Result<(), SyntaxError> {
        let edge = line.strip_prefix("e ").unwrap_or(line).as_bytes();
        if let Some((a, [b' ', rest @ ..])) = fields::plain_number(edge)
            && let Some((b, [])) = fields::plain_number(rest)
        {
            return self.join([a as usize, b as usize]).map_err(|cause| SyntaxError::new(1, cause));
        }
        let words: Vec<_> = words(line, is_space).map(|(_, word)| word).take(4).collect();
        let ends = match words[..] {
            // An `n` line gives a card a weight.
            ["c" | "n", ..] => return Ok(()),
            _ if fields::is_empty_line(line) => return Ok(()),
            ["e" | "a", a, b, ..] | [a, b] => whole_number(a).zip(whole_number(b)),
            _ => None,
        };
        let ends =
            ends.ok_or_else(|| format!("{} is not an edge such as `e 1 2`, nor a comment", excerpt(line)));
        ends.and_then(|ends| self.join(ends.into())).map_err(|cause| SyntaxError::new(1, cause))
    }

    fn join(&mut self, [a, b]: [usize; 2]) -> Result<(), String> {
        if let Some(stranger) = [a, b].into_iter().find(|card| !(1..=self.cards).contains(card)) {
            return Err(format!(
                "there is no card {stranger}: the `p` line gives the cards 1 to {}",
                self.cards
            ));
        }
        if a == b {
            return Err(format!("card {a} cannot be its own neighbour"));
        }
        self.listed += 1;
        self.edges.join(a - 1, b - 1)
    }

    pub(super) fn finish(self) -> Result<Graph> {
        let adjacency = self.edges.graph().map_err(Error::Invalid)?;
        let (promised, listed) = (self.promised, self.listed);
        let mismatch = format!("the `p` line gives {promised} edges, but the file lists {listed}");
        let notes = if promised == listed || promised == adjacency.edges() {
            Vec::new()
        } else if promised == 2 * listed {
            vec![format!("{mismatch}; it was taken to count both directions")]
        } else {
            return Err(Error::invalid(mismatch));
        };
        Ok(Graph::whole(adjacency)
            .with_names(Names::Numbers((1..=self.cards as u32).collect()))
            .with_notes(notes))
    }
}
