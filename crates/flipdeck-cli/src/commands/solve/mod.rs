mod steps;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use flipdeck::internal::{StepStyle, check_size};
use flipdeck::{Analysis, Cards, Deal, Picture, Solver};

use super::{Context, known};
use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome, Status};
use crate::input::{DealInput, Deals};
use crate::output::{Field, Known, Names, Output, Positions};
use crate::plot::{self, Plot};

/// Find a winning order; on a row, the lexicographically first
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck solve 0100110
  flipdeck solve --steps --names ah 3S kc 4h 3D 10H 8d
  flipdeck solve 100/000/000 --plot solution.svg
  flipdeck solve --board ring --file deals.txt --format csv")]
pub(crate) struct Solve {
    #[command(flatten)]
    input: DealInput,
    /// Print the table after each move; with --plot, draw a frame for each move
    #[arg(long)]
    steps: bool,
    /// Number the moves of --steps, from 1
    #[arg(long, requires = "steps")]
    numbered: bool,
    /// Print card names in place of positions, where cards have them
    #[arg(long)]
    names: bool,
    /// Draw the deal with each card's turn, or with the cards that lose it; for a batch, a sheet of them
    #[arg(long, value_name = "FILE.svg", value_parser = plot::svg_path)]
    plot: Option<PathBuf>,
}

struct Style {
    steps: bool,
    numbered: bool,
    names: bool,
    /// The steps take longer than the answer, and the solver does not see them.
    time_limit: Option<Duration>,
    plot: Option<Plot>,
}

impl Solve {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let Self { steps, numbered, names, .. } = *self;
        if steps && !out.is_text() && self.plot.is_none() {
            return Err(Failure::at("--steps", "the tables are text; leave out --format"));
        }
        let plot = self.plot.as_deref().map(|path| Plot::new(path, names));
        let style =
            Style { steps, numbered, names, time_limit: context.common.time_limit, plot: plot.clone() };
        let (deals, solver) = (self.input.open()?, context.solver());
        let Some(plot) = plot else { return batch::run(style, deals, &solver, out) };
        match &deals {
            _ if !steps => {}
            Deals::One(deal) => {
                check_size(deal, Cards::from(deal.clone()).remaining()).map_err(plot::refusal)?
            }
            Deals::Batch(..) => {
                return Err(Failure::at("--plot", "with --steps it draws one deal, not a batch"));
            }
        }
        plot.run(style, deals, &solver, out)
    }
}

impl Question for Style {
    fn columns(&self) -> &[&str] {
        &["deal", "winnable", "moves"]
    }

    fn is_long(&self) -> bool {
        self.steps
    }

    fn keeps_turns(&self) -> bool {
        self.plot.is_some()
    }

    #[inline]
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        if !out.is_text() || self.steps || self.names || self.plot.is_some() {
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
    fn answer_in_full(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let mut positions = Positions(Vec::with_capacity(256));
        let (winnable, outcome) = known(solver.solve_into(deal, &mut positions.0))?;
        if let Some(plot) = &self.plot {
            let order = Vec::from_iter(positions.iter());
            plot.add(deal, || match winnable {
                Some(true) if self.steps => Picture::steps(deal, &order),
                Some(true) => Picture::solution(deal, &order),
                Some(false) => Picture::verdict(deal, &solver.verdict(deal)?),
                None => Picture::analysis(deal, &Analysis::default()),
            });
        }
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
                    let style = StepStyle { names: self.names, numbered: self.numbered, labels: None };
                    steps::write(deal, positions.iter(), style, deadline, out)?;
                }
            }
            _ => out.line(Known(winnable.map(|_| "no solution"))),
        }
        if winnable == Some(false) { Ok(Status::NotWon) } else { outcome }
    }
}
