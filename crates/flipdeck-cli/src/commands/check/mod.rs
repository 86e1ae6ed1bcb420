mod marks;

use clap::builder::Resettable;
use clap::{ArgAction, Args};
use flipdeck::{AnswerTable, Cards, Deal, Engine, Move, Solver};

use self::marks::{COLUMNS, Marking};
use super::Context;
use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome, Status};
use crate::input::moves::Orders;
use crate::input::{DealInput, Deals, Source};
use crate::output::Output;

/// The most moves that a game can have, and one more to be found illegal.
const MAX_MOVES: usize = 10_000_001;

/// Play some moves and say whether they win, or mark a table of answers
#[derive(Args)]
#[command(
    after_help = "Examples:
  flipdeck check 0100110 --moves \"1 0 2 3 5 4 6\"
  flipdeck solve 100/000/000 | flipdeck check 100/000/000 --moves -
  flipdeck check --file answers.csv --id name --format csv
  flipdeck check 0100110 --file answers.csv --id name",
    mut_arg("file", |arg| arg.conflicts_with(Resettable::Reset)
        .help("Without --moves, a table with the columns `moves` and, unless a deal is given, `deal`; else a deal a line")),
    mut_arg("words", |arg| arg.help("The deal, as bits (0100110) or cards (ah 3S kc); without one, standard input is read as --file is")),
    mut_arg("up", |arg| arg.conflicts_with(Resettable::Reset).conflicts_with("words"))
)]
pub(crate) struct Check {
    #[command(flatten)]
    input: DealInput,
    /// One order of positions or card names, or the JSON or CSV of solve or list; - reads standard input
    #[arg(long, num_args = 1.., allow_negative_numbers = true, action = ArgAction::Set)]
    moves: Vec<String>,
    /// Read the moves as the names that graph:FILE gives its cards
    #[arg(long)]
    names: bool,
    /// Copy this column of a table of answers, such as a pupil's name, to each mark
    #[arg(long, value_name = "COLUMN", conflicts_with = "moves")]
    id: Option<String>,
}

impl Check {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        if self.moves.is_empty() { self.mark_table(context, out) } else { self.play_moves(context, out) }
    }

    fn mark_table(&self, context: &Context, out: &mut Output) -> Outcome {
        let table = self.id.iter().fold(AnswerTable::new(), |table, id| table.with_id(id));
        let table = if self.names { table.with_names() } else { table };
        let Some((source, table)) = self.input.open_answers(table)? else {
            return Err(Failure::BadInput(
                "no moves were given; add --moves, or --file with a table of answers (- for a pipe)"
                    .to_owned(),
            ));
        };
        let entries = table.read(source.reader);
        batch::run_task(
            Marking { table, has_id: self.id.is_some() },
            source.name,
            entries,
            &context.solver(),
            out,
        )
    }

    fn play_moves(&self, context: &Context, out: &mut Output) -> Outcome {
        // The words after `--moves` are all moves, unless the deal has yet to come.
        let (moves, input) = match &self.moves[..] {
            [moves, deal @ ..] if !self.input.is_given() => (moves.clone(), self.input.with_words(deal)),
            moves => (moves.join(" "), self.input.clone()),
        };
        let source = match moves.as_str() {
            "-" if input.uses_stdin() => {
                let cause = "standard input holds the moves, so give the deal as an argument";
                return Err(Failure::at("--moves -", cause));
            }
            "-" => Source::stdin(),
            _ => Source::of_option("--moves", moves),
        };
        let deals = input.open()?;
        let graph = deals.board().filter(|board| board.has_names()).cloned();
        let orders = Orders { source, graph, by_name: self.names };
        match deals {
            Deals::One(deal) => play_each_order(&deal, orders, out),
            deals => {
                let solver = context.solver().with_engine(Engine::Auto);
                batch::run(Moves::only_order(orders)?, deals, &solver, out)
            }
        }
    }
}

fn play_each_order(deal: &Deal, orders: Orders, out: &mut Output) -> Outcome {
    let mut status = Status::Answered;
    out.header(COLUMNS);
    orders.for_each(|order| {
        status = status.max(play(deal.clone(), order, out)?);
        out.spill()
    })?;
    Ok(status)
}

/// The one order that is played on every deal of a batch.
struct Moves(Vec<Move>);

impl Moves {
    fn only_order(orders: Orders) -> Outcome<Self> {
        let mut only = None;
        orders.for_each(|order| match only {
            Some(_) => Err(Failure::at("--moves", "a batch takes one order for all its deals, not several")),
            None => {
                only = Some(order.take(MAX_MOVES).collect::<Outcome<_>>()?);
                Ok(())
            }
        })?;
        Ok(Self(only.unwrap_or_default()))
    }
}

impl Question for Moves {
    const LOSS_FAILS_BATCH: bool = true;

    fn columns(&self) -> &[&str] {
        COLUMNS
    }

    fn answer(&self, _: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        play(deal.clone(), self.0.iter().cloned().map(Ok), out)
    }
}

fn play(deal: Deal, moves: impl Iterator<Item = Outcome<Move>>, out: &mut Output) -> Outcome {
    let mut fault = None;
    let mark =
        Cards::from(deal).check(moves.map_while(|card| card.map_err(|error| fault = Some(error)).ok()));
    if let Some(fault) = fault {
        return Err(fault);
    }
    if out.is_text() {
        marks::write_words(&mark, out);
        out.line("");
    } else {
        marks::write_record(&mark, None, out);
    }
    Ok(marks::status(&mark))
}
