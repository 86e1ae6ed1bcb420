//! The depth-first traversal, generic over the board and over the measure.

use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use super::measure::Measure;
use super::worker::{SearchStep, Shared, Stop, Worker};
use crate::bitboard::{Bitboard, Kind, Mask, Topology, rules};
use crate::engine::determinant;
use crate::num::Fixed;

/// How many forks deep the work is shared out. Deeper ones would only cost time.
const FORK_DEPTH: u8 = 3;
/// Smaller islands stay on one thread.
const FORK_CARDS: usize = 16;
/// Smaller islands are searched faster than the slow rules could refute them.
const REFUTE_CARDS: usize = 16;
/// The determinant, which guides a search for a win, waits for a search this hard and an island this large.
const GUIDE_ISLANDS: u64 = 2048;
const GUIDE_CARDS: usize = 24;

impl<'a, T: Topology, M: Measure> Worker<'a, T, M> {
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
        self.steps.push(SearchStep {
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
    pub(super) fn after(&mut self, step: SearchStep, up: T::Mask) -> Result<M::Value, Stop> {
        let up = up ^ self.shared.topology.neighbours(step.card.into());
        let value = self.product(step.start as usize, step.end as usize, up)?;
        Self::for_all_twins(step, value)
    }

    #[inline(always)]
    pub(super) fn for_all_twins(step: SearchStep, value: M::Value) -> Result<M::Value, Stop> {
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
