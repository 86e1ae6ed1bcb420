//! The orders of all deals, by one Walsh-Hadamard transform.
//!
//! For a set X of cards, the *cut* of X keeps every card but only the pairs of neighbours between X and the rest. Let
//! A(X) be the orders of the cut in which each card has an even number of later neighbours, and e(X) the pairs within
//! X. Then
//!
//! > orders(deal) = 2^-n Σ (−1)^(e(X) + the face-down cards of X) A(X), over all X.
//!
//! An order wins exactly if each card's arrows in, plus 1 if it is face down, are even. The mean over X of −1 to the
//! sum of those numbers over X is 1 if so, and 0 if not. A pair within X sends one arrow into X in any order, which
//! gives e(X), and [`islands`] shows that the signs of the other arrows sum to A(X) over all orders.
//!
//! X and the rest have one cut. If that has an odd number of pairs, A is 0, and otherwise their signs agree on an even
//! deal. So the sets without the lowest card are enough, with 2^-(n−1).
//!
//! | step | module |
//! |---|---|
//! | the value of each island of a cut, by one memoized search | [`islands`] |
//! | the sets whose A is not 0, one of each orbit | [`terms`] |
//! | their sum for every deal of a slice | [`sums`] |

mod islands;
mod sums;
mod terms;

use std::sync::Arc;

use flipdeck_runtime::{Budget, Halt};

pub(crate) use sums::{OrderSlice, SumWidth, Wide};
use terms::Terms;

use super::layout::BitLayout;
use super::oversight::{IsWorth, Report};
use super::slice::{Sections, Slice};
use crate::error::Result;

/// A larger slice is no quicker for each deal. This leaves the 6x6 grid one whole orbit to fix, and so all its symmetries.
const MAX_FREE_CARDS: usize = 28;
/// Each slice goes through all terms, so with fewer deals than this share of a section, a visit of each is better.
const MAX_HALVINGS: usize = 10;

pub(crate) struct Transform {
    terms: Terms,
}

impl Transform {
    /// Whether its masks and its integers hold the board. A cut of a board with an odd cycle takes two bits a card.
    pub(crate) fn holds(layout: &BitLayout) -> bool {
        layout.cards()
            <= if layout.graph.side().is_some() { terms::MAX_CARDS } else { islands::MAX_COVERED_CARDS }
    }

    /// The numbering that suits a summary. The cards that reversing flips come first, and large orbits before small
    /// ones, since then a section stands for many slices.
    pub(crate) fn layout(board: &BitLayout) -> BitLayout {
        board.by_orbits(|orbit| (orbit.degree % 2, orbit.cards <= 8, orbit.cards))
    }

    pub(crate) fn sections(layout: &BitLayout) -> Sections {
        // A term costs about a third of an entry, and these are typical shares of the sets whose A is not 0.
        let (cards, sets_per_term) = (layout.cards(), if layout.graph.side().is_some() { 32 } else { 4 });
        let folding = (1u64 << (cards - 1)) / sets_per_term / 3;
        // The last sections leave threads idle, and each has a cost of its own.
        let cost =
            |fixed: usize, sections: u64| (sections + 2) * (folding + (1 << (cards - 1 - fixed)) + (1 << 10));
        let fewest = cards.saturating_sub(MAX_FREE_CARDS);
        Sections::cheapest(layout, fewest..=fewest.max(cards / 3), layout.reversal(), cost)
    }

    /// Finds the terms. It ends with `None` if a value outgrows its integer, or once `is_worth` says no.
    pub(crate) fn new(
        layout: &BitLayout,
        is_worth: IsWorth,
        report: Report,
        budget: &Arc<Budget>,
    ) -> Result<Option<Self>> {
        Ok(Terms::find(layout, is_worth, report, budget)?.map(|terms| Self { terms }))
    }

    /// The free cards of the largest slices of a section whose table fits so many bytes.
    pub(crate) fn free_cards(&self, section: Slice, bytes: u64) -> Result<usize> {
        let entries = bytes / SumWidth::of(&self.terms).bytes();
        let most = section.free.min(MAX_FREE_CARDS);
        let free = entries.checked_ilog2().map(|bits| most.min(bits as usize + 1));
        Ok(free.filter(|free| free + MAX_HALVINGS >= most).ok_or(Halt::OUT_OF_MEMORY)?)
    }

    /// On one thread.
    pub(crate) fn orders(&self, slice: Slice, budget: &Arc<Budget>) -> Result<OrderSlice> {
        OrderSlice::new(&self.terms, slice, budget)
    }
}
