use std::time::{Duration, Instant};

use clap::Args;
use flipdeck::{Deal, Solver};

use super::{Context, known, steps};
use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome, Status};
use crate::input::DealInput;
use crate::output::{Field, Known, Names, Output, Positions};

/// Find a winning order; on a row, the lexicographically first
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck solve 0100110
  flipdeck solve --steps --names ah 3S kc 4h 3D 10H 8d
  flipdeck solve --board ring --file deals.txt --format csv")]
pub(crate) struct Solve {
    #[command(flatten)]
    input: DealInput,
    #[command(flatten)]
    style: Style,
}

#[derive(Args, Clone, Copy)]
struct Style {
    /// Print the numbered table after each move
    #[arg(long)]
    steps: bool,
    /// Print card names in place of positions, where cards have them
    #[arg(long)]
    names: bool,
    /// The steps take longer than the answer, and the solver does not see them.
    #[arg(skip)]
    time_limit: Option<Duration>,
}

impl Solve {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        if self.style.steps && !out.is_text() {
            return Err(Failure::at("--steps", "the tables are text; leave out --format"));
        }
        let style = Style { time_limit: context.common.time_limit, ..self.style };
        batch::run(style, self.input.open()?, &context.solver(), out)
    }
}

impl Question for Style {
    fn columns(&self) -> &[&str] {
        &["deal", "winnable", "moves"]
    }

    fn is_long(&self) -> bool {
        self.steps
    }

    #[inline]
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        if !out.is_text() || self.steps || self.names {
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
                let (_, outcome) = known::<()>(Err(error))?;
                out.line("unknown");
                return outcome;
            }
        }
        Ok(Status::Answered)
    }
}

impl Style {
    fn answer_in_full(self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let mut positions = Positions(Vec::with_capacity(256));
        let (winnable, outcome) = known(solver.solve_into(deal, &mut positions.0))?;
        let names = Names { positions: &positions, deal };
        let is_named = self.names && (deal.has_names() || deal.board().has_names());
        let moves: &dyn Field = if is_named { &names } else { &positions };
        match winnable {
            _ if !out.is_text() => {
                let moves = (winnable == Some(true)).then_some(moves);
                out.record(&[("deal", deal), ("winnable", &Known(winnable)), ("moves", &moves)]);
            }
            Some(true) => {
                if is_named {
                    names.write_text(out.bytes())
                } else {
                    positions.write_csv(out.bytes())
                }
                out.line("");
                if self.steps {
                    steps::write(deal, positions.iter(), self.names, deadline, out)?;
                }
            }
            _ => out.line(Known(winnable.map(|_| "no solution"))),
        }
        if winnable == Some(false) { Ok(Status::NotWon) } else { outcome }
    }
}
