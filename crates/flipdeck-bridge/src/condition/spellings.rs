//! Quotes what was written, and spells what was meant, for the messages about slips.

use super::dialect::Dialect;
use super::parser::Parser;
use super::phrase::{Comparison, Phrase, Span};
use crate::expression::Op;

/// The longest text that a message quotes.
const MAX_QUOTED_BYTES: usize = 60;

impl<'a> Parser<'a> {
    /// Some tokens as they were written, or a stand-in if that is too much for a message.
    pub(super) fn source(&self, span: Span) -> &'a str {
        let text = &self.text[self.tokens[span.start].offset..self.tokens[span.end - 1].end];
        if text.len() <= MAX_QUOTED_BYTES && !text.contains(char::is_control) { text } else { "..." }
    }

    pub(super) fn sign(&self, comparison: Comparison) -> &'a str {
        self.tokens[comparison.left.end].text
    }

    fn neighbours(&self, phrase: Phrase) -> impl Iterator<Item = usize> + use<> {
        phrase.span.start.checked_sub(1).into_iter().chain([phrase.span.end])
    }

    pub(super) fn is_beside(&self, phrase: Phrase, sign: &str) -> bool {
        self.neighbours(phrase).any(|place| self.tokens[place].is(sign))
    }

    pub(super) fn is_beside_comparison(&self, phrase: Phrase) -> bool {
        self.neighbours(phrase).any(|place| self.tokens[place].is_comparison())
    }

    /// In `(spades == hearts)`, the tokens of `hearts`.
    pub(super) fn last_side_within(&self, group: Phrase) -> Option<Span> {
        let Span { start, end } = group.span;
        let sign = (start..end).rfind(|&place| self.tokens[place].is_comparison())?;
        let is_group = self.tokens[start].is("(") && self.tokens[end - 1].is(")");
        is_group.then_some(Span { start: sign + 1, end: end - 1 })
    }

    pub(super) fn as_yes_or_no(&self, number: Phrase) -> String {
        let written = self.source(number.span);
        match number.literal() {
            Some(_) if is_shape(written) => self.shape_spelling(written),
            Some(_) if self.dialect == Dialect::Script => format!("hcp(north) == {written}"),
            Some(_) => format!("hcp == {written}"),
            None if self.tokens[number.span.start..number.span.end].iter().any(|token| token.is("?")) => {
                format!("({written}) > 0")
            }
            None => format!("{written} > 0"),
        }
    }

    pub(super) fn shape_spelling(&self, digits: &str) -> String {
        let seat = if self.dialect == Dialect::Script { "north, " } else { "" };
        format!("shape({seat}any {digits})")
    }

    pub(super) fn range_spelling(&self, subtraction: Phrase, low: i64, high: i64) -> String {
        let any_term = if self.dialect == Dialect::Script { "hcp(north)" } else { "hcp" };
        let term = self.compared.map_or(any_term, |span| self.source(span));
        let range = match self.dialect {
            Dialect::Condition => format!("{low} <= {term} <= {high}"),
            Dialect::Script => format!("{term} >= {low} and {term} <= {high}"),
        };
        if self.is_beside(subtraction, "!=") { format!("not ({range})") } else { range }
    }

    /// Gives the number at `place` of a list the comparison that it was meant to share, if there is one.
    pub(super) fn spelt_out(&self, op: Op, operands: &[Phrase], place: usize) -> Option<String> {
        let number = self.source(operands[place].span);
        let word = if op == Op::And { "and" } else { "or" };
        if is_shape(number) {
            return None;
        }
        // `spades == 5 or 6`
        if operands[place].literal().is_some()
            && let Some(earlier) = operands[..place].iter().rev().find_map(|operand| operand.comparison())
        {
            let (term, first) = (self.source(earlier.left), self.source(earlier.left.through(earlier.right)));
            let (word, sign) = match (op, earlier.op) {
                (_, Op::Unequal) => ("and", "!="),
                (Op::And, Op::AtLeast | Op::Greater) => (word, "<="),
                _ => (word, self.sign(earlier)),
            };
            return Some(format!("{first} {word} {term} {sign} {number}"));
        }
        // `spades or hearts >= 5`
        if let Some(later) = operands[place..].iter().find_map(|operand| operand.comparison()) {
            let (last, bound) = (self.source(later.left.through(later.right)), self.source(later.right));
            return Some(format!("{number} {} {bound} {word} {last}", self.sign(later)));
        }
        let [first, second] = [0, 1].map(|place| self.source(operands[place].span));
        let Span { start, end } = operands[0].span.through(operands[operands.len() - 1].span);
        // `(spades or hearts) >= 5`
        if let [close, sign, bound, ..] = self.tokens[end..]
            && close.is(")")
            && sign.is_comparison()
        {
            let (sign, bound) = (sign.text, bound.text);
            return Some(format!("{first} {sign} {bound} {word} {second} {sign} {bound}"));
        }
        // `spades == (5 or 6)`
        let left = self.compared.filter(|left| left.end + 2 == start)?;
        let (term, sign) = (self.source(left), self.tokens[left.end].text);
        Some(format!("{term} {sign} {first} {word} {term} {sign} {second}"))
    }
}

/// Whether a number reads as the lengths of four suits.
fn is_shape(text: &str) -> bool {
    let lengths: Option<Vec<u32>> = text.chars().map(|symbol| symbol.to_digit(10)).collect();
    lengths.is_some_and(|lengths| lengths.len() == 4 && lengths.iter().sum::<u32>() == 13)
}
