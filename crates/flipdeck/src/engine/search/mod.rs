//! The search engine: depth-first and memoized by island, from the rules alone.

mod alike;
mod fork;
mod layers;
mod measure;
mod memo;
mod orders;
mod sum;
mod traverse;
mod wins;
mod worker;

use std::sync::Arc;

use alike::{Symmetries, Twins};
pub(crate) use measure::{Measure, Orders, RandomPlay, Stranded};
pub(crate) use memo::{Memo, PACKED_POSITIONS};
pub(crate) use orders::OrderSearch;
pub(crate) use wins::{Evidence, Losses, WinSearch};
use worker::{Shared, Stop, Worker};

use flipdeck_runtime::Budget;

use crate::bitboard::{AnyTopology, Bitboard, Kind, Mask, Mask64, Mask128, Topology};
use crate::error::{Error, Result};

/// A search starts on one thread, and wakes the others only once it has been through this many islands.
const PARALLEL_ISLANDS: u64 = 4096;
/// It looks for twins and symmetries when its memo outgrows this many islands.
const ALIKE_ISLANDS: u64 = 512;
/// The tables of the symmetries may take this share of the spare memory, which is within the slack of the limit.
const SYMMETRY_SHARE: u64 = 64;

/// A search with its board and word size erased, so that only the traversal is compiled for each of them.
trait Evaluate<O>: Send {
    /// `None` is overflow, or more new islands than the `allowance`.
    fn evaluate(&mut self, cards: Mask128, allowance: Option<u64>) -> Result<Option<O>>;
    /// The same for many positions, which the threads share out.
    fn evaluate_all(&mut self, positions: &[Mask128]) -> Result<Option<Vec<O>>>;
    fn follow_guide(&mut self);
    fn has_guessed(&mut self) -> bool;
}

impl<T: Topology, M: Measure> Evaluate<M::Output> for Shared<T, M> {
    fn follow_guide(&mut self) {
        self.follows_guide = true;
    }

    fn has_guessed(&mut self) -> bool {
        *self.has_guessed.get_mut()
    }

    fn evaluate(&mut self, cards: Mask128, allowance: Option<u64>) -> Result<Option<M::Output>> {
        let cards = T::Mask::narrow(cards);
        self.prepare(allowance)?;
        // Most positions along a line of play are one island that is known, and need no worker.
        if cards.has_several()
            && let Some(value) = self.memo.get(self.key(cards).bits())
        {
            self.budget.record(0, 1);
            return Ok(Some(M::output(value)));
        }
        loop {
            let is_parallel = self.wants_threads();
            let run = || Worker::value_of(self, is_parallel, cards);
            match if is_parallel { self.budget.threads().install(run)? } else { run() } {
                Ok(value) => return Ok(Some(M::output(value))),
                Err(stop) if self.goes_on_after(stop)? => {}
                Err(_) => return Ok(None),
            }
        }
    }

    fn evaluate_all(&mut self, positions: &[Mask128]) -> Result<Option<Vec<M::Output>>> {
        // Only layers ask this, so the threads' part need not be compiled for any other search.
        if const { matches!(T::KIND, Kind::Lattice) && M::PRUNES && !M::SEEKS_BEST && !M::ROUNDS }
            && positions.len() > fork::TASK_POSITIONS
            && self.budget.may_fork()
        {
            self.prepare(None)?;
            loop {
                match self.budget.threads().install(|| fork::values_of_all(self, positions))? {
                    Ok(values) => return Ok(Some(values.into_iter().map(M::output).collect())),
                    Err(stop) if self.goes_on_after(stop)? => {}
                    Err(_) => return Ok(None),
                }
            }
        }
        positions.iter().map(|&cards| self.evaluate(cards, None)).collect()
    }
}

