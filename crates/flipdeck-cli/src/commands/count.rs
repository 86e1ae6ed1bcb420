use clap::Args;
use flipdeck::{Deal, Solver, limits};
use flipdeck_app::questions::{CountOrders, Question};

use super::asking::Asking;
use crate::batch::{self, DealTask};
use crate::context::Context;
use crate::failure::{Failure, Outcome, outcome_of};
use crate::input::DealInput;
use crate::output::{Known, Output};

/// Count the winning orders exactly
#[derive(Args)]
#[command(after_help = "Examples:
  flipdeck count 0100110
  flipdeck count 10110/01011/11010/00101/10010/01100 --time-limit 60 --stats")]
pub(crate) struct CountArgs {
    #[command(flatten)]
    input: DealInput,
}

impl CountArgs {
    pub(crate) fn run(&self, context: &Context, out: &mut Output) -> Outcome {
        let (question, deals) = (CountOrders { engine: context.common.engine }, self.input.open(context)?);
        batch::run(
            Asking::plain(question),
            question.columns(deals.board(), false),
            deals,
            &context.solver(),
            out,
        )
    }
}

impl DealTask for Asking<CountOrders> {
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome {
        let answer = self.ask(solver, deal)?;
        out.answer(&answer, |answer, out| out.line(Known(answer.orders.as_ref().ok())));
        outcome_of(&answer).map_err(|failure| match failure {
            Failure::Unknown(message) if deal.len() <= limits::ESTIMATED_CARDS => {
                Failure::Unknown(format!("{message}, or get a close figure from `flipdeck estimate`"))
            }
            failure => failure,
        })
    }
}
