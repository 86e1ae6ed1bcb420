use std::fmt;
use std::io::Read;
use std::str::FromStr;

use flipdeck_text::{Decoder, ReadError, SyntaxError};

use crate::condition::statements::{self, MAX_BYTES, Slips, Statements};
use crate::deal::BoardRules;
use crate::{Condition, Deal, Query};

/// What `dealer` produces for a script that prints its deals and names no number.
const DEFAULT_PRODUCE: u64 = 40;

/// A script for the `dealer` program, in which words have the meaning that they have there.
///
/// Its definitions, `condition`, `predeal`, `produce`, `dealer` and `vulnerable` are obeyed. `generate` and `action`
/// are skipped with a note. What would change the answer and is not offered, such as `tricks` or `pointcount`, is
/// refused by name. A script may have 1 MiB and 100,000 different terms and operations, and be nested 100 deep.
///
/// What `dealer` reads in another way than it was probably meant, such as `15 <= hcp(north) <= 17`, is refused, except
/// by [`Script::read_as_dealer`] and [`Script::parse_as_dealer`].
///
/// ```
/// use flipdeck_bridge::{Budget, Script};
///
/// let script: Script = "produce 8  fit = hearts(north) + hearts(south)  condition fit == 13".parse()?;
/// assert_eq!(script.produce(), 8);
/// assert_eq!(script.query().odds(&Budget::new())?.one_in().map(f64::round), Some(61_055.0));
///
/// let chain = "condition 15 <= hcp(north) <= 17";
/// assert!(chain.parse::<Script>().is_err());
/// assert_eq!(Script::parse_as_dealer(chain)?.query().odds(&Budget::new())?.probability(), 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    query: Query,
    produce: u64,
    pub(crate) rules: BoardRules,
    note: Option<SyntaxError>,
}

impl Script {
    /// Reads a script in UTF-8, or in what its byte-order mark says. For any other encoding, wrap the source with
    /// [`Encoding::decode`](crate::Encoding::decode).
    pub fn read(source: impl Read) -> Result<Self, ReadError> {
        Ok(read_text(source)?.parse()?)
    }

    /// As [`Script::read`], but gives even a likely slip the meaning that it has in `dealer`.
    pub fn read_as_dealer(source: impl Read) -> Result<Self, ReadError> {
        Ok(Self::parse_as_dealer(&read_text(source)?)?)
    }

    /// As [`Script::read_as_dealer`], for a text.
    pub fn parse_as_dealer(text: &str) -> Result<Self, SyntaxError> {
        Self::new(text, Slips::AsDealer)
    }

    fn new(text: &str, slips: Slips) -> Result<Self, SyntaxError> {
        let Statements { condition, predeal, produce, rules, note } = statements::parse(text, slips)?;
        let query =
            Query::of_script(condition.map(|condition| Condition::of_script(text, condition)), predeal);
        Ok(Self { query, produce: produce.unwrap_or(DEFAULT_PRODUCE), rules, note })
    }

    /// The condition and the predeal. Without a condition it has deals and tables, but no odds.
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

    /// What was skipped.
    pub fn notes(&self) -> &[SyntaxError] {
        self.note.as_slice()
    }
}

impl FromStr for Script {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        Self::new(text, Slips::Refused)
    }
}

/// Stops once the text is too long to be a script.
fn read_text(source: impl Read) -> Result<String, ReadError> {
    let (mut decoder, mut text) = (Decoder::new(source), String::new());
    while text.len() <= MAX_BYTES && decoder.read(&mut text)? {}
    Ok(text)
}
