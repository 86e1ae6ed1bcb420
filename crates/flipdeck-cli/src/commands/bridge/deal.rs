use std::fmt::Display;
use std::time::{Duration, Instant};

use clap::Args;
use flipdeck_app::bridge::{Draws, Form, Piece, Request, seed_or_fresh};
use flipdeck_bridge::Seed;

use super::setting::{CONDITIONS, Setting};
use super::words::Words;
use crate::commands::asking::show_seed;
use crate::context::Context;
use crate::failure::{Failure, Outcome, Status, known};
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
#[command(mut_arg(Words::ID, |arg| arg.value_name("CONDITION")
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
    pub(super) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        if self.pbn && !out.is_text() {
            return Err(Failure::at("--pbn", "PBN is a format of its own; leave out --format"));
        }
        let request = self.setting.options(self.words.text(), context)?.check()?;
        let (seed, form) = (seed_or_fresh(self.seed)?, if self.pbn { Form::Pbn } else { Form::Plain });
        if out.is_text() {
            show_seed(self.seed, seed);
        }
        let (draws, outcome) = known(request.draws(self.count, seed, form, &context.bridge_budget()))?;
        let seed = seed.to_string();
        let unknown = request.draw_record(None, &seed);
        out.header(&unknown.columns());
        let Some(draws) = draws else {
            out.unknown(&unknown);
            return outcome;
        };
        write_draws(draws, &request, &seed, out).inspect_err(|failure| match failure {
            // In a PBN file, a comment keeps the games so far readable.
            Failure::Unknown(_) if self.pbn => out.text("% unknown\r\n"),
            Failure::Unknown(_) => out.unknown(&unknown),
            _ => {}
        })
    }
}

fn write_draws(draws: Draws, request: &Request, seed: &str, out: &mut Output) -> Outcome {
    let write = |drawn: &dyn Display, out: &mut Output| match out.records() {
        Some(format) => request.draw_record(Some(drawn.to_string()), seed).write(format, out.bytes()),
        None => out.line(drawn),
    };
    let mut flushed = Instant::now();
    for piece in draws {
        match piece? {
            Piece::Hand(hand) => write(&hand, out),
            Piece::Deal(deal) => write(&deal, out),
            Piece::Pbn(text) => out.text(text),
        }
        if flushed.elapsed() > LONGEST_WAIT {
            out.flush()?;
            flushed = Instant::now();
        }
        out.spill()?;
    }
    Ok(Status::Answered)
}
