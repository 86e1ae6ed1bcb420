//! One module for each command: its options, and how its answer is written.

pub(crate) mod analyze;
pub(crate) mod bridge;
pub(crate) mod census;
mod census_boards;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod deal;
pub(crate) mod estimate;
pub(crate) mod list;
mod marks;
pub(crate) mod merge;
pub(crate) mod play;
mod sample;
pub(crate) mod solve;
pub(crate) mod stats;
mod steps;
mod summary;

use std::time::Instant;

use flipdeck::internal::SolverOptions;
use flipdeck::{Error, Monitor, Solver};

use crate::args::Common;
use crate::failure::{Outcome, Status, note};
use crate::output::Output;
use crate::{progress, values};

/// What the program itself takes of a memory limit, beside the search's tables. A small limit is not charged
/// more than half, so that easy deals are still answered under it.
const PROGRAM_BYTES: u64 = 6 << 20;

/// The common options, resolved.
pub(crate) struct Context {
    pub(crate) common: Common,
    pub(crate) monitor: Monitor,
    started: Instant,
}

impl Context {
    pub(crate) fn new(common: Common) -> Self {
        Self { common, monitor: Monitor::new(), started: Instant::now() }
    }

    /// A solver as the options describe it, which nobody watches.
    pub(crate) fn quiet_solver(&self) -> Solver {
        let Common { engine, threads, time_limit, memory_limit, .. } = self.common;
        let memory_limit = memory_limit.map(|bytes| bytes - PROGRAM_BYTES.min(bytes / 2));
        SolverOptions { engine, threads, time_limit, memory_limit }.solver()
    }

    /// A solver whose progress is shown.
    pub(crate) fn solver(&self) -> Solver {
        self.watched_solver(false)
    }

    fn watched_solver(&self, is_census: bool) -> Solver {
        progress::watch(&self.monitor, is_census);
        self.quiet_solver().with_monitor(self.monitor.clone())
    }

    /// An answer has to say so if it rests on chance, and most formats have no place for that.
    pub(crate) fn report_chance(&self) {
        if self.monitor.has_loss_by_chance() {
            note(
                "flipdeck: note: a loss here was shown by the determinant; the chance of an error is below 2^-128",
            );
        }
    }

    pub(crate) fn report_statistics(&self) {
        if self.common.stats {
            let (islands, hits) = (self.monitor.islands(), self.monitor.memo_hits());
            let (memory, time) = (
                self.monitor.peak_memory() as f64 / f64::from(1 << 20),
                self.started.elapsed().as_secs_f64(),
            );
            note(format_args!(
                "islands visited {islands}, memo hits {hits}, memory {memory:.1} MiB, time {time:.3} s"
            ));
        }
    }
}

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
