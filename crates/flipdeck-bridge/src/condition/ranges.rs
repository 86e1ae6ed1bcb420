//! Notes on a range that is none: `hcp == 15-17` subtracts, and in a script a chain of comparisons is read as in C.

use std::ops::Range;

use super::lexer::Token;
use super::parser::{Dialect, Note, Parser};
use super::{Id, Node, Op};

impl Parser<'_> {
    /// Looks at a comparison that has just been read. Each side is a range of tokens.
    pub(super) fn note_hyphen(&mut self, comparison: Id, left: Range<usize>, right: Range<usize>) {
        let Node::Binary(op, ..) = *self.graph.node(comparison) else { return };
        for (numbers, other) in [(right.clone(), left.clone()), (left, right)] {
            let [first, minus, second] = self.tokens[numbers] else { continue };
            let (Ok(a), Ok(b)) = (first.text.parse::<i64>(), second.text.parse::<i64>()) else { continue };
            // `hcp >= 26 - 15` is a subtraction that is meant.
            if !minus.is("-") || a >= b && !matches!(op, Op::Equal | Op::Unequal) {
                continue;
            }
            let (low, high, term) = (a.min(b), a.max(b), self.source(other));
            let range = match self.dialect {
                Dialect::Condition => format!("{low} <= {term} <= {high}"),
                Dialect::Script => format!("{term} >= {low} and {term} <= {high}"),
            };
            let range = if op == Op::Unequal { format!("not ({range})") } else { range };
            let cause =
                format!("`{a}-{b}` is a subtraction, which gives {}; for the range, write `{range}`", a - b);
            self.notes.push(Note { node: comparison, remark: first.fault(cause) });
        }
    }

    pub(super) fn note_chain(&mut self, comparison: Id, operator: Token<'_>) {
        let cause =
            "as in dealer, this compares the 0 or 1 of the comparison before it; join the two with `and`";
        self.notes.push(Note { node: comparison, remark: operator.fault(cause) });
    }

    /// Some tokens as they were written, or a stand-in if that is too much for a message.
    fn source(&self, tokens: Range<usize>) -> &str {
        let text = self.text[self.tokens[tokens.start].offset..self.tokens[tokens.end].offset].trim_end();
        if text.len() <= 60 && !text.contains(char::is_control) { text } else { "..." }
    }
}
