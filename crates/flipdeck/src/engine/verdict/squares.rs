//! The squares rule on a group of any size. [`rules`](crate::bitboard::rules) has its proof, and a form of it for
//! the search.

use crate::model::{Group, Square};

/// Mending one square can call for mending another. The rule holds wherever that is broken off.
const MAX_ROUNDS: usize = 64;

/// Squares that show the group to be lost, if its chessboard has such.
pub(super) fn refute(group: &Group) -> Option<Vec<Square>> {
    group.graph.squares().into_iter().find_map(|mut squares| {
        let mut parts = Parts::between(group, &squares);
        for _ in 0..MAX_ROUNDS {
            let before = squares.len();
            squares.retain(|&square| parts.keep_or_mend(square));
            if squares.len() == before {
                break;
            }
            squares.reverse();
        }
        (parts.is_odd.iter().filter(|&&is_odd| is_odd).count() > 2 * squares.len()).then_some(squares)
    })
}

fn sides(square: Square) -> [[u32; 2]; 4] {
    std::array::from_fn(|corner| [square[corner], square[(corner + 1) % 4]])
}

/// The parts that a group falls into when the sides of some squares are cut, as a union-find.
struct Parts {
    parents: Vec<u32>,
    /// Set only at the root of a part.
    is_odd: Vec<bool>,
}

impl Parts {
    fn between(group: &Group, squares: &[Square]) -> Self {
        let mut cut: Vec<_> =
            squares.iter().copied().flat_map(sides).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        cut.sort_unstable();
        let mut cut = cut.into_iter().peekable();
        let is_odd = group.up.iter().map(|is_up| !is_up).collect();
        let mut parts = Self { parents: Vec::from_iter(0..group.len() as u32), is_odd };
        for pair in group.graph.pairs() {
            if cut.next_if_eq(&pair).is_none() {
                parts.join(pair);
            }
        }
        parts
    }

    fn root(&mut self, card: u32) -> usize {
        let mut card = card as usize;
        while self.parents[card] as usize != card {
            self.parents[card] = self.parents[self.parents[card] as usize];
            card = self.parents[card] as usize;
        }
        card
    }

    /// Adds one pair of neighbours.
    fn join(&mut self, pair: [u32; 2]) {
        let [a, b] = pair.map(|card| self.root(card));
        let (kept, merged) = (a.min(b), a.max(b));
        let was_odd = std::mem::take(&mut self.is_odd[merged]);
        self.is_odd[kept] ^= !was_odd;
        self.parents[merged] = kept as u32;
    }

    /// A square is worth its cut only if it touches four different odd parts.
    fn keep_or_mend(&mut self, square: Square) -> bool {
        let roots = square.map(|card| self.root(card));
        let keep =
            (0..4).all(|corner| self.is_odd[roots[corner]] && !roots[..corner].contains(&roots[corner]));
        if !keep {
            sides(square).into_iter().for_each(|side| self.join(side));
        }
        keep
    }
}
