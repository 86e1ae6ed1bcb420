//! The threads of a solver.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{io, mem, process, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// The stack of a thread that may search.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// A Rayon pool that is started when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Threads {
    count: OnceLock<usize>,
    pool: Mutex<Option<Pool>>,
    /// Held by the one question, of those side by side, that may fill the memory.
    pub(super) has_big_user: AtomicBool,
}

impl Threads {
    pub(crate) fn new(count: NonZeroUsize) -> Self {
        Self { count: count.get().into(), ..Self::default() }
    }

    pub(crate) fn count(&self) -> usize {
        *self.count.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }

    /// Runs `work` where Rayon's iterators use this pool rather than the global one.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        self.install_erased(&mut || result = work.take().map(|work| work()))?;
        Ok(result.expect("the work has run"))
    }

    /// Not generic, so that Rayon's machinery is compiled once rather than for every caller.
    fn install_erased(&self, work: &mut (dyn FnMut() + Send)) -> Result<()> {
        self.pool()?.install(work);
        Ok(())
    }

    /// [`side_by_side`] on this pool.
    pub(crate) fn map<T: Send>(&self, tasks: usize, task: impl Fn(usize) -> T + Sync) -> Result<Vec<T>> {
        self.install(|| side_by_side(tasks, &task))
    }

    /// The same for tasks that may fail. After a failure no task is started.
    pub(crate) fn try_map<T: Send, E: Send + Into<Error>>(
        &self,
        tasks: usize,
        task: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>> {
        let has_failed = AtomicBool::new(false);
        let unless_failed = |index| {
            (!has_failed.load(Relaxed)).then(|| task(index).inspect_err(|_| has_failed.store(true, Relaxed)))
        };
        self.map(tasks, unless_failed)?
            .into_iter()
            .flatten()
            .map(|result| result.map_err(Into::into))
            .collect()
    }

    fn pool(&self) -> Result<Arc<ThreadPool>> {
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pool) = pool.as_ref().filter(|pool| !pool.is_inherited()) {
            return Ok(Arc::clone(&pool.threads));
        }
        let built = ThreadPoolBuilder::new().num_threads(self.count()).stack_size(STACK_BYTES).build();
        let threads = Arc::new(built.map_err(|cause| {
            io::Error::other(format!("cannot start {} threads: {cause}; try fewer", self.count()))
        })?);
        *pool = Some(Pool { threads: Arc::clone(&threads), process: process::id() });
        Ok(threads)
    }
}

/// The results of the tasks `0..tasks`, each of which any thread may take. The caller is on a thread of a pool.
pub(crate) fn side_by_side<T: Send>(tasks: usize, task: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    /// Not generic, for the reason at [`Threads::install_erased`].
    fn for_each(tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).into_par_iter().with_max_len(1).for_each(task);
    }
    let results: Vec<Mutex<Option<T>>> = (0..tasks).map(|_| Mutex::default()).collect();
    for_each(tasks, &|index| {
        let result = task(index);
        *results[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    results
        .into_iter()
        .filter_map(|result| result.into_inner().unwrap_or_else(PoisonError::into_inner))
        .collect()
}

#[derive(Debug)]
struct Pool {
    threads: Arc<ThreadPool>,
    process: u32,
}

impl Pool {
    /// A forked child has its parent's pool but none of its threads, and would wait for them for ever.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // Ending the pool takes locks that one of the missing threads may have held, so it is never ended.
        if self.is_inherited() {
            mem::forget(Arc::clone(&self.threads));
        }
    }
}
