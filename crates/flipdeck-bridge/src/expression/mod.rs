//! Expressions on hands and deals, once they have been read.

mod bounds;
mod columns;
mod graph;

pub(crate) use self::bounds::Bounds;
pub(crate) use self::columns::{BATCH, Columns};
pub(crate) use self::graph::{Facts, Graph, Id, Node, Op, Term};

/// A number for each hand or deal. Yes is 1 and no is 0.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub(crate) graph: Graph,
    pub(crate) root: Id,
    /// A bit for each seat that it names.
    pub(crate) seats: u8,
    /// Whether a term names no seat. It then names at most one, which is meant by all.
    pub(crate) has_seatless: bool,
}
