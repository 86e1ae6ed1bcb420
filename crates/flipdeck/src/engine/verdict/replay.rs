//! The check that every win of a large board has to pass.

use crate::error::{Error, Result};
use crate::model::Face;

const NEVER: u32 = u32::MAX;

/// Fails unless the order clears the table. It goes card by card rather than move by move, which reads the board in
/// sequence: each card has to go once, and to be face up after the flips of the neighbours that go before it.
pub(super) fn replay<N: Iterator<Item = usize>>(
    positions: usize,
    order: impl Iterator<Item = usize>,
    face: impl Fn(usize) -> Face,
    neighbours: impl Fn(usize) -> N,
) -> Result<()> {
    let (mut turns, mut moves) = (vec![NEVER; positions], 0);
    for position in order {
        turns[position] = moves;
        moves += 1;
    }
    let cards = || (0..positions).filter(|&position| face(position) != Face::Removed);
    let goes = |card: usize| {
        let flips = neighbours(card).filter(|&other| turns[other] < turns[card]).count();
        turns[card] != NEVER && (face(card) == Face::Up) == flips.is_multiple_of(2)
    };
    let wins = cards().count() == moves as usize && cards().all(goes);
    if wins { Ok(()) } else { Err(Error::fault("a winning order does not replay")) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Deal;

    #[test]
    fn the_replay_takes_a_win_and_nothing_else() {
        let deal = "01/0.".parse::<Deal>().unwrap();
        let wins = |order: &[usize]| {
            replay(4, order.iter().copied(), |card| deal.face(card), |card| deal.neighbours(card)).is_ok()
        };
        assert!(wins(&[1, 0, 2]));
        for order in [&[1, 2, 0][..], &[1, 0], &[1, 0, 3], &[1, 0, 0], &[1, 0, 2, 3]] {
            assert!(!wins(order), "{order:?}");
        }
    }
}
