//! The proof of a loss on a bitboard.

use super::Decision;
use super::proof::{Proof, Rule};
use crate::bitboard::rules::{self, Flaw};
use crate::bitboard::{Mask, Mask128};
use crate::engine::search::{Evidence, WinSearch};
use crate::error::{Error, Result};

/// Why a deal is lost, if it is: by the first island that breaks a rule, or else by the first that is found lost.
pub(super) fn loss(search: &mut WinSearch) -> Result<Option<Proof>> {
    let bitboard = search.bitboard().clone();
    for island in bitboard.islands() {
        if let Some(flaw) = rules::find_flaw(&bitboard.topology, island, bitboard.face_up(island)) {
            return Ok(Some(proof_of(flaw, island)));
        }
    }
    for island in bitboard.islands() {
        let rule = match search.loss(island)? {
            None => continue,
            Some(Evidence::Certain) => Rule::Exhaustion,
            Some(Evidence::Determinant) => Rule::Determinant,
        };
        return Ok(Some(Proof::new(rule, island.positions())));
    }
    Ok(None)
}

pub(super) fn decide(search: &mut WinSearch) -> Result<Decision> {
    match loss(search)? {
        Some(proof) => Ok(Decision::Lost(proof)),
        None => search
            .first_order()?
            .map(Decision::Won)
            .ok_or_else(|| Error::fault("a winnable deal has no order")),
    }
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
