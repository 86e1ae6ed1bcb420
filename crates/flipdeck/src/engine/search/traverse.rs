//! The depth-first traversal, generic over the board and over the measure.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use flipdeck_runtime::{Budget, Halt};
use multiversion::multiversion;

use super::alike::{Symmetries, Twins};
use super::measure::Measure;
use super::memo::Memo;
use super::sum::{Cut, Key};
use crate::bitboard::{Bitboard, Kind, Mask, Topology, rules};
use crate::engine::determinant;
use crate::error::Resource;
use crate::num::Fixed;

/// A worker looks at the clock, and at what the others have done, once in this many islands.
const CREDIT: u64 = 256;
/// How many forks deep the work is shared out. Deeper ones would only cost time.
const FORK_DEPTH: u8 = 3;
/// Smaller islands stay on one thread.
const FORK_CARDS: usize = 16;
/// Smaller islands are searched faster than the slow rules could refute them.
const REFUTE_CARDS: usize = 16;
/// The determinant, which guides a search for a win, waits for a search this hard and an island this large.
const GUIDE_ISLANDS: u64 = 2048;
const GUIDE_CARDS: usize = 24;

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
    fn key(&self, island: T::Mask) -> T::Mask {
        if Self::HAS_IMAGES { self.symmetries.least_image(island) } else { island }
    }

    pub(super) fn wants_threads(&self) -> bool {
        self.islands.load(Relaxed) >= self.parallel_from && self.budget.may_fork()
    }
}

/// A move that survived pruning. The islands it leaves are `start..end` of the worker's `parts`.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) card: u8,
    /// It strands at least this many cards.
    pub(super) floor: u8,
    /// It stands for this many twins.
    pub(super) copies: u8,
    pub(super) start: u32,
    pub(super) end: u32,
}

