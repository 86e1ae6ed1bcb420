//! What is left of a condition once the lengths of the first suits are known.

use super::Problem;
use super::groups::Group;
use super::keys::KeyTerm;
use super::sharing::{Sharing, Takes};
use crate::Exhausted;
use crate::expression::{Bounds, Id, Node};
use crate::holding::Holding;
use crate::meter::Meter;
use crate::shape::Shape;

/// The part of a problem above its terms, whose leaves are terms, lengths and shapes.
pub(super) struct Outline<'a> {
    problem: &'a Problem,
    sharing: &'a Sharing,
    is_term: Vec<bool>,
    /// Marks of one pass, which are cleared as they are read.
    needed: Vec<bool>,
}

#[derive(Clone, Default)]
pub(super) struct Residue {
    suits_done: usize,
    pub(super) takes: Takes,
    /// By seat. They are right for the lengths that the condition asks for.
    lengths: [Shape; 4],
    /// By node. Those of a term never depend on the takes, unless they settle it.
    bounds: Vec<Bounds>,
    /// The nodes that are needed and not settled, each after its operands.
    pub(super) open: Vec<Id>,
}

impl Residue {
    pub(super) fn settled(&self, id: Id) -> Option<i64> {
        self.bounds[id.0].exact()
    }
}

impl<'a> Outline<'a> {
    pub(super) fn new(problem: &'a Problem, sharing: &'a Sharing, terms: &[KeyTerm]) -> Self {
        let mut is_term = vec![false; problem.graph.nodes().len()];
        terms.iter().for_each(|term| is_term[term.id.0] = true);
        Self { problem, sharing, needed: vec![false; is_term.len()], is_term }
    }

    /// The residue before the first suit.
    pub(super) fn start(&mut self, terms: &[KeyTerm]) -> Residue {
        let all: Vec<Id> = (0..self.is_term.len()).map(Id).collect();
        let mut residue = Residue { bounds: vec![Bounds::exactly(0); all.len()], ..Residue::default() };
        terms.iter().for_each(|term| residue.bounds[term.id.0] = term.allowed);
        self.update(&all, &mut residue);
        residue
    }

    /// Writes the residue after the next suit is split as in `group`.
    pub(super) fn step(&mut self, before: &Residue, group: &Group, after: &mut Residue) {
        let suit = before.suits_done;
        after.suits_done = suit + 1;
        after.takes = before.takes.plus(group.takes);
        after.lengths = before.lengths;
        for (seat, lengths) in after.lengths.iter_mut().enumerate() {
            lengths[suit] = self.sharing.known[seat][suit].len() + group.takes.seats[seat];
        }
        after.bounds.clone_from(&before.bounds);
        group.settled.iter().for_each(|&(term, value)| after.bounds[term.0] = Bounds::exactly(value));
        self.update(&before.open, after);
    }

    pub(super) fn is_false(&self, residue: &Residue) -> bool {
        residue.settled(self.problem.condition) == Some(0)
    }

    /// Works out the bounds of some nodes afresh, and lists those among them that stay open.
    fn update(&mut self, nodes: &[Id], residue: &mut Residue) {
        for &id in nodes.iter().filter(|id| !self.is_term[id.0]) {
            residue.bounds[id.0] = self.bounds(id, residue);
        }
        residue.open.clear();
        if self.is_false(residue) {
            return;
        }
        for root in self.problem.roots().filter(|&root| residue.settled(root).is_none()) {
            self.needed[root.0] = true;
        }
        for &id in nodes.iter().rev() {
            if std::mem::take(&mut self.needed[id.0]) {
                residue.open.push(id);
                for operand in self.operands(id, residue) {
                    self.needed[operand.0] |= residue.settled(operand).is_none();
                }
            }
        }
        residue.open.reverse();
    }

