//! Conditions on a hand, in the syntax of the `dealer` program.

mod graph;
mod lexer;
mod parser;
mod ranges;
mod terms;
mod words;

use std::fmt;
use std::str::FromStr;

use flipdeck_text::{SyntaxError, is_space};

pub(crate) use self::graph::{Graph, Id, Node, Op};
use crate::Seat;

/// A parsed expression: a number for each hand.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub(crate) graph: Graph,
    pub(crate) root: Id,
    pub(crate) seat: Option<Seat>,
    notes: Vec<SyntaxError>,
}

/// What a hand must be like, such as `15 <= hcp <= 17 and balanced`. The default is met by every hand.
///
/// The syntax is that of the `dealer` program, with the seat optional. Unlike there, `15 <= hcp <= 17` is a
/// range, and the word `not` binds looser than comparisons. A condition may have 10,000 characters and be nested
/// 100 deep. It prints as it was written.
///
/// ```
/// use flipdeck_bridge::{Condition, Seat};
///
/// let weak_two: Condition = "shape(west, 6xxx - any 0xxx) && hcp(west, spades) >= 5".parse()?;
/// assert_eq!(weak_two.seat(), Some(Seat::West));
///
/// let error = "spades > harts".parse::<Condition>().unwrap_err();
/// assert_eq!(error.to_string(), "column 10: unknown word `harts`; did you mean `hearts`?");
/// # Ok::<(), flipdeck_bridge::SyntaxError>(())
/// ```
#[derive(Clone)]
pub struct Condition {
    text: String,
    pub(crate) expression: Expression,
}

impl Condition {
    /// The seat that the condition names, if any.
    pub fn seat(&self) -> Option<Seat> {
        self.expression.seat
    }

    /// What is valid but probably not meant, such as `hcp == 15-17`, which subtracts.
    pub fn notes(&self) -> &[SyntaxError] {
        &self.expression.notes
    }
}

impl Default for Condition {
    fn default() -> Self {
        let mut graph = Graph::default();
        let root = graph.number(1);
        Self { text: "1".to_owned(), expression: Expression { graph, root, seat: None, notes: Vec::new() } }
    }
}

impl FromStr for Condition {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Ok(Self { expression: parser::parse(text)?, text: text.to_owned() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.text).finish()
    }
}

/// What a [`table`](crate::table) is of: `pattern`, a measure such as `hcp`, or any expression that a
/// [`Condition`] can hold, such as `spades + hearts`. It prints as it was written.
#[derive(Clone)]
pub struct Statistic {
    text: String,
    pub(crate) subject: Subject,
}

#[derive(Clone)]
pub(crate) enum Subject {
    Pattern,
    Number(Expression),
}

impl Statistic {
    /// As [`Condition::notes`].
    pub fn notes(&self) -> &[SyntaxError] {
        match &self.subject {
            Subject::Pattern => &[],
            Subject::Number(expression) => &expression.notes,
        }
    }
}

impl FromStr for Statistic {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let is_pattern = text.trim_matches(is_space).eq_ignore_ascii_case(words::PATTERN);
        let subject = if is_pattern { Subject::Pattern } else { Subject::Number(parser::parse(text)?) };
        Ok(Self { text: text.to_owned(), subject })
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Statistic").field(&self.text).finish()
    }
}
