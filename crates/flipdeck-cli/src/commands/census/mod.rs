mod boards;
mod sample;

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipdeck::internal::{CensusOptions, Heading, SampleOptions};
use flipdeck::{Board, Chance, Count, Deal, Error, Filter, Shard, ShardFormat, Solver};
use serde_json::{Value, json};

use self::boards::Figures;
use super::{Context, known, open_stream, or_unknown};
use crate::failure::{Failure, Outcome, Status, note};
use crate::input::{BoardArg, Source};
use crate::output::summary;
use crate::output::{Field, Format, Known, Output};
use crate::{plot, values};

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
    #[arg(long, value_name = "FILE",
        conflicts_with_all = ["cards", "board", "each", "shard", "shard_format", "checkpoint", "plot", "sample"])]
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
    #[arg(long, value_name = "N", conflicts_with_all = ["shard", "shard_format", "checkpoint"])]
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
            return boards::run(Source::open(path)?, figures, &solver, out);
        }
        let (board, solver) = (self.board.resolve_sized(self.cards)?, context.watched_solver(true));
        let mut heading = json!(Heading::new(&solver, &board, self.cards, self.shard)?);
        if let Some(deals) = self.sample {
            return self.run_sample(deals, board, solver, heading, out);
        }

        let has_orders = self.orders || board == Board::row();
        let Self { cards, orders, chance, shard, shard_format, .. } = *self;
        let checkpoint = self.checkpoint.clone();
        let census =
            CensusOptions { cards, orders, chance, shard, shard_format, checkpoint }.census(board)?;
        if self.each {
            let records = solver.records(&census, self.only.unwrap_or_default());
            let line = |record: flipdeck::Record| Line {
                deal: record.deal,
                winnable: Some(record.winnable),
                orders: record.orders,
                chance: record.chance,
            };
            return self.write_lines(
                records.map(|records| records.map(move |record| record.map(line))),
                has_orders,
                out,
            );
        }
        if shard.is_some() {
            heading["format"] = solver.shard_format(&census)?.number().into();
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
                None => summary::write_unknown(heading, ["deals", "winnable", "winnable_by_face_up"], out),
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

    fn run_sample(
        &self,
        deals: u64,
        board: Board,
        solver: Solver,
        mut heading: Value,
        out: &mut Output,
    ) -> Outcome {
        let solver = self.max_islands.into_iter().fold(solver, Solver::with_max_islands);
        // The records have no place for the seed.
        let seed = if self.each {
            values::seed_or_fresh(self.seed)
        } else {
            self.seed.unwrap_or_else(values::fresh_seed)
        };
        let Self { cards, orders, chance, .. } = *self;
        let sampling = SampleOptions { cards, deals, seed, orders, chance }.sampling(board)?;
        if !self.each {
            heading["seed"] = seed.to_string().into();
            return sample::run(&sampling, &solver, heading, self.plot.as_deref(), out);
        }
        let drawn = solver.sampled_deals(&sampling, self.only.unwrap_or_default());
        let line = |drawn: flipdeck::SampledDeal| Line {
            deal: drawn.deal,
            winnable: drawn.winnable,
            orders: drawn.orders,
            chance: drawn.chance,
        };
        self.write_lines(drawn.map(|drawn| drawn.map(move |drawn| drawn.map(line))), self.orders, out)
    }

    fn write_lines(
        &self,
        lines: Result<impl Iterator<Item = Result<Line, Error>>, Error>,
        has_orders: bool,
        out: &mut Output,
    ) -> Outcome {
        let mut columns = vec!["deal", "winnable"];
        columns.extend(has_orders.then_some("orders"));
        columns.extend(self.chance.then_some("chance"));
        for line in open_stream(lines, &columns, out)? {
            or_unknown(line, &columns, out)?.write(has_orders, self.chance, out);
            // Records that pass a filter can be hours apart.
            if self.only == Some(Filter::LostDespiteParity) { out.flush()? } else { out.spill()? }
        }
        Ok(Status::Answered)
    }
}

/// What `--each` prints of a deal. Only a sample can leave one undecided.
struct Line {
    deal: Deal,
    winnable: Option<bool>,
    orders: Option<Count>,
    chance: Option<Chance>,
}

impl Line {
    fn write(self, has_orders: bool, has_chance: bool, out: &mut Output) {
        let (winnable, orders, chance) = (Known(self.winnable), Known(self.orders), Known(self.chance));
        if out.is_text() {
            let verdict = Known(self.winnable.map(|wins| if wins { "winnable" } else { "lost" }));
            out.text(format_args!("{} {verdict}", self.deal));
            if has_orders {
                out.text(format_args!(" {orders}"));
            }
            if has_chance {
                out.text(format_args!(" {chance}"));
            }
            return out.line("");
        }
        let mut fields: Vec<(_, &dyn Field)> = vec![("deal", &self.deal), ("winnable", &winnable)];
        if has_orders {
            fields.push(("orders", &orders));
        }
        if has_chance {
            fields.push(("chance", &chance));
        }
        out.record(&fields);
    }
}
