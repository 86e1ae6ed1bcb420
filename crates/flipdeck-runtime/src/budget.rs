//! What one question may spend: time, memory and threads.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use crate::halt::{Halt, Resource};
use crate::monitor::Monitor;
use crate::system;
use crate::threads::Threads;

/// The caller's settings.
#[derive(Clone, Debug, Default)]
pub struct Allowance {
    /// The time for each question.
    pub time: Option<Duration>,
    /// The bytes for its tables. By default, half of what the process may have.
    pub memory: Option<u64>,
    /// The islands for each of its searches.
    pub islands: Option<u64>,
    /// What it reports to, and obeys.
    pub monitor: Option<Monitor>,
    /// Cancels the work once it is set, as a monitor does.
    pub cancel_flag: Option<Arc<AtomicBool>>,
    /// The threads, which all its questions share.
    pub threads: Arc<Threads>,
    /// Whether each thread has a question of its own, so that none may use the others.
    pub side_by_side: bool,
}

impl Allowance {
    /// The bytes that the tables of a question may take.
    pub fn memory_limit(&self) -> u64 {
        // No table can be larger than that, which matters where addresses have 32 bits.
        self.memory.unwrap_or_else(system::default_memory_limit).min(isize::MAX as u64)
    }
}

/// The running account of one question.
#[derive(Debug)]
pub struct Budget {
    allowance: Allowance,
    deadline: Mutex<Option<Instant>>,
    memory: AtomicU64,
    is_big_user: AtomicBool,
    /// Figures not yet passed to the monitor, which every thread of a census shares.
    islands: AtomicU64,
    memo_hits: AtomicU64,
    peak_memory: AtomicU64,
}

impl Budget {
    /// Below this, nobody needs to ask how much memory the machine has.
    const SURELY_AVAILABLE: u64 = 1 << 20;

    /// Starts the clock.
    pub fn new(allowance: &Allowance) -> Arc<Self> {
        Self::until(allowance.clone(), allowance.time.and_then(|time| Instant::now().checked_add(time)))
    }

    fn until(allowance: Allowance, deadline: Option<Instant>) -> Arc<Self> {
        Arc::new(Self {
            allowance,
            deadline: deadline.into(),
            memory: 0.into(),
            is_big_user: false.into(),
            islands: 0.into(),
            memo_hits: 0.into(),
            peak_memory: 0.into(),
        })
    }

    /// A budget with the same deadline for one of several threads.
    pub fn for_one_thread(&self) -> Arc<Self> {
        Self::until(Allowance { side_by_side: true, ..self.allowance.clone() }, self.deadline())
    }

    /// A budget with the same deadline and no limit on islands, for use while this one holds no memory.
    pub fn without_island_limit(&self) -> Arc<Self> {
        Self::until(Allowance { islands: None, ..self.allowance.clone() }, self.deadline())
    }

