use flipdeck_cards::{Card, Suit};

use crate::holding::Holding;
use crate::{Error, Seat};

/// What is known of a deal beforehand, in the words of the `dealer` program: cards, as in
/// `south SAKQ32,HJT92 west DK`, or the length of a suit, as in `spades(north) == 1`. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Predeal {
    /// By seat and suit.
    cards: [[Holding; 4]; 4],
    pub(crate) lengths: Vec<SuitLength>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SuitLength {
    pub(crate) seat: Seat,
    pub(crate) suit: Suit,
    pub(crate) length: u8,
}

impl Predeal {
    /// Gives a card to a seat.
    pub fn add(&mut self, seat: Seat, card: Card) -> Result<(), Error> {
        let suit = card.suit().index();
        if self.cards.iter().any(|hand| hand[suit].has(card.rank())) {
            return Err(Error::PredealtTwice(card));
        }
        let hand = &mut self.cards[seat as usize];
        if hand.iter().map(|holding| holding.len()).sum::<u8>() == 13 {
            return Err(Error::PredealtTooMany(seat));
        }
        hand[suit] = hand[suit].with(Holding::of(card.rank()));
        Ok(())
    }

    pub(crate) fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.lengths.extend(&other.lengths);
        for (seat, hand) in Seat::ALL.into_iter().zip(other.cards) {
            for (suit, holding) in Suit::ALL.into_iter().zip(hand) {
                holding.ranks().try_for_each(|rank| self.add(seat, Card::new(rank, suit)))?;
            }
        }
        Ok(())
    }

    pub(crate) fn cards(&self) -> [[Holding; 4]; 4] {
        self.cards
    }
}
