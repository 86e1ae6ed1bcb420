use clap::Args;
use flipdeck::{Deal, Engine, Solver, internal};

use super::{Context, known};
use crate::batch::{self, Question};
use crate::failure::{Failure, Outcome};
use crate::input::DealInput;
use crate::output::{Known, Output};

/// Count the winning orders exactly
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck count 0100110
  flipdeck count 10110/01011/11010/00101/10010/01100 --time-limit 60 --stats")]
pub(crate) struct Count {
    #[command(flatten)]
    input: DealInput,
}

impl Count {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        batch::run(Orders(context.common.engine), self.input.open()?, &context.solver(), out)
    }
}

/// With the engine that was asked for.
struct Orders(Engine);

impl Question for Orders {
    fn columns(&self) -> &[&str] {
        &["deal", "orders", "engine"]
    }

    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let (counted, outcome) = known(solver.count_with_engine(deal))?;
        let (orders, engine) = counted.unzip();
        if out.is_text() {
            out.line(Known(orders));
        } else {
            let engine = match engine.unwrap_or(self.0) {
                Engine::Auto => solver.engine_for(deal.board())?,
                engine => engine,
            };
            out.record(&[("deal", deal), ("orders", &Known(orders)), ("engine", &engine.to_string())]);
        }
        outcome.map_err(|failure| match failure {
            Failure::Unknown(message) if deal.len() <= internal::ESTIMATED_CARDS => {
                Failure::Unknown(format!("{message}, or get a close figure from `flipdeck estimate`"))
            }
            failure => failure,
        })
    }
}
