//! Work on several threads.

use std::iter;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::halt::Halt;
use crate::system::{self, Pool};

/// Threads that start when they are first needed. By default there is one for each core.
#[derive(Debug, Default)]
pub struct Threads {
    wanted: Option<NonZeroUsize>,
    count: OnceLock<usize>,
    pool: Pool,
    /// Held by the one question, of those side by side, that may fill the memory.
    pub(crate) has_big_user: AtomicBool,
}

impl Threads {
    /// So many, where there are threads at all.
    pub fn new(count: NonZeroUsize) -> Self {
        Self { wanted: Some(count), ..Self::default() }
    }

    /// How many there are.
    #[inline]
    pub fn count(&self) -> usize {
        *self.count.get_or_init(|| system::usable_threads(self.wanted))
    }

    /// Runs `work` where [`side_by_side`] uses these threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Halt> {
        let (mut work, mut result) = (Some(work), None);
        self.pool.install(self.count(), &mut || result = work.take().map(|work| work()))?;
        Ok(result.expect("the work has run"))
    }

    /// [`side_by_side`] on these threads.
    pub fn map<T: Send>(&self, tasks: usize, task: impl Fn(usize) -> T + Sync) -> Result<Vec<T>, Halt> {
        self.install(|| side_by_side(tasks, &task))
    }

    /// The same for tasks that may fail. After a failure no task is started.
    pub fn try_map<T: Send, E: Send + From<Halt>>(
        &self,
        tasks: usize,
        task: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let has_failed = AtomicBool::new(false);
        let unless_failed = |index| {
            (!has_failed.load(Relaxed)).then(|| task(index).inspect_err(|_| has_failed.store(true, Relaxed)))
        };
        self.map(tasks, unless_failed)?.into_iter().flatten().collect()
    }
}

/// The results of the tasks `0..tasks` in order, for tasks that share `scratch` space. Each thread makes its own once.
/// Without `threads`, or if those cannot be started, the caller's thread does the work.
pub fn try_map_with<Scratch, T: Send, E: Send>(
    threads: Option<&Threads>,
    tasks: usize,
    scratch: impl Fn() -> Result<Scratch, E> + Sync,
    task: impl Fn(&mut Scratch, usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, T)>, E> {
        let mut own =
            iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&index| index < tasks).peekable();
        let Some(mut scratch) = own.peek().map(|_| scratch()).transpose()? else { return Ok(Vec::new()) };
        own.map(|index| Ok((index, task(&mut scratch, index)?))).collect()
    };
    let work_or_stop_all = |_| work().inspect_err(|_| next.store(tasks, Relaxed));
    let shared = threads.filter(|threads| tasks > 1 && threads.count() > 1);
    let by_thread = shared.and_then(|threads| threads.map(threads.count(), work_or_stop_all).ok());
    let mut results = Vec::with_capacity(tasks);
    for done in by_thread.unwrap_or_else(|| vec![work_or_stop_all(0)]) {
        results.extend(done?);
    }
    results.sort_unstable_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// The results of the tasks `0..tasks`, each of which any thread may take. The caller is within [`Threads::install`].
pub fn side_by_side<T: Send>(tasks: usize, task: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let results: Vec<Mutex<Option<T>>> = (0..tasks).map(|_| Mutex::default()).collect();
    system::for_each(tasks, &|index| {
        let result = task(index);
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    results
        .into_iter()
        .filter_map(|result| result.into_inner().unwrap_or_else(PoisonError::into_inner))
        .collect()
}
