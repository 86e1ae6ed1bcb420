use std::num::NonZeroU64;

use clap::Args;
use flipdeck_bridge::internal::{Request, Unit};
use flipdeck_bridge::{ALL_HANDS, Budget, DealOdds, Estimate, Seed};
use serde_json::json;

use super::setting::Setting;
use super::shares::{one_in, percentage, with_digits};
use super::words::Words;
use super::{CONDITIONS, fail, failure, seed};
use crate::failure::{Failure, Outcome, Status};
use crate::output::{Known, Output};

const SAMPLE_COLUMNS: &[&str] = &["deals", "of", "probability", "interval", "seed"];

/// Count the hands or deals that meet a condition, exactly
#[derive(Args)]
#[command(after_help = format!("{CONDITIONS}

Examples:
  flipdeck bridge odds \"15 <= hcp <= 17 and balanced\"
  flipdeck bridge odds \"hcp(north) + hcp(south) >= 25\"
  flipdeck bridge odds \"2 <= spades(east) <= 3\" --given \"spades(north) + spades(south) == 8\"
  flipdeck bridge odds \"spades(north) >= 3\" --predeal \"south SAKQ32,HJT92,D87,C54\""))]
#[command(mut_arg(Words::ID, |arg| arg.value_name("CONDITION").required_unless_present("script")
    .conflicts_with("script").help("What the hand or the deal must be like")))]
pub(super) struct OddsArgs {
    #[command(flatten)]
    words: Words,
    #[command(flatten)]
    setting: Setting,
    /// Estimate from this many random deals, for a condition that is too large to count
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// A number of up to 256 bits; the same seed gives the same sample [default: a fresh one, which is shown]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<Seed>,
}

impl OddsArgs {
    pub(super) fn run(&self, budget: &Budget, out: &mut Output) -> Outcome {
        let request = self.setting.request(self.words.text().as_deref())?;
        if let Some(sample) = self.sample {
            let seed = seed(self.seed, out)?;
            let estimate = request.query().estimate(sample, seed, budget);
            write_estimate(estimate.map_err(|error| fail(error, SAMPLE_COLUMNS, out))?, seed, out);
            return Ok(Status::Answered);
        }
        match request.odds(budget).map_err(failure) {
            Ok(odds) => write_odds(&request, Some(odds), out),
            Err(Failure::Unknown(message)) => {
                write_odds(&request, None, out);
                return Err(Failure::Unknown(format!(
                    "{message}, or estimate the odds with --sample 10000000"
                )));
            }
            Err(failure) => return Err(failure),
        }
        Ok(Status::Answered)
    }
}

/// `None` is unknown.
fn write_odds(request: &Request, odds: Option<DealOdds>, out: &mut Output) {
    let unit = request.unit(None);
    let columns = [unit.name(), "of", "probability"];
    if !out.is_text() {
        let of = odds.map(DealOdds::of).or((unit == Unit::Hands).then_some(ALL_HANDS.into()));
        out.header(&columns);
        out.record(&[
            (columns[0], &Known(odds.map(|odds| odds.deals().to_string()))),
            (columns[1], &Known(of.map(|of| of.to_string()))),
            (columns[2], &Known(odds.map(DealOdds::probability))),
        ]);
        return;
    }
    let Some(odds) = odds else { return out.unknown(&columns) };
    out.facts([
        (unit.name(), format!("{} of {}", odds.deals(), odds.of())),
        ("probability", format!("{} %", percentage(odds))),
        ("odds", odds.one_in().map_or("never".to_owned(), |_| format!("1 in {}", one_in(odds)))),
    ]);
}

fn write_estimate(estimate: Estimate, seed: Seed, out: &mut Output) {
    if !out.is_text() {
        out.header(SAMPLE_COLUMNS);
        out.record(&[
            (SAMPLE_COLUMNS[0], &estimate.deals().to_string()),
            (SAMPLE_COLUMNS[1], &estimate.of().to_string()),
            (SAMPLE_COLUMNS[2], &estimate.probability()),
            (SAMPLE_COLUMNS[3], &json!(estimate.interval())),
            (SAMPLE_COLUMNS[4], &seed.to_string()),
        ]);
        return;
    }
    let [low, high] = estimate.interval().map(|end| 100.0 * end);
    // Two digits of the interval's width tell its ends apart.
    let decimals = (1.0 - (high - low).log10().floor()).max(0.0) as usize;
    let percent = 100.0 * estimate.probability();
    let odds = match estimate.deals() {
        0 => format!("rarer than 1 in {}", with_digits(100.0 / high, 3)),
        _ => format!("about 1 in {}", with_digits(100.0 / percent, 3)),
    };
    out.facts([
        ("deals", format!("{} of a sample of {}", estimate.deals(), estimate.of())),
        (
            "probability",
            format!("about {percent:.decimals$} % (95 %: {low:.decimals$} to {high:.decimals$})"),
        ),
        ("odds", odds),
    ]);
}
