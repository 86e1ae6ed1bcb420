//! The positions of a board that hold cards.

use super::board::Board;
use super::deal::Deal;
use crate::error::Result;
use crate::num::BitRow;

/// A board with holes, or without. Its cards also make a board of their own, the *packed* one, on which they keep their
/// order and their neighbours. So whatever draws deals for whole boards draws them for shapes too.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// Every card face up.
    all_up: Deal,
    packed_board: Board,
    cards: usize,
}

impl Shape {
    /// For a number of cards that fits the board.
    pub(crate) fn whole(board: Board, cards: usize) -> Self {
        Self { all_up: Deal::from_faces(board.clone(), BitRow::ones(cards)), packed_board: board, cards }
    }

    pub(crate) fn with_holes(board: Board, present: BitRow) -> Result<Self> {
        let all_up = Deal::with_gaps(board, present.clone(), present);
        let positions = Vec::from_iter(all_up.present().runs().flatten());
        let number = |position| positions.partition_point(|&earlier| earlier < position);
        let edges = positions.iter().enumerate().flat_map(|(card, &position)| {
            all_up
                .neighbours(position)
                .filter(move |&other| other > position)
                .map(move |other| (card, number(other)))
        });
        let packed_board = Board::from_graph(positions.len(), edges)?;
        Ok(Self { all_up, packed_board, cards: positions.len() })
    }

    /// The shape as a deal with every card face up.
    pub(crate) fn all_up(&self) -> &Deal {
        &self.all_up
    }

    pub(crate) fn packed_board(&self) -> &Board {
        &self.packed_board
    }

    pub(crate) fn cards(&self) -> usize {
        self.cards
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.cards < self.all_up.len()
    }

    /// The deal whose cards, in order, have these faces.
    pub(crate) fn lay(&self, faces: BitRow) -> Deal {
        if !self.has_holes() {
            return Deal::from_faces(self.packed_board.clone(), faces);
        }
        let present = self.all_up.present();
        let mut up = present.clone();
        for (_, position) in present.runs().flatten().enumerate().filter(|&(card, _)| !faces.get(card)) {
            up.toggle(position);
        }
        Deal::with_gaps(self.all_up.board().clone(), present.clone(), up)
    }
}
