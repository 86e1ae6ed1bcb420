use clap::{ArgAction, Args};
use flipdeck::{Cards, Deal, Engine, Move, Solver};
use serde_json::json;

use super::Context;
use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome, Status};
use crate::input::moves::Orders;
use crate::input::{DealInput, Deals, Source};
use crate::output::{Format, Output};

const COLUMNS: &[&str] = &["won", "illegal_move_index", "illegal_move_reason"];

/// The most moves that a game can have, and one more to be found illegal.
const MAX_MOVES: usize = 10_000_001;

/// Play some moves, and say whether they win
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck check 0100110 --moves \"1 0 2 3 5 4 6\"
  flipdeck solve 100/000/000 | flipdeck check 100/000/000 --moves -")]
pub(crate) struct Check {
    #[command(flatten)]
    input: DealInput,
    /// Positions or card names, or the output of solve or list in any format; - reads standard input
    #[arg(long, required = true, num_args = 1.., allow_negative_numbers = true, action = ArgAction::Set)]
    moves: Vec<String>,
    /// Read the moves as the names that graph:FILE gives its cards
    #[arg(long)]
    names: bool,
}

impl Check {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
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
        let named_by = deals.board().filter(|board| self.names && board.has_names()).cloned();
        let orders = Orders { source, named_by };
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
    let (mut cards, mut illegal) = (Cards::from(deal), None);
    for (index, card) in moves.enumerate() {
        if let Err(reason) = cards.remove(card?) {
            illegal = Some((index, reason.to_string()));
            break;
        }
    }
    let won = illegal.is_none() && cards.has_won();
    match (out.format(), illegal) {
        (Format::Text, Some((index, reason))) => {
            out.line(format_args!("illegal move at index {index}: {reason}"))
        }
        (Format::Text, None) => match cards.remaining() {
            0 => out.line("won"),
            1 => out.line("unfinished: 1 card left"),
            left => out.line(format_args!("unfinished: {left} cards left")),
        },
        (Format::Json, illegal) => {
            let illegal = illegal.map(|(index, reason)| json!({ "index": index, "reason": reason }));
            out.record(&[("won", &won), ("illegal_move", &illegal)]);
        }
        (Format::Csv, illegal) => {
            let (index, reason) = illegal.unzip();
            out.record(&[("won", &won), ("index", &index), ("reason", &reason)]);
        }
    }
    Ok(if won { Status::Answered } else { Status::NotWon })
}
