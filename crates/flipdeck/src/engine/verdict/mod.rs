//! Whether a deal can be won, with the moves that win it or the proof that none do.

mod blocks;
mod dealing;
mod large;
mod line;
mod proof;
mod replay;
mod small;
mod squares;

use std::sync::Arc;

pub(crate) use blocks::winning_moves;
pub(crate) use dealing::WinnableFaces;
pub(crate) use line::row_loss;
pub use proof::{Proof, Rule};
use replay::replay;
pub(crate) use small::loss;

use flipdeck_runtime::Budget;

use crate::error::Result;
use crate::model::{BoardKind, Deal};

pub(crate) enum Decision {
    Won(Vec<usize>),
    Lost(Proof),
}

/// Decides a deal of any size in polynomial time. A win has been replayed.
pub(crate) fn decide(deal: &Deal, budget: &Arc<Budget>) -> Result<Decision> {
    let is_ring = deal.board().kind() == BoardKind::Ring;
    let decision = if is_ring { line::decide_ring(deal) } else { large::decide(deal, budget)? };
    if let Decision::Won(order) = &decision {
        replay(deal.len(), order.iter().copied(), |card| deal.face(card), |card| deal.neighbours(card))?;
    }
    Ok(decision)
}
