//! The winnable row that random play wins least often, without a look at every row.
//!
//! The chance of a row is the mean, over its face-up cards, of the product of the chances on either side. Only the
//! first, third, fifth ... face-up card leave winnable sides, and no side has more face-up cards than the row.
//!
//! So the rows with up to three face-up cards depend on each other alone, and their chances are worked out exactly.
//! For more, the same rule gives a lower bound, by putting the hardest side that could be there on either side of each
//! move. Where that bound lies above the least chance of three cards, the hardest row is proved.

use super::Hardest;
use crate::error::{Error, Result};
use crate::model::limits;
use crate::num::Chance;

/// Far more than the rounding of a bound or a chance, whose terms are all positive.
const MARGIN: f64 = 1e-9;

impl Hardest {
    /// The hardest winnable row of up to 128 cards, as a census with chances would find it.
    ///
    /// ```
    /// assert_eq!(flipdeck::Hardest::of_row(11)?.deal, "10000100001");
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn of_row(cards: usize) -> Result<Self> {
        limits::check("stats", cards, limits::STATS_CARDS)?;
        if cards < 3 {
            // One face-up card leaves no choice, and always wins.
            let deal = (1..=cards).map(|card| if card == cards { '1' } else { '0' }).collect();
            return Ok(Self { deal, chance: Chance::new(1.0) });
        }
        let three_up = ThreeUp::new(cards);
        let hardest = three_up.hardest(cards);
        if least_of_five_or_more(cards, &three_up) <= hardest.chance.to_f64() * (1.0 + MARGIN) {
            return Err(Error::fault("the bound does not prove which row is the hardest"));
        }
        Ok(hardest)
    }
}

/// `[a][b]` is the chance of any row whose three face-up cards are `a` and then `b` apart.
struct ThreeUp(Vec<Vec<f64>>);

impl ThreeUp {
    fn new(cards: usize) -> Self {
        // Taking an outer card moves it one closer to the middle one. When it gets there, a single card is face up.
        let mut chances = vec![vec![1.0; cards]; cards];
        for (a, b) in (1..cards).flat_map(|a| (1..cards).map(move |b| (a, b))) {
            chances[a][b] = (chances[a - 1][b] + chances[a][b - 1]) / 3.0;
        }
        Self(chances)
    }

    /// The distances that fit within so many steps from the first face-up card to the last, with their chance.
    fn spanning(&self, span: usize) -> impl Iterator<Item = (usize, usize, f64)> {
        (1..span).map(move |a| (a, span - a, self.0[a][span - a]))
    }

    fn hardest(&self, cards: usize) -> Hardest {
        // Of the rows with the same distances, the first in text order has its face-up cards at the far end.
        let row = |(a, b, chance): (usize, usize, f64)| {
            let face = |from_end: usize| if [0, b, a + b].contains(&from_end) { '1' } else { '0' };
            Hardest { deal: (0..cards).rev().map(face).collect(), chance: Chance::new(chance) }
        };
        let rank = |row: &Hardest| (row.chance.to_f64().to_bits(), row.deal.clone());
        (2..cards).flat_map(|span| self.spanning(span)).map(row).min_by_key(rank).expect("three cards fit")
    }

    /// The least chance among rows of which so many of the two end cards are face down.
    fn least(&self, cards: usize, ends_down: usize) -> f64 {
        let longest = (cards - 1).saturating_sub(ends_down);
        let spans = if ends_down == 0 { longest..=longest } else { 2..=longest };
        spans.flat_map(|span| self.spanning(span)).map(|(_, _, chance)| chance).fold(f64::INFINITY, f64::min)
    }
}

/// `[length][far end is up][face-up cards]` bounds the chance of the cards on one side of a move, by how they look
/// before it flips their near end. It is infinite where there are no such cards that can be won.
type Sides = Vec<[Vec<f64>; 2]>;

/// A lower bound on the chances of the rows with five face-up cards or more.
fn least_of_five_or_more(cards: usize, three_up: &ThreeUp) -> f64 {
    let none = || vec![f64::INFINITY; cards + 2];
    // With no cards on a side, the far end is the move itself.
    let mut sides: Sides = vec![[none(), none()]];
    sides[0][1][0] = 1.0;
    let mut least = f64::INFINITY;
    for length in 1..=cards {
        let mut side = [none(), none()];
        for (far, near) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for up in (1..=length).step_by(2) {
                let bound = match up {
                    1 if far + near <= 1 && length > 2 - far - near || length == 1 && far + near == 2 => 1.0,
                    1 => continue,
                    3 => three_up.least(length, 2 - far - near),
                    _ => bound_by_moves(&sides, length, [far, near], up),
                };
                if length == cards && up >= 5 {
                    least = least.min(bound);
                }
                // A single card is its own far end, and so was flipped too.
                let before = &mut side[if length == 1 { 0 } else { far }][up + 1 - 2 * near];
                *before = before.min(bound);
            }
        }
        sides.push(side);
    }
    least
}

/// Bounds the rows of a length that have these faces at their ends, and so many cards face up.
fn bound_by_moves(sides: &Sides, length: usize, [first, last]: [usize; 2], up: usize) -> f64 {
    let hardest_move = |up_before: usize| {
        let up_after = up - 1 - up_before;
        let at = |card: usize| sides[card][first][up_before] * sides[length - 1 - card][last][up_after];
        (up_before..length - up_after).map(at).fold(f64::INFINITY, f64::min)
    };
    (0..up).step_by(2).map(hardest_move).sum::<f64>() / up as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::census::{Census, Filter};
    use crate::model::Board;
    use crate::query::Solver;

    #[test]
    fn the_bound_is_one() {
        for cards in 5..=15 {
            let census = Census::new(Board::row(), Some(cards)).unwrap().with_chance();
            let records = Solver::new().records(&census, Filter::Winnable).unwrap().map(Result::unwrap);
            let of_five = records.filter(|record| record.deal.to_string().matches('1').count() >= 5);
            let least = of_five.map(|record| record.chance.unwrap().to_f64()).fold(1.0, f64::min);
            let bound = least_of_five_or_more(cards, &ThreeUp::new(cards));
            assert!(bound <= least * (1.0 + MARGIN), "{cards} cards: {bound} against {least}");
        }
    }
}
