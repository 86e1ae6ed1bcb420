//! What is left of an expression once the shape is fixed, run on many states at a time.

use std::ops::Range;

use super::by_shape::Roots;
use super::states::States;
use super::terms::{Field, Terms};
use crate::condition::{Columns, Graph, Id, Node, Op};
use crate::holding::Holding;
use crate::shape::SHAPES;

enum Step {
    Load(Field),
    Compute,
}

pub(super) struct Program {
    /// The value of each node that the shape settles.
    settled: Vec<Option<i64>>,
    steps: Vec<(Id, Step)>,
    /// The values of each node for one batch.
    columns: Columns,
    /// The bits of a state that the steps read.
    pub(super) mask: Vec<u64>,
    /// The value of each node for the hand of the shape that has the lowest cards.
    lowest_hand_values: Vec<i64>,
}

impl Program {
    pub(super) fn bytes(graph: &Graph) -> usize {
        Columns::bytes(graph) + graph.nodes().len() * (size_of::<(Id, Step)>() + 24)
    }

    pub(super) fn new(graph: &Graph, terms: &Terms) -> Self {
        let (columns, mask) = (Columns::new(graph), vec![0; terms.width]);
        Self { settled: Vec::new(), steps: Vec::new(), columns, mask, lowest_hand_values: Vec::new() }
    }

    /// Works out all that the shape at this place settles.
    pub(super) fn settle(&mut self, graph: &Graph, shape: usize) {
        let lowest_cards = SHAPES[shape].map(Holding::lowest_cards);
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
        roots.both().into_iter().for_each(|root| needed[root.0] = true);
        self.steps.clear();
        self.mask.fill(0);
        for (place, node) in graph.nodes().iter().enumerate().rev() {
            if !needed[place] {
                continue;
            }
            if let Some(value) = self.settled[place] {
                self.columns.fill(Id(place), value);
                continue;
            }
            let step = match terms.fields[place] {
                Some(field) => {
                    self.mask[field.word] |= field.mask << field.shift;
                    Step::Load(field)
                }
                None => {
                    self.needed_operands(node).for_each(|operand| needed[operand.0] = true);
                    Step::Compute
                }
            };
            self.steps.push((Id(place), step));
        }
        self.steps.reverse();
    }

    /// A branch that the shape rules out is not needed.
    fn needed_operands(&self, node: &Node) -> impl Iterator<Item = Id> + use<> {
        let mut node = *node;
        if let Node::Choose { test, then, otherwise } = &mut node {
            match self.settled[test.0] {
                Some(0) => *then = *otherwise,
                Some(_) => *otherwise = *then,
                None => {}
            }
        }
        node.operands()
    }

    pub(super) fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Runs the steps on a batch of states.
    pub(super) fn run(&mut self, graph: &Graph, states: &States, places: Range<usize>) {
        for &(id, ref step) in &self.steps {
            match *step {
                Step::Load(Field { word, shift, mask, least }) => {
                    let value = |place| (states.state(place)[word] >> shift & mask) as i64 + least;
                    self.columns.load(id, places.clone().map(value));
                }
                Step::Compute => self.columns.compute(graph, id, places.len()),
            }
        }
    }

    /// The values of a root after [`Program::run`].
    pub(super) fn column(&self, id: Id) -> &[i64] {
        self.columns.of(id)
    }
}
