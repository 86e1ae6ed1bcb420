mod boards;
mod sample;
pub(super) mod summary;

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipdeck::{Filter, Shard, ShardFormat};
use flipdeck_app::questions::{CensusOptions, CensusPlan, DealRecord, EachDeal, WholeCensus};

use super::asking::{show_seed, stream};
use crate::context::Context;
use crate::failure::{Failure, Outcome, Status};
use crate::input::{BoardArg, Sources};
use crate::output::{Format, Known, Output};
use crate::{plot, signals};

/// Visit every deal of a board, or a sample of them, and sum up what was found
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck census --cards 40
  flipdeck census --board grid:4x4 --each --only lost-despite-parity
  flipdeck census --cards 60 --shard 3/100 --checkpoint 3.saved --format json > 3.json
  flipdeck census --board torus:11x11 --sample 10000 --seed 1
  flipdeck census --cards 52 --sample 10000 --chance --orders
  geng -c 8 | flipdeck census --boards -")]
pub(crate) struct CensusArgs {
    /// The cards in each deal, up to 64, or 128 with --sample; a grid, torus or graph has a size of its own
    #[arg(long, value_name = "N")]
    cards: Option<usize>,
    #[command(flatten)]
    board: BoardArg,
    /// Sum up each graph of this file, which has one a line in graph6 or sparse6; - is standard input
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// Count the winning orders of each deal; always on for rows
    #[arg(long)]
    orders: bool,
    /// Work out the chance that random play wins each deal
    #[arg(long)]
    chance: bool,
    /// Print a record for each deal in place of the summary
    #[arg(long)]
    each: bool,
    /// Print only these records
    #[arg(long, value_name = "DEALS",
        value_parser = PossibleValuesParser::new(["winnable", "lost", "lost-despite-parity"]).try_map(|name| name.parse::<Filter>()))]
    only: Option<Filter>,
    /// Run part K, from 0, of N; `flipdeck merge` puts the parts together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How the parts are numbered: 1 suits every census, and 2 is far faster for rows [default: 2 where it applies]
    #[arg(long, value_name = "1|2")]
    shard_format: Option<ShardFormat>,
    /// Save progress here every few seconds; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Draw the distribution
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
    /// Look at this many random deals, of up to 128 cards, in place of all
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The seed for --sample [default: a fresh one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Count a sampled deal as unknown after this many islands [default: 1000000]
    #[arg(long, value_name = "N")]
    max_islands: Option<u64>,
}

impl CensusArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        match self.options(context)?.check(&context.quiet_solver())? {
            CensusPlan::Whole(census) => self.run_whole(&census, context, out),
            CensusPlan::Sample(plan) => {
                sample::write(&plan.ask(&context.watched_solver(true))?, self.plot.as_deref(), out)
            }
            CensusPlan::Each(plan) => self.run_each(&plan, context, out),
            CensusPlan::Boards(plan) => {
                let source = Sources::new(context).open(&self.boards.clone().unwrap_or_default())?;
                // A progress bar would be that of one graph among many.
                boards::run(plan, source, &context.quiet_solver().with_monitor(context.monitor.clone()), out)
            }
        }
    }

    fn options(&self, context: &Context) -> Outcome<CensusOptions> {
        Ok(CensusOptions {
            board: self.board.resolve(context)?,
            cards: self.cards,
            boards: self.boards.is_some(),
            orders: self.orders,
            chance: self.chance,
            each: self.each,
            only: self.only,
            shard: self.shard,
            shard_format: self.shard_format,
            checkpoint: self.checkpoint.clone(),
            plot: self.plot.is_some(),
            sample: self.sample,
            seed: self.seed,
            max_islands: self.max_islands,
        })
    }

    fn run_whole(&self, census: &WholeCensus, context: &Context, out: &mut Output) -> Outcome {
        const RESUME: &str = "the same command resumes from the checkpoint";
        if self.shard.is_some() && out.format() == Format::Csv {
            return Err(Failure::at(
                "--shard",
                "`merge` cannot read CSV; use --format json, and merge to CSV",
            ));
        }
        if self.checkpoint.is_some() {
            // Without the handler Ctrl-C still stops the program, and costs only the last few seconds.
            let monitor = context.monitor.clone();
            _ = signals::on_stop(move || monitor.cancel());
        }
        let answer = census.ask(&context.watched_solver(true)).map_err(Failure::from);
        answer.and_then(|answer| summary::write(&answer, self.plot.as_deref(), out)).map_err(|failure| {
            match failure {
                Failure::Unknown(cause) if self.checkpoint.is_some() => {
                    Failure::Unknown(format!("{cause}; {RESUME}"))
                }
                Failure::Interrupted(cause) if self.checkpoint.is_some() => {
                    Failure::Interrupted(format!("{cause}; {RESUME}"))
                }
                failure => failure,
            }
        })
    }

    fn run_each(&self, plan: &EachDeal, context: &Context, out: &mut Output) -> Outcome {
        if let Some(seed) = plan.seed() {
            show_seed(self.seed, seed);
        }
        stream(plan.records(&context.watched_solver(true)), &plan.columns(), out, |record, out| {
            out.answer(&record, write_line);
            if plan.is_sparse() { out.flush() } else { out.spill() }
        })?;
        Ok(Status::Answered)
    }
}

fn write_line(record: &DealRecord, out: &mut Output) {
    let verdict = Known(record.winnable.map(|wins| if wins { "winnable" } else { "lost" }));
    out.text(format_args!("{} {verdict}", record.deal.to_text()));
    if let Some(orders) = &record.orders {
        out.text(format_args!(" {}", Known(orders.as_ref())));
    }
    if let Some(chance) = record.chance {
        out.text(format_args!(" {}", Known(chance)));
    }
    out.line("");
}
