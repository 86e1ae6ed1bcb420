//! The terms of a condition, with their arguments.

use flipdeck_cards::{Card, Suit};

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::words::{self, Word};
use super::{Node, Op};
use crate::error::Fault;
use crate::holding::Metric;
use crate::shape::{ShapeSet, ShapeTerm};

const BALANCED: [[u8; 4]; 3] = [[4, 3, 3, 3], [4, 4, 3, 2], [5, 3, 3, 2]];

/// What may stand in the parentheses after a term.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Seat,
    SeatAndSuit,
}

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Parsed {
        let token = self.take();
        if let Some(&(_, value)) = self.defined.iter().rfind(|(name, _)| *name == token.text) {
            if token.is("balanced") {
                self.arguments(Takes::Seat)?;
            }
            return Ok(value);
        }
        match words::meaning(token.text).ok_or_else(|| self.unknown(token))? {
            Word::Sum(metrics) => {
                let suits = self.arguments(Takes::SeatAndSuit)?.map_or(Suit::ALL.to_vec(), |suit| vec![suit]);
                let first = self.graph.total(metrics[0], &suits);
                Ok(metrics[1..].iter().fold(first, |sum, &metric| {
                    let more = self.graph.total(metric, &suits);
                    self.graph.binary(Op::Add, sum, more)
                }))
            }
            Word::Suit(suit) => {
                self.arguments(Takes::Seat)?;
                Ok(self.graph.add(Node::Term(Metric::Length, suit)))
            }
            Word::Balanced => {
                self.arguments(Takes::Seat)?;
                let mut shapes = ShapeSet::default();
                BALANCED
                    .into_iter()
                    .for_each(|lengths| shapes.insert(ShapeTerm::AnyOrder(lengths.map(Some))));
                Ok(self.graph.add(Node::Shape(shapes)))
            }
            Word::Shape => self.call(Self::shapes),
            Word::HasCard => self.call(Self::card),
            Word::Seat(_) => {
                Err(token.fault(format!("a seat goes inside a term, as in `hcp({})`", token.text)))
            }
            Word::Keyword => Err(token.instead_of("a number or a term such as `hcp`")),
            Word::Refused(reason) => Err(token.fault(format!("`{}` {reason}", token.text))),
        }
    }

    /// Reads the seat, if one comes next.
    fn seat(&mut self) -> Result<bool, Fault> {
        let Some(Word::Seat(seat)) = words::meaning(self.peek().text) else { return Ok(false) };
        let token = self.take();
        match *self.seat.get_or_insert(seat) {
            first if first == seat => Ok(true),
            first => Err(token.fault(format!(
                "this names two seats, {} and {}; a condition can only be about one hand",
                first.name(),
                seat.name()
            ))),
        }
    }

    /// Reads nothing, `()` or `(seat)`, and where a suit is allowed also `(suit)` or `(seat, suit)`.
    fn arguments(&mut self, takes: Takes) -> Result<Option<Suit>, Fault> {
        let allows_suit = takes == Takes::SeatAndSuit;
        if !self.eat("(") || self.eat(")") {
            return Ok(None);
        }
        let has_seat = self.seat()?;
        let mut suit = None;
        if !has_seat || allows_suit && self.eat(",") {
            let token = self.take();
            let wanted = match (has_seat, allows_suit) {
                (true, _) => "a suit such as `spades`",
                (false, true) => "a seat such as `north` or a suit such as `spades`",
                (false, false) => "a seat such as `north`",
            };
            suit = match words::meaning(token.text) {
                Some(Word::Suit(suit)) if allows_suit => Some(suit),
                _ => return Err(self.misspelt(token, wanted)),
            };
        }
        self.expect(")")?;
        Ok(suit)
    }

    fn misspelt(&self, token: Token<'_>, wanted: &str) -> Fault {
        // A short word is more likely a card, a shape or an initial than a slip in a known word.
        let is_word = token.text.len() >= 3
            && token.text.bytes().all(|byte| byte.is_ascii_alphabetic() && byte != b'x');
        if is_word && words::meaning(token.text).is_none() {
            self.unknown(token)
        } else {
            token.instead_of(wanted)
        }
    }

    /// Reads `(argument)` or `(seat, argument)`.
    fn call(&mut self, argument: fn(&mut Self) -> Result<Node, Fault>) -> Parsed {
        self.expect("(")?;
        if self.seat()? {
            self.expect(",")?;
        }
        let node = argument(self)?;
        self.expect(")")?;
        Ok(self.graph.add(node))
    }

    fn card(&mut self) -> Result<Node, Fault> {
        let token = self.take();
        let card: Card =
            token.text.parse().map_err(|_| self.misspelt(token, "a card, rank then suit, such as `TC`"))?;
        Ok(Node::Term(Metric::Holds(card.rank()), card.suit()))
    }

    /// Reads `any 4333 + 54xx - any 0xxx`, which adds and removes shapes from left to right.
    fn shapes(&mut self) -> Result<Node, Fault> {
        let mut shapes = ShapeSet::default();
        shapes.insert(self.shape_term()?);
        loop {
            if self.eat("+") {
                shapes.insert(self.shape_term()?);
            } else if self.eat("-") {
                shapes.remove(self.shape_term()?);
            } else {
                return Ok(Node::Shape(shapes));
            }
        }
    }

    /// Reads `54xx`, `any 4333` or `any4333`.
    fn shape_term(&mut self) -> Result<ShapeTerm, Fault> {
        let follows_any = self.eat("any");
        let token = self.take();
        let joined_to_any = token.text.strip_prefix("any").filter(|_| !follows_any);
        let Some(lengths) = lengths(joined_to_any.unwrap_or(token.text)) else {
            return Err(self.misspelt(token, "a shape of four digits or `x`, such as `54xx` or `any 4333`"));
        };
        let cards: u8 = lengths.iter().flatten().sum();
        if cards > 13 || cards < 13 && !lengths.contains(&None) {
            return Err(token.fault(format!("a hand has 13 cards, but this shape has {cards}")));
        }
        let is_any = follows_any || joined_to_any.is_some();
        Ok(if is_any { ShapeTerm::AnyOrder(lengths) } else { ShapeTerm::InOrder(lengths) })
    }
}

fn lengths(text: &str) -> Option<[Option<u8>; 4]> {
    let symbols: [u8; 4] = text.as_bytes().try_into().ok()?;
    let is_valid = symbols.iter().all(|symbol| matches!(symbol, b'0'..=b'9' | b'x' | b'X'));
    is_valid.then(|| symbols.map(|symbol| symbol.is_ascii_digit().then(|| symbol - b'0')))
}
