//! DIMACS, and the `.gr` files of the PACE challenges: a line `p KIND CARDS EDGES`, and then edges between the
//! numbers from 1, each after an `e` or `a` or on its own.

use flipdeck_text::{SyntaxError, excerpt};

use crate::error::Result;
use crate::formats::graph::fields;
use crate::formats::graph::numbered::{Numbered, miscount};
use crate::formats::graph::source::{LineReader, Source, Top, TopLine};
use crate::model::{Graph, whole_number};

/// Problems whose lines are not edges.
const NOT_GRAPHS: [&str; 4] = ["cnf", "wcnf", "hs", "htd"];

/// The `p` line, if the file starts with one.
pub(super) fn problem_line(top: &Top) -> Option<&TopLine> {
    let line = top.rows().find(|line| fields::words(&line.text).next() != Some("c"))?;
    problem(&line.text).map(|_| line)
}

/// The kind of problem, and two or more sizes.
fn problem(line: &str) -> Option<(&str, Vec<usize>)> {
    let mut words = fields::words(line);
    let kind = words.next().filter(|&first| first == "p").and(words.next())?;
    let sizes: Vec<_> = words.take(4).map_while(whole_number).collect();
    (sizes.len() >= 2).then_some((kind, sizes))
}

pub(super) fn read(source: &mut Source<'_>, line: &TopLine) -> Result<Graph> {
    let (kind, sizes) = problem(&line.text).unwrap_or_default();
    let (cards, promised) = match (kind, &sizes[..]) {
        // Two sides, of which the second goes on with the numbers of the first.
        ("ocr", &[left, right, edges, ..]) => (left.saturating_add(right), edges),
        (_, &[cards, edges, ..]) if !NOT_GRAPHS.contains(&kind) => (cards, edges),
        _ => return Err(line.fault(format!("a problem of the kind {} is no graph", excerpt(kind))).into()),
    };
    let has_order = kind == "ocr" && sizes.len() == 4;
    let mut dimacs = Dimacs { graph: Numbered::new(cards, line)?, listed: 0, has_order };
    source.read_lines(line.number, &mut dimacs)?;
    let graph = dimacs.graph.finish()?;
    // Some files list each edge in both directions, and count it once.
    if promised != dimacs.listed && promised != graph.adjacency().edges() {
        return Err(line.fault(miscount("edges", promised, dimacs.listed)).into());
    }
    Ok(graph)
}

struct Dimacs {
    graph: Numbered,
    listed: usize,
    /// Whether the file also lists its cards in some order, one a line.
    has_order: bool,
}

impl LineReader for Dimacs {
    const SPLITS_LINES: bool = false;

    #[inline]
    fn push(&mut self, _: u64, line: &str) -> Result<(), SyntaxError> {
        let edge = line.strip_prefix("e ").unwrap_or(line).as_bytes();
        if let Some((a, [b' ', rest @ ..])) = fields::plain_number(edge)
            && let Some((b, [])) = fields::plain_number(rest)
        {
            self.listed += 1;
            return self.graph.join(a as usize, b as usize);
        }
        let ends = match fields::words(line).take(4).collect::<Vec<_>>()[..] {
            // An `n` line gives a card a weight.
            ["c" | "n", ..] => return Ok(()),
            _ if fields::is_empty_line(line) => return Ok(()),
            [card] if self.has_order && whole_number(card).is_some() => return Ok(()),
            ["e" | "a", a, b, ..] | [a, b] => whole_number(a).zip(whole_number(b)),
            _ => None,
        };
        let no_edge = || format!("{} is not an edge such as `e 1 2`, nor a comment", excerpt(line));
        let (a, b) = ends.ok_or_else(|| SyntaxError::new(1, no_edge()))?;
        self.listed += 1;
        self.graph.join(a, b)
    }

    fn bytes(&self) -> usize {
        self.graph.bytes()
    }
}
