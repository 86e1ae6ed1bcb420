//! A test in polynomial time that steers the search for a win. It never decides a verdict.
//!
//! Add a root next to every face-up card, give each card `v` a number `x(v)` in a field of characteristic 2, with 0
//! for the root, and weigh each pair of neighbours with `1 / (x(u) + x(v))`. By the matrix-tree theorem, the
//! determinant of the weighted Laplacian without the root sums, over the spanning trees, the product of the weights.
//! Let the `x` grow steeply along a winning order. The leading terms are then the trees that tie each card to an
//! earlier neighbour or to the root; each card has an odd number of those, so the terms do not cancel. Hence a
//! winnable island has a determinant that is not identically zero.
//!
//! It is evaluated at one fixed point of GF(2^64), where it can vanish by accident. So a zero only suggests that
//! the island is lost: good for trying other moves first, and no proof.

use crate::bitboard::{AnyTopology, Mask, Mask128, Topology};
use crate::num::spread;

/// Multiplies by one element of GF(2)[x] / (x^64 + x^4 + x^3 + x + 1), four bits at a time.
struct Times([u128; 16]);

impl Times {
    fn new(factor: u64) -> Self {
        let mut multiples = [0; 16];
        for nibble in 1..16 {
            multiples[nibble] = multiples[nibble / 2] << 1 ^ u128::from(factor * (nibble % 2) as u64);
        }
        Self(multiples)
    }

    fn of(&self, other: u64) -> u64 {
        let product =
            (0..16).fold(0, |sum, place| sum ^ self.0[(other >> (4 * place)) as usize % 16] << (4 * place));
        let reduce = |wide: u128| {
            [0, 1, 3, 4].into_iter().fold(u128::from(wide as u64), |low, by| low ^ wide >> 64 << by)
        };
        reduce(reduce(product)) as u64
    }
}

fn times(a: u64, b: u64) -> u64 {
    Times::new(a).of(b)
}

/// Inverts all of them for the price of one power.
fn invert_all(numbers: &mut [u64]) {
    let mut product = 1;
    let before: Vec<u64> = numbers
        .iter()
        .map(|&number| {
            let next = times(product, number);
            std::mem::replace(&mut product, next)
        })
        .collect();
    // The power 2^64 - 2.
    let mut inverse = (1..64)
        .fold((1, product), |(power, square), _| {
            let square = times(square, square);
            (times(power, square), square)
        })
        .0;
    for (number, before) in numbers.iter_mut().zip(before).rev() {
        (*number, inverse) = (times(inverse, before), times(inverse, *number));
    }
}

pub(super) fn seems_lost(topology: &AnyTopology, island: Mask128, up: Mask128) -> bool {
    // The root is a card's tie to itself.
    let ties: Vec<_> = island
        .positions()
        .flat_map(|card| {
            let others =
                topology.neighbours(card) & island & Mask128::below(card) | up & Mask128::single(card);
            others.positions().map(move |other| (card, other))
        })
        .collect();
    let x = |card: usize| spread(card as u64 + 1);
    let mut weights: Vec<_> = ties.iter().map(|&(a, b)| if a == b { x(a) } else { x(a) ^ x(b) }).collect();
    invert_all(&mut weights);

    let index = |card: usize| (island & Mask128::below(card)).len();
    let mut rows = vec![vec![0; island.len()]; island.len()];
    for ((a, b), weight) in ties.into_iter().map(|(a, b)| (index(a), index(b))).zip(weights) {
        for (row, column) in [(a, a), (b, b), (a, b), (b, a)].into_iter().take(if a == b { 1 } else { 4 }) {
            rows[row][column] ^= weight;
        }
    }
    is_singular(rows)
}

/// Gaussian elimination without division.
fn is_singular(mut rows: Vec<Vec<u64>>) -> bool {
    for column in 0..rows.len() {
        let Some(pivot) = rows.iter().position(|row| row[column] != 0).map(|at| rows.remove(at)) else {
            return true;
        };
        let scale = Times::new(pivot[column]);
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            let cancel = Times::new(row[column]);
            for (entry, &above) in
                row.iter_mut().zip(&pivot).skip(column).filter(|(entry, above)| **entry | **above != 0)
            {
                *entry = scale.of(*entry) ^ cancel.of(above);
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bitboard::Bitboard;
    use crate::engine::search::WinSearch;
    use crate::model::Board;
    use crate::runtime::{Allowance, Budget};

    #[test]
    fn the_guide_is_right_on_every_deal_of_some_small_boards() {
        let complete = Board::from_edges((0..6).flat_map(|a| (0..a).map(move |b| (a, b))));
        for board in [Board::grid(2, 6), Board::grid(3, 3), Board::torus(3, 3), complete].map(Result::unwrap)
        {
            let cards = board.cards().unwrap();
            for up in (0..1 << cards).map(Mask128) {
                let deal = Bitboard::face_down(&board, cards, "").unwrap().with_faces(up);
                let wins = WinSearch::decide(&deal, &Budget::new(&Allowance::default())).unwrap();
                assert_eq!(seems_lost(&AnyTopology::new(&board, cards), Mask128::below(cards), up), !wins);
            }
        }
    }
}
