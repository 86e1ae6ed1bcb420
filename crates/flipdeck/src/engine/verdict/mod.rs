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

fn wins(deal: &Deal, order: &[usize]) -> bool {
    let mut table = deal.clone();
    for &position in order {
        if table.face(position) != Face::Up {
            return false;
        }
        table.remove_unchecked(position);
    }
    table.present().count_ones() == 0
}
