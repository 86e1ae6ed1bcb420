use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipdeck::{Deal, Error, Quantity, Solver};
use serde_json::json;

use super::{Context, known};
use crate::batch::{self, Question};
use crate::failure::Outcome;
use crate::input::DealInput;
use crate::output::{Known, Output};
use crate::values;

/// Estimate the winning orders, or the chance of random play, with a 95 % interval
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck estimate --board grid:8x8 --up all
  flipdeck estimate --board grid:8x8 --up all --of chance --error 2 --seed 7")]
pub(crate) struct Estimate {
    #[command(flatten)]
    input: DealInput,
    /// What to estimate
    #[arg(long, default_value_t,
        value_parser = PossibleValuesParser::new(["orders", "chance"]).try_map(|name| name.parse::<Quantity>()))]
    of: Quantity,
    /// Sample until the interval lies within this many percent of the estimate
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = percent, allow_negative_numbers = true)]
    error: f64,
    /// The seed, which gives the same figures on any number of threads [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).trim_end().parse().ok();
    percent
        .filter(|&percent| percent > 0.0 && percent <= 100.0)
        .ok_or("write a percentage above 0 and up to 100, such as 5")
}

impl Estimate {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let seed = self.seed.unwrap_or_else(values::fresh_seed);
        batch::run(
            Request { of: self.of, error: self.error, seed },
            self.input.open()?,
            &context.solver(),
            out,
        )
    }
}

struct Request {
    of: Quantity,
    error: f64,
    seed: u64,
}

impl Question for Request {
    fn columns(&self) -> &[&str] {
        &["deal", "of", "seed", "log10", "interval", "exact"]
    }

    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let (estimate, outcome) = known(solver.estimate(deal, self.of, self.error, self.seed))?;
        let estimate = estimate.as_ref();
        match estimate {
            _ if !out.is_text() => out.record(&[
                ("deal", deal),
                ("of", &self.of.to_string()),
                ("seed", &self.seed.to_string()),
                ("log10", &Known(estimate.map(|estimate| estimate.log10))),
                ("interval", &Known(estimate.map(|estimate| json!(estimate.interval)))),
                ("exact", &estimate.is_some_and(|estimate| estimate.is_exact())),
            ]),
            Some(estimate) if !estimate.is_exact() => {
                out.line(format_args!("{estimate}, seed {}", self.seed))
            }
            _ => out.line(Known(estimate)),
        }
        estimate
            .and_then(|estimate| estimate.spent)
            .map_or(outcome, |resource| Err(Error::Unknown(resource).into()))
    }
}
