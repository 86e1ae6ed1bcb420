//! Runs a command on one deal or on a batch. A batch streams, keeps its order, and survives its bad lines.

mod room;
mod rounds;

use std::io::Read;

use flipdeck::{Deal, Solver, SyntaxError};
use flipdeck_text::{Entries, Entry};

use crate::failure::{Failure, Outcome, Status, note};
use crate::input::{Batch, Deals};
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

    /// Writes the answer, which for [`Failure::Unknown`] is what is known, and for bad input nothing.
    fn answer(&self, solver: &Solver, deal: &Deal, out: &mut Output) -> Outcome;
}

pub(crate) fn run<Q: Question>(question: Q, deals: Deals, solver: &Solver, out: &mut Output) -> Outcome {
    // What would be wrong with every line is said once.
    if let Deals::Batch(Batch { board: Some(board), .. }, _) = &deals {
        solver.engine_for(board)?;
    }
    out.header(question.columns());
    match deals {
        Deals::One(deal) => question.answer(solver, &deal, out),
        Deals::Batch(batch, entries) if question.is_long() => {
            one_by_one(&Asker { question, batch }, *entries, solver, out)
        }
        Deals::Batch(batch, entries) => {
            rounds::side_by_side(Asker { question, batch }, *entries, solver, out)
        }
    }
}

/// Puts one question about each entry of a batch.
struct Asker<Q> {
    question: Q,
    batch: Batch,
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

impl<Q: Question> Asker<Q> {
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
            Err(fault) => return self.refuse(&fault, out, remarks),
        };
        let answer = match &self.batch.parse(&entry) {
            Ok(deal) => self.question.answer(solver, deal, out),
            Err(fault) => return self.refuse(fault, out, remarks),
        };
        match answer {
            Ok(status) if Q::LOSS_FAILS_BATCH => remarks.status = remarks.status.max(status),
            Ok(_) => {}
            Err(Failure::Unknown(cause)) => {
                let name = &self.batch.name;
                remarks.add(Status::Unknown, format!("flipdeck: {name}: line {}: {cause}", entry.line()));
            }
            Err(Failure::BadInput(cause)) => {
                return self.refuse(&entry.locate(&SyntaxError::new(1, cause)), out, remarks);
            }
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    /// Holds the place of a bad line, after which the run goes on.
    #[cold]
    fn refuse(&self, fault: &SyntaxError, out: &mut Output, remarks: &mut Remarks) -> Outcome<()> {
        let error = format!("column {}: {}", fault.column(), fault.cause());
        out.invalid(fault.line().unwrap_or(0), &error, self.question.columns());
        remarks.add(Status::BadInput, format!("flipdeck: {}: {fault}", self.batch.name));
        Ok(())
    }
}

fn one_by_one<Q: Question>(
    asker: &Asker<Q>,
    mut entries: Entries<impl Read>,
    solver: &Solver,
    out: &mut Output,
) -> Outcome {
    let (mut status, mut is_first) = (Status::Answered, true);
    while let Some(chunk) = entries.next_chunk().map_err(|error| Failure::at(&asker.batch.name, error))? {
        for entry in chunk.iter() {
            if !std::mem::take(&mut is_first) && out.is_text() {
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
