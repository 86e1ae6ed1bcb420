//! What the commands share in putting a question and writing its answers.

use std::fmt::Display;

use flipdeck::{Deal, Error, Solver};
use flipdeck_app::Puzzle;
use flipdeck_app::questions::Question;
use flipdeck_app::record::Record;

use crate::failure::Outcome;
use crate::output::Output;
use crate::plot::Plot;
use crate::progress::note;

/// A question about each deal, and how its answers are shown.
pub(super) struct Asking<Q> {
    pub(super) question: Q,
    pub(super) by_name: bool,
    pub(super) plot: Option<Plot>,
}

impl<Q: Question> Asking<Q> {
    /// For a question whose answers have neither cards nor pictures.
    pub(super) fn plain(question: Q) -> Self {
        Self { question, by_name: false, plot: None }
    }

    #[inline]
    pub(super) fn puzzle<'a>(&self, deal: &'a Deal) -> Puzzle<'a> {
        Puzzle::new(deal, self.by_name)
    }

    /// The answer for a deal, which has been added to the plot.
    #[inline]
    pub(super) fn ask<'a>(&self, solver: &Solver, deal: &'a Deal) -> Outcome<Q::Answer<'a>> {
        let answer = self.question.ask(solver, self.puzzle(deal))?;
        self.draw(solver, &answer);
        Ok(answer)
    }

    pub(super) fn draw(&self, solver: &Solver, answer: &Q::Answer<'_>) {
        if let Some(plot) = &self.plot {
            plot.add(|| self.question.picture(solver, answer));
        }
    }
}

/// Writes a stream of records below its header, unless it was refused. If a budget runs out, the stream ends in a record
/// that says so.
pub(super) fn stream<T>(
    items: Result<impl Iterator<Item = Result<T, Error>>, Error>,
    columns: &[String],
    out: &mut Output,
    write: impl FnMut(T, &mut Output) -> Outcome<()>,
) -> Outcome<()> {
    stream_below(Header::Own, items, columns, out, write)
}

/// Whether some records start a table, or go on with one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    Own,
    Shared,
}

/// [`stream`], for records that may share their header with others.
pub(super) fn stream_below<T>(
    header: Header,
    items: Result<impl Iterator<Item = Result<T, Error>>, Error>,
    columns: &[String],
    out: &mut Output,
    mut write: impl FnMut(T, &mut Output) -> Outcome<()>,
) -> Outcome<()> {
    if header == Header::Own && matches!(items, Ok(_) | Err(Error::Unknown(_))) {
        out.header(columns);
    }
    let fail = |error: Error, out: &mut Output| {
        if let Error::Unknown(_) = error {
            out.unknown(&Record::unknown(columns));
        }
        error
    };
    for item in items.map_err(|error| fail(error, out))? {
        write(item.map_err(|error| fail(error, out))?, out)?;
    }
    Ok(())
}

/// Shows a fresh seed that the output has no place for, so that the run can be repeated.
pub(super) fn show_seed<S: Display>(given: Option<S>, used: S) {
    if given.is_none() {
        note(format_args!("seed {used}"));
    }
}
