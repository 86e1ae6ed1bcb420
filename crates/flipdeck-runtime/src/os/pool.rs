//! The threads themselves. Nothing here is generic, so that Rayon's machinery is compiled once.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};
use std::{mem, process, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::halt::Halt;

/// The stack of a thread that may search.
const STACK_BYTES: usize = 8 << 20;

/// So many threads, or by default one for each core.
pub(crate) fn usable_threads(wanted: Option<NonZeroUsize>) -> usize {
    wanted.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Runs the tasks `0..tasks`, each on any thread of the pool that the caller is on.
pub(crate) fn for_each(tasks: usize, task: &(dyn Fn(usize) + Sync)) {
    (0..tasks).into_par_iter().with_max_len(1).for_each(task);
}

/// Runs `work` up to so many times at once, on the caller's thread and on new ones. Unlike those of a pool they may
/// wait for each other. Where the system grants fewer threads, it runs fewer times.
pub fn on_own_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        for _ in 1..threads {
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        }
        work();
    });
}

/// A Rayon pool that is started when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Pool(Mutex<Option<Started>>);

impl Pool {
    /// Runs `work` where [`for_each`] uses this pool, of so many `threads`, rather than the global one.
    pub(crate) fn install(&self, threads: usize, work: &mut (dyn FnMut() + Send)) -> Result<(), Halt> {
        self.started(threads)?.install(work);
        Ok(())
    }

    fn started(&self, threads: usize) -> Result<Arc<ThreadPool>, Halt> {
        let mut started = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(started) = started.as_ref().filter(|started| !started.is_inherited()) {
            return Ok(Arc::clone(&started.threads));
        }
        let built = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
        let threads = Arc::new(built.map_err(|_| Halt::NoThreads)?);
        *started = Some(Started { threads: Arc::clone(&threads), process: process::id() });
        Ok(threads)
    }
}

#[derive(Debug)]
struct Started {
    threads: Arc<ThreadPool>,
    process: u32,
}

impl Started {
    /// A forked child has its parent's pool but none of its threads, and would wait for them for ever.
    fn is_inherited(&self) -> bool {
        self.process != process::id()
    }
}

impl Drop for Started {
    fn drop(&mut self) {
        // Ending the pool takes locks that one of the missing threads may have held, so it is never ended.
        if self.is_inherited() {
            mem::forget(Arc::clone(&self.threads));
        }
    }
}
