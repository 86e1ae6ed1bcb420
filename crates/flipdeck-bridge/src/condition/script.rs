//! The statements of a script for the `dealer` program.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use flipdeck_text::{Decoder, ReadError, SyntaxError};

use super::lexer::Token;
use super::parser::{self, Dialect, Parser, USE_EQUALS};
use super::{Condition, Expression, Graph, Id, words};
use crate::deal::{BoardRules, Vulnerable};
use crate::error::Fault;
use crate::{Deal, Predeal, Query};

const MAX_BYTES: usize = 1 << 20;

/// A definition is stored once however often it is used, so this bounds what definitions expand to.
const MAX_NODES: usize = 100_000;

/// What `dealer` produces for a script that prints its deals and names no number.
const DEFAULT_PRODUCE: u64 = 40;

const ACTIONS_WITH_ARGUMENTS: [&str; 5] = ["print", "printes", "printcompact", "printoneline", "frequency"];
const PLAIN_ACTIONS: [&str; 4] = ["printall", "printew", "printpbn", "evalcontract"];

/// A script for the `dealer` program, in which words have the meaning that they have there.
///
/// Its definitions, `condition`, `predeal`, `produce`, `dealer` and `vulnerable` are obeyed. `generate` and `action`
/// are skipped with a note. What would change the answer and is not offered, such as `tricks` or `pointcount`, is
/// refused by name. A script may have 1 MiB and 100,000 different terms and operations, and be nested 100 deep.
///
/// ```
/// use flipdeck_bridge::{Budget, Script};
///
/// let script: Script = "produce 8  fit = hearts(north) + hearts(south)  condition fit == 13".parse()?;
/// assert_eq!(script.produce(), 8);
/// assert_eq!(script.query().odds(&Budget::new())?.one_in().map(f64::round), Some(61_055.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    query: Query,
    produce: u64,
    pub(crate) rules: BoardRules,
    notes: Vec<SyntaxError>,
}

impl Script {
    /// Reads a script in UTF-8, UTF-16 or Windows-1252.
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        let (mut decoder, mut text) = (Decoder::new(source), String::new());
        while text.len() <= MAX_BYTES && decoder.read(&mut text)? {}
        Ok(text.parse()?)
    }

    /// The condition and the predeal.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// How many deals the script asks for: 40, as in `dealer`, unless it says otherwise.
    pub fn produce(&self) -> u64 {
        self.produce
    }

    /// As [`Deal::pbn`], with the dealer and the vulnerability that the script fixes.
    pub fn pbn<'a>(&self, deal: &'a Deal, board: u64) -> impl fmt::Display + use<'a> {
        deal.pbn_under(self.rules, board)
    }

    /// What was skipped, and what is valid but probably not meant.
    pub fn notes(&self) -> &[SyntaxError] {
        &self.notes
    }
}

impl FromStr for Script {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        read(text).map_err(|fault| parser::locate(text, fault, Dialect::Script))
    }
}

fn read(text: &str) -> Result<Script, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault::new(
            text.floor_char_boundary(MAX_BYTES),
            "the script is longer than the limit of 1 MiB",
        ));
    }
    let mut reader = Reader { parser: Parser::new(text, Dialect::Script)?, ..Reader::default() };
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
struct Stated<'a> {
    start: Token<'a>,
    root: Id,
    refusal: Option<Fault>,
}

#[derive(Default)]
struct Reader<'a> {
    parser: Parser<'a>,
    condition: Option<Stated<'a>>,
    /// The start of the first condition that a later one replaced.
    replaced: Option<Token<'a>>,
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

    /// As in `dealer`, any expression on its own is a condition, and the last one counts.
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
        let root = self.parser.choice()?;
        let earlier = self.condition.replace(Stated { start, root, refusal: self.parser.refusal.take() });
        self.replaced = self.replaced.or(earlier.map(|earlier| earlier.start));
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

    fn finish(mut self) -> Result<Script, Fault> {
        // An empty pipe, or definitions whose `condition` was forgotten, would pass for odds of 100 %.
        let asks_nothing =
            self.condition.is_none() && self.predeal == Predeal::default() && self.skipped.is_empty();
        let root = match self.condition.take() {
            Some(Stated { refusal: Some(refusal), .. }) => return Err(refusal),
            Some(stated) => stated.root,
            None => self.parser.graph.number(1),
        };
        let mut notes = self.parser.notes_on(root);
        let replaced =
            self.replaced.map(|start| start.fault("as in dealer, a later condition replaces this one"));
        let empty =
            asks_nothing.then(|| Fault::new(0, "the script has no condition, so every deal meets it"));
        let remarks = replaced.into_iter().chain(self.note_on_skipped()).chain(empty);
        notes.extend(remarks.map(|remark| parser::locate(self.parser.text, remark, Dialect::Script)));

        let mut graph = Graph::default();
        let root = graph.import(&self.parser.graph, root, None);
        let expression = Expression {
            seats: graph.facts(root).seats,
            graph,
            root,
            has_seatless: false,
            notes: Vec::new(),
        };
        let condition = Condition { text: self.parser.text.to_owned(), expression };
        let query = Query::of_script(condition, self.predeal);
        Ok(Script { query, produce: self.produce.unwrap_or(DEFAULT_PRODUCE), rules: self.rules, notes })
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

impl Parser<'_> {
    /// Passes over `(`, all that it holds, and its `)`.
    pub(super) fn skip_parentheses(&mut self) -> Result<(), Fault> {
        let open = self.peek();
        self.expect("(")?;
        let mut depth = 1;
        while depth > 0 {
            match self.take().text {
                "" => return Err(open.fault("this `(` is never closed")),
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }
}