    fn deadline(&self) -> Option<Instant> {
        self.allowance.time.and_then(|_| *self.deadline.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The threads of the allowance. See [`Budget::may_fork`].
    #[inline]
    pub fn threads(&self) -> &Threads {
        &self.allowance.threads
    }

    /// Whether there are other threads that this question may use.
    #[inline]
    pub fn may_fork(&self) -> bool {
        !self.allowance.side_by_side && self.threads().count() > 1
    }

    /// The results of the tasks `0..tasks` in order, on all the threads that this question may use. After a failure no
    /// task is started.
    pub fn try_map<T: Send, E: Send + From<Halt>>(
        &self,
        tasks: usize,
        task: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        if tasks > 1 && self.may_fork() {
            self.threads().try_map(tasks, task)
        } else {
            (0..tasks).map(task).collect()
        }
    }

    /// The time that the question was given.
    pub fn time_limit(&self) -> Option<Duration> {
        self.allowance.time
    }

    /// The islands that a search may go through.
    #[inline]
    pub fn max_islands(&self) -> u64 {
        self.allowance.islands.unwrap_or(u64::MAX)
    }

    /// Fails once the time is up or the work is cancelled.
    pub fn check(&self) -> Result<(), Halt> {
        let Allowance { monitor, cancel_flag, .. } = &self.allowance;
        if monitor.as_ref().is_some_and(Monitor::is_cancelled)
            || cancel_flag.as_ref().is_some_and(|flag| flag.load(Relaxed))
        {
            return Err(Halt::Cancelled);
        }
        match self.deadline() {
            Some(deadline) if Instant::now() >= deadline => Err(Halt::Spent(Resource::Time)),
            _ => Ok(()),
        }
    }

    /// The bytes that can still be reserved.
    pub fn spare_memory(&self) -> u64 {
        self.allowance.memory_limit().saturating_sub(self.memory.load(Relaxed))
    }

    /// Reserves `wanted` bytes, or as many as are left.
    pub fn reserve(&self, wanted: u64) -> Result<u64, Halt> {
        let held = self.memory.load(Relaxed);
        let mut granted = wanted;
        if self.may_be_short_of(wanted) {
            let spare = self.spare_memory();
            granted = wanted.min(spare);
            let share_without_turn = || (held + spare) / 8 / self.threads().count() as u64;
            if self.allowance.side_by_side && held + granted > share_without_turn() {
                self.wait_for_turn()?;
            }
        }
        self.peak_memory.fetch_max(self.memory.fetch_add(granted, Relaxed) + granted, Relaxed);
        Ok(granted)
    }

    /// Reserves all of `bytes`, or none.
    pub fn reserve_all(&self, bytes: u64) -> Result<(), Halt> {
        // What is refused does not count towards the peak.
        if self.may_be_short_of(bytes) && bytes > self.spare_memory() {
            return Err(Halt::OUT_OF_MEMORY);
        }
        let granted = self.reserve(bytes)?;
        if granted < bytes {
            self.release(granted);
            return Err(Halt::OUT_OF_MEMORY);
        }
        Ok(())
    }

    /// The same for as long as the result lives.
    pub fn hold(&self, bytes: u64) -> Result<Held<'_>, Halt> {
        self.reserve_all(bytes).map(|()| Held { budget: self, bytes })
    }

    /// Like [`Budget::hold`], for a table that grows or that outlives the borrow of its budget.
    pub fn claim(self: &Arc<Self>, bytes: usize) -> Result<Claim, Halt> {
        let mut claim = Claim { budget: Arc::clone(self), bytes: 0 };
        claim.grow(bytes).map(|()| claim)
    }

    /// Small amounts need no look at the machine's memory, which takes time.
    fn may_be_short_of(&self, bytes: u64) -> bool {
        self.allowance.memory.is_some()
            || self.memory.load(Relaxed).saturating_add(bytes) > Self::SURELY_AVAILABLE
    }

    /// Gives back bytes that were reserved.
    pub fn release(&self, bytes: u64) {
        if self.memory.fetch_sub(bytes, Relaxed) == bytes && self.is_big_user.load(Relaxed) {
            self.is_big_user.store(false, Relaxed);
            self.threads().has_big_user.store(false, Release);
        }
    }

    /// Questions side by side take turns at the full memory limit, and meanwhile keep to an eighth of it
    /// between them. Splitting it evenly would make an answer depend on the number of threads.
    fn wait_for_turn(&self) -> Result<(), Halt> {
        const PAUSE: Duration = Duration::from_micros(200);
        while !self.is_big_user.load(Relaxed) {
            if !self.threads().has_big_user.swap(true, Acquire) {
                self.is_big_user.store(true, Relaxed);
                break;
            }
            self.check()?;
            let start = Instant::now();
            thread::sleep(PAUSE);
            // Waiting is not this question's time.
            let mut deadline = self.deadline.lock().unwrap_or_else(PoisonError::into_inner);
            *deadline = deadline.and_then(|deadline| deadline.checked_add(start.elapsed()));
        }
        Ok(())
    }

    /// Adds to the figures of the monitor.
    #[inline]
    pub fn record(&self, islands: u64, memo_hits: u64) {
        if self.allowance.monitor.is_some() {
            self.memo_hits.fetch_add(memo_hits, Relaxed);
            if self.islands.fetch_add(islands, Relaxed) > 1 << 14 {
                self.flush();
            }
        }
    }

    /// See [`Monitor::has_loss_by_chance`].
    pub fn record_loss_by_chance(&self) {
        self.allowance.monitor.iter().for_each(Monitor::record_loss_by_chance);
    }

    /// See [`Monitor::progress`]. A `total` of 0 ends it.
    pub fn set_progress(&self, done: u64, total: u64) {
        if let Some(monitor) = &self.allowance.monitor {
            monitor.set_progress(done, total);
        }
    }

    fn flush(&self) {
        if let Some(monitor) = &self.allowance.monitor {
            monitor.record(
                self.islands.swap(0, Relaxed),
                self.memo_hits.swap(0, Relaxed),
                self.peak_memory.load(Relaxed),
            );
        }
    }
}

/// Memory that is reserved until this is dropped.
pub struct Held<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.budget.release(self.bytes);
    }
}

/// Memory that is reserved until this is dropped, and to which more can be added.
pub struct Claim {
    budget: Arc<Budget>,
    bytes: u64,
}

impl Claim {
    /// Reserves so many more bytes.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Halt> {
        self.budget.reserve_all(bytes as u64)?;
        self.bytes += bytes as u64;
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.budget.release(self.bytes);
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        self.flush();
    }
}
