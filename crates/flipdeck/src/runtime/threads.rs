//! The threads of a solver.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{io, mem, process, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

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
        Ok(self.pool()?.install(work))
    }

    fn pool(&self) -> Result<Arc<ThreadPool>> {
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(pool) = pool.as_ref().filter(|pool| !pool.is_inherited()) {
            return Ok(Arc::clone(&pool.threads));
        }
        let built = ThreadPoolBuilder::new().num_threads(self.count()).stack_size(8 << 20).build();
        let threads =
            Arc::new(built.map_err(|cause| {
                io::Error::other(format!("cannot start {} threads: {cause}", self.count()))
            })?);
        *pool = Some(Pool { threads: Arc::clone(&threads), process: process::id() });
        Ok(threads)
    }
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
