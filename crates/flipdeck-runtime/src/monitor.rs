use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// A window on running work, and the way to stop it. Clones share their state, so keep one on another thread.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<State>);

#[derive(Debug, Default)]
struct State {
    cancelled: AtomicBool,
    islands: AtomicU64,
    memo_hits: AtomicU64,
    peak_memory: AtomicU64,
    has_loss_by_chance: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Monitor {
    /// A monitor that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work, and all later work under this monitor, end with an error that says so.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`Monitor::cancel`] was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The islands whose value the search has worked out.
    pub fn islands(&self) -> u64 {
        self.0.islands.load(Relaxed)
    }

    /// How often the search found an island in its memo.
    pub fn memo_hits(&self) -> u64 {
        self.0.memo_hits.load(Relaxed)
    }

    /// The most bytes that one question's memos have held.
    pub fn peak_memory(&self) -> u64 {
        self.0.peak_memory.load(Relaxed)
    }

    /// Whether some position was found lost by the determinant, the one verdict that rests on chance. The chance
    /// that an answer is wrong for it is below 2^-128.
    pub fn has_loss_by_chance(&self) -> bool {
        self.0.has_loss_by_chance.load(Relaxed)
    }

    /// The steps done and the steps in all, once a census or sample is under way.
    pub fn progress(&self) -> Option<(u64, u64)> {
        let total = self.0.total.load(Relaxed);
        (total > 0).then(|| (self.0.done.load(Relaxed), total))
    }

    pub(crate) fn record_loss_by_chance(&self) {
        self.0.has_loss_by_chance.store(true, Relaxed);
    }

    pub(crate) fn set_progress(&self, done: u64, total: u64) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    pub(crate) fn record(&self, islands: u64, memo_hits: u64, memory: u64) {
        self.0.islands.fetch_add(islands, Relaxed);
        self.0.memo_hits.fetch_add(memo_hits, Relaxed);
        self.0.peak_memory.fetch_max(memory, Relaxed);
    }
}
