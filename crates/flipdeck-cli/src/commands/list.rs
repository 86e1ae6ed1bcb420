use clap::Args;
use flipdeck::{Count, Deal, Error, LineFormat, Solver, internal};

use super::Context;
use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome, Status, note};
use crate::input::{DealInput, Deals};
use crate::output::{Format, Known, Output, Stdout, card_name, cell_quote};
use crate::values;

/// List the winning orders in lexicographic order, or draw some at random
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck list 0100110 --limit 5
  flipdeck list 001011011101001001000 --skip 10000000000000 --limit 1
  flipdeck list 100/000/000 --random 3 --seed 7")]
pub(crate) struct List {
    #[command(flatten)]
    input: DealInput,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Args, Clone)]
struct Selection {
    /// Stop after this many orders
    #[arg(long, value_name = "N")]
    limit: Option<Count>,
    /// Jump over this many orders without listing them
    #[arg(long, value_name = "K")]
    skip: Option<Count>,
    /// Draw this many orders, each uniformly from all of them
    #[arg(long, value_name = "N", conflicts_with_all = ["limit", "skip"])]
    random: Option<usize>,
    /// The seed for --random [default: a fresh one, shown on standard error]
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,
    /// Print card names in place of positions, where cards have them
    #[arg(long)]
    names: bool,
    /// Whether the records have to say which deal they belong to.
    #[arg(skip)]
    is_batch: bool,
}

impl List {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let (deals, mut selection) = (self.input.open()?, self.selection.clone());
        selection.seed = selection.random.map(|_| values::seed_or_fresh(selection.seed));
        selection.is_batch = matches!(deals, Deals::Batch(..));
        batch::run(selection, deals, &context.solver(), out)
    }
}

impl Selection {
    fn line_format(&self, deal: &Deal, format: Format) -> LineFormat {
        let quote = if self.names && format == Format::Csv { cell_quote(deal) } else { "" };
        let (open, separator, close) = match (format, self.is_batch) {
            (Format::Json, false) => ("{\"moves\":[".to_owned(), ",", "]}"),
            (Format::Json, true) => (format!("{{\"deal\":\"{deal}\",\"moves\":["), ",", "]}"),
            (Format::Csv, true) => (format!("b{deal},{quote}"), " ", quote),
            (Format::Csv | Format::Text, _) => (quote.to_owned(), " ", quote),
        };
        let label = |position| if self.names { card_name(deal, position, format) } else { None };
        LineFormat::new(&open, separator, &format!("{close}\n")).with_labels((0..deal.len()).map(label))
    }

    fn write(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome<()> {
        let format = self.line_format(deal, out.format());
        let lines = if let Some((draws, seed)) = self.random.zip(self.seed) {
            solver.random_solutions(deal, seed)?.take(draws).try_fold(0, |lines, order| {
                out.text(format.line(&order?));
                out.spill().map(|()| lines + 1)
            })?
        } else {
            let mut solutions = solver.solutions(deal)?;
            self.skip.iter().try_for_each(|skip| solutions.skip_orders(skip))?;
            out.flush()?;
            let limit = self.limit.as_ref().and_then(internal::reachable_limit);
            solutions.write(Stdout, &format, limit).map_err(|error| match error {
                Error::Io(error) => Failure::Output(error),
                error => error.into(),
            })?
        };
        if lines == 0 && !solver.is_winnable(deal)? {
            note(format_args!("flipdeck: {deal}: no solution"));
        }
        Ok(())
    }
}

impl Question for Selection {
    fn columns(&self) -> &[&str] {
        if self.is_batch { &["deal", "moves"] } else { &["moves"] }
    }

    fn is_long(&self) -> bool {
        true
    }

    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        self.write(solver, deal, out).map(|()| Status::Answered).inspect_err(|failure| match failure {
            Failure::Unknown(_) if self.is_batch && !out.is_text() => {
                out.record(&[("deal", deal), ("moves", &Known::<bool>(None))])
            }
            Failure::Unknown(_) => out.unknown(&["moves"]),
            _ => {}
        })
    }
}
