use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use flipdeck_runtime::{Allowance, Halt, Monitor, Resource, Threads};

/// What a count may spend. It starts without limits.
#[derive(Clone, Debug)]
pub struct Budget(Allowance);

impl Default for Budget {
    fn default() -> Self {
        Self(Allowance { memory: Some(u64::MAX), ..Allowance::default() })
    }
}

impl Budget {
    /// A budget without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time of each call that is given this budget.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Self {
        Self(Allowance { time: Some(time), ..self.0 })
    }

    /// Limits the bytes that the tables of a call hold at once.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self(Allowance { memory: Some(bytes), ..self.0 })
    }

    /// Limits the threads of the work, which otherwise takes all cores. No result depends on them.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self(Allowance { threads: Threads::new(threads).into(), ..self.0 })
    }

    /// Stops the work within moments once another thread has set `flag`.
    #[must_use]
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self(Allowance { cancel_flag: Some(flag), ..self.0 })
    }

    /// Reports the memory of the work to this monitor, and obeys it.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self(Allowance { monitor: Some(monitor), ..self.0 })
    }

    pub(crate) fn allowance(&self) -> &Allowance {
        &self.0
    }
}

/// The part of a [`Budget`] that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Exhausted {
    /// The time limit.
    #[error("the time limit ran out")]
    Time,
    /// The memory limit, or the memory that the system grants.
    #[error("the memory limit ran out")]
    Memory,
    /// The cancel flag was set, or the monitor was cancelled.
    #[error("the count was cancelled")]
    Cancelled,
}

impl From<Halt> for Exhausted {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Spent(Resource::Time) => Self::Time,
            Halt::Spent(_) | Halt::NoThreads => Self::Memory,
            Halt::Cancelled => Self::Cancelled,
        }
    }
}
