//! Whether a deal can be won, with the moves that win it or the proof that none do.

mod blocks;
mod dealing;
mod large;
mod line;
mod proof;
mod small;
mod squares;

use std::sync::Arc;

pub(crate) use dealing::draw_winnable;
pub(crate) use line::row_loss;
pub use proof::{Proof, Rule};
pub(crate) use small::loss;

use crate::error::{Error, Result};
use crate::model::{BoardKind, Deal, Face};
use crate::runtime::Budget;

pub(crate) enum Decision {
    Won(Vec<usize>),
    Lost(Proof),
}

/// Decides a deal of any size in polynomial time. A win has been replayed.
pub(crate) fn decide(deal: &Deal, budget: &Arc<Budget>) -> Result<Decision> {
    let is_ring = deal.board().kind() == BoardKind::Ring;
    match if is_ring { line::decide_ring(deal) } else { large::decide(deal, budget)? } {
        Decision::Won(order) if !wins(deal, &order) => Err(Error::fault("a winning order does not replay")),
        decision => Ok(decision),
    }
}

/// Replays an order card by card rather than move by move, which reads the board in sequence: each card has to go
/// once, and to be face up after the flips of the neighbours that go before it.
fn wins(deal: &Deal, order: &[usize]) -> bool {
    const NEVER: u32 = u32::MAX;
    let mut turns = vec![NEVER; deal.len()];
    for (turn, &position) in (0..).zip(order) {
        turns[position] = turn;
    }
    let goes = |position: usize| {
        let flips = deal.neighbours(position).filter(|&other| turns[other] < turns[position]).count();
        turns[position] != NEVER && (deal.face(position) == Face::Up) == flips.is_multiple_of(2)
    };
    order.len() == deal.present().count_ones() && deal.present().runs().flatten().all(goes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_replay_takes_a_win_and_nothing_else() {
        let deal = "01/0.".parse::<Deal>().unwrap();
        assert!(wins(&deal, &[1, 0, 2]));
        for order in [&[1, 2, 0][..], &[1, 0], &[1, 0, 3], &[1, 0, 0], &[1, 0, 2, 3]] {
            assert!(!wins(&deal, order), "{order:?}");
        }
    }
}
