//! The cards that a census is of: a board, or a shape on one.

use flipdeck::{Board, Census, Dealer, Sampling};

use crate::error::{Error, Result};
use crate::questions::deal::sized;

#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub(super) board: Board,
    /// If they were given, or a shape shows them.
    cards: Option<usize>,
    /// If the board has holes, with `1` for a card and `.` for a hole.
    pub(super) shape: Option<String>,
}

impl Subject {
    /// By default a row, or the board that the shape shows.
    pub(super) fn new(board: Option<&Board>, cards: Option<usize>, shape: Option<&str>) -> Result<Self> {
        let Some(shape) = shape else {
            let board = sized(board.cloned().unwrap_or_default(), cards)?;
            return Ok(Self { board, cards, shape: None });
        };
        let dealer =
            Dealer::from_shape(shape, board).map_err(|error| Error::Value("shape", error.to_string()))?;
        let (board, text) = (dealer.shape().board().clone(), dealer.shape().to_string());
        Ok(Self { board, cards: Some(text.matches('1').count()), shape: text.contains('.').then_some(text) })
    }

    pub(super) fn cards(&self) -> usize {
        self.cards.or(self.board.cards()).unwrap_or(0)
    }

    /// Whether its orders are counted unasked.
    pub(super) fn is_whole_row(&self) -> bool {
        self.board == Board::row() && self.shape.is_none()
    }

    pub(super) fn census(&self) -> Result<Census, flipdeck::Error> {
        match &self.shape {
            Some(shape) => Census::from_shape(shape, Some(&self.board)),
            None => Census::new(self.board.clone(), self.cards),
        }
    }

    pub(super) fn sampling(&self, deals: u64, seed: u64) -> Result<Sampling, flipdeck::Error> {
        match &self.shape {
            Some(shape) => Sampling::from_shape(shape, Some(&self.board), deals, seed),
            None => Sampling::new(self.board.clone(), self.cards, deals, seed),
        }
    }
}
