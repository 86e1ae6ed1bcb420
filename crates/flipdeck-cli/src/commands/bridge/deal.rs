use std::time::{Duration, Instant};

use clap::Args;
use flipdeck_bridge::internal::{Drawn, Form, Unit};
use flipdeck_bridge::{Budget, Seed};

use super::setting::Setting;
use super::words::Words;
use super::{CONDITIONS, fail, failure, seed};
use crate::failure::{Failure, Outcome, Status};
use crate::output::Output;

/// A deal can take seconds to find, and should not then wait for the buffer to fill.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Draw random hands or deals that meet a condition, however rare they are
#[derive(Args)]
#[command(after_help = format!("{CONDITIONS}

Examples:
  flipdeck bridge deal \"hcp == 37\" --count 3 --seed 1
  flipdeck bridge deal \"hcp(north) + hcp(south) >= 37\" --count 16 --pbn > slams.pbn
  flipdeck bridge deal --script stayman.dlr --pbn"))]
#[command(mut_arg(Words::ID, |arg| arg.value_name("CONDITION").conflicts_with("script")
    .help("What the hands or deals must be like [default: any hand]")))]
pub(super) struct DealArgs {
    #[command(flatten)]
    words: Words,
    #[command(flatten)]
    setting: Setting,
    /// How many to draw [default: 1, or what the script produces]
    #[arg(long, value_name = "K")]
    count: Option<usize>,
    /// A number of up to 256 bits; the same seed gives the same draws [default: a fresh one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// Write whole deals as a PBN file; a single hand goes to the condition's seat, or to North
    #[arg(long)]
    pbn: bool,
}

impl DealArgs {
    pub(super) fn run(&self, budget: &Budget, out: &mut Output) -> Outcome {
        if self.pbn && !out.is_text() {
            return Err(Failure::at("--pbn", "PBN is a format of its own; leave out --format"));
        }
        let request = self.setting.request(self.words.text().as_deref())?;
        let key = match request.unit(None) {
            Unit::Hands => "hand",
            Unit::Deals => "deal",
        };
        let columns = [key, "seed"];
        let form = if self.pbn { Form::Pbn } else { Form::Plain };
        let seed = seed(self.seed, out)?;
        let draws =
            request.draws(self.count, seed, form, budget).map_err(|error| fail(error, &columns, out))?;

        let seed = seed.to_string();
        out.header(&columns);
        let mut flushed = Instant::now();
        for drawn in draws {
            match drawn.map_err(failure) {
                Ok(Drawn::Hand(hand)) if out.is_text() => out.line(hand),
                Ok(Drawn::Hand(hand)) => out.record(&[(key, &hand), ("seed", &seed)]),
                Ok(Drawn::Deal(deal)) if out.is_text() => out.line(deal),
                Ok(Drawn::Deal(deal)) => out.record(&[(key, &deal), ("seed", &seed)]),
                Ok(Drawn::Pbn(piece)) => out.text(piece),
                Err(failure) => {
                    // In a PBN file, a comment keeps the games so far readable.
                    if self.pbn {
                        out.text("% unknown\r\n")
                    } else {
                        out.unknown(&columns)
                    }
                    return Err(failure);
                }
            }
            if flushed.elapsed() > LONGEST_WAIT {
                out.flush()?;
                flushed = Instant::now();
            }
            out.spill()?;
        }
        Ok(Status::Answered)
    }
}
