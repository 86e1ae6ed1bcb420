//! Runs numbered jobs on the threads of a budget.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::Meter;
use crate::{Budget, Exhausted};

/// The threads start with the first work that repays them and end with this value, so a `fork` misses none.
pub(crate) struct Workers {
    threads: Option<NonZeroUsize>,
    /// Holds `None` if the caller's thread is the only one.
    pool: OnceLock<Option<ThreadPool>>,
}

impl Workers {
    /// Work of fewer steps than this is done before other threads would have woken.
    const FEWEST_STEPS: u64 = 300_000;

    pub(crate) fn new(budget: &Budget) -> Self {
        Self { threads: budget.threads(), pool: OnceLock::new() }
    }

    /// The results of the jobs `0..jobs`, in order, which take about `steps` in all. Each thread makes its
    /// `scratch` once.
    pub(super) fn map<Scratch, T: Send>(
        &self,
        jobs: usize,
        steps: u64,
        meter: &Meter,
        scratch: impl Fn(&Meter) -> Result<Scratch, Exhausted> + Sync,
        job: impl Fn(&mut Scratch, &mut Meter, usize) -> Result<T, Exhausted> + Sync,
    ) -> Result<Vec<T>, Exhausted> {
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < jobs);
        let work = || {
            let Some(first) = take() else { return Ok(Vec::new()) };
            let mut meter = meter.clone();
            let mut scratch = scratch(&meter)?;
            let indices = std::iter::once(first).chain(std::iter::from_fn(take));
            indices.map(|index| Ok((index, job(&mut scratch, &mut meter, index)?))).collect()
        };
        let work_or_stop_all = || work().inspect_err(|_: &Exhausted| next.store(jobs, Ordering::Relaxed));
        let pool = if jobs > 1 && steps >= Self::FEWEST_STEPS { self.pool() } else { None };
        let by_thread = match pool {
            Some(pool) => pool.broadcast(|_| work_or_stop_all()),
            None => vec![work_or_stop_all()],
        };
        let mut results = Vec::with_capacity(jobs);
        for done in by_thread {
            results.extend(done?);
        }
        results.sort_unstable_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = self.threads.or_else(|| std::thread::available_parallelism().ok())?.get();
            // Where the system grants no more threads, the caller's does the work.
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
        };
        self.pool.get_or_init(start).as_ref()
    }
}
