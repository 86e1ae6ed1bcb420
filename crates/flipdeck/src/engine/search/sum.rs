//! The sum over all moves of an island on a lattice, which is where counting spends its time.
//!
//! Move by move, most of that time goes to mispredicted branches in the floods, and to waiting for the memo. So the
//! moves that plainly split nothing are found all at once, and their slots start to load. The other moves are flooded
//! side by side in vector lanes meanwhile.

use super::measure::Measure;
use super::traverse::explore;
use super::worker::{Probe, Stop, TwoIslands, Worker};
use crate::bitboard::{Mask, Topology, rules};
use crate::num::Fixed;

/// Two vectors of AVX2. Few islands have more moves that may split them.
const LANES: usize = 8;

impl<'a, T: Topology, M: Measure> Worker<'a, T, M> {
    /// The total over the moves of an island whose floor is zero. It leaves its steps and parts behind.
    #[inline(always)]
    pub(super) fn sum_moves(&mut self, island: T::Mask, up: T::Mask) -> Result<M::Value, Stop> {
        let shared = self.shared;
        let (first_step, first_whole, first_cut) = (self.steps.len(), self.wholes.len(), self.cuts.len());
        // The only card that can go last has to stay.
        let last = island & shared.last;
        let moves = island & up & !if last.has_several() { T::Mask::EMPTY } else { last };
        let whole = moves & shared.topology.bypassed(island);
        for card in whole.positions() {
            self.wholes.push(self.fetch(island.without(card)));
        }
        let mut cuts = moves ^ whole;
        while !cuts.is_empty() {
            cuts = self.expand_side_by_side(island, up, cuts);
        }

        let mut total = Total::<M>::new();
        for (index, card) in whole.positions().enumerate() {
            total.add(card, self.look_up(self.wholes[first_whole + index])?)?;
        }
        for index in first_cut..self.cuts.len() {
            let TwoIslands { card, parts: [first, other] } = self.cuts[index];
            let value = self.look_up(first)?;
            if value != Fixed::ZERO {
                let both = M::both((value, first.island.len()), (self.look_up(other)?, other.island.len()));
                total.add(card, both.ok_or(Stop::Overflow)?)?;
            }
        }
        for index in first_step..self.steps.len() {
            let step = self.steps[index];
            total.add(step.card.into(), self.after(step, up)?)?;
        }
        self.wholes.truncate(first_whole);
        self.cuts.truncate(first_cut);
        total.finish(moves)
    }

    /// Adds the cuts for the first few of `moves`, and returns the others. A move that may leave more than two islands
    /// becomes a step.
    #[inline(always)]
    fn expand_side_by_side(&mut self, island: T::Mask, up: T::Mask, mut moves: T::Mask) -> T::Mask {
        let (topology, last) = (&self.shared.topology, self.shared.last);
        let [mut cards, mut near, mut rest, mut first] = [[T::Mask::EMPTY; LANES]; 4];
        let used = moves.len().min(LANES);
        for card in &mut cards {
            (*card, moves) = (moves.only_first(), moves.without_first());
        }
        for lane in 0..LANES {
            rest[lane] = island ^ cards[lane];
            near[lane] = topology.spread(cards[lane]) & rest[lane];
            first[lane] = near[lane].only_first();
        }
        topology.flood_each(&mut first, &rest);

        // Most cuts leave an odd island, and which ones do is past predicting, so they are weeded out without a branch.
        let mut survivors = 0u32;
        for lane in 0..used {
            survivors |= u32::from(!rules::is_odd(topology, first[lane], up ^ near[lane])) << lane;
        }
        while survivors != 0 {
            let lane = survivors.trailing_zeros() as usize % LANES;
            survivors &= survivors - 1;
            let (card, up_after, first) = (cards[lane].first(), up ^ near[lane], first[lane]);
            let other = rest[lane] ^ first;
            let has_ends = |part: T::Mask| part.meets(up_after) & part.meets(last);
            if (near[lane] & other).has_several() {
                self.expand(island, up, card);
            } else if has_ends(first) & (has_ends(other) | other.is_empty()) {
                self.cuts.push(TwoIslands { card, parts: [self.fetch(first), self.fetch(other)] });
            }
        }
        moves
    }

    #[inline(always)]
    fn fetch(&self, part: T::Mask) -> Probe<'a, T::Mask> {
        let island = self.shared.symmetries.least_image(part);
        Probe { island, place: self.shared.memo.prefetch(island.bits()) }
    }

    /// The value of an even island, or of no cards.
    #[inline(always)]
    fn look_up(&mut self, Probe { island, place }: Probe<'a, T::Mask>) -> Result<M::Value, Stop> {
        if !island.has_several() {
            return Ok(M::CLEAR);
        }
        match self.shared.memo.get_at(island.bits(), place) {
            Some(value) => Ok(self.hit(value)),
            None => explore(self, island, self.shared.face_up(island)),
        }
    }
}

/// A sum whose terms come in any order, and are added by position if the order matters.
struct Total<M: Measure> {
    sum: M::Value,
    by_card: [M::Value; 64],
}

impl<M: Measure> Total<M> {
    #[inline(always)]
    fn new() -> Self {
        Self { sum: Fixed::ZERO, by_card: [Fixed::ZERO; 64] }
    }

    #[inline(always)]
    fn add(&mut self, card: usize, value: M::Value) -> Result<(), Stop> {
        if M::ROUNDS {
            self.by_card[card % 64] = value;
        } else {
            self.sum = M::either(self.sum, value).ok_or(Stop::Overflow)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn finish(&self, moves: impl Mask) -> Result<M::Value, Stop> {
        let mut terms = moves.positions().map(|card| self.by_card[card % 64]);
        if M::ROUNDS { terms.try_fold(self.sum, M::either).ok_or(Stop::Overflow) } else { Ok(self.sum) }
    }
}
