//! One thread's share of a search, and what the threads have in common.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use flipdeck_runtime::{Budget, Halt};

use super::alike::{Symmetries, Twins};
use super::measure::Measure;
use super::memo::{HomeSlots, Memo};
use crate::bitboard::{Bitboard, Kind, Mask, Topology};
use crate::error::Resource;

/// A worker looks at the clock, and at what the others have done, once in this many islands.
const CREDIT: u64 = 256;

/// Why a run of the search ended without a value. The memo keeps what was finished, so the next run gets back
/// to the same place at almost no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The memo has to grow.
    Full,
    /// It is time to wake the other threads, or one of them has settled an island that the others are still on.
    Again,
    /// A count needs a wider integer.
    Overflow,
    /// The caller has a better way for a search this hard.
    GivenUp,
    Halt(Halt),
}

/// What the threads of one search share.
pub(super) struct Shared<T: Topology, M: Measure> {
    pub(super) topology: T,
    /// The same deal, for what is off the hot path.
    pub(super) bitboard: Bitboard,
    /// See [`rules::can_go_last`].
    pub(super) last: T::Mask,
    /// Twins and symmetries are looked for once the search proves large enough to pay for that.
    pub(super) has_sought_alike: bool,
    pub(super) twins: Twins<T::Mask>,
    pub(super) symmetries: Symmetries<T::Mask>,
    pub(super) memo: Memo<<T::Mask as Mask>::Bits, M>,
    pub(super) budget: Arc<Budget>,
    /// The islands in the memo, plus the credit that workers hold.
    pub(super) islands: AtomicU64,
    pub(super) parallel_from: u64,
    pub(super) gives_up_at: u64,
    pub(super) stopping: AtomicBool,
    /// Whether an island may be given up on the guide's word, and whether one has been. A win is then still a proof.
    pub(super) follows_guide: bool,
    pub(super) has_guessed: AtomicBool,
}

impl<T: Topology, M: Measure> Shared<T, M> {
    /// Whether an island may stand for its images under the symmetries. A search for one win meets too few of them.
    pub(super) const HAS_IMAGES: bool = matches!(T::KIND, Kind::Lattice) && !(M::PRUNES && M::SEEKS_BEST);

    #[inline(always)]
    pub(super) fn face_up(&self, cards: T::Mask) -> T::Mask {
        self.last ^ self.topology.odd_degree(cards)
    }

    #[inline(always)]
    pub(super) fn key(&self, island: T::Mask) -> T::Mask {
        if Self::HAS_IMAGES { self.symmetries.least_image(island) } else { island }
    }

    pub(super) fn wants_threads(&self) -> bool {
        self.islands.load(Relaxed) >= self.parallel_from && self.budget.may_fork()
    }
}

/// A move that survived pruning. The islands it leaves are `start..end` of the worker's `parts`.
#[derive(Clone, Copy)]
pub(super) struct SearchStep {
    pub(super) card: u8,
    /// It strands at least this many cards.
    pub(super) floor: u8,
    /// It stands for this many twins.
    pub(super) copies: u8,
    pub(super) start: u32,
    pub(super) end: u32,
}

/// An island as the memo knows it, whose slots are on their way.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a, K> {
    pub(super) island: K,
    pub(super) place: HomeSlots<'a>,
}

/// A move that leaves two islands, of which the second may be empty.
#[derive(Clone, Copy)]
pub(super) struct TwoIslands<'a, K> {
    pub(super) card: usize,
    pub(super) parts: [Probe<'a, K>; 2],
}

/// One thread's share of a search.
pub(super) struct Worker<'a, T: Topology, M: Measure> {
    pub(super) shared: &'a Shared<T, M>,
    /// The steps of every island on the path from the root, and the keys of the islands that they leave.
    pub(super) steps: Vec<SearchStep>,
    pub(super) parts: Vec<T::Mask>,
    /// The same for [`Worker::sum_moves`].
    pub(super) wholes: Vec<Probe<'a, T::Mask>>,
    pub(super) cuts: Vec<TwoIslands<'a, T::Mask>>,
    pub(super) is_parallel: bool,
    pub(super) forks: u8,
    credit: u64,
    islands: u64,
    memo_hits: u64,
}

impl<'a, T: Topology, M: Measure> Worker<'a, T, M> {
    pub(super) fn new(shared: &'a Shared<T, M>, is_parallel: bool) -> Self {
        let (steps, parts, wholes, cuts) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Self {
            shared,
            steps,
            parts,
            wholes,
            cuts,
            is_parallel,
            forks: 0,
            credit: 0,
            islands: 0,
            memo_hits: 0,
        }
    }

    #[inline(always)]
    pub(super) fn hit(&mut self, value: M::Value) -> M::Value {
        self.memo_hits += 1;
        value
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, island: T::Mask, value: M::Value) -> Result<M::Value, Stop> {
        if self.credit == 0 {
            self.take_credit()?;
        }
        if !self.shared.memo.insert(island.bits(), value, self.is_parallel) {
            return Err(Stop::Full);
        }
        self.credit -= 1;
        self.islands += 1;
        Ok(value)
    }

    pub(super) fn check(&self) -> Result<(), Stop> {
        if self.shared.stopping.load(Relaxed) { Err(Stop::Again) } else { Ok(()) }
    }

    /// Books room in the memo for some more islands.
    #[cold]
    fn take_credit(&mut self) -> Result<(), Stop> {
        let Shared { budget, memo, islands, gives_up_at, .. } = self.shared;
        self.check()?;
        if islands.load(Relaxed) >= *gives_up_at {
            return Err(Stop::GivenUp);
        }
        if !self.is_parallel && self.shared.wants_threads() {
            return Err(Stop::Again);
        }
        let limit = memo.capacity().min(budget.max_islands());
        let booked = islands
            .fetch_update(Relaxed, Relaxed, |booked| (booked < limit).then(|| limit.min(booked + CREDIT)));
        let Ok(booked) = booked else {
            return Err(if limit < budget.max_islands() {
                Stop::Full
            } else {
                Stop::Halt(Halt::Spent(Resource::Islands))
            });
        };
        self.credit = CREDIT.min(limit - booked);
        // An easy deal is answered whatever the clock says.
        if booked >= CREDIT {
            budget.record(std::mem::take(&mut self.islands), std::mem::take(&mut self.memo_hits));
            budget.check().map_err(Stop::Halt)?;
        }
        Ok(())
    }
}

impl<T: Topology, M: Measure> Drop for Worker<'_, T, M> {
    fn drop(&mut self) {
        if self.credit > 0 {
            self.shared.islands.fetch_sub(self.credit, Relaxed);
        }
        self.shared.budget.record(self.islands, self.memo_hits);
    }
}
