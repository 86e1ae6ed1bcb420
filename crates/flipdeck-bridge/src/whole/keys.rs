//! The terms of a problem, and their values packed into one word.

use crate::Exhausted;
use crate::condition::{Bounds, Id};

/// What is known of a term before any count.
#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) id: Id,
    /// Its value if no seat had a card.
    pub(super) base: i64,
    /// What each suit can add to that.
    pub(super) shares: [Bounds; 4],
    /// Outside these values the condition is false.
    pub(super) allowed: Bounds,
}

impl Term {
    pub(super) fn possible(&self) -> Bounds {
        self.shares.iter().fold(Bounds::exactly(self.base), |sum, &share| sum.plus(share))
    }

    /// Whether the other suits can make an allowed value of this share of one suit.
    pub(super) fn admits(&self, suit: usize, share: i64) -> bool {
        let mut narrowed = *self;
        narrowed.shares[suit] = Bounds::exactly(share);
        !narrowed.possible().common(self.allowed).is_empty()
    }
}

/// Where a term lies in a key. The field holds the sum of each share's distance from the least of its suit.
#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    mask: u64,
    least: i64,
}

impl Field {
    #[inline]
    pub(super) fn value(self, key: u64) -> i64 {
        self.content(key) as i64 + self.least
    }

    #[inline]
    fn content(self, key: u64) -> u64 {
        key >> self.shift & self.mask
    }
}

/// The contents of a field from which an allowed value can be reached.
struct Window {
    field: Field,
    contents: Bounds,
}

/// Keys add up field by field, as each field has room for the largest sum.
pub(super) struct Layout {
    pub(super) terms: Vec<Term>,
    pub(super) fields: Vec<Field>,
    pub(super) bits: u32,
    /// After each suit, for the terms that can fail there.
    windows: [Vec<Window>; 4],
}

impl Layout {
    /// Terms that need more than a word have more combinations than any memory holds.
    pub(super) fn new(terms: Vec<Term>) -> Result<Self, Exhausted> {
        let mut layout = Self { terms, fields: Vec::new(), bits: 0, windows: Default::default() };
        for term in &layout.terms {
            let possible = term.possible();
            let width = u64::BITS - possible.span().leading_zeros();
            if layout.bits + width >= u64::BITS {
                return Err(Exhausted::Memory);
            }
            let field = Field { shift: layout.bits, mask: (1 << width) - 1, least: possible.low };
            layout.fields.push(field);
            layout.bits += width;

            let mut so_far = 0;
            for (suit, windows) in layout.windows.iter_mut().enumerate() {
                so_far += term.shares[suit].span() as i64;
                let to_come = possible.span() as i64 - so_far;
                let contents = Bounds {
                    low: term.allowed.low - possible.low - to_come,
                    high: term.allowed.high - possible.low,
                };
                if contents.low > 0 || contents.high < so_far {
                    windows.push(Window { field, contents });
                }
            }
        }
        Ok(layout)
    }

    /// The key of one suit's share of each term.
    pub(super) fn key(&self, suit: usize, shares: &[i64]) -> u64 {
        let parts = self.terms.iter().zip(&self.fields).zip(shares);
        parts.map(|((term, field), share)| share.abs_diff(term.shares[suit].low) << field.shift).sum()
    }

    /// False if no matching deal has this key once `suit` is dealt.
    #[inline]
    pub(super) fn can_match(&self, key: u64, suit: usize) -> bool {
        self.windows[suit].iter().all(|window| window.contents.contains(window.field.content(key) as i64))
    }
}
