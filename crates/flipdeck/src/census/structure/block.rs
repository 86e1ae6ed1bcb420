//! A block of a board, as a board of its own.

use std::sync::{Arc, OnceLock};

use dashu_int::UBig;
use flipdeck_runtime::Budget;

use crate::bitboard::{Bitboard, Mask128};
use crate::engine::Method;
use crate::engine::search::WinSearch;
use crate::engine::verdict::{self, Decision};
use crate::error::Result;
use crate::model::{Adjacency, Board, Deal, Group};
use crate::num::BitRow;

/// Its cards are numbered by rising distance from card 0, its *top*, which is the nearest to the start of the island.
pub(crate) struct BlockBoard {
    /// The position of each card on the whole board.
    pub(super) positions: Vec<u32>,
    pub(super) graph: Adjacency,
    board: OnceLock<Board>,
    face_down: OnceLock<Option<Bitboard>>,
}

impl BlockBoard {
    pub(crate) fn new(Group { positions, graph, .. }: Group) -> Self {
        Self { positions, graph, board: OnceLock::new(), face_down: OnceLock::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// The deals that pass the parity rule.
    pub(super) fn even_deals(&self) -> UBig {
        UBig::ONE << (self.len() - 1)
    }

    fn board(&self) -> &Board {
        self.board.get_or_init(|| {
            let pairs = self.graph.pairs().map(|[a, b]| (a as usize, b as usize));
            Board::from_graph(self.len(), pairs).expect("a part of a board is within the limits")
        })
    }

    /// One deal for the search, if the block fits its masks.
    pub(super) fn bitboard(&self, up: &BitRow) -> Option<Bitboard> {
        let face_down =
            self.face_down.get_or_init(|| Bitboard::face_down(self.board(), self.len(), "a block").ok());
        Some(face_down.as_ref()?.with_faces(Mask128(up.to_u128()?)))
    }

    /// The cards that can go last. An order played backwards wins the deal in which those are face up.
    pub(super) fn backwards(&self, up: &BitRow) -> BitRow {
        let can_go_last = |&card: &usize| up.get(card) != (self.graph.neighbours(card).len() % 2 == 1);
        BitRow::of_places(self.len(), (0..self.len()).filter(can_go_last))
    }

    /// Whether a deal is lost, if trying every order shows that quickly. It starts from the end that has fewer moves.
    pub(super) fn exhausts(&self, up: &BitRow, budget: &Arc<Budget>) -> Result<bool> {
        let backwards = self.backwards(up);
        let deal = self.bitboard(if backwards.count_ones() < up.count_ones() { &backwards } else { up });
        deal.map_or(Ok(false), |deal| WinSearch::exhausts(&deal, &budget.for_one_thread()))
    }

    /// Solves one deal, in polynomial time.
    pub(super) fn decide(&self, up: &BitRow, budget: &Arc<Budget>) -> Result<Decision> {
        verdict::decide(
            &Deal::from_faces(self.board().clone(), up.clone()),
            Method::Sweep,
            &budget.for_one_thread(),
        )
    }
}
