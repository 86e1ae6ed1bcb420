//! The `bridge` commands, and what they share: conditions, budgets and errors.

mod deal;
mod eval;
mod odds;
mod setting;
mod shares;
mod table;
mod words;

use std::str::FromStr;

use clap::{Args, Subcommand};
use flipdeck::Resource;
use flipdeck_bridge::{BridgeHand, Budget, Deal, Error, Exhausted, Seed, SyntaxError, internal};
use flipdeck_text::escape;

pub(crate) use self::words::shield;
use super::Context;
use crate::failure::{Failure, Outcome, note};
use crate::output::{Field, Output};

/// Measure bridge hands, give exact odds, and deal hands to order
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck bridge eval AK32.QJT4.9654.3
  flipdeck bridge odds \"15 <= hcp <= 17 and balanced\"
  flipdeck bridge odds \"hcp(north) + hcp(south) >= 25\"
  flipdeck bridge table pattern
  flipdeck bridge deal \"hcp >= 22\" --count 5")]
pub(crate) struct Bridge {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Eval(eval::Eval),
    Odds(odds::OddsArgs),
    Table(table::Table),
    Deal(deal::DealArgs),
}

impl Bridge {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        match &self.command {
            Command::Eval(command) => command.run(out),
            Command::Odds(command) => command.run(&budget(context), out),
            Command::Table(command) => command.run(&budget(context), out),
            Command::Deal(command) => command.run(&budget(context), out),
        }
    }
}

/// The end of the help of each command that takes a condition.
const CONDITIONS: &str = "\
Conditions follow the dealer program, with the seat optional for one hand. Put them in quotes for the shell.
  terms      hcp  doubletons  singletons  voids  ssp  total_points  ltc  losers  controls
             aces  kings  queens  jacks  tens  top2 to top5  c13  pt0 to pt9;
             each also for one suit, as in hcp(spades)
             spades  hearts  diamonds  clubs  balanced  semibalanced  hascard(TC)
             shape(54xx + any 4333 - any 0xxx)
  seats      hcp(north)  hcp(east, spades)  hearts(south)  shape(west, any 4333)
  operators  + - * / %  < <= > >= == !=  and or not  && || !  ( )  ? :";

fn budget(context: &Context) -> Budget {
    let solver = context.quiet_solver();
    internal::budget(context.common.time_limit, solver.memory_limit(), solver.threads())
}

/// Reads a condition or a measure. A fault is shown under the text in which it is.
fn parse<T: FromStr<Err = SyntaxError>>(place: &str, text: &str) -> Outcome<T> {
    /// The characters that are shown on each side of the fault.
    const AROUND: usize = 36;

    text.parse().map_err(|error: SyntaxError| {
        let lines_above = error.line().map_or(0, |line| line as usize - 1);
        let line = text.lines().nth(lines_above).unwrap_or("");
        let part = |start: usize, count| escape(&line.chars().skip(start).take(count).collect::<String>());
        let at = error.column() - 1;
        let before = part(at.saturating_sub(AROUND), at.min(AROUND));
        if !line.trim().is_empty() {
            note(format_args!("  {before}{}", part(at, AROUND)));
            note(format_args!("  {}^", " ".repeat(before.chars().count())));
        }
        Failure::at(place, error)
    })
}

/// The given seed or a fresh one. Records hold it, and text has it shown beside it.
fn seed(given: Option<Seed>, out: &Output) -> Outcome<Seed> {
    if let Some(seed) = given {
        return Ok(seed);
    }
    let seed =
        Seed::fresh().map_err(|error| Failure::at("--seed", format_args!("none could be drawn: {error}")))?;
    if out.is_text() {
        note(format_args!("seed {seed}"));
    }
    Ok(seed)
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Exhausted(Exhausted::Time) => flipdeck::Error::Unknown(Resource::Time).into(),
        Error::Exhausted(Exhausted::Memory) => flipdeck::Error::Unknown(Resource::Memory).into(),
        Error::TooRare => Failure::Unknown(format!("{error}; set --time-limit to search on")),
        error => Failure::BadInput(error.to_string()),
    }
}

/// The [`failure`] of a command that has written nothing yet. If a budget ran out, its one record says `unknown`.
fn fail(error: Error, columns: &[&str], out: &mut Output) -> Failure {
    let failure = failure(error);
    if let Failure::Unknown(_) = failure {
        out.header(columns);
        out.unknown(columns);
    }
    failure
}

/// A hand's text needs no escapes in either format.
impl Field for BridgeHand {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        bytes.push(b'"');
        self.write_csv(bytes);
        bytes.push(b'"');
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        internal::write_hand(*self, bytes);
    }
}

/// Nor does a deal's.
impl Field for Deal {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        bytes.push(b'"');
        self.write_csv(bytes);
        bytes.push(b'"');
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(self.to_string().as_bytes());
    }
}
