use dashu_int::UBig;

use super::{Count, big_binomial};

/// The orders of independent groups of cards together.
pub(crate) struct Interleaving {
    orders: UBig,
    cards: usize,
}

impl Interleaving {
    pub(crate) fn new() -> Self {
        Self { orders: UBig::ONE, cards: 0 }
    }

    #[inline]
    pub(crate) fn add(&mut self, orders: &Count, cards: usize) {
        self.cards += cards;
        self.orders *= &orders.0;
        self.orders *= big_binomial(self.cards, cards);
    }

    pub(crate) fn orders(self) -> Count {
        Count(self.orders)
    }
}
