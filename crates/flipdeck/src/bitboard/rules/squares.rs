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
use crate::bitboard::{AnyTopology, MAX_CARDS, Mask, Mask128, Topology};
use crate::model::Square;

pub(super) fn find_flaw(topology: &AnyTopology, cards: Mask128, up: Mask128) -> Option<Flaw> {
    (0..2).find_map(|colour| {
        let mut squares = topology.squares(colour, cards);
        if squares.is_empty() {
            return None;
        }
        let mut groups = Groups::between(topology, cards, up, &squares);
        loop {
            let before = squares.len();
            squares.retain(|square| groups.keep_or_mend(*square));
            if squares.len() == before {
                break;
            }
        }
        (groups.odd.len() > 2 * squares.len()).then(|| Flaw::Squares(squares.to_vec()))
    })
}

/// A union-find over cards.
struct Groups {
    parent: [u8; MAX_CARDS],
    /// The roots of the odd groups.
    odd: Mask128,
}

impl Groups {
    fn between(topology: &AnyTopology, cards: Mask128, up: Mask128, squares: &[Square]) -> Self {
        let mut cut = [Mask128::EMPTY; MAX_CARDS];
        for square in squares {
            for side in 0..4 {
                let (a, b) = (square[side] as usize, square[(side + 1) % 4] as usize);
                cut[a.max(b)] = cut[a.max(b)] | Mask128::single(a.min(b));
            }
        }
        let mut groups = Self { parent: std::array::from_fn(|card| card as u8), odd: cards & !up };
        for card in cards.positions() {
            let lower = topology.neighbours(card) & cards & Mask128::below(card) & !cut[card];
            lower.positions().for_each(|other| groups.join(card, other));
        }
        groups
    }

    fn root(&mut self, mut card: usize) -> usize {
        while usize::from(self.parent[card]) != card {
            self.parent[card] = self.parent[usize::from(self.parent[card])];
            card = self.parent[card].into();
        }
        card
    }

    /// Adds one pair of neighbours.
    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b && self.odd.contains(a) {
            self.odd = self.odd ^ Mask128::single(a) ^ Mask128::single(b);
        }
        self.parent[a] = b as u8;
        self.odd = self.odd ^ Mask128::single(b);
    }

    fn keep_or_mend(&mut self, square: Square) -> bool {
        let square = square.map(|card| card as usize);
        let roots: Mask128 = square.into_iter().map(|card| self.root(card)).collect();
        let keep = (roots & self.odd).len() == 4;
        if !keep {
            (0..4).for_each(|side| self.join(square[side], square[(side + 1) % 4]));
        }
        keep
    }
}
