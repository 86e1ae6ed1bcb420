//! An expression as a list of nodes, each after its operands.
//!
//! Equal parts are stored once, so ranges and definitions cannot make an expression grow beyond its text, and
//! every pass over it is a loop, however long a chain of operators is.

use std::collections::HashMap;

use flipdeck_cards::Suit;

use crate::holding::{Holding, Metric};
use crate::shape::ShapeSet;

/// The place of a node in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub(crate) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

impl Op {
    /// As in C, but dividing by zero gives zero.
    #[inline(always)]
    pub(crate) fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::Remainder => a.checked_rem(b).unwrap_or(0),
            Self::Less => i64::from(a < b),
            Self::AtMost => i64::from(a <= b),
            Self::Greater => i64::from(a > b),
            Self::AtLeast => i64::from(a >= b),
            Self::Equal => i64::from(a == b),
            Self::Unequal => i64::from(a != b),
            Self::And => i64::from((a != 0) & (b != 0)),
            Self::Or => i64::from((a | b) != 0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Number(i64),
    Term(Metric, Suit),
    Shape(ShapeSet),
    Binary(Op, Id, Id),
    /// `test ? then : otherwise`
    Choose {
        test: Id,
        then: Id,
        otherwise: Id,
    },
}

impl Node {
    pub(crate) fn operands(&self) -> impl Iterator<Item = Id> + use<> {
        let operands = match *self {
            Self::Binary(_, a, b) => [Some(a), Some(b), None],
            Self::Choose { test, then, otherwise } => [Some(test), Some(then), Some(otherwise)],
            _ => [None; 3],
        };
        operands.into_iter().flatten()
    }
}

/// What is known of a node without a hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    /// A bit for each suit on which the value depends.
    suits: u8,
    /// Whether it depends on more than the lengths of the suits.
    pub(crate) reads_cards: bool,
    /// Whether it is a sum of one number for each suit's holding.
    pub(crate) is_additive: bool,
    /// No value is further from zero.
    pub(crate) bound: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    facts: Vec<Facts>,
    known: HashMap<Node, Id>,
}

impl Graph {
    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub(crate) fn facts(&self, id: Id) -> Facts {
        self.facts[id.0]
    }

    pub(crate) fn number(&mut self, value: i64) -> Id {
        self.add(Node::Number(value))
    }

    pub(crate) fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.add(Node::Binary(op, a, b))
    }

    /// The sum of a metric over some suits.
    pub(crate) fn total(&mut self, metric: Metric, suits: &[Suit]) -> Id {
        let terms: Vec<Id> = suits.iter().map(|&suit| self.add(Node::Term(metric, suit))).collect();
        self.fold(Op::Add, &terms)
    }

    /// Joins operands, of which there is at least one, with `and` or `or`.
    ///
    /// Those about the same single suit are joined first. That makes one term of them for the count, which
    /// would otherwise tell apart every combination of their outcomes.
    pub(crate) fn join(&mut self, op: Op, mut operands: Vec<Id>) -> Id {
        let group = |id: &Id| Some(self.facts(*id).suits).filter(|suits| suits.is_power_of_two());
        operands.sort_by_key(group);
        let groups: Vec<&[Id]> = operands.chunk_by(|a, b| group(a) == group(b)).collect();
        let joined: Vec<Id> = groups.into_iter().map(|group| self.fold(op, group)).collect();
        self.fold(op, &joined)
    }

    fn fold(&mut self, op: Op, operands: &[Id]) -> Id {
        operands[1..].iter().fold(operands[0], |left, &right| self.binary(op, left, right))
    }

    pub(crate) fn add(&mut self, node: Node) -> Id {
        if let Some(&id) = self.known.get(&node) {
            return id;
        }
        let id = Id(self.nodes.len());
        self.facts.push(self.derive(&node));
        self.nodes.push(node);
        self.known.insert(node, id);
        id
    }

    fn derive(&self, node: &Node) -> Facts {
        let (mut suits, mut reads_cards) = (0, false);
        for facts in node.operands().map(|id| self.facts(id)) {
            suits |= facts.suits;
            reads_cards |= facts.reads_cards;
        }
        let (is_additive, bound) = match *node {
            Node::Number(value) => (true, value.unsigned_abs()),
            Node::Term(metric, suit) => {
                (suits, reads_cards) = (1 << suit.index(), metric.reads() != Holding::VOID);
                (true, metric.max().into())
            }
            Node::Shape(_) => {
                suits = 0b1111;
                (false, 1)
            }
            Node::Choose { then, otherwise, .. } => {
                (false, self.facts(then).bound.max(self.facts(otherwise).bound))
            }
            Node::Binary(op, a, b) => {
                let (a, b) = (self.facts(a), self.facts(b));
                let both = a.is_additive && b.is_additive;
                match op {
                    Op::Add | Op::Subtract => (both, a.bound.saturating_add(b.bound)),
                    Op::Multiply => (both && (a.suits == 0 || b.suits == 0), a.bound.saturating_mul(b.bound)),
                    Op::Divide | Op::Remainder => (false, a.bound),
                    _ => (false, 1),
                }
            }
        };
        Facts { suits, reads_cards, is_additive: is_additive || suits.count_ones() <= 1, bound }
    }

    /// Copies another graph into this one, and gives the new place of its `root`.
    pub(crate) fn import(&mut self, other: &Self, root: Id) -> Id {
        let mut moved: Vec<Id> = Vec::with_capacity(other.nodes.len());
        for &node in &other.nodes {
            let node = match node {
                Node::Binary(op, a, b) => Node::Binary(op, moved[a.0], moved[b.0]),
                Node::Choose { test, then, otherwise } => {
                    Node::Choose { test: moved[test.0], then: moved[then.0], otherwise: moved[otherwise.0] }
                }
                leaf => leaf,
            };
            moved.push(self.add(node));
        }
        moved[root.0]
    }

    /// Fills `values` with the value of each node for these holdings, whose shape has the place `shape`.
    pub(crate) fn evaluate(&self, suits: [Holding; 4], shape: usize, values: &mut Vec<i64>) {
        values.clear();
        for node in &self.nodes {
            values.push(match *node {
                Node::Number(value) => value,
                Node::Term(metric, suit) => metric.of(suits[suit.index()]).into(),
                Node::Shape(ref shapes) => shapes.contains(shape).into(),
                Node::Binary(op, a, b) => op.apply(values[a.0], values[b.0]),
                Node::Choose { test, then, otherwise } => {
                    values[if values[test.0] != 0 { then.0 } else { otherwise.0 }]
                }
            });
        }
    }
}
