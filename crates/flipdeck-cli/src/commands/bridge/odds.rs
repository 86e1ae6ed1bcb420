use clap::Args;
use flipdeck_bridge::{ALL_HANDS, Budget, Odds};

use super::words::Words;
use super::{CONDITIONS, fail, failure, parse};
use crate::failure::{Outcome, Status};
use crate::output::{Known, Output};

const COLUMNS: &[&str] = &["hands", "of", "probability"];

/// Count the hands that meet a condition, exactly
#[derive(Args)]
#[command(after_help = format!("{CONDITIONS}

Examples:
  flipdeck bridge odds \"15 <= hcp <= 17 and balanced\"
  flipdeck bridge odds \"shape(north, 6xxx - any 0xxx) && hcp(north, spades) >= 5\""))]
#[command(mut_arg(Words::FIRST, |arg| arg.value_name("CONDITION").required(true).help("What the hand must be like")))]
pub(super) struct OddsArgs {
    #[command(flatten)]
    words: Words,
}

impl OddsArgs {
    pub(super) fn run(&self, budget: &Budget, out: &mut Output) -> Outcome {
        let condition = parse("condition", self.words.0.as_deref().unwrap_or_default())?;
        let result = flipdeck_bridge::odds(&condition, budget);
        if out.is_text() {
            let odds = result.map_err(|error| fail(error, COLUMNS, out))?;
            out.facts([
                ("hands", format!("{} of {}", odds.hands(), odds.of())),
                ("probability", format!("{} %", percentage(odds))),
                ("odds", odds.one_in().map_or("never".to_owned(), |_| format!("1 in {}", one_in(odds)))),
            ]);
        } else {
            let odds = result.ok();
            out.header(COLUMNS);
            out.record(&[
                (COLUMNS[0], &Known(odds.map(|odds| odds.hands().to_string()))),
                (COLUMNS[1], &ALL_HANDS.to_string()),
                (COLUMNS[2], &Known(odds.map(Odds::probability))),
            ]);
            result.map_err(failure)?;
        }
        Ok(Status::Answered)
    }
}

/// Six significant digits, or as many as it takes to stay below 100.
fn percentage(odds: Odds) -> String {
    let percent = 100.0 * odds.probability();
    if odds.hands() == 0 || odds.hands() == odds.of() {
        return percent.to_string();
    }
    let decimals = (5.0 - percent.log10().floor()).max(1.0 - (100.0 - percent).log10().floor());
    format!("{percent:.*}", decimals as usize)
}

/// The N of "1 in N", to at least four significant digits.
pub(super) fn one_in(odds: Odds) -> String {
    odds.one_in().map_or_else(String::new, |n| format!("{n:.*}", (3.0 - n.log10().floor()).max(0.0) as usize))
}
