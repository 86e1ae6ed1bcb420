//! Proofs that an island is lost, which hold on every board.
//!
//! They all start from one picture. Take a winning order, and draw an arrow between every two neighbours, from
//! the earlier card to the later. A card is flipped once for each arrow into it and is face up when it goes, so
//!
//! > (*) a face-down card has an odd number of arrows in, and a face-up card an even number.
//!
//! Call a group of cards *odd* if its face-down cards plus its pairs of neighbours are odd in number. Summing
//! (*) over a group counts each of its pairs once, so
//!
//! > (**) a group is odd exactly when an odd number of arrows enter it from outside.

mod blocks;
mod odd_groups;
mod squares;

pub(crate) use odd_groups::{OddGroups, sides};

use crate::bitboard::{AnyTopology, Mask, Mask128, Topology};
use crate::model::Square;

/// Why an island cannot be cleared.
#[derive(Clone, Debug)]
pub(crate) enum Flaw {
    /// Some card has to go first.
    NoFaceUp,
    /// No arrow enters an island from outside, so by (**) it must not be odd.
    Parity,
    /// The last card has an arrow from every neighbour, and by (*) no card can have that.
    NoLastCard,
    /// See [`squares`].
    Squares(Vec<Square>),
    /// This part of the island has a flaw with these cards face up, whatever the rest does. See [`blocks`].
    Block { cards: Mask128, up: Mask128, flaw: Box<Flaw> },
}

#[inline(always)]
pub(crate) fn is_odd<T: Topology>(topology: &T, cards: T::Mask, up: T::Mask) -> bool {
    (cards & !up).is_odd() != topology.has_odd_pairs(cards)
}

/// The cards that would be face up if all their neighbours went first. No move changes this set: it flips a
/// neighbour, and takes one later flip away from it.
#[inline(always)]
pub(crate) fn can_go_last<T: Topology>(topology: &T, cards: T::Mask, up: T::Mask) -> T::Mask {
    (up ^ topology.odd_degree(cards)) & cards
}

/// The first rule that the island breaks, if any.
pub(crate) fn find_flaw(topology: &AnyTopology, island: Mask128, up: Mask128) -> Option<Flaw> {
    own_flaw(topology, island, up).or_else(|| blocks::find_flaw(topology, island, up))
}

fn own_flaw(topology: &AnyTopology, cards: Mask128, up: Mask128) -> Option<Flaw> {
    if !cards.meets(up) {
        Some(Flaw::NoFaceUp)
    } else if is_odd(topology, cards, up) {
        Some(Flaw::Parity)
    } else if can_go_last(topology, cards, up).is_empty() {
        Some(Flaw::NoLastCard)
    } else {
        squares::find_flaw(topology, cards, up)
    }
}
