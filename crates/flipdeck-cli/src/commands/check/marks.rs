//! How the marks of `check` are written.

use flipdeck::{AnswerTable, Mark, Solver, SyntaxError};
use flipdeck_text::Entry;
use serde_json::json;

use crate::batch::Task;
use crate::failure::{Outcome, Status};
use crate::output::{Field, Format, Output, Verbatim};

const COLUMNS_WITH_ID: &[&str] = &["won", "illegal_move_index", "illegal_move_reason", "left", "stuck", "id"];
pub(super) const COLUMNS: &[&str] = COLUMNS_WITH_ID.split_at(COLUMNS_WITH_ID.len() - 1).0;

/// Marks each line of a table of answers.
pub(super) struct Marking {
    pub(super) table: AnswerTable,
    pub(super) has_id: bool,
}

impl Marking {
    /// In text, the id opens the line. The value is for the other formats.
    fn start_line<'a>(&self, entry: Option<&Entry<'a>>, out: &mut Output) -> Option<Option<Verbatim<'a>>> {
        let id = entry.and_then(AnswerTable::id_of);
        if let Some(id) = id.filter(|_| out.is_text()) {
            out.text(format_args!("{}: ", Verbatim(id)));
        }
        self.has_id.then_some(id.map(Verbatim))
    }
}

impl Task for Marking {
    fn columns(&self) -> &[&str] {
        if self.has_id { COLUMNS_WITH_ID } else { COLUMNS }
    }

    fn write_invalid(&self, fault: &SyntaxError, entry: Option<&Entry<'_>>, out: &mut Output) {
        let id = self.start_line(entry, out);
        out.invalid(fault, self.columns(), id.as_ref().map(|id| id as &dyn Field));
    }

    fn answer(&self, entry: &Entry<'_>, _: &Solver, out: &mut Output) -> Result<Outcome, SyntaxError> {
        let mark = self.table.mark_of(entry)?;
        let id = self.start_line(Some(entry), out);
        if out.is_text() {
            write_words(&mark, out);
            if mark.illegal_move.is_some() {
                out.text("; ");
                write_left(&mark, out);
            }
            out.line(if mark.stuck { ", stuck" } else { "" });
        } else {
            write_record(&mark, id.as_ref().map(|id| id as &dyn Field), out);
        }
        Ok(Ok(status(&mark)))
    }
}

pub(super) fn status(mark: &Mark) -> Status {
    if mark.won { Status::Answered } else { Status::NotWon }
}

/// Without the end of the line.
pub(super) fn write_words(mark: &Mark, out: &mut Output) {
    match &mark.illegal_move {
        Some((index, reason)) => out.text(format_args!("illegal move at index {index}: {reason}")),
        None if mark.won => out.text("won"),
        None => {
            out.text("unfinished: ");
            write_left(mark, out);
        }
    }
}

fn write_left(mark: &Mark, out: &mut Output) {
    out.text(format_args!("{} card{} left", mark.left, if mark.left == 1 { "" } else { "s" }));
}

pub(super) fn write_record(mark: &Mark, id: Option<&dyn Field>, out: &mut Output) {
    let (index, reason) =
        mark.illegal_move.as_ref().map(|(index, reason)| (*index, reason.to_string())).unzip();
    let nested;
    let mut fields: Vec<(&str, &dyn Field)> = vec![("won", &mark.won)];
    if out.format() == Format::Json {
        nested = index.map(|index| json!({ "index": index, "reason": reason }));
        fields.push(("illegal_move", &nested));
    } else {
        fields.extend([("index", &index as &dyn Field), ("reason", &reason)]);
    }
    fields.extend([("left", &mark.left as &dyn Field), ("stuck", &mark.stuck)]);
    fields.extend(id.map(|id| ("id", id)));
    out.record(&fields);
}
