//! The numbering for rows, in which every index is a class and the kernel finds the structure it needs.
//!
//! A winnable deal is its pattern of rises (1) and falls (0), which is cut in three:
//!
//! ```text
//! pattern:  head (t letters) | middle | tail (t letters)        index:  core | head | tail
//! ```
//!
//! Reversing a deal exchanges rises and falls, so the middle can always start with a fall. The rest of it is
//! fixed by the *core*, the cards between its letters. Mirroring a deal mirrors its core, so only one core of each
//! mirror pair is numbered.

use super::{Class, low_bits, mirror};
use crate::num::running_parity;

/// The most letters in the head, and in the tail.
pub(crate) const END_LETTERS: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct RowNumbering {
    pub(crate) cards: usize,
    /// The letters in the head, and in the tail.
    pub(crate) tail: usize,
    core_cards: usize,
}

/// The middle letters of a pattern, first letter highest.
#[derive(Clone, Copy)]
pub(crate) struct Middle {
    pub(crate) letters: u64,
    pub(crate) len: usize,
    /// Whether its deals stand for their mirror images too.
    pub(crate) is_mirrored: bool,
}

impl RowNumbering {
    /// For two cards or more.
    pub(crate) fn new(cards: usize) -> Self {
        Self::with_ends(cards, END_LETTERS.min((cards - 2) / 2))
    }

    pub(super) fn with_ends(cards: usize, tail: usize) -> Self {
        Self { cards, tail, core_cards: cards - 2 - 2 * tail }
    }

    /// A core is its left half `x`, perhaps a centre card, and its mirrored right half `x + d` (wrapping).
    /// Mirroring negates `d`, so `d` runs from 0 to half of its range, and at either end is its own negative.
    fn differences(&self) -> u64 {
        (1 << (self.core_cards / 2)) / 2 + 1
    }

    pub(super) fn cores(&self) -> u64 {
        self.differences() << self.core_cards.div_ceil(2)
    }

    pub(crate) fn len(&self) -> u64 {
        self.cores() << (2 * self.tail)
    }

    #[inline]
    pub(crate) fn middle(&self, core: u64) -> Middle {
        let half = self.core_cards / 2;
        let (left_and_centre, difference) = (core / self.differences(), core % self.differences());
        let right = low_bits((left_and_centre >> (self.core_cards % 2)) + difference, half);
        let cards = left_and_centre << half | mirror(right, half);
        let letters = mirror(running_parity(mirror(cards, self.core_cards)), self.core_cards);
        Middle {
            letters,
            len: self.core_cards + 1,
            is_mirrored: difference != 0 && difference + 1 != self.differences(),
        }
    }

    /// The winnable deal at `offset` among those of one middle. The head's first letter is its lowest bit.
    #[inline]
    pub(crate) fn deal(&self, middle: Middle, offset: u64) -> u64 {
        let head = mirror(offset >> self.tail, self.tail);
        let pattern = (head << middle.len | middle.letters) << self.tail | low_bits(offset, self.tail);
        let parities = pattern << 1 | 1;
        parities ^ parities >> 1
    }

    /// The deal with both end cards flipped.
    #[inline]
    pub(crate) fn reversed(&self, deal: u64) -> u64 {
        deal ^ 1 ^ 1 << (self.cards - 1)
    }

    #[inline(always)]
    pub(crate) fn fill(&self, index: u64, class: &mut Class) {
        let middle = self.middle(index >> (2 * self.tail));
        let deal = self.deal(middle, low_bits(index, 2 * self.tail));
        class.images = 1 + usize::from(middle.is_mirrored);
        for deal in [deal, self.reversed(deal)] {
            class.even.push(deal);
            class.odd.push(deal ^ 1);
            if middle.is_mirrored {
                class.even.push(mirror(deal, self.cards));
                class.odd.push(mirror(deal ^ 1, self.cards));
            }
        }
    }
}
