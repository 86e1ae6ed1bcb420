use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// What a count may spend. It starts without limits.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    time: Option<Duration>,
    memory: Option<u64>,
    threads: Option<NonZeroUsize>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// A budget without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits the time of each call that is given this budget.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Limits the bytes that the tables of a call hold at once.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Limits the threads of the work, which otherwise takes all cores. No result depends on them.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    pub(crate) fn threads(&self) -> Option<NonZeroUsize> {
        self.threads
    }

    /// Stops the work within moments once another thread has set `flag`.
    #[must_use]
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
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
    /// The cancel flag was set.
    #[error("the count was cancelled")]
    Cancelled,
}

/// Tracks one call against its budget. A clone, for another thread, draws on the same memory.
#[derive(Clone)]
pub(crate) struct Meter {
    deadline: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    bytes_left: Arc<AtomicU64>,
    /// The steps that may still be planned.
    effort_left: u64,
    steps_left: usize,
}

impl Meter {
    /// Steps of a few nanoseconds each between two looks at the clock.
    const STEPS: usize = 1 << 16;

    pub(crate) fn start(budget: &Budget) -> Self {
        Self {
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            cancel: budget.cancel.clone(),
            bytes_left: Arc::new(budget.memory.unwrap_or(u64::MAX).into()),
            effort_left: u64::MAX,
            steps_left: 0,
        }
    }

    #[inline]
    pub(crate) fn work(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        if self.steps_left == 0 { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Exhausted> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Exhausted::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Exhausted::Time);
        }
        self.steps_left = Self::STEPS;
        Ok(())
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    /// A meter for work that is only worth so many steps.
    pub(crate) fn with_effort(&self, steps: u64) -> Self {
        Self { effort_left: steps, ..self.clone() }
    }

    /// Books steps before they are taken. Work beyond the effort is too large, as work beyond the memory is.
    #[inline]
    pub(crate) fn plan(&mut self, steps: u64) -> Result<(), Exhausted> {
        self.effort_left = self.effort_left.checked_sub(steps).ok_or(Exhausted::Memory)?;
        Ok(())
    }

    pub(crate) fn bytes_left(&self) -> u64 {
        self.bytes_left.load(Ordering::Relaxed)
    }

    /// Books memory, before it is allocated.
    pub(crate) fn claim(&mut self, bytes: usize) -> Result<(), Exhausted> {
        take(&self.bytes_left, bytes)
    }

    /// Books memory for as long as the result lives.
    pub(crate) fn hold(&self, bytes: usize) -> Result<Claim, Exhausted> {
        let mut claim = Claim { bytes: 0, bytes_left: Arc::clone(&self.bytes_left) };
        claim.grow(bytes)?;
        Ok(claim)
    }
}

/// Memory that is booked until this is dropped.
pub(crate) struct Claim {
    bytes: u64,
    bytes_left: Arc<AtomicU64>,
}

impl Claim {
    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), Exhausted> {
        take(&self.bytes_left, bytes)?;
        self.bytes += bytes as u64;
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.bytes_left.fetch_add(self.bytes, Ordering::Relaxed);
    }
}

fn take(bytes_left: &AtomicU64, bytes: usize) -> Result<(), Exhausted> {
    let taken =
        bytes_left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes as u64));
    taken.map(drop).map_err(|_| Exhausted::Memory)
}
