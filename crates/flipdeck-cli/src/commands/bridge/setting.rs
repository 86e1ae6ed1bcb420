//! The options that say which deals a command is about.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use flipdeck_app::bridge::BridgeOptions;
use flipdeck_bridge::{Script, SyntaxError};
use flipdeck_text::escape;

use super::words::unshield;
use crate::context::Context;
use crate::failure::{Failure, Outcome};
use crate::input::{Source, Sources};
use crate::progress::note;

/// The end of the help of each command that takes a condition.
pub(super) const CONDITIONS: &str = "\
Conditions follow the dealer program, with the seat optional for one hand. Put them in quotes for the shell.
  terms      hcp  doubletons  singletons  voids  ssp  total_points  ltc  losers  controls
             aces  kings  queens  jacks  tens  top2 to top5  c13  pt0 to pt9;
             each also for one suit, as in hcp(spades)
             spades  hearts  diamonds  clubs  balanced  semibalanced  hascard(TC)
             shape(54xx + any 4333 - any 0xxx)
  seats      hcp(north)  hcp(east, spades)  hearts(south)  shape(west, any 4333)
  operators  + - * / %  < <= > >= == !=  and or not  && || !  ( )  ? :";

#[derive(Args)]
pub(super) struct Setting {
    /// Keep to the hands or deals that meet this condition
    #[arg(long, value_name = "CONDITION", value_parser = unshield)]
    pub(super) given: Option<String>,
    /// Known cards, such as "south SAKQ32,HJT92"; may be repeated
    #[arg(long, value_name = "CARDS")]
    pub(super) predeal: Vec<String>,
    /// Take the condition from a script for the dealer program; - is standard input
    #[arg(long, value_name = "FILE")]
    pub(super) script: Option<PathBuf>,
    /// Read the script as dealer does, even where that is probably not meant, as in 15 <= hcp(north) <= 17
    #[arg(long)]
    as_dealer: bool,
}

impl Setting {
    pub(super) fn options(&self, condition: Option<String>, context: &Context) -> Outcome<BridgeOptions> {
        Ok(BridgeOptions {
            condition: condition.map(|text| parse("condition", &text)).transpose()?,
            given: self.given.as_deref().map(|text| parse("--given", text)).transpose()?,
            predeals: self.predeal.iter().map(|text| parse("--predeal", text)).collect::<Outcome<_>>()?,
            script: self.script.as_deref().map(|path| self.read_script(path, context)).transpose()?,
            as_dealer: self.as_dealer,
        })
    }

    fn read_script(&self, path: &Path, context: &Context) -> Outcome<Script> {
        let Source { name, reader } = Sources::new(context).open(path)?;
        let script = if self.as_dealer { Script::read_as_dealer(reader) } else { Script::read(reader) };
        let script = script.map_err(|error| Failure::at(&name, error))?;
        for remark in script.notes() {
            note(format_args!("flipdeck: {name}: note: {remark}"));
        }
        Ok(script)
    }
}

/// Reads a condition or a measure. A fault is shown under the text in which it is.
pub(super) fn parse<T: FromStr<Err = SyntaxError>>(place: &str, text: &str) -> Outcome<T> {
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
