//! The squares rule.
//!
//! Choose 2x2 squares of cards that share no side, and cut the four sides of each. The island falls into
//! groups. **If the odd groups are more than twice the squares, the island is lost.**
//!
//! Proof. By (**), an odd number of the cut arrows end in an odd group. So one of its cards takes exactly one
//! arrow from some square, rather than none or two. But the first card of a square to go takes none and the
//! last takes two, so each square can serve at most two groups in this way.
//!
//! The squares of one chessboard colour are the start. A square that does not touch four different odd groups
//! is then mended: that costs at most two odd groups, so the count gets no worse, and the flaw is found even if
//! it lies in a small part of the island.

use super::Flaw;
use super::odd_groups::{OddGroups, sides};
use crate::bitboard::{AnyTopology, MAX_CARDS, Mask, Mask128, Topology};
use crate::model::Square;

pub(super) fn find_flaw(topology: &AnyTopology, cards: Mask128, up: Mask128) -> Option<Flaw> {
    (0..2).find_map(|colour| {
        let mut squares = topology.squares(colour, cards);
        if squares.is_empty() {
            return None;
        }
        let mut groups = groups_between(topology, cards, up, &squares);
        loop {
            let before = squares.len();
            squares.retain(|square| groups.keep_or_mend(*square));
            if squares.len() == before {
                break;
            }
        }
        groups.outnumber(&squares).then(|| Flaw::Squares(squares.to_vec()))
    })
}

fn groups_between(topology: &AnyTopology, cards: Mask128, up: Mask128, squares: &[Square]) -> OddGroups {
    let mut cut = [Mask128::EMPTY; MAX_CARDS];
    for [a, b] in squares.iter().copied().flat_map(sides) {
        let (lower, higher) = (a.min(b) as usize, a.max(b) as usize);
        cut[higher] = cut[higher] | Mask128::single(lower);
    }
    let (down, end) = (cards & !up, MAX_CARDS - cards.0.leading_zeros() as usize);
    let mut groups = OddGroups::of_cards((0..end).map(|card| down.contains(card)));
    for card in cards.positions() {
        let lower = topology.neighbours(card) & cards & Mask128::below(card) & !cut[card];
        lower.positions().for_each(|other| groups.join([card as u32, other as u32]));
    }
    groups
}
