//! Notes on a range that is written with a hyphen, and so is a subtraction: `hcp == 15-17`.

use std::ops::Range;

use super::Op;
use super::parser::Parser;
use crate::error::Fault;

impl Parser<'_> {
    /// Looks at a comparison that has just been read. Each side is a range of tokens.
    pub(super) fn note_hyphen(&mut self, left: Range<usize>, op: Op, right: Range<usize>) {
        for (numbers, other) in [(right.clone(), left.clone()), (left, right)] {
            let [first, minus, second] = self.tokens[numbers] else { continue };
            let (Ok(a), Ok(b)) = (first.text.parse::<i64>(), second.text.parse::<i64>()) else { continue };
            // `hcp >= 26 - 15` is a subtraction that is meant.
            if !minus.is("-") || a >= b && !matches!(op, Op::Equal | Op::Unequal) {
                continue;
            }
            let range = format!("{} <= {} <= {}", a.min(b), self.source(other), a.max(b));
            let range = if op == Op::Unequal { format!("not ({range})") } else { range };
            let cause =
                format!("`{a}-{b}` is a subtraction, which gives {}; for the range, write `{range}`", a - b);
            self.notes.push(Fault::new(first.offset, cause));
        }
    }

    /// Some tokens as they were written, or a stand-in if that is too much for a message.
    fn source(&self, tokens: Range<usize>) -> &str {
        let text = self.text[self.tokens[tokens.start].offset..self.tokens[tokens.end].offset].trim_end();
        if text.len() <= 60 && !text.contains(char::is_control) { text } else { "..." }
    }
}
