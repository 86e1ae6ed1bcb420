//! What is left of an expression once the shape is fixed, run on many states at a time.

use std::ops::Range;

use super::by_shape::Roots;
use super::states::States;
use super::terms::{Field, Terms};
use crate::condition::{Graph, Id, Node, Op};
use crate::holding::Holding;
use crate::shape::SHAPES;

/// The states that each step handles in one go, so that choosing the step costs little beside running it.
pub(super) const BATCH: usize = 64;

type Column = [i64; BATCH];

enum Step {
    Load(Field),
    Binary(Op, Id, Id),
    Choose { test: Id, then: Id, otherwise: Id },
}

pub(super) struct Program {
    /// The value of each node that the shape settles.
    settled: Vec<Option<i64>>,
    steps: Vec<(Id, Step)>,
    /// The values of each node for one batch.
    columns: Vec<Column>,
    /// The bits of a state that the steps read.
    pub(super) mask: Vec<u64>,
    /// The value of each node for the hand of the shape that has the lowest cards.
    lowest_hand_values: Vec<i64>,
}

impl Program {
    pub(super) fn bytes(graph: &Graph) -> usize {
        graph.nodes().len() * (size_of::<Column>() + size_of::<(Id, Step)>() + 24)
    }

    pub(super) fn new(graph: &Graph, terms: &Terms) -> Self {
        let (columns, mask) = (vec![[0; BATCH]; graph.nodes().len()], vec![0; terms.width]);
        Self { settled: Vec::new(), steps: Vec::new(), columns, mask, lowest_hand_values: Vec::new() }
    }

    /// Works out all that the shape at this place settles.
    pub(super) fn settle(&mut self, graph: &Graph, shape: usize) {
        let lowest_cards = SHAPES[shape].map(|length| Holding::from_bits((1 << length) - 1));
        graph.evaluate(lowest_cards, shape, &mut self.lowest_hand_values);
        self.settled.clear();
        for (place, node) in graph.nodes().iter().enumerate() {
            let known = |id: Id| self.settled[id.0];
            let is_settled = match *node {
                Node::Binary(op, a, b) => match (op, known(a), known(b)) {
                    (_, Some(_), Some(_)) => true,
                    (Op::And | Op::Multiply, Some(value), _) | (Op::And | Op::Multiply, _, Some(value)) => {
                        value == 0
                    }
                    (Op::Or, Some(value), _) | (Op::Or, _, Some(value)) => value != 0,
                    _ => false,
                },
                Node::Choose { test, then, otherwise } => {
                    known(test).and_then(|test| known(if test != 0 { then } else { otherwise })).is_some()
                }
                _ => !graph.facts(Id(place)).reads_cards,
            };
            self.settled.push(is_settled.then_some(self.lowest_hand_values[place]));
        }
    }

    pub(super) fn is_false(&self, id: Id) -> bool {
        self.settled[id.0] == Some(0)
    }

    /// Lists the steps that the roots still need.
    pub(super) fn compile(&mut self, graph: &Graph, terms: &Terms, roots: Roots) {
        let mut needed = vec![false; graph.nodes().len()];
        roots.mark(&mut needed);
        self.steps.clear();
        self.mask.fill(0);
        for (place, node) in graph.nodes().iter().enumerate().rev() {
            if !needed[place] {
                continue;
            }
            if let Some(value) = self.settled[place] {
                self.columns[place].fill(value);
                continue;
            }
            let step = match (terms.fields[place], *node) {
                (Some(field), _) => Step::Load(field),
                (None, Node::Binary(op, a, b)) => Step::Binary(op, a, b),
                // A branch that the shape rules out needs no steps.
                (None, Node::Choose { test, then, otherwise }) => match self.settled[test.0] {
                    Some(0) => Step::Choose { test, then: otherwise, otherwise },
                    Some(_) => Step::Choose { test, then, otherwise: then },
                    None => Step::Choose { test, then, otherwise },
                },
                _ => unreachable!("a leaf is settled or a term"),
            };
            match step {
                Step::Load(field) => self.mask[field.word] |= field.mask << field.shift,
                Step::Binary(_, a, b) => [a, b].iter().for_each(|id| needed[id.0] = true),
                Step::Choose { test, then, otherwise } => {
                    [test, then, otherwise].iter().for_each(|id| needed[id.0] = true)
                }
            }
            self.steps.push((Id(place), step));
        }
        self.steps.reverse();
    }

    pub(super) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Runs the steps on up to [`BATCH`] states.
    pub(super) fn run(&mut self, states: &States, places: Range<usize>) {
        for (id, step) in &self.steps {
            let (earlier, later) = self.columns.split_at_mut(id.0);
            let out = &mut later[0][..places.len()];
            match *step {
                Step::Load(Field { word, shift, mask, least }) => {
                    for (out, place) in out.iter_mut().zip(places.clone()) {
                        *out = (states.state(place)[word] >> shift & mask) as i64 + least;
                    }
                }
                Step::Binary(op, a, b) => apply(op, out, &earlier[a.0], &earlier[b.0]),
                Step::Choose { test, then, otherwise } => {
                    for (row, out) in out.iter_mut().enumerate() {
                        let chosen = if earlier[test.0][row] != 0 { then } else { otherwise };
                        *out = earlier[chosen.0][row];
                    }
                }
            }
        }
    }

    /// The values of a root after [`Program::run`].
    pub(super) fn column(&self, id: Id) -> &[i64] {
        &self.columns[id.0]
    }
}

/// Gives each operator a loop of its own, which the compiler can vectorise.
fn apply(op: Op, out: &mut [i64], a: &Column, b: &Column) {
    macro_rules! loops {
        ($($name:ident)*) => {
            match op {
                $(Op::$name => out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = Op::$name.apply(a, b)),)*
            }
        };
    }
    loops!(Add Subtract Multiply Divide Remainder Less AtMost Greater AtLeast Equal Unequal And Or);
}
