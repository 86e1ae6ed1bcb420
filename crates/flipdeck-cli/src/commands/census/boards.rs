//! `census --boards`: a summary for each graph of a file.

use flipdeck::Solver;
use flipdeck::formats::Entry;
use flipdeck_app::questions::{BadLine, BoardFile, EachBoard, Summed};

use crate::batch::{self, Task};
use crate::failure::{Failure, Outcome, outcome_of};
use crate::input::Source;
use crate::output::Output;

pub(super) fn run(plan: EachBoard, source: Source, solver: &Solver, out: &mut Output) -> Outcome {
    let columns = plan.columns().to_vec();
    batch::run_lines(plan, columns, source.name, BoardFile::entries(source.reader), solver, out)
}

impl Task for EachBoard {
    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, Box<BadLine>> {
        let board = BoardFile::board(entry.text()).map_err(|fault| Box::new(entry.locate(&fault).into()))?;
        Ok(self.ask(solver, &board).map_err(Failure::from).and_then(|answer| {
            out.answer(&answer, write_text);
            outcome_of(&answer)
        }))
    }
}

/// One line, with each figure after its key.
fn write_text(answer: &Summed, out: &mut Output) {
    let Some(found) = answer.board_summary() else {
        return out.line(format_args!("{} unknown", answer.heading().board));
    };
    let summary = &found.summary;
    out.text(format_args!("{} cards {} deals {}", summary.board, summary.cards, summary.deals));
    out.text(format_args!(
        " winnable {} lost_despite_parity {}",
        summary.winnable, found.lost_despite_parity
    ));
    if let Some(orders) = &summary.orders {
        out.text(format_args!(" orders_max {} orders_odd {}", orders.orders_max, orders.orders_odd));
    }
    if let Some(mean) = summary.chance.as_ref().and_then(|chance| chance.chance_mean) {
        out.text(format_args!(" chance_mean {mean}"));
    }
    out.line("");
}
