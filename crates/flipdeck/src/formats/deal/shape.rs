//! A shape, written as a deal with gaps.

use flipdeck_text::{SyntaxError, excerpt, is_space};

use super::board;
use crate::error::{Error, Result};
use crate::model::{Board, Deal, Shape};

impl Shape {
    /// Reads `1.1/111`, the same on several lines, or any deal that has gaps.
    pub(crate) fn parse(text: &str, board: Option<&Board>) -> Result<Self> {
        let rows = text.trim_matches(is_space);
        let is_drawn = rows.contains('\n') && !rows.contains(['/', '[', '(']);
        let text = if is_drawn { rows.replace('\n', "/") } else { text.to_owned() };
        let deal = Deal::parse(&text, board).map_err(|fault| in_words_for_shapes(fault, &text))?;
        let cards = deal.present().count_ones();
        if cards == 0 {
            return Err(Error::invalid(
                "a shape needs at least one card; write 1 for a card and . for a hole",
            ));
        }
        if cards < deal.len() {
            return Self::with_holes(deal.board().clone(), deal.present().clone());
        }
        let faces = board::in_front(&text, board)?.map_or(0, |(_, start)| start);
        match text[faces..].find('0').filter(|_| !deal.has_names()) {
            Some(zero) => {
                let cause = "0 could be a hole or a face-down card; write 1 for a card and . for a hole";
                Err(SyntaxError::at(&text, faces + zero, cause).into())
            }
            None => Ok(Self::whole(deal.board().clone(), cards)),
        }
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
