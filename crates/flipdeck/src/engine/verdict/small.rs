//! The proof of a loss on a bitboard.

use super::{Proof, Rule};
use crate::bitboard::rules::{self, Flaw};
use crate::bitboard::{Mask, Mask128};
use crate::engine::GameTree;
use crate::engine::search::Evidence;
use crate::error::Result;

/// Why a deal is lost, if it is: by the first island that breaks a rule, or else by the first that is found lost.
pub(crate) fn loss(tree: &mut GameTree) -> Result<Option<Proof>> {
    let bitboard = tree.bitboard().clone();
    for island in bitboard.islands() {
        if let Some(flaw) = rules::find_flaw(&bitboard.topology, island, bitboard.face_up(island)) {
            return Ok(Some(proof_of(flaw, island)));
        }
    }
    for island in bitboard.islands() {
        let rule = match tree.loss(island)? {
            None => continue,
            Some(Evidence::Certain) => Rule::Exhaustion,
            Some(Evidence::Determinant) => Rule::Determinant,
        };
        return Ok(Some(Proof::new(rule, island.positions())));
    }
    Ok(None)
}

fn proof_of(flaw: Flaw, cards: Mask128) -> Proof {
    let by = |rule| Proof::new(rule, cards.positions());
    match flaw {
        Flaw::NoFaceUp => by(Rule::FirstCard),
        Flaw::Parity => by(Rule::Parity),
        Flaw::NoLastCard => by(Rule::LastCard),
        Flaw::Squares(squares) => by(Rule::Squares).with_squares(squares),
        Flaw::Block { cards, up, flaw } => proof_of(*flaw, cards).for_block(up.positions()),
    }
}
