//! One module for each command: its options, and how its answer is written.

pub(crate) mod analyze;
pub(crate) mod bridge;
pub(crate) mod census;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod deal;
pub(crate) mod estimate;
pub(crate) mod list;
pub(crate) mod merge;
pub(crate) mod play;
pub(crate) mod solve;
pub(crate) mod stats;

use flipdeck::Error;

use crate::context::Context;
use crate::failure::{Outcome, Status};
use crate::output::Output;
use crate::values;

/// The answer, or `None` if a budget ran out, and the outcome to end with once that has been written.
#[inline]
fn known<T>(result: Result<T, Error>) -> Outcome<(Option<T>, Outcome)> {
    match result {
        Ok(answer) => Ok((Some(answer), Ok(Status::Answered))),
        Err(error @ Error::Unknown(_)) => Ok((None, Err(error.into()))),
        Err(error) => Err(error.into()),
    }
}

/// Writes the header of a stream of records, unless the stream was refused.
fn open_stream<T>(stream: Result<T, Error>, columns: &[&str], out: &mut Output) -> Outcome<T> {
    if matches!(stream, Ok(_) | Err(Error::Unknown(_))) {
        out.header(columns);
    }
    or_unknown(stream, columns, out)
}

/// The next piece of a stream of records. If a budget ran out, the stream ends in one that says so.
#[inline]
fn or_unknown<T>(result: Result<T, Error>, columns: &[&str], out: &mut Output) -> Outcome<T> {
    if let Err(Error::Unknown(_)) = result {
        out.unknown(columns);
    }
    Ok(result?)
}

/// The given seed or a fresh one. Records hold it, and text has it shown beside it.
fn seed(given: Option<u64>, out: &Output) -> u64 {
    if out.is_text() { values::seed_or_fresh(given) } else { given.unwrap_or_else(values::fresh_seed) }
}
