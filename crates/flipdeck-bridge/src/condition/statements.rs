//! The statements of a script for the `dealer` program.

use flipdeck_text::SyntaxError;

use super::dialect::Dialect;
use super::lexer::Token;
use super::parser::{self, Parser, USE_EQUALS};
use super::slips::slip_in_script;
use super::words;
use crate::Predeal;
use crate::deal::{BoardRules, Vulnerable};
use crate::error::Fault;
use crate::expression::{Expression, Graph, Id};

pub(crate) const MAX_BYTES: usize = 1 << 20;

/// A definition is stored once however often it is used, so this bounds what definitions expand to.
const MAX_NODES: usize = 100_000;

const ACTIONS_WITH_ARGUMENTS: [&str; 5] = ["print", "printes", "printcompact", "printoneline", "frequency"];
const PLAIN_ACTIONS: [&str; 4] = ["printall", "printew", "printpbn", "evalcontract"];

/// What to do with text that `dealer` reads in another way than its writer probably meant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slips {
    Refused,
    AsDealer,
}

/// What the statements of a script say.
pub(crate) struct Statements {
    pub(crate) condition: Option<Expression>,
    pub(crate) predeal: Predeal,
    pub(crate) produce: Option<u64>,
    pub(crate) rules: BoardRules,
    /// On the statements that were skipped.
    pub(crate) note: Option<SyntaxError>,
}

pub(crate) fn parse(text: &str, slips: Slips) -> Result<Statements, SyntaxError> {
    read(text, slips).map_err(|fault| parser::locate(text, fault, Dialect::Script))
}

fn read(text: &str, slips: Slips) -> Result<Statements, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(
            text.floor_char_boundary(MAX_BYTES),
            "the script is longer than the limit of 1 MiB",
        ));
    }
    let parser = Parser { as_dealer: slips == Slips::AsDealer, ..Parser::new(text, Dialect::Script)? };
    let mut reader = Reader { parser, ..Reader::default() };
    while !reader.parser.peek().is_end() {
        let start = reader.parser.peek();
        reader.statement()?;
        if reader.parser.graph.nodes().len() > MAX_NODES {
            return Err(start.fault("the script passes the limit of 100,000 different terms and operations"));
        }
    }
    reader.finish()
}

/// An expression that stands as a condition.
struct Stated {
    root: Id,
    refusal: Option<Fault>,
}

#[derive(Default)]
struct Reader<'a> {
    parser: Parser<'a>,
    condition: Option<Stated>,
    /// The start of the first condition that follows another.
    second_condition: Option<Token<'a>>,
    predeal: Predeal,
    produce: Option<u64>,
    rules: BoardRules,
    skipped: Vec<Token<'a>>,
}

impl<'a> Reader<'a> {
    fn statement(&mut self) -> Result<(), Fault> {
        self.parser.refusal = None;
        if self.parser.starts_definition() {
            return self.definition();
        }
        let word = self.parser.peek();
        let is_command = ["generate", "produce", "dealer", "vulnerable", "predeal", "action", "condition"]
            .iter()
            .any(|command| word.is(command) && !self.parser.defined.contains_key(word.text));
        if !is_command {
            return self.condition(word);
        }
        self.parser.take();
        match word.text.to_ascii_lowercase().as_str() {
            "generate" => {
                self.skipped.push(word);
                self.number()?;
            }
            // In `dealer` the first number stands, and 0 is none.
            "produce" => self.produce = self.produce.or(Some(self.number()?).filter(|&count| count > 0)),
            "dealer" => {
                let token = self.parser.peek();
                self.rules.dealer =
                    Some(self.parser.seat().ok_or_else(|| token.instead_of("a seat such as `north`"))?);
            }
            "vulnerable" => self.rules.vulnerable = Some(self.vulnerable()?),
            "predeal" => self.parser.predeal(&mut self.predeal)?,
            "action" => {
                self.skipped.push(word);
                while self.action()? && self.parser.eat(",") {}
            }
            _ => self.condition(word)?,
        }
        Ok(())
    }

    fn definition(&mut self) -> Result<(), Fault> {
        let (name, _equals) = (self.parser.take(), self.parser.take());
        if words::is_reserved(name.text) {
            return Err(name.fault(format!("`{}` is a word of dealer, and cannot be defined", name.text)));
        }
        if self.parser.defined.contains_key(name.text) {
            return Err(name.fault(format!("`{}` is defined already; compare with `==`", name.text)));
        }
        let value = self.parser.choice()?;
        self.parser.define(name.text, value);
        Ok(())
    }

