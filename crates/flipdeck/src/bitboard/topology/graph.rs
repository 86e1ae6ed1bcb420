use std::sync::{Arc, OnceLock};

use super::{Kind, Topology};
use crate::bitboard::{Mask, Mask128};
use crate::model::{Adjacency, Square};

/// Any graph: a mask of neighbours for each card.
#[derive(Clone, Debug)]
pub(crate) struct GraphMasks<M> {
    neighbours: Box<[M]>,
    /// Found when they are first needed, and shared by the copies.
    squares: Arc<OnceLock<[Vec<Square>; 2]>>,
}

impl GraphMasks<Mask128> {
    pub(super) fn new(neighbours: impl Iterator<Item = Mask128>) -> Self {
        Self { neighbours: neighbours.collect(), squares: Arc::default() }
    }

    pub(super) fn narrow<M: Mask>(&self) -> GraphMasks<M> {
        GraphMasks {
            neighbours: self.neighbours.iter().copied().map(M::narrow).collect(),
            squares: Arc::clone(&self.squares),
        }
    }

    /// See [`Adjacency::squares`].
    pub(super) fn squares(&self) -> &[Vec<Square>; 2] {
        self.squares.get_or_init(|| {
            let mut pairs = Vec::new();
            for (card, &neighbours) in self.neighbours.iter().enumerate() {
                pairs.extend(
                    (neighbours & Mask128::below(card)).positions().map(|other| [other as u32, card as u32]),
                );
            }
            Adjacency::from_pairs(self.neighbours.len(), &pairs).squares()
        })
    }
}

impl<M: Mask> Topology for GraphMasks<M> {
    type Mask = M;
    const KIND: Kind = Kind::Graph;

    #[inline(always)]
    fn neighbours(&self, card: usize) -> M {
        self.neighbours[card]
    }

    #[inline(always)]
    fn spread(&self, cards: M) -> M {
        cards.positions().fold(M::EMPTY, |near, card| near | self.neighbours[card])
    }
}
