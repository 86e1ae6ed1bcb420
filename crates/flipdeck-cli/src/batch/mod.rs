//! Runs a command on one deal or on a batch. A batch streams, keeps its order, and survives its bad lines.

mod room;
mod rounds;

use std::io::Read;

use flipdeck::{Deal, Solver, SyntaxError};
use flipdeck_text::{Entries, Entry};

use crate::failure::{Failure, Outcome, Status, note};
use crate::input::{Batch, Deals, Reader};
use crate::output::Output;

/// A command's answer to each deal.
pub(crate) trait Question: Send + Sync + 'static {
    /// Whether [`Status::NotWon`] for one deal of a batch is the status of the whole.
    const LOSS_FAILS_BATCH: bool = false;

    /// The header in CSV.
    fn columns(&self) -> &[&str];

    /// Whether an answer is a block of lines, which has to stream. Others are worked out side by side.
    fn is_long(&self) -> bool {
        false
    }

    /// Whether the deals have to be answered one after another.
    fn keeps_turns(&self) -> bool {
        false
    }

    /// Writes the answer, which for [`Failure::Unknown`] is what is known, and for bad input nothing.
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome;
}

/// A command's answer to each line of a batch, whatever the line holds.
pub(crate) trait Task: Send + Sync + 'static {
    /// As [`Question::columns`].
    fn columns(&self) -> &[&str];

    /// As [`Question::is_long`].
    fn is_long(&self) -> bool {
        false
    }

    /// As [`Question::keeps_turns`].
    fn keeps_turns(&self) -> bool {
        false
    }

    /// Holds the place of a bad line, with its entry if it has one.
    fn write_invalid(&self, fault: &SyntaxError, _entry: Option<&Entry<'_>>, out: &mut Output) {
        out.invalid(fault, self.columns(), None);
    }

    /// Fails if the line cannot be read, and else is as [`Question::answer`].
    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, SyntaxError>;
}

/// Puts a question about the deal on each line.
struct EachDeal<Q> {
    question: Q,
    batch: Batch,
}

impl<Q: Question> Task for EachDeal<Q> {
    fn columns(&self) -> &[&str] {
        self.question.columns()
    }

    fn is_long(&self) -> bool {
        self.question.is_long()
    }

    fn keeps_turns(&self) -> bool {
        self.question.keeps_turns()
    }

    #[inline]
    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, SyntaxError> {
        let outcome = self.batch.with_deal(entry, |deal| self.question.answer(solver, deal, out))?;
        Ok(outcome.map(|status| if Q::LOSS_FAILS_BATCH { status } else { Status::Answered }))
    }
}

pub(crate) fn run<Q: Question>(question: Q, deals: Deals, solver: &Solver, out: &mut Output) -> Outcome {
    match deals {
        Deals::One(deal) => {
            out.header(question.columns());
            question.answer(solver, &deal, out)
        }
        Deals::Batch(batch, entries) => {
            // What would be wrong with every line is said once.
            if let Some(board) = &batch.board {
                solver.engine_for(board)?;
            }
            let name = batch.name.clone();
            run_task(EachDeal { question, batch }, name, *entries, solver, out)
        }
    }
}

/// `name` is what messages call the source of the entries.
pub(crate) fn run_task(
    task: impl Task,
    name: String,
    entries: Entries<Reader>,
    solver: &Solver,
    out: &mut Output,
) -> Outcome {
    out.header(task.columns());
    let asker = Asker { task, name };
    if asker.task.is_long() || asker.task.keeps_turns() {
        one_by_one(&asker, entries, solver, out)
    } else {
        rounds::side_by_side(asker, entries, solver, out)
    }
}

/// Does a task for each entry of a batch, and keeps track of those that fail.
struct Asker<T> {
    task: T,
    name: String,
}

/// What is to be said on standard error about some entries, and their joint status.
#[derive(Default)]
struct Remarks {
    notes: Vec<String>,
    status: Status,
}

impl Remarks {
    fn add(&mut self, status: Status, note: String) {
        self.status = self.status.max(status);
        self.notes.push(note);
    }

    fn report(self) -> Status {
        self.notes.iter().for_each(note);
        self.status
    }
}

impl<T: Task> Asker<T> {
    /// Fails only if the whole run has to end.
    #[inline]
    fn ask(
        &self,
        entry: Result<Entry<'_>, SyntaxError>,
        solver: &Solver,
        out: &mut Output,
        remarks: &mut Remarks,
    ) -> Outcome<()> {
        let entry = match entry {
            Ok(entry) => entry,
            Err(fault) => return self.refuse(&fault, None, out, remarks),
        };
        let answer = match self.task.answer(&entry, solver, out) {
            Ok(answer) => answer,
            Err(fault) => return self.refuse(&fault, Some(&entry), out, remarks),
        };
        match answer {
            Ok(status) => remarks.status = remarks.status.max(status),
            Err(Failure::Unknown(cause)) => {
                remarks
                    .add(Status::Unknown, format!("flipdeck: {}: line {}: {cause}", self.name, entry.line()));
            }
            Err(Failure::BadInput(cause)) => {
                return self.refuse(&entry.locate(&SyntaxError::new(1, cause)), Some(&entry), out, remarks);
            }
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// Holds the place of a bad line, after which the run goes on.
    #[cold]
    fn refuse(
        &self,
        fault: &SyntaxError,
        entry: Option<&Entry<'_>>,
        out: &mut Output,
        remarks: &mut Remarks,
    ) -> Outcome<()> {
        self.task.write_invalid(fault, entry, out);
        remarks.add(Status::BadInput, format!("flipdeck: {}: {fault}", self.name));
        Ok(())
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
