//! Memory that counts against a budget for as long as it lives.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use flipdeck_runtime::{Budget, Halt, Pages};

use crate::error::Result;

/// Like [`flipdeck_runtime::Held`], for tables that outlive the call that makes them.
pub(super) struct Reserved {
    bytes: u64,
    budget: Arc<Budget>,
}

impl Reserved {
    pub(super) fn new(bytes: usize, budget: &Arc<Budget>) -> Result<Self> {
        // The bytes are given back when this is dropped instead.
        std::mem::forget(budget.hold(bytes as u64)?);
        Ok(Self { bytes: bytes as u64, budget: Arc::clone(budget) })
    }
}

impl Drop for Reserved {
    fn drop(&mut self) {
        self.budget.release(self.bytes);
    }
}

/// A zeroed table. Its words are atomic so that threads may fill different parts of it.
pub(super) struct TableWords {
    pages: Pages,
    _memory: Reserved,
}

impl TableWords {
    pub(super) fn zeroed(words: u64, budget: &Arc<Budget>) -> Result<Self> {
        let bytes = usize::try_from(words * size_of::<u64>() as u64).map_err(|_| Halt::OUT_OF_MEMORY)?;
        let memory = Reserved::new(bytes, budget)?;
        Ok(Self { pages: Pages::zeroed(words as usize).ok_or(Halt::OUT_OF_MEMORY)?, _memory: memory })
    }
}

impl Deref for TableWords {
    type Target = [AtomicU64];

    #[inline(always)]
    fn deref(&self) -> &[AtomicU64] {
        &self.pages
    }
}
