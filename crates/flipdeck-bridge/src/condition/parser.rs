//! The operators of a condition, from the loosest to the tightest:
//!
//! ```text
//! ? :    or ||    and &&    not    == !=    < <= > >=    + -    * / %    ! and unary -
//! ```
//!
//! In a script, `not` is `!`, and a chain of comparisons is read from the left, as in C.

use std::collections::HashMap;

use flipdeck_text::SyntaxError;

use super::lexer::{self, Token};
use super::words::{self, Word};
use super::{Expression, Graph, Id, Node, Op};
use crate::error::Fault;

const MAX_CHARACTERS: usize = 10_000;
const MAX_DEPTH: usize = 100;

/// Each note is placed by a pass over the text, and more would not be read.
const MAX_NOTES: usize = 20;

const EQUALITY: &[(&str, Op)] = &[("==", Op::Equal), ("!=", Op::Unequal)];
const ORDER: &[(&str, Op)] = &[("<", Op::Less), ("<=", Op::AtMost), (">", Op::Greater), (">=", Op::AtLeast)];
const SUM: &[(&str, Op)] = &[("+", Op::Add), ("-", Op::Subtract)];
const PRODUCT: &[(&str, Op)] = &[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];

pub(super) const USE_EQUALS: &str =
    "compare with `==`; a single `=` only defines a new name, before the condition";

pub(super) type Parsed = Result<Id, Fault>;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dialect {
    #[default]
    Condition,
    /// Where the two differ, words have the meaning that `dealer` gives them.
    Script,
}

impl Dialect {
    fn max_value(self) -> u64 {
        match self {
            // This leaves room for the difference of any two values in 63 bits.
            Self::Condition => 1_000_000_000_000_000_000,
            // Beyond this, `dealer` overflows.
            Self::Script => i32::MAX as u64,
        }
    }

