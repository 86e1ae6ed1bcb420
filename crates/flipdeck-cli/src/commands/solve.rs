use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use flipdeck::{Cards, Deal, Error, Resource, Solver};
use flipdeck_app::Puzzle;
use flipdeck_app::questions::{Question, Solve, Solved};
use flipdeck_app::steps::Steps;

use super::asking::Asking;
use crate::batch::{self, DealTask};
use crate::context::Context;
use crate::failure::{Failure, Outcome, Status, outcome_of};
use crate::input::{DealInput, Deals, Naming};
use crate::output::Output;
use crate::plot::{self, Plot};

/// Find a winning order; on a row, the lexicographically first
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck solve 0100110
  flipdeck solve --steps --names ah 3S kc 4h 3D 10H 8d
  flipdeck solve 100/000/000 --plot solution.svg
  flipdeck solve --board ring --file deals.txt --format csv")]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    input: DealInput,
    /// Print the table after each move; with --plot, draw a frame for each move
    #[arg(long)]
    steps: bool,
    /// Number the moves of --steps, from 1
    #[arg(long, requires = "steps")]
    numbered: bool,
    #[command(flatten)]
    naming: Naming,
    /// Draw the deal with each card's turn, or with the cards that lose it; for a batch, a sheet of them
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

struct Solving {
    asking: Asking<Solve>,
    numbered: bool,
    /// The steps take longer than the answer, and the solver does not see them.
    time_limit: Option<Duration>,
}

impl SolveArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let question = Solve { steps: self.steps };
        if self.steps && !out.is_text() && self.plot.is_none() {
            return Err(Failure::at("--steps", "the tables are text; leave out --format"));
        }
        let deals = self.input.open(context)?;
        let plot = self
            .plot
            .as_deref()
            .map(|path| Plot::new(path, &deals, self.frames(&deals)?, out))
            .transpose()?;
        let by_name = self.input.by_name(self.naming, deals.board());
        let asking = Asking { question, by_name, plot };
        let task = Solving { asking, numbered: self.numbered, time_limit: context.common.time_limit };
        batch::run(task, question.columns(deals.board(), by_name), deals, &context.solver(), out)
    }

    fn frames(&self, deals: &Deals) -> Outcome<usize> {
        match deals {
            _ if !self.steps => Ok(1),
            Deals::One(deal) => Ok(Cards::from(deal.clone()).remaining()),
            Deals::Batch(..) => Err(Failure::at("--plot", "with --steps it draws one deal, not a batch")),
        }
    }
}

impl DealTask for Solving {
    fn is_long(&self) -> bool {
        self.asking.question.steps
    }

    fn plot(&self) -> Option<&Plot> {
        self.asking.plot.as_ref()
    }

    /// The engine writes a plain line of positions itself, which is most of the work of a batch of rows.
    #[inline]
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        if !out.is_text() || self.is_long() || self.asking.by_name || self.plot().is_some() {
            return self.answer_in_full(solver, deal, out);
        }
        let text = out.bytes();
        match solver.solve_into(deal, text) {
            Ok(true) => text.push(b'\n'),
            Ok(false) => {
                text.extend_from_slice(b"no solution\n");
                return Ok(Status::NotWon);
            }
            Err(error) => {
                text.extend(matches!(error, Error::Unknown(_)).then_some(b"unknown\n").into_iter().flatten());
                return Err(error.into());
            }
        }
        Ok(Status::Answered)
    }
}

impl Solving {
    fn answer_in_full(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let answer = self.asking.ask(solver, deal)?;
        out.answer(&answer, write_text);
        match &answer.order {
            Ok(None) => return Ok(Status::NotWon),
            Ok(Some(order)) if self.is_long() && out.is_text() => {
                self.write_steps(answer.puzzle, order, deadline, out)?
            }
            _ => {}
        }
        outcome_of(&answer)
    }

    /// At the deadline, the table in hand is finished and `unknown` stands for the rest.
    fn write_steps(
        &self,
        puzzle: Puzzle<'_>,
        order: &[usize],
        deadline: Option<Instant>,
        out: &mut Output,
    ) -> Outcome<()> {
        let mut steps = Steps::start(puzzle, self.numbered, out).map_err(Failure::Output)?;
        for &position in order {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                out.line("unknown");
                return Err(Error::Unknown(Resource::Time).into());
            }
            steps.remove(position, out).map_err(Failure::of_writing)?;
        }
        Ok(())
    }
}

fn write_text(answer: &Solved<'_>, out: &mut Output) {
    match &answer.order {
        Ok(Some(order)) => out.line(answer.puzzle.words(order)),
        Ok(None) => out.line("no solution"),
        Err(_) => out.line("unknown"),
    }
}
