use super::{Graph, Lattice, Line, Topology};
use crate::bitboard::{Mask, Mask128};
use crate::model::Board;

/// A topology chosen at run time. Code off the hot path uses it directly; the search unwraps it.
#[derive(Clone, Debug)]
pub(crate) enum AnyTopology<M = Mask128> {
    Line(Line<M>),
    Lattice(Lattice<M>),
    Graph(Graph<M>),
}

impl AnyTopology {
    /// For a number of cards that fits both the board and the mask.
    pub(crate) fn new(board: &Board, cards: usize) -> Self {
        match board.lattice(cards) {
            Some(line) if line.rows() == 1 => Self::Line(Line::new(cards, line.wraps_sideways())),
            Some(lattice) => Self::Lattice(Lattice::new(lattice)),
            None => Self::Graph(Graph::new(board, cards)),
        }
    }

    /// The same board on masks of another width, which has to hold it.
    pub(crate) fn narrow<M: Mask>(&self) -> AnyTopology<M> {
        match self {
            Self::Line(line) => AnyTopology::Line(line.narrow()),
            Self::Lattice(lattice) => AnyTopology::Lattice(lattice.narrow()),
            Self::Graph(graph) => AnyTopology::Graph(graph.narrow()),
        }
    }
}

macro_rules! forward {
    ($(fn $method:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $method(&self, $($argument: $type),*) -> $result {
            match self {
                Self::Line(topology) => topology.$method($($argument),*),
                Self::Lattice(topology) => topology.$method($($argument),*),
                Self::Graph(topology) => topology.$method($($argument),*),
            }
        }
    )*};
}

impl<M: Mask> Topology for AnyTopology<M> {
    type Mask = M;

    forward! {
        fn neighbours(card: usize) -> M;
        fn spread(cards: M) -> M;
        fn has_odd_pairs(cards: M) -> bool;
        fn odd_degree(cards: M) -> M;
        fn island_at(seed: M, cards: M) -> M;
    }
}
