//! The terms of a problem, and their values packed into one word.
//!
//! As a rule a key has some bits for each term, so that deals with the same values meet in one key. Where the terms
//! need more than a word, it has some bits for each suit instead, which number the different shares of that suit.

use std::collections::BTreeSet;

use flipdeck_runtime::Claim;

use crate::Exhausted;
use crate::expression::{Bounds, Columns, Id};

/// What is known of a term before any count.
#[derive(Clone, Copy)]
pub(super) struct KeyTerm {
    pub(super) id: Id,
    /// Its value if no seat had a card.
    pub(super) base: i64,
    /// What each suit can add to that.
    pub(super) shares: [Bounds; 4],
    /// Outside these values the condition is false.
    pub(super) allowed: Bounds,
}

impl KeyTerm {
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

/// Some bits of a key.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits {
    shift: u32,
    mask: u64,
}

impl Bits {
    #[inline]
    fn of(self, key: u64) -> u64 {
        key >> self.shift & self.mask
    }
}

/// How the value of a term follows from a key.
pub(super) enum KeyField {
    /// The bits hold the sum of each share's distance from the least of its suit.
    Summed { bits: Bits, least: i64 },
    /// The bits of each suit hold a place in its list of shares.
    Listed { base: i64, suits: Box<[(Bits, Vec<i64>); 4]> },
}

impl KeyField {
    #[inline]
    pub(super) fn value(&self, key: u64) -> i64 {
        match self {
            Self::Summed { bits, least } => bits.of(key) as i64 + least,
            Self::Listed { base, suits } => {
                base + suits.iter().map(|(bits, shares)| shares[bits.of(key) as usize]).sum::<i64>()
            }
        }
    }

    /// Loads the values of a batch of keys as the column of the term `id`.
    #[inline]
    pub(super) fn load(&self, id: Id, keys: &[u64], columns: &mut Columns) {
        match *self {
            // A loop of its own can be vectorised.
            Self::Summed { bits, least } => {
                columns.load(id, keys.iter().map(|&key| bits.of(key) as i64 + least))
            }
            Self::Listed { .. } => columns.load(id, keys.iter().map(|&key| self.value(key))),
        }
    }
}

/// The contents of a term's bits from which an allowed value can be reached.
struct Window {
    bits: Bits,
    contents: Bounds,
}

/// What a suit can add to all terms at once, in rising order, and where a key has its place among those.
#[derive(Default)]
struct ShareList {
    bits: Bits,
    shares: Vec<Vec<i64>>,
}

/// The keys of the four suits add up without a carry from one field into the next.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) terms: Vec<KeyTerm>,
    pub(super) fields: Vec<KeyField>,
    pub(super) bits: u32,
    /// After each suit, for the terms that can fail there.
    windows: [Vec<Window>; 4],
    /// Only if the fields are listed.
    lists: Option<[ShareList; 4]>,
}

impl Layout {
    /// `shares_of` gives the splits of a suit, each as its share of every term.
    pub(super) fn new<'a, Shares: Iterator<Item = &'a [i64]>>(
        terms: Vec<KeyTerm>,
        shares_of: impl Fn(usize) -> Shares,
        memory: &mut Claim,
    ) -> Result<Self, Exhausted> {
        let mut layout = Self::default();
        if terms.iter().map(|term| width(term.possible().span())).sum::<u32>() < u64::BITS {
            terms.iter().try_for_each(|term| layout.add_summed(term))?;
        } else {
            let mut lists: [ShareList; 4] = Default::default();
            for (suit, list) in lists.iter_mut().enumerate() {
                let shares: BTreeSet<&[i64]> = shares_of(suit).collect();
                // Once in the list, and once in the fields.
                memory.grow(2 * shares.len() * terms.len() * size_of::<i64>())?;
                list.bits = layout.reserve(shares.len() as u64 - 1)?;
                list.shares = shares.into_iter().map(<[i64]>::to_vec).collect();
            }
            for (place, term) in terms.iter().enumerate() {
                let column =
                    |list: &ShareList| (list.bits, list.shares.iter().map(|all| all[place]).collect());
                layout.fields.push(KeyField::Listed {
                    base: term.base,
                    suits: Box::new(lists.each_ref().map(column)),
                });
            }
            layout.lists = Some(lists);
        }
        Ok(Self { terms, ..layout })
    }

    /// The next bits, with room for the numbers up to `most`. Lists that need more than a word have more
    /// combinations than any memory holds.
    fn reserve(&mut self, most: u64) -> Result<Bits, Exhausted> {
        let shift = self.bits;
        self.bits += width(most);
        if self.bits >= u64::BITS {
            return Err(Exhausted::Memory);
        }
        Ok(Bits { shift, mask: (1 << width(most)) - 1 })
    }

    fn add_summed(&mut self, term: &KeyTerm) -> Result<(), Exhausted> {
        let possible = term.possible();
        let bits = self.reserve(possible.span())?;
        self.fields.push(KeyField::Summed { bits, least: possible.low });

        let mut so_far = 0;
        for (suit, windows) in self.windows.iter_mut().enumerate() {
            so_far += term.shares[suit].span() as i64;
            let to_come = possible.span() as i64 - so_far;
            let contents = Bounds {
                low: term.allowed.low - possible.low - to_come,
                high: term.allowed.high - possible.low,
            };
            if contents.low > 0 || contents.high < so_far {
                windows.push(Window { bits, contents });
            }
        }
        Ok(())
    }

    /// The key of one suit's share of each term.
    pub(super) fn key(&self, suit: usize, shares: &[i64]) -> u64 {
        if let Some(lists) = &self.lists {
            let place = lists[suit].shares.partition_point(|listed| listed[..] < *shares);
            return (place as u64) << lists[suit].bits.shift;
        }
        let mut key = 0;
        for ((term, field), share) in self.terms.iter().zip(&self.fields).zip(shares) {
            if let KeyField::Summed { bits, .. } = field {
                key += share.abs_diff(term.shares[suit].low) << bits.shift;
            }
        }
        key
    }

    /// False if no matching deal has this key once `suit` is dealt. After the last suit, it is true only if every
    /// term has an allowed value, on which the residues rely.
    #[inline]
    pub(super) fn can_match(&self, key: u64, suit: usize) -> bool {
        if self.lists.is_some() {
            let is_allowed = |(term, field): (&KeyTerm, &KeyField)| term.allowed.contains(field.value(key));
            return suit < 3 || self.terms.iter().zip(&self.fields).all(is_allowed);
        }
        self.windows[suit].iter().all(|window| window.contents.contains(window.bits.of(key) as i64))
    }
}

/// The bits that a number needs.
fn width(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}