    /// The nodes on which an open one depends.
    #[inline]
    pub(super) fn operands(&self, id: Id, residue: &Residue) -> impl Iterator<Item = Id> + use<> {
        let operands = match *self.problem.graph.node(id) {
            _ if self.is_term[id.0] => [None; 3],
            Node::Binary(_, a, b) => [Some(a), Some(b), None],
            Node::Choose { test, then, otherwise } => match residue.settled(test) {
                Some(0) => [Some(test), Some(otherwise), None],
                Some(_) => [Some(test), Some(then), None],
                None => [Some(test), Some(then), Some(otherwise)],
            },
            _ => [None; 3],
        };
        operands.into_iter().flatten()
    }

    #[inline]
    fn bounds(&self, id: Id, residue: &Residue) -> Bounds {
        let of = |id: Id| residue.bounds[id.0];
        match *self.problem.graph.node(id) {
            Node::Number(value) => Bounds::exactly(value),
            Node::Binary(op, a, b) => op.bounds(of(a), of(b)),
            Node::Choose { test, then, otherwise } => of(test).choose(of(then), of(otherwise)),
            // Outside the terms, a leaf reads no card.
            Node::Term(term) if term.suit.index() < residue.suits_done => {
                let length = residue.lengths[term.seat as usize][term.suit.index()];
                Bounds::exactly(term.metric.of(Holding::lowest_cards(length)).into())
            }
            Node::Term(term) => Bounds { low: 0, high: term.metric.max().into() },
            Node::Shape(..) if residue.suits_done == 0 => Bounds::EITHER,
            Node::Shape(seat, ref shapes) => {
                let rest = shapes.after(&residue.lengths[seat as usize][..residue.suits_done]);
                Bounds { low: (rest.included == rest.all).into(), high: (rest.included != 0).into() }
            }
        }
    }

    /// Writes a text that two residues share only if the rest of the deal does the same to both.
    pub(super) fn sign(&self, residue: &Residue, signature: &mut Vec<u8>) {
        signature.clear();
        signature.extend(residue.takes.seats);
        signature.push(residue.takes.passed);
        // Which nodes are open follows from what is written of their parents, so the text needs no names.
        let write = |id: Id, signature: &mut Vec<u8>| match residue.settled(id) {
            None => signature.push(0),
            Some(value @ 0..254) => signature.push(value as u8 + 1),
            Some(value) => {
                signature.push(u8::MAX);
                signature.extend(value.to_le_bytes());
            }
        };
        self.problem.roots().for_each(|root| write(root, signature));
        for &id in residue.open.iter().rev() {
            self.operands(id, residue).for_each(|operand| write(operand, signature));
            if let Node::Shape(seat, shapes) = self.problem.graph.node(id) {
                let lengths = &residue.lengths[*seat as usize][..residue.suits_done];
                signature.extend(shapes.after(lengths).included.to_le_bytes());
            }
        }
    }
}

/// Finds the values of each term outside which the condition is false. False if there are none.
pub(super) fn narrow(
    problem: &Problem,
    sharing: &Sharing,
    terms: &mut [KeyTerm],
    meter: &mut Meter,
) -> Result<bool, Exhausted> {
    let mut outline = Outline::new(problem, sharing, terms);
    terms.iter_mut().for_each(|term| term.allowed = term.possible());
    for index in 0..terms.len() {
        let Bounds { low, high } = terms[index].allowed;
        let mut can_hold = |low, high| {
            meter.plan(8 * problem.graph.nodes().len() as u64)?;
            meter.work(8 * problem.graph.nodes().len())?;
            terms[index].allowed = Bounds { low, high };
            let residue = outline.start(terms);
            Ok(!outline.is_false(&residue))
        };
        if !can_hold(low, high)? {
            return Ok(false);
        }
        let least = first_that_holds(low, high, |value| can_hold(low, value))?;
        let most = -first_that_holds(-high, -least, |negated| can_hold(-negated, high))?;
        terms[index].allowed = Bounds { low: least, high: most };
    }
    Ok(true)
}

/// Bisects for a test that holds from some value on. Gives `high` if it holds for none before.
fn first_that_holds(
    mut low: i64,
    mut high: i64,
    mut holds: impl FnMut(i64) -> Result<bool, Exhausted>,
) -> Result<i64, Exhausted> {
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(low)
}
