//! A verdict's reason, in a player's words.

use crate::bitboard::rules::Flaw;
use crate::bitboard::{Bitboard, Mask, Mask128, Topology};
use crate::model::Deal;

pub(super) fn winnable(deal: &Deal, islands: usize) -> String {
    let subject =
        if islands == 1 { "the one island".to_owned() } else { format!("each of the {islands} islands") };
    match islands {
        0 => "the table is clear".to_owned(),
        _ if deal.board().is_row() => format!("{subject} has an odd number of face-up cards"),
        _ => format!("the search found a way to clear {subject}"),
    }
}

/// A `flaw` of `None` means that only the search could tell.
pub(super) fn lost(deal: &Deal, bitboard: &Bitboard, island: Mask128, flaw: Option<Flaw>) -> String {
    let up = bitboard.face_up(island);
    let cause = match flaw {
        Some(Flaw::NoFaceUp) if island.len() == 1 => {
            return format!(
                "the card at {} is face down and has no neighbour left to flip it",
                island.first()
            );
        }
        Some(Flaw::NoFaceUp) => "it has no face-up card".to_owned(),
        Some(Flaw::Parity) if deal.board().is_row() => {
            format!("it has {} face-up cards, and in a row only an odd number can be cleared", up.len())
        }
        Some(Flaw::Parity) => {
            let pairs = island
                .positions()
                .map(|card| (bitboard.topology.neighbours(card) & island).len())
                .sum::<usize>()
                / 2;
            let down = (island ^ up).len();
            format!(
                "its face-down cards ({down}) and pairs of neighbours ({pairs}) add up to an odd number, \
                 and no move can make that even"
            )
        }
        Some(Flaw::NoLastCard) => {
            "no card can go last, since each would end face down once its neighbours are gone".to_owned()
        }
        Some(Flaw::Squares) => {
            "each 2x2 square needs a card that goes first and one that goes last, and these \
            faces leave too few such cards to go round (the squares rule)"
                .to_owned()
        }
        Some(Flaw::Block(block)) => {
            format!("the cards at {} block each other, whatever the rest do", ranges(block))
        }
        None => "every order of moves gets stuck".to_owned(),
    };
    format!("the island at {} is lost: {cause}", ranges(island))
}

/// Positions in the form `0-3, 7`.
fn ranges(mut cards: Mask128) -> String {
    let mut ranges = Vec::new();
    while !cards.is_empty() {
        let run = cards.run_from(cards);
        ranges.push(match (run.first(), run.len()) {
            (first, 1) => first.to_string(),
            (first, len) => format!("{first}-{}", first + len - 1),
        });
        cards = cards ^ run;
    }
    ranges.join(", ")
}
