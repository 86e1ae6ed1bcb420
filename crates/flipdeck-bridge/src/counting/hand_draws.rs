//! Draws matching hands without rejection.
//!
//! The matching hands stand in a fixed order: by the lengths of spades, hearts and diamonds, rising, and then by
//! the holdings in spades, hearts, diamonds and clubs, from the highest down. A draw picks a place in that order.
//! What a seed gives thus depends on the set of hands alone, not on the wording or on how they were counted.

use std::fmt;

use flipdeck_cards::Card;

use super::by_shape::ShapeCounter;
use super::states::{States, add_states};
use super::terms::Terms;
use super::{ALL_HANDS, Odds, check_one_hand};
use crate::holding::Holding;
use crate::random::Random;
use crate::shape::{SHAPES, Shape};
use crate::{BridgeHand, Budget, Condition, Deal, Error, Exhausted, Seat};

/// The matching hands of one shape.
struct ShapeTables {
    shape: Shape,
    hands_before: u64,
    mask: Vec<u64>,
    /// The ways to finish a matching hand from each state after 1, 2, 3 and 4 suits.
    ways: [States; 4],
}

/// Draws uniformly from the hands that meet a condition on one hand, however rare they are.
///
/// Draws are independent, so a hand can come twice. A seed gives the same hands on every platform and in every
/// release, and for every wording of a condition.
pub struct Dealer {
    terms: Terms,
    shapes: Vec<ShapeTables>,
    hands: u64,
    seat: Seat,
}

impl Dealer {
    /// Counts the matching hands, after which draws are quick and need no budget.
    pub fn new(condition: &Condition, budget: &Budget) -> Result<Self, Error> {
        check_one_hand(condition.expression.seats)?;
        let mut counter = ShapeCounter::new(condition, None, budget)?;
        let mut shapes = Vec::new();
        let mut hands = 0;
        for (index, &shape) in SHAPES.iter().enumerate() {
            let mut ways: [States; 4] = std::array::from_fn(|_| States::new(counter.terms.width));
            let hands_before = hands;
            counter.visit(index, |meter, found| {
                hands += found.hands;
                ways[3].add(found.state, 1, meter)
            })?;
            if hands > hands_before {
                count_back(&mut counter, &mut ways)?;
                shapes.push(ShapeTables { shape, hands_before, mask: counter.program.mask.clone(), ways });
            }
        }
        if hands == 0 {
            return Err(Error::Impossible);
        }
        Ok(Self { terms: counter.terms, shapes, hands, seat: condition.seat().unwrap_or(Seat::North) })
    }

    /// The odds of the condition.
    pub fn odds(&self) -> Odds {
        Odds { hands: self.hands, of: ALL_HANDS }
    }

    /// Who holds the matching hand in [`Dealer::deals`]: the seat that the condition names, or else North.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Matching hands without end.
    pub fn hands(&self, seed: u64) -> impl Iterator<Item = BridgeHand> {
        (0..u64::MAX).map(move |index| self.nth_hand(seed, index))
    }

    /// The same hands as [`Dealer::hands`] gives, each with the other 39 cards shuffled among the other seats.
    pub fn deals(&self, seed: u64) -> impl Iterator<Item = Deal> {
        (0..u64::MAX).map(move |index| self.nth_deal(seed, index))
    }

    pub(crate) fn nth_hand(&self, seed: u64, index: u64) -> BridgeHand {
        self.draw(&mut Random::new(seed, index))
    }

    pub(crate) fn nth_deal(&self, seed: u64, index: u64) -> Deal {
        let mut random = Random::new(seed, index);
        let hand = self.draw(&mut random);
        let mut rest: Vec<Card> =
            Card::deck().filter(|card| !hand.named(card.suit()).has(card.rank())).collect();
        for last in (1..rest.len()).rev() {
            rest.swap(last, random.below(last as u64 + 1) as usize);
        }
        let mut hands = [hand; 4];
        for (step, cards) in (1..).zip(rest.chunks(13)) {
            hands[self.seat.after(step) as usize] =
                BridgeHand::new(cards.iter().copied()).expect("13 different cards of the deck");
        }
        Deal { hands }
    }

    fn draw(&self, random: &mut Random) -> BridgeHand {
        self.hand_at(random.below(self.hands))
    }

    /// The matching hand at a place in the fixed order.
    fn hand_at(&self, place: u64) -> BridgeHand {
        let later_shape = self.shapes.partition_point(|tables| tables.hands_before <= place);
        let tables = &self.shapes[later_shape - 1];
        let mut place = place - tables.hands_before;
        let mut words = vec![0; 2 * self.terms.width];
        let (state, next) = words.split_at_mut(self.terms.width);
        let mut suits = [Holding::VOID; 4];
        for (suit, holding) in suits.iter_mut().enumerate() {
            for run in self.terms.runs(suit, tables.shape[suit]) {
                add_states(next, state, run.state.iter().zip(&tables.mask).map(|(word, mask)| word & mask));
                let ways = tables.ways[suit].get(next);
                if let Some(later) = place.checked_sub(ways * run.holdings.len() as u64) {
                    place = later;
                } else {
                    (*holding, place) = (run.holdings[(place / ways) as usize], place % ways);
                    break;
                }
            }
            state.copy_from_slice(next);
        }
        BridgeHand::from_suits(suits)
    }
}

/// Fills the first three tables from the last, for the shape that `counter` has just visited.
fn count_back(counter: &mut ShapeCounter, ways: &mut [States; 4]) -> Result<(), Exhausted> {
    let mut next = vec![0; counter.terms.width];
    for suit in (1..4).rev() {
        for (state, _) in counter.reached[suit].iter() {
            counter.meter.work(counter.suits[suit].len() * next.len())?;
            let mut total = 0;
            for (share, count) in counter.suits[suit].iter() {
                add_states(&mut next, state, share.iter().copied());
                total += count * ways[suit].get(&next);
            }
            if total > 0 {
                ways[suit - 1].add(state, total, &mut counter.meter)?;
            }
        }
    }
    Ok(())
}

impl fmt::Debug for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dealer").field("hands", &self.hands).field("seat", &self.seat).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use flipdeck_cards::Suit;

    use super::*;

    /// Uniformity follows: the places are drawn uniformly, and here each matching hand has exactly one.
    #[test]
    fn each_place_holds_another_matching_hand() {
        type Meets = fn(BridgeHand) -> bool;
        let cases: [(&str, Meets); 3] = [
            ("hcp >= 35", |hand| hand.hcp() >= 35),
            ("hearts == 11 and losers == 2", |hand| hand.length(Suit::Hearts) == 11 && hand.ltc() == 2),
            ("clubs == 12 or hcp == 36 and ssp == 1", |hand| {
                hand.length(Suit::Clubs) == 12 || hand.hcp() == 36 && hand.ssp() == 1
            }),
        ];
        for (text, meets) in cases {
            let dealer = Dealer::new(&text.parse().unwrap(), &Budget::new()).unwrap();
            let hands: HashSet<BridgeHand> = (0..dealer.hands).map(|place| dealer.hand_at(place)).collect();
            assert_eq!(hands.len() as u64, dealer.hands, "{text}");
            assert!(hands.into_iter().all(|hand| meets(hand) && hand.cards().count() == 13), "{text}");
        }
    }
}
