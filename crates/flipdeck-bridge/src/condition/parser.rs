//! The operators of a condition, from the loosest to the tightest:
//!
//! ```text
//! ? :    or ||    and &&    not    == !=    < <= > >=    + -    * / %    ! and unary -
//! ```

use flipdeck_text::SyntaxError;

use super::lexer::{self, Token};
use super::words::{self, Word};
use super::{Expression, Graph, Id, Node, Op};
use crate::Seat;
use crate::error::Fault;

const MAX_CHARACTERS: usize = 10_000;
const MAX_DEPTH: usize = 100;

/// Leaves room for the difference of any two values in 63 bits.
const MAX_VALUE: u64 = 1_000_000_000_000_000_000;

const EQUALITY: &[(&str, Op)] = &[("==", Op::Equal), ("!=", Op::Unequal)];
const ORDER: &[(&str, Op)] = &[("<", Op::Less), ("<=", Op::AtMost), (">", Op::Greater), (">=", Op::AtLeast)];
const SUM: &[(&str, Op)] = &[("+", Op::Add), ("-", Op::Subtract)];
const PRODUCT: &[(&str, Op)] = &[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)];

const USE_EQUALS: &str = "compare with `==`; a single `=` only defines a new name, before the condition";

pub(super) type Parsed = Result<Id, Fault>;

pub(super) fn parse(text: &str) -> Result<Expression, SyntaxError> {
    parse_script(text).map_err(|fault| locate(text, fault))
}

/// Gives a fault its column, and its line if the text has several.
fn locate(text: &str, fault: Fault) -> SyntaxError {
    let before = &text[..fault.offset];
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let error = SyntaxError::at(&text[start..], fault.offset - start, fault.cause);
    if text.trim_end().contains('\n') {
        error.on_line(before.matches('\n').count() as u64 + 1)
    } else {
        error
    }
}

fn parse_script(text: &str) -> Result<Expression, Fault> {
    if let Some((offset, _)) = text.char_indices().nth(MAX_CHARACTERS) {
        return Err(Fault::new(offset, "the condition is longer than the limit of 10,000 characters"));
    }
    let mut parser = Parser { text, tokens: lexer::tokens(text)?, ..Parser::default() };
    let root = parser.script()?;
    let notes = parser.notes.into_iter().map(|note| locate(text, note)).collect();
    Ok(Expression { graph: parser.graph, root, seat: parser.seat, notes })
}

#[derive(Default)]
pub(super) struct Parser<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Vec<Token<'a>>,
    next: usize,
    /// The parentheses that are open, and the prefix and `?` operators that wait for an operand.
    parentheses: usize,
    operators: usize,
    pub(super) graph: Graph,
    pub(super) seat: Option<Seat>,
    pub(super) defined: Vec<(&'a str, Id)>,
    pub(super) notes: Vec<Fault>,
}

impl<'a> Parser<'a> {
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
            Some(Word::Refused(reason)) => token.fault(format!("`{}` {reason}", token.text)),
            None if token.is_name() && self.defined.iter().all(|(name, _)| *name != token.text) => {
                self.unknown(token)
            }
            _ => token.instead_of(wanted),
        }
    }

    pub(super) fn unknown(&self, token: Token<'_>) -> Fault {
        token.fault(words::unknown(token.text, self.defined.iter().map(|&(name, _)| name)))
    }

    /// Any number of `name = expression`, then the expression that counts.
    fn script(&mut self) -> Parsed {
        while self.peek().is_name() && self.tokens[self.next + 1].is("=") {
            let (name, equals) = (self.take(), self.take());
            // Scripts for `dealer` define words that it lacks, such as `balanced` and `ltc`. Without the word
            // `condition` to follow, `ltc = 7` is more likely a comparison.
            let is_free = match words::meaning(name.text) {
                None | Some(Word::Balanced) => true,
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
            self.defined.push((name.text, value));
        }
        self.eat("condition");
        let root = self.choice()?;
        match self.peek() {
            token if token.is_end() => Ok(root),
            token if token.is(")") => Err(token.fault("this `)` closes nothing")),
            _ => Err(self.unexpected("an operator such as `and` or `>=`")),
        }
    }

    fn choice(&mut self) -> Parsed {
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
        let start = self.next;
        let left = self.range()?;
        let middle = self.next;
        let Some((_, op)) = self.operator(EQUALITY) else { return Ok(left) };
        let right = self.range()?;
        self.note_hyphen(start..middle, op, middle + 1..self.next);
        // Read as in C, `spades == hearts == 4` would quietly be false for every hand.
        if let Some((second, _)) = self.operator(EQUALITY) {
            return Err(second
                .fault("a chain of `==` or `!=` is unclear; write `a == b and b == c`, or use parentheses"));
        }
        Ok(self.graph.binary(op, left, right))
    }

    fn range(&mut self) -> Parsed {
        let mut start = self.next;
        let (mut left, mut comparisons) = (self.sum()?, Vec::new());
        while let Some((_, op)) = self.operator(ORDER) {
            let after = self.next;
            let right = self.sum()?;
            self.note_hyphen(start..after - 1, op, after..self.next);
            start = after;
            comparisons.push(self.graph.binary(op, left, right));
            left = right;
        }
        Ok(if comparisons.is_empty() { left } else { self.graph.join(Op::And, comparisons) })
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
            if self.graph.facts(left).bound > MAX_VALUE {
                return Err(token.fault("the result could pass the limit of 10^18"));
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
        let value = token.text.parse::<i64>().ok().filter(|value| value.unsigned_abs() <= MAX_VALUE);
        Ok(self.graph.number(value.ok_or_else(|| token.fault("the number is above the limit of 10^18"))?))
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
