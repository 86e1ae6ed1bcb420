//! The verdict on a row or a ring, by the formulas.

use super::{Decision, Proof, Rule};
use crate::engine::formula;
use crate::model::{Deal, Face};

/// Why a row is lost, if it is.
pub(super) fn row_loss(row: &Deal) -> Option<Proof> {
    row.present().runs().find_map(|island| {
        let up: u32 = row.up().pieces(island.clone()).map(|(_, _, bits)| bits.count_ones()).sum();
        let rule = if up == 0 { Rule::FirstCard } else { Rule::Parity };
        up.is_multiple_of(2).then(|| Proof::new(rule, island))
    })
}

/// A ring is a row that starts at any of its gaps, and any first move makes one.
pub(super) fn decide_ring(ring: &Deal) -> Decision {
    let cards = ring.len();
    let mut ring = ring.clone();
    let mut order = Vec::with_capacity(cards);
    let first_with = |ring: &Deal, face| (0..cards).find(|&position| ring.face(position) == face);
    let gap = match (first_with(&ring, Face::Removed), first_with(&ring, Face::Up)) {
        (Some(gap), _) => gap,
        (None, None) => return Decision::Lost(Proof::new(Rule::FirstCard, 0..cards)),
        (None, Some(_)) if ring.up().count_ones() % 2 == 1 => {
            return Decision::Lost(Proof::new(Rule::Parity, 0..cards));
        }
        (None, Some(first_move)) => {
            ring.remove_unchecked(first_move);
            order.push(first_move);
            first_move
        }
    };
    let row = ring.as_row_from(gap);
    let on_ring = |place: usize| if gap + place < cards { gap + place } else { gap + place - cards };
    if let Some(proof) = row_loss(&row) {
        return Decision::Lost(Proof::new(proof.rule, proof.cards.into_iter().map(on_ring)));
    }
    formula::first_order(&row, |run| order.extend(run.rev().map(on_ring)));
    Decision::Won(order)
}