    /// As in `dealer`, any expression on its own is a condition, and there the last one counts.
    fn condition(&mut self, start: Token<'a>) -> Result<(), Fault> {
        match start.text {
            "=" => return Err(start.fault(USE_EQUALS)),
            ")" => return Err(start.fault("this `)` closes nothing")),
            "pointcount" | "altcount" => {
                return Err(start
                    .fault(format!("`{}` changes what the cards count, which is not offered", start.text)));
            }
            _ => {}
        }
        let value = self.parser.choice()?;
        self.parser.check_yes_or_no(value);
        if self.condition.replace(Stated { root: value.id, refusal: self.parser.refusal.take() }).is_some() {
            self.second_condition.get_or_insert(start);
        }
        Ok(())
    }

    fn number(&mut self) -> Result<u64, Fault> {
        let token = self.parser.take();
        token.text.parse().map_err(|_| token.instead_of("a number of deals"))
    }

    fn vulnerable(&mut self) -> Result<Vulnerable, Fault> {
        let token = self.parser.take();
        match token.text.to_ascii_lowercase().as_str() {
            "none" => Ok(Vulnerable::None),
            "ns" => Ok(Vulnerable::NorthSouth),
            "ew" => Ok(Vulnerable::EastWest),
            "all" | "both" => Ok(Vulnerable::All),
            _ => Err(token.instead_of("`none`, `NS`, `EW` or `all`")),
        }
    }

    /// Passes over an action, if one comes next. Its end must be found, as any statement can follow.
    fn action(&mut self) -> Result<bool, Fault> {
        let word = self.parser.peek().text;
        let has_arguments = ACTIONS_WITH_ARGUMENTS.contains(&word);
        if !has_arguments && word != "average" && !PLAIN_ACTIONS.contains(&word) {
            return Ok(false);
        }
        self.parser.take();
        if self.parser.peek().is_string() {
            self.parser.take();
        }
        if word == "average" {
            self.parser.choice()?;
        } else if has_arguments && self.parser.peek().is("(") {
            self.parser.skip_parentheses()?;
        }
        Ok(true)
    }

    fn finish(self) -> Result<Statements, Fault> {
        if let Some(fault) = self.slip_among_statements().filter(|_| !self.parser.as_dealer) {
            return Err(slip_in_script(fault));
        }
        let note = self.note_on_skipped().map(|note| parser::locate(self.parser.text, note, Dialect::Script));
        let condition = match self.condition {
            Some(Stated { refusal: Some(refusal), .. }) => return Err(refusal),
            Some(Stated { root, .. }) => Some(only_needed(&self.parser.graph, root)),
            None => None,
        };
        Ok(Statements { condition, predeal: self.predeal, produce: self.produce, rules: self.rules, note })
    }

    /// A condition that would be dropped, or one that was forgotten.
    fn slip_among_statements(&self) -> Option<Fault> {
        if let Some(start) = self.second_condition {
            return Some(start.fault("this second condition would replace the first; join them with `and`"));
        }
        let has_action = self.skipped.iter().any(|token| token.is("action"));
        if self.condition.is_some() || has_action {
            return None;
        }
        let first = self.parser.tokens[0];
        let cause = match self.parser.names.last() {
            Some(name) => {
                format!("the script has no condition to use its definitions; add `condition {name}`")
            }
            None if first.is_end() => "the script is empty, and so has no condition".to_owned(),
            None => return None,
        };
        Some(first.fault(cause))
    }

    fn note_on_skipped(&self) -> Option<Fault> {
        let has = |word| self.skipped.iter().any(|token| token.is(word));
        let cause = match (has("generate"), has("action")) {
            (true, true) => "`generate` and `action` are skipped",
            (true, false) => "`generate` is skipped",
            (false, _) => "`action` is skipped",
        };
        self.skipped.first().map(|token| token.fault(cause))
    }
}

/// The expression at `root`, without the definitions that it does not use.
fn only_needed(all: &Graph, root: Id) -> Expression {
    let mut graph = Graph::default();
    let root = graph.import(all, root, None);
    Expression { seats: graph.facts(root).seats, graph, root, has_seatless: false }
}
