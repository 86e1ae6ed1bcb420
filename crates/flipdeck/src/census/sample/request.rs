//! What a user asks of a sample, and one deal of it.

use crate::error::Result;
use crate::model::{Board, Deal, Shape};
use crate::num::{BitRow, Chance, Count};

/// Which random deals to draw, and what to work out for them.
#[derive(Clone, Debug)]
pub struct Sampling {
    pub(super) shape: Shape,
    pub(super) deals: u64,
    pub(super) seed: u64,
    pub(super) orders: bool,
    pub(super) chance: bool,
}

impl Sampling {
    /// So many uniformly drawn deals. `cards` may be left out where the board has a size.
    pub fn new(board: Board, cards: Option<usize>, deals: u64, seed: u64) -> Result<Self> {
        let cards = board.size(cards)?;
        Ok(Self { shape: Shape::whole(board, cards), deals, seed, orders: false, chance: false })
    }

    /// Like [`Sampling::new`], on the cards of a shape alone. It is written as for
    /// [`Dealer::from_shape`](crate::Dealer::from_shape).
    pub fn from_shape(shape: &str, board: Option<&Board>, deals: u64, seed: u64) -> Result<Self> {
        Ok(Self { shape: Shape::parse(shape, board)?, deals, seed, orders: false, chance: false })
    }

    /// Counts the winning orders of each deal too, exactly.
    #[must_use]
    pub fn with_orders(self) -> Self {
        Self { orders: true, ..self }
    }

    /// Works out the chance of random play for each deal too, exactly.
    #[must_use]
    pub fn with_chance(self) -> Self {
        Self { chance: true, ..self }
    }

    /// A deal without the holes of the shape.
    pub(super) fn packed(&self, faces: BitRow) -> Deal {
        Deal::from_faces(self.shape.packed_board().clone(), faces)
    }
}

/// One deal of a sample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SampledDeal {
    /// The deal.
    pub deal: Deal,
    /// Whether it can be won, or `None` if that was not decided within the island limit.
    pub winnable: Option<bool>,
    /// Its winning orders, if the sample counts them and the deal was decided.
    pub orders: Option<Count>,
    /// The chance that random play wins it, likewise.
    pub chance: Option<Chance>,
}
