use super::Topology;
use crate::bitboard::{Mask, Mask128};
use crate::model::Board;

/// Any graph: a mask of neighbours for each card.
#[derive(Clone, Debug)]
pub(crate) struct Graph<M> {
    neighbours: Box<[M]>,
}

impl Graph<Mask128> {
    pub(super) fn new(board: &Board, cards: usize) -> Self {
        Self { neighbours: (0..cards).map(|card| board.neighbours(cards, card).collect()).collect() }
    }

    pub(super) fn narrow<M: Mask>(&self) -> Graph<M> {
        Graph { neighbours: self.neighbours.iter().copied().map(M::narrow).collect() }
    }
}

impl<M: Mask> Topology for Graph<M> {
    type Mask = M;

    #[inline(always)]
    fn neighbours(&self, card: usize) -> M {
        self.neighbours[card]
    }

    #[inline(always)]
    fn spread(&self, cards: M) -> M {
        cards.positions().fold(M::EMPTY, |near, card| near | self.neighbours[card])
    }
}
