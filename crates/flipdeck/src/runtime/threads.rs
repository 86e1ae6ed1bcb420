//! The threads of a solver.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::{io, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

/// A Rayon pool that is started when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Threads {
    count: OnceLock<usize>,
    pool: OnceLock<Result<ThreadPool, String>>,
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
        let build = || ThreadPoolBuilder::new().num_threads(self.count()).stack_size(8 << 20).build();
        match self.pool.get_or_init(|| build().map_err(|error| error.to_string())) {
            Ok(pool) => Ok(pool.install(work)),
            Err(cause) => {
                Err(io::Error::other(format!("cannot start {} threads: {cause}", self.count())).into())
            }
        }
    }
}
