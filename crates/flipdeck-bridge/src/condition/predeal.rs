//! The words of a predeal: `south SAKQ32,HJT92 west DK spades(north) == 1`.

use std::str::FromStr;

use flipdeck_cards::{Card, Rank, Suit};
use flipdeck_text::SyntaxError;

use super::dialect::Dialect;
use super::parser::{self, Parser};
use super::words::{self, Word};
use crate::error::Fault;
use crate::predeal::SuitLength;
use crate::{Predeal, Seat};

impl FromStr for Predeal {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        read(text).map_err(|fault| parser::locate(text, fault, Dialect::Condition))
    }
}

fn read(text: &str) -> Result<Predeal, Fault> {
    let mut parser = Parser::new(text, Dialect::Condition)?;
    let mut predeal = Predeal::default();
    parser.eat("predeal");
    parser.predeal(&mut predeal)?;
    let rest = parser.peek();
    if rest.is_end() { Ok(predeal) } else { Err(rest.instead_of("a seat, or a holding such as `SAKQ32`")) }
}

impl Parser<'_> {
    /// Reads one or more seats with their holdings, and lengths.
    pub(super) fn predeal(&mut self, predeal: &mut Predeal) -> Result<(), Fault> {
        let start = self.next;
        loop {
            if let Some(seat) = self.seat() {
                self.holdings(seat, predeal)?;
            } else if let Some(length) = self.suit_length() {
                predeal.lengths.push(length);
            } else if self.next == start {
                return Err(self.peek().instead_of("a seat and its cards, such as `south SAKQ32,HJT92`"));
            } else {
                return Ok(());
            }
        }
    }

    fn holdings(&mut self, seat: Seat, predeal: &mut Predeal) -> Result<(), Fault> {
        self.eat(",");
        loop {
            let token = self.take();
            let cards = cards(token.text)
                .ok_or_else(|| token.instead_of("a suit and its cards, such as `SAKQ32`"))?;
            for card in cards {
                predeal.add(seat, card).map_err(|error| token.fault(error))?;
            }
            // In a script, a name such as `HT` could start the next statement.
            let goes_on = self.eat(",")
                || self.dialect == Dialect::Condition && self::cards(self.peek().text).is_some();
            if !goes_on || matches!(words::meaning(self.peek().text), Some(Word::Seat(_))) {
                return Ok(());
            }
        }
    }

    /// Reads `spades(north) == 1`, unless that only starts an expression.
    fn suit_length(&mut self) -> Option<SuitLength> {
        let [suit, open, seat, close, equals, number, after, ..] = self.tokens[self.next..] else {
            return None;
        };
        let (Word::Suit(suit), Word::Seat(seat)) = (words::meaning(suit.text)?, words::meaning(seat.text)?)
        else {
            return None;
        };
        let ends_here = after.is_end() || after.is_name() && !after.is("and") && !after.is("or");
        if !(open.is("(") && close.is(")") && equals.is("==") && ends_here) {
            return None;
        }
        let length = number.text.parse().ok()?;
        self.next += 6;
        Some(SuitLength { seat, suit, length })
    }
}

/// The cards of `SAKQ32`.
fn cards(text: &str) -> Option<Vec<Card>> {
    let text = text.replace("10", "T");
    let mut symbols = text.chars();
    let suit = Suit::from_char(symbols.next()?)?;
    symbols.map(|symbol| Some(Card::new(Rank::from_char(symbol)?, suit))).collect()
}