impl<T: Topology, M: Measure> Shared<T, M> {
    fn prepare(&mut self, allowance: Option<u64>) -> Result<()> {
        if self.memo.capacity() == 0 {
            *self.islands.get_mut() = 0;
            self.memo.grow()?;
        }
        // An island limit has to be met at the same point on every run, which rules out threads.
        let is_limited = self.budget.max_islands() < u64::MAX || allowance.is_some();
        self.gives_up_at = allowance.map_or(u64::MAX, |allowance| *self.islands.get_mut() + allowance);
        self.parallel_from = if is_limited { u64::MAX } else { *self.islands.get_mut() + PARALLEL_ISLANDS };
        *self.stopping.get_mut() = false;
        Ok(())
    }

    /// Whether another run can get further, once it has what this one lacked.
    fn goes_on_after(&mut self, stop: Stop) -> Result<bool> {
        match stop {
            Stop::Overflow | Stop::GivenUp => return Ok(false),
            Stop::Halt(halt) => return Err(halt.into()),
            Stop::Again => {}
            Stop::Full => {
                self.find_alike();
                self.memo.grow()?;
            }
        }
        *self.stopping.get_mut() = false;
        Ok(true)
    }

    /// What the memo holds by then stays true, though some of it is no longer asked for.
    fn find_alike(&mut self) {
        if self.memo.capacity() < ALIKE_ISLANDS || std::mem::replace(&mut self.has_sought_alike, true) {
            return;
        }
        match T::KIND {
            Kind::Graph => self.twins = Twins::of(&self.bitboard),
            Kind::Lattice if Self::HAS_IMAGES => {
                self.symmetries = Symmetries::of(&self.bitboard, self.budget.spare_memory() / SYMMETRY_SHARE);
            }
            Kind::Lattice | Kind::Line => {}
        }
    }
}

fn start<K: Mask, M: Measure>(bitboard: &Bitboard, budget: &Arc<Budget>) -> Box<dyn Evaluate<M::Output>> {
    fn on<T: Topology, M: Measure>(
        topology: T,
        bitboard: &Bitboard,
        budget: &Arc<Budget>,
    ) -> Box<dyn Evaluate<M::Output>> {
        Box::new(Shared::<T, M> {
            topology,
            bitboard: bitboard.clone(),
            last: T::Mask::narrow(bitboard.last),
            has_sought_alike: false,
            twins: Twins::none(),
            symmetries: Symmetries::none(),
            memo: Memo::new(bitboard.positions, Arc::clone(budget)),
            budget: Arc::clone(budget),
            islands: 0.into(),
            parallel_from: u64::MAX,
            gives_up_at: u64::MAX,
            stopping: false.into(),
            follows_guide: false,
            has_guessed: false.into(),
        })
    }
    match bitboard.topology.narrow::<K>() {
        AnyTopology::Line(line) => on::<_, M>(line, bitboard, budget),
        AnyTopology::Lattice(lattice) => on::<_, M>(lattice, bitboard, budget),
        AnyTopology::Graph(graph) => on::<_, M>(graph, bitboard, budget),
    }
}

/// Computes one measure for any positions of one deal, keeping its memo between them.
pub(crate) struct Search<M: Measure>(Box<dyn Evaluate<M::Output>>);

impl<M: Measure> Search<M> {
    pub(crate) fn new(bitboard: &Bitboard, budget: &Arc<Budget>) -> Self {
        Self(if bitboard.positions <= 64 {
            start::<Mask64, M>(bitboard, budget)
        } else {
            start::<Mask128, M>(bitboard, budget)
        })
    }

    pub(crate) fn value(&mut self, cards: Mask128) -> Result<M::Output> {
        self.0.evaluate(cards, None)?.ok_or_else(overflow)
    }

    /// The value, if that takes no more than about so many new islands.
    pub(crate) fn value_within(&mut self, cards: Mask128, islands: u64) -> Result<Option<M::Output>> {
        self.0.evaluate(cards, Some(islands))
    }
}

pub(crate) fn overflow() -> Error {
    Error::fault("a count outgrew its integer")
}