/// One thread's share of a search.
pub(super) struct Worker<'a, T: Topology, M: Measure> {
    pub(super) shared: &'a Shared<T, M>,
    /// The steps of every island on the path from the root, and the keys of the islands that they leave.
    pub(super) steps: Vec<Step>,
    pub(super) parts: Vec<T::Mask>,
    /// The same for [`Worker::sum_moves`].
    pub(super) wholes: Vec<Key<'a, T::Mask>>,
    pub(super) cuts: Vec<Cut<'a, T::Mask>>,
    is_parallel: bool,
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

    /// The value of any set of cards that play can reach.
    #[inline(never)]
    pub(super) fn value_of(
        shared: &'a Shared<T, M>,
        is_parallel: bool,
        cards: T::Mask,
    ) -> Result<M::Value, Stop> {
        Self::new(shared, is_parallel).position(cards)
    }

    pub(super) fn position(&mut self, cards: T::Mask) -> Result<M::Value, Stop> {
        let topology = &self.shared.topology;
        let up = self.shared.face_up(cards);
        self.steps.reserve(64);
        self.parts.clear();
        self.parts.reserve(64);
        self.parts.extend(topology.islands(cards));
        if M::PRUNES && self.parts.iter().any(|&island| self.floor(island, up, false) > 0) {
            return Ok(Fixed::ZERO);
        }
        // A small island that is lost saves the search of a large one.
        sort_few(&mut self.parts, |island| island.len());
        self.parts.iter_mut().for_each(|island| *island = self.shared.key(*island));
        self.product_of_all(up)
    }

    /// The value of all `parts` together, for a worker that has just started.
    #[inline(never)]
    pub(super) fn product_of_all(&mut self, up: T::Mask) -> Result<M::Value, Stop> {
        self.product(0, self.parts.len(), up)
    }

    /// At least how many cards the island strands. `is_even` spares the parity test.
    ///
    /// No move changes whether a group is odd. One stranded card is odd, so an even island strands none, or
    /// two or more.
    #[inline(always)]
    fn floor(&self, island: T::Mask, up: T::Mask, is_even: bool) -> u8 {
        if !island.meets(up) {
            island.len() as u8
        } else if !is_even && rules::is_odd(&self.shared.topology, island, up) {
            1
        } else {
            2 * u8::from(!island.meets(self.shared.last))
        }
    }

    /// Adds the step for a move, unless it is pruned.
    #[inline(always)]
    pub(super) fn expand(&mut self, island: T::Mask, up: T::Mask, card: usize) {
        let shared = self.shared;
        let (start, up, mut floor) = (self.parts.len(), up ^ shared.topology.neighbours(card), 0);
        let survives = shared.topology.split(
            island,
            card,
            #[inline(always)]
            |part, is_last| {
                // When pruning, the island and all earlier parts are even, so the last part is too.
                floor += self.floor(part, up, M::PRUNES && is_last);
                self.parts.push(shared.key(part));
                !M::PRUNES || floor == 0
            },
        );
        if !survives {
            return self.parts.truncate(start);
        }
        // The few islands of a line stay in the cache.
        if !M::SEEKS_BEST && T::KIND != Kind::Line {
            self.parts[start..].iter().for_each(|part| _ = shared.memo.prefetch(part.bits()));
        }
        let copies = if T::KIND == Kind::Graph { shared.twins.copies(card, island) as u8 } else { 1 };
        self.steps.push(Step {
            card: card as u8,
            floor,
            copies,
            start: start as u32,
            end: self.parts.len() as u32,
        });
    }

    #[inline(always)]
    fn value(&mut self, island: T::Mask, up: T::Mask) -> Result<M::Value, Stop> {
        if !island.has_several() {
            return Ok(if M::PRUNES || island.meets(up) { M::CLEAR } else { M::stuck(1) });
        }
        if let Some(value) = self.shared.memo.get(island.bits()) {
            return Ok(self.hit(value));
        }
        // The island may be an image, whose faces are elsewhere.
        explore(self, island, if Shared::<T, M>::HAS_IMAGES { self.shared.face_up(island) } else { up })
    }

    #[inline(always)]
    pub(super) fn hit(&mut self, value: M::Value) -> M::Value {
        self.memo_hits += 1;
        value
    }

    /// The value of the islands `start..end` of `parts` together.
    #[inline(always)]
    fn product(&mut self, start: usize, end: usize, up: T::Mask) -> Result<M::Value, Stop> {
        let (mut product, mut cards) = (M::CLEAR, 0);
        for index in start..end {
            let part = self.parts[index];
            let value = self.value(part, up)?;
            if M::PRUNES && value == Fixed::ZERO {
                return Ok(value);
            }
            product = if cards == 0 {
                value
            } else {
                M::both((product, cards), (value, part.len())).ok_or(Stop::Overflow)?
            };
            cards += part.len();
        }
        Ok(product)
    }

    #[inline(always)]
    pub(super) fn after(&mut self, step: Step, up: T::Mask) -> Result<M::Value, Stop> {
        let up = up ^ self.shared.topology.neighbours(step.card.into());
        let value = self.product(step.start as usize, step.end as usize, up)?;
        Self::for_all_twins(step, value)
    }

    #[inline(always)]
    pub(super) fn for_all_twins(step: Step, value: M::Value) -> Result<M::Value, Stop> {
        if T::KIND == Kind::Graph && step.copies > 1 {
            return M::repeated(value, step.copies.into()).ok_or(Stop::Overflow);
        }
        Ok(value)
    }

    /// The value of an island that is not in the memo and, when pruning, has a floor of zero.
    #[inline(always)]
    fn explore(&mut self, island: T::Mask, up: T::Mask) -> Result<M::Value, Stop> {
        let (first_step, first_part) = (self.steps.len(), self.parts.len());
        let may_fork = self.is_parallel && self.forks < FORK_DEPTH && island.len() >= FORK_CARDS;
        let sums_at_once = const {
            matches!(T::KIND, Kind::Lattice) && !M::SEEKS_BEST && <T::Mask as Mask>::Bits::WORDS == 1
        };
        let total = match (sums_at_once, may_fork) {
            (false, _) => self.try_moves(island, up, may_fork)?,
            (true, false) => self.sum_moves(island, up)?,
            (true, true) => self.fork_all(island, up)?,
        };
        self.steps.truncate(first_step);
        self.parts.truncate(first_part);
        self.remember(island, M::finish(total, (island & up).len()))
    }

    /// The total over the moves that can still change it. It leaves its steps and parts behind.
    #[inline(always)]
    fn try_moves(&mut self, island: T::Mask, up: T::Mask, may_fork: bool) -> Result<M::Value, Stop> {
        let first_step = self.steps.len();
        let mut floor = if M::PRUNES { 0 } else { self.floor(island, up, false) };
        let (mut total, mut moves, mut next) = (M::stuck(island.len()), island & up, first_step);
        if T::KIND == Kind::Graph {
            moves = self.shared.twins.distinct(moves);
        }
        while !M::is_settled(total, floor) {
            // A sum needs every move, and expanding them together lets their memo slots load side by side. A
            // win usually comes with the first.
            let one_at_a_time = M::PRUNES && M::SEEKS_BEST && !(may_fork && next > first_step);
            while !moves.is_empty() && (!one_at_a_time || next == self.steps.len()) {
                self.expand(island, up, moves.first());
                moves = moves.without_first();
            }
            if !M::PRUNES && next == first_step {
                sort_few(&mut self.steps[first_step..], |step| step.floor.into());
            }
            let Some(&step) = self.steps.get(next).filter(|step| !M::is_settled(total, step.floor)) else {
                break;
            };
            if may_fork && (next > first_step || !M::SEEKS_BEST) {
                total = self.fork(island, up, next, total, floor)?;
                break;
            }
            total = M::either(total, self.after(step, up)?).ok_or(Stop::Overflow)?;
            // The slow rules wait until a move has failed, which in most deals never happens.
            let has_failed = M::SEEKS_BEST && floor == 0 && total != M::CLEAR;
            if has_failed && island.len() >= REFUTE_CARDS && next == first_step && self.is_refuted(island, up)
            {
                floor = 2;
            }
            next += 1;
        }
        Ok(total)
    }

    fn is_refuted(&self, island: T::Mask, up: T::Mask) -> bool {
        let Shared {
            bitboard: Bitboard { topology: any_topology, .. },
            follows_guide,
            has_guessed,
            islands,
            ..
        } = self.shared;
        let (island, up) = (island.widen(), up.widen());
        if rules::find_flaw(any_topology, island, up).is_some() {
            return true;
        }
        let is_hard = island.len() >= GUIDE_CARDS && islands.load(Relaxed) >= GUIDE_ISLANDS;
        let gives_up = *follows_guide
            && is_hard
            && determinant::seems_lost(any_topology, island, up, island.only_first());
        has_guessed.fetch_or(gives_up, Relaxed);
        gives_up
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

/// A stable sort by insertion. That of the library is large, and would be compiled for every board and measure.
fn sort_few<T: Copy>(items: &mut [T], key: impl Fn(&T) -> usize) {
    for next in 1..items.len() {
        let (item, mut place) = (items[next], next);
        while place > 0 && key(&items[place - 1]) > key(&item) {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}

/// The recursion goes through here, where the vector and bit-counting instructions are switched on if the CPU has them.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
pub(super) fn explore<T: Topology, M: Measure>(
    worker: &mut Worker<'_, T, M>,
    island: T::Mask,
    up: T::Mask,
) -> Result<M::Value, Stop> {
    worker.explore(island, up)
}
