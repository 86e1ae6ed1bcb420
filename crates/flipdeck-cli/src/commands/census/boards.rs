//! `census --boards`: the same census on each graph of a file.

use flipdeck::formats::Entry;
use flipdeck::{Board, Solver};
use flipdeck_app::questions::{BadLine, BoardFile, BoardPlan, EachBoard, Sampled, Summed};

use super::{each, families};
use crate::batch::{self, Task};
use crate::commands::asking::Header;
use crate::failure::{Outcome, outcome_of};
use crate::input::Source;
use crate::output::Output;

pub(super) fn run(plan: EachBoard, source: Source, solver: &Solver, out: &mut Output) -> Outcome {
    let columns = plan.columns().to_vec();
    batch::run_lines(plan, columns, source.name, BoardFile::entries(source.reader), solver, out)
}

impl Task for EachBoard {
    fn keeps_turns(&self) -> bool {
        self.streams()
    }

    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, Box<BadLine>> {
        let board = BoardFile::board(entry.text()).map_err(|fault| Box::new(entry.locate(&fault).into()))?;
        Ok(answer(self, &board, solver, out))
    }
}

fn answer(each: &EachBoard, board: &Board, solver: &Solver, out: &mut Output) -> Outcome {
    match each.plan(solver, board)? {
        BoardPlan::Whole(census) => {
            let answer = census.ask_among_many(solver)?;
            out.answer(&answer, write_summary);
            outcome_of(&answer)
        }
        BoardPlan::Sample(sample) => {
            let answer = sample.ask(solver)?;
            out.answer(&answer, write_sample);
            outcome_of(&answer)
        }
        BoardPlan::Each(plan) => each::write(&plan, Header::Shared, solver, out),
        BoardPlan::Families(plan) => families::write(&plan, Header::Shared, solver, out),
    }
}

/// One line, with each figure after its key.
fn write_sample(Sampled { heading, seed, sample, .. }: &Sampled, out: &mut Output) {
    let Ok(sample) = sample else { return out.line(format_args!("{} unknown", heading.board)) };
    out.text(format_args!(
        "{} cards {} seed {seed} sampled {}",
        heading.board, heading.cards, sample.sampled
    ));
    out.text(format_args!(" winnable {} unknown {}", sample.winnable, sample.unknown));
    out.text(format_args!(" lost_despite_parity {}", sample.lost_despite_parity));
    if let Some(mean) = sample.chance.as_ref().and_then(|chance| chance.chance_mean) {
        out.text(format_args!(" chance_mean {mean}"));
    }
    let orders =
        sample.orders.iter().flat_map(|orders| &orders.orders_quantiles).flat_map(|spread| spread.iter());
    orders.for_each(|(percent, orders)| out.text(format_args!(" orders_quantiles_{percent} {orders}")));
    end_line(sample.error_log2, out);
}

fn end_line(error_log2: Option<i32>, out: &mut Output) {
    error_log2.into_iter().for_each(|error| out.text(format_args!(" error_log2 {error}")));
    out.line("");
}

/// Likewise.
fn write_summary(answer: &Summed, out: &mut Output) {
    let Ok(summary) = answer.summary() else {
        out.text(format_args!("{} unknown", answer.heading().board));
        if let Some(bounds) = answer.bounds() {
            out.text(format_args!(" winnable_at_least {}", bounds.winnable_at_least));
            out.text(format_args!(" winnable_at_most {}", bounds.winnable_at_most));
        }
        return end_line(answer.bounds().and_then(|bounds| bounds.error_log2), out);
    };
    out.text(format_args!("{} cards {} deals {}", summary.board, summary.cards, summary.deals));
    out.text(format_args!(" winnable {}", summary.winnable));
    summary.lost_despite_parity.iter().for_each(|lost| out.text(format_args!(" lost_despite_parity {lost}")));
    if let Some(orders) = &summary.orders {
        out.text(format_args!(" orders_max {} orders_odd {}", orders.orders_max, orders.orders_odd));
    }
    if let Some(mean) = summary.chance.as_ref().and_then(|chance| chance.chance_mean) {
        out.text(format_args!(" chance_mean {mean}"));
    }
    end_line(summary.error_log2, out);
}
