//! Runs a command on one deal or on a batch. A batch streams, keeps its order, and survives its bad lines.

mod room;
mod rounds;
mod task;

use std::io::Read;

use flipdeck::formats::{DealFile, Entries, Entry};
use flipdeck::{Deal, Solver};
use flipdeck_app::questions::BadLine;
pub(crate) use task::Task;
use task::{Asker, Remarks};

use crate::failure::{Failure, Outcome, Status};
use crate::input::{Batch, Deals, Reader};
use crate::output::Output;
use crate::plot::Plot;

/// A command's answer to each deal.
pub(crate) trait DealTask: Send + Sync + 'static {
    /// Whether [`Status::NotWon`] for one deal of a batch is the status of the whole.
    const LOSS_FAILS_BATCH: bool = false;

    /// As [`Task::is_long`].
    fn is_long(&self) -> bool {
        false
    }

    /// The plot that it adds each deal to.
    fn plot(&self) -> Option<&Plot> {
        None
    }

    /// Writes the answer, which for [`Failure::Unknown`] is what is known, and for bad input nothing.
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome;
}

/// Does a task for the deal on each line.
struct DealLines<T> {
    task: T,
    file: DealFile,
}

impl<T: DealTask> Task for DealLines<T> {
    fn is_long(&self) -> bool {
        self.task.is_long()
    }

    fn keeps_turns(&self) -> bool {
        self.task.plot().is_some()
    }

    fn skip(&self) {
        self.task.plot().into_iter().for_each(Plot::skip);
    }

    #[inline]
    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, Box<BadLine>> {
        let outcome = self.file.with_deal(entry, |deal| self.task.answer(solver, deal, out));
        let outcome = outcome.map_err(|fault| Box::new(fault.into()))?;
        Ok(outcome.map(|status| if T::LOSS_FAILS_BATCH { status } else { Status::Answered }))
    }
}

/// `columns` is the header in CSV. A plot comes last, so that a failure to draw it cannot cost the answers.
pub(crate) fn run(
    task: impl DealTask,
    columns: Vec<String>,
    deals: Deals,
    solver: &Solver,
    out: &mut Output,
) -> Outcome {
    let plot = task.plot().cloned();
    let outcome = match deals {
        Deals::One(deal) => {
            out.header(&columns);
            task.answer(solver, &deal, out)
        }
        Deals::Batch(Batch { name, file }, entries) => {
            // What would be wrong with every line is said once.
            file.board().map(|board| solver.engine_for(board)).transpose()?;
            run_lines(DealLines { task, file }, columns, name, *entries, solver, out)
        }
    };
    if let (Some(plot), Ok(_) | Err(Failure::Unknown(_))) = (plot, &outcome) {
        plot.save(out)?;
    }
    outcome
}

/// `name` is what messages call the source of the entries.
pub(crate) fn run_lines(
    task: impl Task,
    columns: Vec<String>,
    name: String,
    entries: Entries<Reader>,
    solver: &Solver,
    out: &mut Output,
) -> Outcome {
    out.header(&columns);
    let asker = Asker { task, columns, name };
    if asker.task.is_long() || asker.task.keeps_turns() {
        one_by_one(&asker, entries, solver, out)
    } else {
        rounds::side_by_side(asker, entries, solver, out)
    }
}

fn one_by_one(
    asker: &Asker<impl Task>,
    mut entries: Entries<impl Read>,
    solver: &Solver,
    out: &mut Output,
) -> Outcome {
    let (mut status, mut is_first) = (Status::Answered, true);
    while let Some(chunk) = entries.next_chunk().map_err(|error| Failure::at(&asker.name, error))? {
        for entry in chunk.iter() {
            if !std::mem::take(&mut is_first) && out.is_text() && asker.task.is_long() {
                out.line("");
            }
            let mut remarks = Remarks::default();
            asker.ask(entry, solver, out, &mut remarks)?;
            out.flush()?;
            status = status.max(remarks.report());
        }
    }
    Ok(status)
}