    fn max_value_name(self) -> &'static str {
        match self {
            Self::Condition => "10^18",
            Self::Script => "2^31 - 1 in a script",
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Expression, SyntaxError> {
    parse_condition(text).map_err(|fault| locate(text, fault, Dialect::Condition))
}

/// Gives a fault its column, and its line if the text is a script or has several.
pub(super) fn locate(text: &str, fault: Fault, dialect: Dialect) -> SyntaxError {
    let before = &text[..fault.offset];
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let error = SyntaxError::at(&text[start..], fault.offset - start, fault.cause);
    if dialect == Dialect::Script || text.trim_end().contains('\n') {
        error.on_line(before.matches('\n').count() as u64 + 1)
    } else {
        error
    }
}

fn parse_condition(text: &str) -> Result<Expression, Fault> {
    if let Some((offset, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(Fault::new(offset, "the condition is longer than the limit of 10,000 characters"));
    }
    let mut parser = Parser::new(text, Dialect::Condition)?;
    let root = parser.definitions_and_condition()?;
    if let Some(token) = parser.seatless.filter(|_| parser.seats.count_ones() > 1) {
        return Err(Parser::needs_seat(token, "a condition on several seats"));
    }
    let notes = parser.notes_on(root);
    Ok(Expression {
        graph: parser.graph,
        root,
        seats: parser.seats,
        has_seatless: parser.seatless.is_some(),
        notes,
    })
}

/// What a name stands for.
#[derive(Clone)]
pub(super) struct Definition {
    pub(super) value: Id,
    /// Its use of a term that is not offered, which is a fault only if the condition needs it.
    pub(super) refusal: Option<Fault>,
}

/// A remark on a node that is valid but probably not meant.
pub(super) struct Note {
    pub(super) node: Id,
    pub(super) remark: Fault,
}

#[derive(Default)]
pub(super) struct Parser<'a> {
    pub(super) dialect: Dialect,
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    pub(super) next: usize,
    /// The parentheses that are open, and the prefix and `?` operators that wait for an operand.
    parentheses: usize,
    operators: usize,
    pub(super) graph: Graph,
    /// A bit for each seat that has been named.
    pub(super) seats: u8,
    /// The first term without a seat.
    pub(super) seatless: Option<Token<'a>>,
    pub(super) defined: HashMap<&'a str, Definition>,
    /// The defined names in order.
    names: Vec<&'a str>,
    /// As [`Definition::refusal`], for the statement of a script that is being read.
    pub(super) refusal: Option<Fault>,
    pub(super) notes: Vec<Note>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, dialect: Dialect) -> Result<Self, Fault> {
        Ok(Self { dialect, text, tokens: lexer::tokens(text, dialect)?, ..Self::default() })
    }

    /// The notes on what `root` needs.
    pub(super) fn notes_on(&self, root: Id) -> Vec<SyntaxError> {
        if self.notes.is_empty() {
            return Vec::new();
        }
        let needed = self.graph.needed_by([root]);
        let notes =
            self.notes.iter().filter(|note| needed.binary_search_by_key(&note.node.0, |id| id.0).is_ok());
        notes.take(MAX_NOTES).map(|note| locate(self.text, note.remark.clone(), self.dialect)).collect()
    }

    pub(super) fn define(&mut self, name: &'a str, value: Id) {
        self.names.push(name);
        self.defined.insert(name, Definition { value, refusal: self.refusal.take() });
    }

    pub(super) fn starts_definition(&self) -> bool {
        self.peek().is_name() && self.tokens[self.next + 1].is("=")
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    /// The next token. The end comes as often as it is asked for.
    pub(super) fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(!token.is_end());
        token
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.next += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Fault> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    /// The fault for the next token, which follows a complete operand.
    fn unexpected(&self, wanted: &str) -> Fault {
        let token = self.peek();
        match words::meaning(token.text) {
            _ if token.is("=") => token.fault(USE_EQUALS),
            Some(Word::Refused(reason)) if self.dialect == Dialect::Condition => {
                token.fault(format!("`{}` {reason}", token.text))
            }
            None if token.is_name() && !self.defined.contains_key(token.text) => self.unknown(token),
            _ => token.instead_of(wanted),
        }
    }

    pub(super) fn unknown(&self, token: Token<'_>) -> Fault {
        token.fault(words::unknown(token.text, self.names.iter().copied()))
    }

    /// Any number of `name = expression`, then the expression that counts.
    fn definitions_and_condition(&mut self) -> Parsed {
        while self.starts_definition() {
            let (name, equals) = (self.take(), self.take());
            // Scripts for `dealer` define words that it lacks, such as `balanced` and `ltc`. Without the word
            // `condition` to follow, `ltc = 7` is more likely a comparison.
            let is_free = match words::meaning(name.text) {
                None | Some(Word::Patterns(_)) => true,
                Some(Word::Sum(_)) => self.tokens[self.next..].iter().any(|token| token.is("condition")),
                Some(_) => false,
            };
            if !is_free {
                return Err(equals.fault(USE_EQUALS));
            }
            let value = self.choice()?;
            if self.peek().is_end() {
                return Err(equals.fault(USE_EQUALS));
            }
            self.define(name.text, value);
        }
        self.eat("condition");
        let root = self.choice()?;
        match self.peek() {
            token if token.is_end() => Ok(root),
            token if token.is(")") => Err(token.fault("this `)` closes nothing")),
            _ => Err(self.unexpected("an operator such as `and` or `>=`")),
        }
    }

    pub(super) fn choice(&mut self) -> Parsed {
        let (mut branches, mut last) = (Vec::new(), self.either()?);
        while self.peek().is("?") {
            branches.push((last, self.nested(Self::choice)?));
            self.expect(":")?;
            last = self.either()?;
        }
        for (test, then) in branches.into_iter().rev() {
            last = self.graph.add(Node::Choose { test, then, otherwise: last });
        }
        Ok(last)
    }

    fn either(&mut self) -> Parsed {
        self.joined(["or", "||"], Op::Or, |parser| parser.joined(["and", "&&"], Op::And, Self::equality))
    }

    fn joined(&mut self, spellings: [&str; 2], op: Op, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut operands = vec![operand(self)?];
        while spellings.iter().any(|spelling| self.eat(spelling)) {
            operands.push(operand(self)?);
        }
        Ok(self.graph.join(op, operands))
    }

    fn operator(&mut self, operators: &[(&str, Op)]) -> Option<(Token<'a>, Op)> {
        let &(_, op) = operators.iter().find(|(text, _)| self.peek().is(text))?;
        Some((self.take(), op))
    }

    fn equality(&mut self) -> Parsed {
        if self.dialect == Dialect::Script {
            return self.chain_from_left(EQUALITY, |parser| parser.chain_from_left(ORDER, Self::sum));
        }
        let start = self.next;
        let left = self.range()?;
        let middle = self.next;
        let Some((_, op)) = self.operator(EQUALITY) else { return Ok(left) };
        let right = self.range()?;
        // Read as in C, `spades == hearts == 4` would quietly be false for every hand.
        if let Some((second, _)) = self.operator(EQUALITY) {
            return Err(second
                .fault("a chain of `==` or `!=` is unclear; write `a == b and b == c`, or use parentheses"));
        }
        let comparison = self.graph.binary(op, left, right);
        self.note_hyphen(comparison, start..middle, middle + 1..self.next);
        Ok(comparison)
    }

    fn range(&mut self) -> Parsed {
        let mut start = self.next;
        let (mut left, mut comparisons) = (self.sum()?, Vec::new());
        while let Some((_, op)) = self.operator(ORDER) {
            let after = self.next;
            let right = self.sum()?;
            let comparison = self.graph.binary(op, left, right);
            self.note_hyphen(comparison, start..after - 1, after..self.next);
            comparisons.push(comparison);
            (start, left) = (after, right);
        }
        Ok(if comparisons.is_empty() { left } else { self.graph.join(Op::And, comparisons) })
    }

    /// Comparisons as `dealer` reads them: each compares the 0 or 1 of those before it.
    fn chain_from_left(&mut self, operators: &[(&str, Op)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.next;
        let mut left = operand(self)?;
        let mut is_chain = false;
        while let Some((token, op)) = self.operator(operators) {
            let after = self.next;
            let right = operand(self)?;
            left = self.graph.binary(op, left, right);
            if std::mem::replace(&mut is_chain, true) {
                self.note_chain(left, token);
            } else {
                self.note_hyphen(left, start..after - 1, after..self.next);
            }
        }
        Ok(left)
    }

    fn sum(&mut self) -> Parsed {
        self.arithmetic(SUM, |parser| parser.arithmetic(PRODUCT, Self::operand))
    }

    fn arithmetic(&mut self, operators: &[(&str, Op)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((token, op)) = self.operator(operators) {
            let right = operand(self)?;
            if matches!(op, Op::Divide | Op::Remainder) && self.graph.facts(right).bound == 0 {
                return Err(token.fault("this divides by zero"));
            }
            left = self.graph.binary(op, left, right);
            if self.graph.facts(left).bound > self.dialect.max_value() {
                let limit = self.dialect.max_value_name();
                return Err(token.fault(format!("the result could pass the limit of {limit}")));
            }
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        let token = self.peek();
        let (op, inner): (Op, fn(&mut Self) -> Parsed) = match token.text {
            "(" => return self.parenthesised(),
            "-" => (Op::Subtract, Self::operand),
            "!" => (Op::Equal, Self::operand),
            _ if self.defined.contains_key(token.text) => return self.term(),
            _ if token.is("not") && self.dialect == Dialect::Script => (Op::Equal, Self::operand),
            _ if token.is("not") => (Op::Equal, Self::equality),
            _ if token.is_name() => return self.term(),
            _ => return self.number(),
        };
        let (zero, value) = (self.graph.number(0), self.nested(inner)?);
        Ok(self.graph.binary(op, zero, value))
    }

    fn number(&mut self) -> Parsed {
        let token = self.take();
        if token.is_end() || !token.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(token.instead_of("a number or a term such as `hcp`"));
        }
        let value =
            token.text.parse::<i64>().ok().filter(|value| value.unsigned_abs() <= self.dialect.max_value());
        let too_large =
            || token.fault(format!("the number is above the limit of {}", self.dialect.max_value_name()));
        let value = value.ok_or_else(too_large)?;
        Ok(self.graph.number(value))
    }

    fn parenthesised(&mut self) -> Parsed {
        let open = self.take();
        self.parentheses = deeper(self.parentheses, open)?;
        let value = self.choice()?;
        self.parentheses -= 1;
        if self.peek().is_end() {
            return Err(open.fault("this `(` is never closed"));
        }
        self.expect(")")?;
        Ok(value)
    }

    /// Takes an operator and reads what it applies to.
    fn nested(&mut self, inner: fn(&mut Self) -> Parsed) -> Parsed {
        self.operators = deeper(self.operators, self.take())?;
        let value = inner(self)?;
        self.operators -= 1;
        Ok(value)
    }
}

fn deeper(depth: usize, token: Token<'_>) -> Result<usize, Fault> {
    if depth == MAX_DEPTH {
        return Err(token.fault("the condition is nested deeper than the limit of 100"));
    }
    Ok(depth + 1)
}
