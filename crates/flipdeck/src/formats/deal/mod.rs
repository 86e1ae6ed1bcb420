//! Deals and shapes as text, alone or in a file.

mod board;
mod file;
mod notation;
mod shape;

use std::str::FromStr;

pub use file::DealFile;
pub(super) use file::{board_of_entry, deal_of_entry};
use flipdeck_text::SyntaxError;
pub(super) use notation::{is_punctuation, words};

use crate::model::{Board, Deal};

impl Deal {
    /// Reads bits (`0100110`) or cards (`ah 3S kc`), perhaps after the name of their board (`ring 1100`), which has to
    /// agree with any `board` that is given. With neither, a deal that has a `/` lies on a grid and any other in a row.
    /// No file is opened.
    #[inline]
    pub fn parse(text: &str, board: Option<&Board>) -> Result<Self, SyntaxError> {
        match board::in_front(text, board)? {
            None => notation::parse(text, board),
            Some((own, start)) => notation::parse(&text[start..], Some(&own))
                .map_err(|fault| fault.after(text[..start].chars().count() + 1)),
        }
    }

    /// The text that [`Deal::parse`] reads as this deal: its cards or else its bits, after the name of any board but a
    /// row or a grid.
    ///
    /// ```
    /// use flipdeck::{Board, Deal};
    ///
    /// let deal = Deal::parse("1100", Some(&Board::ring()))?;
    /// assert_eq!(deal.to_text(), "ring 1100");
    /// assert_eq!(deal.to_text().parse::<Deal>()?, deal);
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn to_text(&self) -> String {
        let faces = if self.has_names() { self.to_names() } else { self.to_string() };
        if self.board().shows_in_deals() { faces } else { format!("{} {faces}", board::word(self.board())) }
    }
}

impl FromStr for Deal {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::parse(text, None)
    }
}
