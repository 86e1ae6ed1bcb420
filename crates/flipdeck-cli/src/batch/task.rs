//! What is done for each line of a batch, and how a bad line is survived.

use flipdeck::formats::Entry;
use flipdeck::{Solver, SyntaxError};
use flipdeck_app::questions::BadLine;

use crate::failure::{Failure, Outcome, Status};
use crate::output::Output;
use crate::progress::note;

/// A command's answer to each line of a batch, whatever the line holds.
pub(crate) trait Task: Send + Sync + 'static {
    /// Whether an answer is a block of lines, which has to stream. Others are worked out side by side.
    fn is_long(&self) -> bool {
        false
    }

    /// Whether the lines have to be answered one after another.
    fn keeps_turns(&self) -> bool {
        false
    }

    /// Learns that a line gets no answer.
    fn skip(&self) {}

    /// Fails if the line cannot be read. Otherwise writes the answer, which for [`Failure::Unknown`] is what is known,
    /// and for bad input nothing.
    fn answer(&self, entry: &Entry<'_>, solver: &Solver, out: &mut Output) -> Result<Outcome, Box<BadLine>>;

    /// A line that the reader itself has refused.
    fn bad_line(&self, fault: SyntaxError) -> BadLine {
        fault.into()
    }
}

/// Does a task for each entry of a batch, and keeps track of those that fail.
pub(super) struct Asker<T> {
    pub(super) task: T,
    pub(super) columns: Vec<String>,
    /// What messages call the source of the entries.
    pub(super) name: String,
}

/// What is to be said on standard error about some entries, and their joint status.
#[derive(Default)]
pub(super) struct Remarks {
    notes: Vec<String>,
    status: Status,
}

impl Remarks {
    fn add(&mut self, status: Status, note: String) {
        self.status = self.status.max(status);
        self.notes.push(note);
    }

    pub(super) fn report(self) -> Status {
        self.notes.iter().for_each(note);
        self.status
    }
}

impl<T: Task> Asker<T> {
    /// Fails only if the whole run has to end.
    #[inline]
    pub(super) fn ask(
        &self,
        entry: Result<Entry<'_>, SyntaxError>,
        solver: &Solver,
        out: &mut Output,
        remarks: &mut Remarks,
    ) -> Outcome<()> {
        let entry = match entry {
            Ok(entry) => entry,
            Err(fault) => return self.refuse(&self.task.bad_line(fault), out, remarks),
        };
        match self.task.answer(&entry, solver, out) {
            Ok(Ok(status)) => remarks.status = remarks.status.max(status),
            Ok(Err(Failure::Unknown(cause))) => {
                remarks
                    .add(Status::Unknown, format!("flipdeck: {}: line {}: {cause}", self.name, entry.line()));
            }
            Ok(Err(Failure::BadInput(cause))) => {
                return self.refuse(
                    &self.task.bad_line(entry.locate(&SyntaxError::new(1, cause))),
                    out,
                    remarks,
                );
            }
            Ok(Err(failure)) => return Err(failure),
            Err(bad) => return self.refuse(&bad, out, remarks),
        }
        Ok(())
    }

    /// Holds the place of a bad line, after which the run goes on.
    #[cold]
    fn refuse(&self, bad: &BadLine, out: &mut Output, remarks: &mut Remarks) -> Outcome<()> {
        self.task.skip();
        out.bad_line(bad, &self.columns);
        remarks.add(Status::BadInput, format!("flipdeck: {}: {}", self.name, bad.fault));
        Ok(())
    }
}
