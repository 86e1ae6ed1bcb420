//! Sets of positions, one bit each.
//!
//! Position `i` is bit `i`. A grid is stored row after row with no padding:
//!
//! ```text
//! 0 1 2 3
//! 4 5 6 7      right is `<< 1`, down is `<< 4`
//! ```

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::BuildHasherDefault;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use flipdeck_runtime::Random;

use crate::num::{BitRow, Fixed, WordHasher};

/// The positions that the widest mask holds.
pub(crate) const MAX_CARDS: usize = 128;

/// A map from sets of positions, for use off the search's hot path.
pub(crate) type MaskMap<V> = HashMap<Mask128, V, BuildHasherDefault<WordHasher>>;

/// A set of positions in one machine word or two.
pub(crate) trait Mask:
    Copy
    + Eq
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + 'static
{
    type Bits: Fixed;
    const EMPTY: Self;

    fn bits(self) -> Self::Bits;
    /// The positions of `wide` that this width has.
    fn narrow(wide: Mask128) -> Self;
    fn widen(self) -> Mask128;
    fn single(position: usize) -> Self;
    /// The positions `0..end`.
    fn below(end: usize) -> Self;
    fn len(self) -> usize;
    /// The lowest position of a set that is not empty.
    fn first(self) -> usize;
    fn without_first(self) -> Self;
    /// The unbroken run of members that starts at the lowest member of `start`, itself a subset.
    fn run_from(self, start: Self) -> Self;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn contains(self, position: usize) -> bool {
        self.meets(Self::single(position))
    }

    /// The set without one of its members.
    #[inline(always)]
    fn without(self, member: usize) -> Self {
        self ^ Self::single(member)
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    #[inline(always)]
    fn only_first(self) -> Self {
        self ^ self.without_first()
    }

    #[inline(always)]
    fn is_odd(self) -> bool {
        self.len() % 2 == 1
    }

    /// The positions, lowest first.
    #[inline(always)]
    fn positions(self) -> Positions<Self> {
        Positions(self)
    }
}

pub(crate) struct Positions<M>(M);

impl<M: Mask> Iterator for Positions<M> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let position = (!self.0.is_empty()).then(|| self.0.first())?;
        self.0 = self.0.without_first();
        Some(position)
    }
}

macro_rules! operator {
    ($name:ident: $($trait:ident $method:ident $rhs:ty, |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl $trait<$rhs> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $rhs) -> Self {
                let $a = self.0;
                Self($body)
            }
        }
    )*};
}

macro_rules! mask {
    ($name:ident, $bits:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $name(pub(crate) $bits);

        operator! { $name:
            BitAnd bitand Self, |a, b| a & b.0;
            BitOr bitor Self, |a, b| a | b.0;
            BitXor bitxor Self, |a, b| a ^ b.0;
            Shl shl usize, |a, places| a << places;
            Shr shr usize, |a, places| a >> places;
        }

        impl Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }

        impl FromIterator<usize> for $name {
            fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
                positions.into_iter().fold(Self::EMPTY, |set, position| set | Self::single(position))
            }
        }

        impl Mask for $name {
            type Bits = $bits;
            const EMPTY: Self = Self(0);

            #[inline(always)]
            fn bits(self) -> $bits {
                self.0
            }
            #[inline(always)]
            fn narrow(wide: Mask128) -> Self {
                Self(wide.0 as $bits)
            }
            #[inline(always)]
            fn widen(self) -> Mask128 {
                Mask128(self.0.into())
            }
            #[inline(always)]
            fn single(position: usize) -> Self {
                Self(1 << position)
            }
            #[inline(always)]
            fn below(end: usize) -> Self {
                Self(!<$bits>::MAX.unbounded_shl(end as u32))
            }
            #[inline(always)]
            fn len(self) -> usize {
                self.0.count_ones() as usize
            }
            #[inline(always)]
            fn first(self) -> usize {
                self.0.trailing_zeros() as usize
            }
            #[inline(always)]
            fn without_first(self) -> Self {
                Self(self.0 & self.0.wrapping_sub(1))
            }
            #[inline(always)]
            fn run_from(self, start: Self) -> Self {
                Self(self.0 & !self.0.wrapping_add(start.only_first().0))
            }
        }
    };
}

mask!(Mask64, u64);
mask!(Mask128, u128);

impl Mask128 {
    /// A uniform subset of the positions `0..cards`, of which there are no more than a mask holds.
    pub(crate) fn draw(random: &mut Random, cards: usize) -> Self {
        Self(BitRow::draw(random, cards).to_u128().expect("the cards fit a mask"))
    }
}
