use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipdeck::internal::{CensusOptions, Heading};
use flipdeck::{Board, Census, Filter, Record, Shard, Solver};
use serde_json::{Value, json};

use super::census_boards::{self, Figures};
use super::{Context, known, open_stream, or_unknown, summary};
use crate::failure::{Failure, Outcome, Status, note};
use crate::input::{BoardArg, Source};
use crate::output::{Field, Format, Output};
use crate::{plot, values};

/// Visit every deal of a board, or a sample of them, and sum up what was found
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck census --cards 32
  flipdeck census --board grid:4x4 --each --only lost-despite-parity
  flipdeck census --cards 48 --shard 3/100 --checkpoint 3.saved --format json > 3.json
  flipdeck census --board torus:11x11 --sample 10000 --seed 1
  geng -c 8 | flipdeck census --boards -")]
pub(crate) struct CensusArgs {
    /// The cards in each deal, up to 64; a grid, torus or graph has a size of its own
    #[arg(long, value_name = "N")]
    cards: Option<usize>,
    #[command(flatten)]
    board: BoardArg,
    /// Sum up each graph of this file, which has one a line in graph6 or sparse6; - is standard input
    #[arg(long, value_name = "FILE",
        conflicts_with_all = ["cards", "board", "each", "shard", "checkpoint", "plot", "sample"])]
    boards: Option<PathBuf>,
    /// Count the winning orders of each deal; always on for rows
    #[arg(long)]
    orders: bool,
    /// Work out the chance that random play wins each deal
    #[arg(long)]
    chance: bool,
    /// Print a record for each deal in place of the summary
    #[arg(long, conflicts_with_all = ["checkpoint", "plot"])]
    each: bool,
    /// Print only these records
    #[arg(long, requires = "each", value_name = "DEALS",
        value_parser = PossibleValuesParser::new(["winnable", "lost", "lost-despite-parity"]).try_map(|name| name.parse::<Filter>()))]
    only: Option<Filter>,
    /// Run part K, from 0, of N; `flipdeck merge` puts the parts together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Save progress here every few seconds; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Draw the distribution
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
    /// Estimate the winnable share from this many random deals, of up to 128 cards
    #[arg(long, value_name = "N", conflicts_with_all = ["orders", "chance", "each", "shard", "checkpoint"])]
    sample: Option<u64>,
    /// The seed for --sample [default: a fresh one, which is shown]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    /// Count a sampled deal as unknown after this many islands [default: 1000000]
    #[arg(long, value_name = "N", requires = "sample")]
    max_islands: Option<u64>,
}

impl CensusArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        if let Some(path) = &self.boards {
            // A progress bar would be that of one graph among many.
            let solver = context.quiet_solver().with_monitor(context.monitor.clone());
            let figures = Figures { orders: self.orders, chance: self.chance };
            return census_boards::run(Source::open(path)?, figures, &solver, out);
        }
        let (board, solver) = (self.board.resolve_sized(self.cards)?, context.watched_solver(true));
        let heading = json!(Heading::new(&solver, &board, self.cards, self.shard)?);
        if let Some(deals) = self.sample {
            return self.estimate(deals, &board, solver, heading, out);
        }

        let has_orders = self.orders || board == Board::row();
        let Self { cards, orders, chance, shard, .. } = *self;
        let options = CensusOptions { cards, orders, chance, shard, checkpoint: self.checkpoint.clone() };
        let census = options.census(board)?;
        if self.each {
            return self.write_records(&census, has_orders, &solver, out);
        }
        if self.shard.is_some() && out.format() == Format::Csv {
            note("flipdeck: `merge` cannot read CSV; to merge this shard later, use --format json");
        }
        if self.checkpoint.is_some() {
            // Without the handler Ctrl-C still stops the program, and costs only the last few seconds.
            let monitor = context.monitor.clone();
            let _ = ctrlc::set_handler(move || monitor.cancel());
        }
        let finished = known(solver.census(&census)).and_then(|(found, outcome)| {
            match found {
                Some(found) => summary::write(&found, self.plot.as_deref(), out)?,
                None => write_unknown(heading, ["deals", "winnable", "winnable_by_face_up"], out),
            }
            outcome
        });
        finished.map_err(|failure| match (failure, "the same command resumes from the checkpoint") {
            (Failure::Unknown(cause), resume) if self.checkpoint.is_some() => {
                Failure::Unknown(format!("{cause}; {resume}"))
            }
            (Failure::Interrupted(cause), resume) => Failure::Interrupted(format!("{cause}; {resume}")),
            (failure, _) => failure,
        })
    }

    fn write_records(&self, census: &Census, has_orders: bool, solver: &Solver, out: &mut Output) -> Outcome {
        let mut columns = vec!["deal", "winnable"];
        columns.extend(has_orders.then_some("orders"));
        columns.extend(self.chance.then_some("chance"));
        let records = solver.records(census, self.only.unwrap_or_default());
        for record in open_stream(records, &columns, out)? {
            write_record(&or_unknown(record, &columns, out)?, out);
            // Records that pass a filter can be hours apart.
            if self.only == Some(Filter::LostDespiteParity) { out.flush()? } else { out.spill()? }
        }
        Ok(Status::Answered)
    }

    fn estimate(
        &self,
        deals: u64,
        board: &Board,
        solver: Solver,
        mut heading: Value,
        out: &mut Output,
    ) -> Outcome {
        let solver = self.max_islands.into_iter().fold(solver, Solver::with_max_islands);
        let seed = self.seed.unwrap_or_else(values::fresh_seed);
        heading["seed"] = seed.to_string().into();
        let (sample, outcome) = known(solver.sample(board, self.cards, deals, seed))?;
        match sample {
            Some(sample) => summary::write_sample(&sample, heading, self.plot.as_deref(), out)?,
            None => write_unknown(heading, ["sampled", "winnable", "unknown", "interval"], out),
        }
        outcome
    }
}

fn write_record(record: &Record, out: &mut Output) {
    let Record { deal, winnable, orders, chance, .. } = record;
    if out.is_text() {
        out.text(format_args!("{deal} {}", if *winnable { "winnable" } else { "lost" }));
        if let Some(orders) = orders {
            out.text(format_args!(" {orders}"));
        }
        if let Some(chance) = chance {
            out.text(format_args!(" {chance}"));
        }
        return out.line("");
    }
    let mut fields: Vec<(_, &dyn Field)> = vec![("deal", deal), ("winnable", winnable)];
    if let Some(orders) = orders {
        fields.push(("orders", orders));
    }
    if let Some(chance) = chance {
        fields.push(("chance", chance));
    }
    out.record(&fields);
}

fn write_unknown(mut heading: Value, keys: impl IntoIterator<Item = &'static str>, out: &mut Output) {
    for key in keys {
        heading[key] = if out.format() == Format::Json { Value::Null } else { "unknown".into() };
    }
    if out.is_text() { out.line("unknown") } else { out.only_record(&heading) }
}
