use super::{Kind, Topology};
use crate::bitboard::Mask;

/// A row or a ring. An island is a run of bits, so none has to be searched for.
#[derive(Clone, Debug)]
pub(crate) struct LineMasks<M> {
    all: M,
    /// The first and last card of a ring; empty for a row.
    ends: M,
}

impl<M: Mask> LineMasks<M> {
    pub(super) fn new(cards: usize, wraps: bool) -> Self {
        let ends = if wraps { M::single(0) | M::single(cards - 1) } else { M::EMPTY };
        Self { all: M::below(cards), ends }
    }

    pub(super) fn narrow<N: Mask>(&self) -> LineMasks<N> {
        LineMasks { all: N::narrow(self.all.widen()), ends: N::narrow(self.ends.widen()) }
    }

    pub(super) fn is_ring(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The ends of a ring that lie opposite those in `cards`.
    #[inline(always)]
    fn across(&self, cards: M) -> M {
        match cards & self.ends {
            ends if ends.is_empty() || ends == self.ends => ends,
            end => end ^ self.ends,
        }
    }

    #[inline(always)]
    fn joins_ends(&self, cards: M) -> bool {
        (cards & self.ends).has_several()
    }
}

impl<M: Mask> Topology for LineMasks<M> {
    type Mask = M;
    const KIND: Kind = Kind::Line;

    #[inline(always)]
    fn neighbours(&self, card: usize) -> M {
        self.spread(M::single(card)) & self.all
    }

    #[inline(always)]
    fn spread(&self, cards: M) -> M {
        cards << 1 | cards >> 1 | self.across(cards)
    }

    #[inline(always)]
    fn has_odd_pairs(&self, cards: M) -> bool {
        (cards & cards >> 1).is_odd() != self.joins_ends(cards)
    }

    #[inline(always)]
    fn odd_degree(&self, cards: M) -> M {
        (cards << 1 ^ cards >> 1 ^ self.across(cards)) & cards
    }

    #[inline(always)]
    fn island_at(&self, seed: M, cards: M) -> M {
        let mut rest = cards;
        let first = rest.run_from(rest);
        let mut run = first;
        while !run.meets(seed) {
            rest = rest ^ run;
            run = rest.run_from(rest);
        }
        match self.joins_ends(cards) && run.meets(self.ends) {
            true if run == first => self.flood(run, cards, cards).unwrap_or(cards),
            true => run | first,
            false => run,
        }
    }

    #[inline(always)]
    fn split(&self, island: M, card: usize, mut each: impl FnMut(M, bool) -> bool) -> bool {
        let (rest, before) = (island ^ M::single(card), M::below(card));
        let mut part = rest & before;
        if self.joins_ends(island) {
            // The part that stays clear of the join. A whole ring has none.
            let low_run = island.run_from(island);
            part = match low_run.contains(card) {
                _ if island == self.all => M::EMPTY,
                true => rest & low_run & !before,
                false => part & !low_run,
            };
        }
        let other = rest ^ part;
        (part.is_empty() || each(part, other.is_empty())) && (other.is_empty() || each(other, true))
    }
}
