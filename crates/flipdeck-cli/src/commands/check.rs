use clap::builder::Resettable;
use clap::{ArgAction, Args};
use flipdeck::formats::{Entry, Order, OrderFile};
use flipdeck::{AnswerTable, Deal, Engine, Solver, SyntaxError};
use flipdeck_app::questions::{BadLine, Marked};

use crate::batch::{self, DealTask, Task};
use crate::context::Context;
use crate::failure::{Failure, Outcome, Status};
use crate::input::{DealInput, Deals, Naming, Source, Sources};
use crate::output::Output;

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
    mut_arg("up", |arg| arg.conflicts_with(Resettable::Reset).conflicts_with("words")),
    mut_arg("names", |arg| arg.help("Read the moves as the names that graph:FILE gives its cards [default with --up]")),
    mut_arg("positions", |arg| arg.help("Read the moves as positions, even if the deal was given by names"))
)]
pub(crate) struct CheckArgs {
    #[command(flatten)]
    input: DealInput,
    /// An order of positions or card names, or what solve or list prints; - reads standard input
    #[arg(long, num_args = 1.., allow_negative_numbers = true, action = ArgAction::Set)]
    moves: Vec<String>,
    #[command(flatten)]
    naming: Naming,
    /// Copy this column of a table of answers, such as a pupil's name, to each mark
    #[arg(long, value_name = "COLUMN", conflicts_with = "moves")]
    id: Option<String>,
}

impl CheckArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        if self.moves.is_empty() { self.mark_table(context, out) } else { self.play_moves(context, out) }
    }

    fn mark_table(&self, context: &Context, out: &mut Output) -> Outcome {
        let (board, deal, Some(source)) = self.input.open_table(context)? else {
            let fix = "add --moves, or --file with a table of answers (- for a pipe)";
            return Err(Failure::BadInput(format!("no moves were given; {fix}")));
        };
        let by_name = self.input.by_name(self.naming, board.as_ref());
        let table = board.into_iter().fold(AnswerTable::new(), AnswerTable::with_board);
        let table = deal.into_iter().fold(table, AnswerTable::with_deal);
        let table = self.id.iter().fold(table, |table, id| table.with_id(id));
        let table = if by_name { table.with_names() } else { table };
        let (entries, has_id) = (table.entries(source.reader), self.id.is_some());
        batch::run_lines(
            Marking { table, has_id },
            Marked::header(has_id),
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
        if moves == "-" && input.uses_stdin() {
            return Err(Failure::at(
                "--moves -",
                "standard input holds the moves, so give the deal as an argument",
            ));
        }
        let deals = input.open(context)?;
        let source = match moves.as_str() {
            "-" => Sources::new(context).beside(deals.board()).stdin(),
            _ => Source::of_option("--moves", moves),
        };
        let file = OrderFile::new(input.by_name(self.naming, deals.board()));
        if let Deals::One(deal) = &deals {
            return play_each_order(file, source, deal, out);
        }
        let order =
            file.only_order(source.reader, deals.board()).map_err(|error| Failure::at(source.name, error))?;
        batch::run(order, Marked::header(false), deals, &context.solver().with_engine(Engine::Auto), out)
    }
}

fn play_each_order(
    file: OrderFile,
    Source { name, reader }: Source,
    deal: &Deal,
    out: &mut Output,
) -> Outcome {
    let mut status = Status::Answered;
    out.header(&Marked::header(false));
    for marked in file.check(reader, deal).map_err(|error| Failure::at(&name, error))? {
        let (mark, by_name) = marked.map_err(|error| Failure::at(&name, error))?;
        status = status.max(write(&Marked::new(mark, by_name.then(|| deal.board())), write_words, out));
        out.spill()?;
    }
    Ok(status)
}

/// One order is played on every deal of a batch.
impl DealTask for Order {
    const LOSS_FAILS_BATCH: bool = true;

    fn answer(&self, _: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        Ok(write(&Marked::new(self.check(deal)?, self.is_by_name().then(|| deal.board())), write_words, out))
    }
}

/// Marks each line of a table of answers.
struct Marking {
    table: AnswerTable,
    has_id: bool,
}

impl Task for Marking {
    fn answer(&self, entry: &Entry<'_>, _: &Solver, out: &mut Output) -> Result<Outcome, Box<BadLine>> {
        let marked = Marked::of_line(self.table.mark(Ok(*entry)), self.table.board(), self.has_id)?;
        Ok(Ok(write(&marked, write_words_for_table, out)))
    }

    fn bad_line(&self, fault: SyntaxError) -> BadLine {
        BadLine { fault, id: self.has_id.then_some(None) }
    }
}

fn write(marked: &Marked, write_words: fn(&Marked, &mut Output), out: &mut Output) -> Status {
    out.answer(marked, |marked, out| {
        write_words(marked, out);
        out.line("");
    });
    if marked.won { Status::Answered } else { Status::NotWon }
}

fn write_words(marked: &Marked, out: &mut Output) {
    match &marked.illegal_move {
        Some((index, reason)) => out.text(format_args!("illegal move at index {index}: {reason}")),
        None if marked.won => out.text("won"),
        None => out.text(format_args!("unfinished: {}", cards_left(marked))),
    }
}

/// A teacher wants to know whose answer it is, and how far it got.
fn write_words_for_table(marked: &Marked, out: &mut Output) {
    out.id(&marked.id);
    write_words(marked, out);
    if marked.illegal_move.is_some() {
        out.text(format_args!("; {}", cards_left(marked)));
    }
    out.text(if marked.stuck { ", stuck" } else { "" });
}

fn cards_left(marked: &Marked) -> String {
    format!("{} card{} left", marked.left, if marked.left == 1 { "" } else { "s" })
}
