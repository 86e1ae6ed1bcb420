//! The options that say which deals a command is about.

use std::path::{Path, PathBuf};

use clap::Args;
use flipdeck_bridge::internal::{Inputs, Request};
use flipdeck_bridge::{Condition, Script};

use super::words::unshield;
use super::{failure, parse};
use crate::failure::{Failure, Outcome, note};
use crate::input::Source;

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
    /// The request for odds or deals.
    pub(super) fn request(&self, condition: Option<&str>) -> Outcome<Request> {
        let condition = condition.map(|text| parse("condition", text)).transpose()?;
        self.request_with(Inputs { condition, given: self.given()?, ..Inputs::default() })
    }

    /// The request for a table, whose condition is what is given.
    pub(super) fn table_request(&self) -> Outcome<Request> {
        self.request_with(Inputs { condition: self.given()?, ..Inputs::default() })
    }

    fn given(&self) -> Outcome<Option<Condition>> {
        self.given.as_deref().map(|text| parse("--given", text)).transpose()
    }

    fn request_with(&self, inputs: Inputs) -> Outcome<Request> {
        // Clap's `requires` lets this pass beside a condition, with which `--script` conflicts.
        if self.as_dealer && self.script.is_none() {
            return Err(Failure::at("--as-dealer", "this is a way to read a script, so it needs --script"));
        }
        let predeals = self.predeal.iter().map(|text| parse("--predeal", text)).collect::<Outcome<_>>()?;
        let script = self.script.as_deref().map(|path| self.read_script(path)).transpose()?;
        Request::new(Inputs { predeals, script, ..inputs }).map_err(failure)
    }

    fn read_script(&self, path: &Path) -> Outcome<Script> {
        let Source { name, reader } = Source::open(path)?;
        let script = if self.as_dealer { Script::read_as_dealer(reader) } else { Script::read(reader) };
        let script = script.map_err(|error| Failure::at(&name, error))?;
        for remark in script.notes() {
            note(format_args!("flipdeck: {name}: note: {remark}"));
        }
        Ok(script)
    }
}
