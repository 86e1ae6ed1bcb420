//! The positions of a board that hold cards.

use flipdeck_text::{SyntaxError, excerpt, is_space};

use super::Deal;
use crate::error::{Error, Result};
use crate::model::Board;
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

    /// Reads `1.1/111`, the same on several lines, or any deal that has gaps.
    pub(crate) fn parse(text: &str, board: Option<&Board>) -> Result<Self> {
        let rows = text.trim_matches(is_space);
        let is_drawn = rows.contains('\n') && !rows.contains(['/', '[', '(']);
        let text = if is_drawn { rows.replace('\n', "/") } else { text.to_owned() };
        let deal = Deal::parse(&text, board).map_err(|fault| in_words_for_shapes(fault, &text))?;
        let cards = deal.present.count_ones();
        if cards == 0 {
            return Err(Error::invalid(
                "a shape needs at least one card; write 1 for a card and . for a hole",
            ));
        }
        if cards < deal.len() {
            return Self::with_holes(deal.board, deal.present);
        }
        match text.find('0').filter(|_| !deal.has_names()) {
            Some(zero) => {
                let cause = "0 could be a hole or a face-down card; write 1 for a card and . for a hole";
                Err(SyntaxError::at(&text, zero, cause).into())
            }
            None => Ok(Self::whole(deal.board, cards)),
        }
    }

    fn with_holes(board: Board, present: BitRow) -> Result<Self> {
        let all_up = Deal { board, up: present.clone(), present, names: None };
        let positions = Vec::from_iter(all_up.present.runs().flatten());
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
        let mut deal = self.all_up.clone();
        for (_, position) in
            self.all_up.present.runs().flatten().enumerate().filter(|&(card, _)| !faces.get(card))
        {
            deal.up.toggle(position);
        }
        deal
    }
}

/// The parser of deals would advise to write 0 for a face-down card.
fn in_words_for_shapes(fault: SyntaxError, text: &str) -> SyntaxError {
    let symbol = text.chars().nth(fault.column() - 1).map(|symbol| excerpt(&symbol.to_string()));
    match symbol.filter(|symbol| fault.cause().starts_with(&format!("{symbol} is not 1"))) {
        Some(symbol) => SyntaxError::new(fault.column(), format!("{symbol} is not 1 (a card) or . (a hole)")),
        None => fault,
    }
}
