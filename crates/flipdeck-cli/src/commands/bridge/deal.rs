use clap::Args;
use flipdeck_bridge::{Budget, Condition, Dealer, internal};

use super::words::Words;
use super::{CONDITIONS, fail, parse};
use crate::failure::{Failure, Outcome, Status};
use crate::output::Output;
use crate::values;

const COLUMNS: &[&str] = &["hand", "seed"];

/// Draw random hands that meet a condition, however rare they are
#[derive(Args)]
#[command(after_help = format!("{CONDITIONS}

Examples:
  flipdeck bridge deal \"hcp == 37\" --count 3 --seed 1
  flipdeck bridge deal \"hcp(south) >= 22\" --count 16 --pbn > strong.pbn"))]
#[command(mut_arg(Words::FIRST, |arg| arg.value_name("CONDITION").help("What the hands must be like [default: any hand]")))]
pub(super) struct DealArgs {
    #[command(flatten)]
    words: Words,
    /// How many hands to draw
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: usize,
    /// The same seed always gives the same hands [default: a fresh one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Deal the other seats too and write a PBN file; the condition's seat, or North, gets the hand
    #[arg(long)]
    pbn: bool,
}

impl DealArgs {
    pub(super) fn run(&self, budget: &Budget, out: &mut Output) -> Outcome {
        if self.pbn && !out.is_text() {
            return Err(Failure::at("--pbn", "PBN is a format of its own; leave out --format"));
        }
        let condition = match &self.words.0 {
            Some(text) => parse("condition", text)?,
            None => Condition::default(),
        };
        let dealer = Dealer::new(&condition, budget).map_err(|error| fail(error, COLUMNS, out))?;
        let seed = if out.is_text() {
            values::seed_or_fresh(self.seed)
        } else {
            self.seed.unwrap_or_else(values::fresh_seed)
        };
        if self.pbn {
            for piece in internal::pbn_file(dealer.deals(seed).take(self.count)) {
                out.text(piece);
                out.spill()?;
            }
            return Ok(Status::Answered);
        }
        let seed_text = seed.to_string();
        out.header(COLUMNS);
        for hand in dealer.hands(seed).take(self.count) {
            if out.is_text() {
                out.line(hand);
            } else {
                out.record(&[(COLUMNS[0], &hand), (COLUMNS[1], &seed_text)]);
            }
            out.spill()?;
        }
        Ok(Status::Answered)
    }
}
