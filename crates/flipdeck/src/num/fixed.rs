//! Counts of a fixed width, for the hot paths.

use dashu_int::UBig;
use ruint::Uint;

use crate::num::Count;

/// Holds the sums of the transform of the orders of all deals.
pub(crate) type U192 = Uint<192, 3>;
/// Holds the orders of any row of 64 cards.
pub(crate) type U256 = Uint<256, 4>;
/// Holds 64!, and so any sum over a census.
pub(crate) type U320 = Uint<320, 5>;
/// Holds 128!, and so the orders of any position.
pub(crate) type U768 = Uint<768, 12>;

/// An unsigned integer of a few 64-bit words.
pub(crate) trait Fixed: Copy + Eq + Send + Sync + 'static {
    const WORDS: usize;
    const ZERO: Self;
    const ONE: Self;

    fn from_words(word: impl FnMut(usize) -> u64) -> Self;
    /// The word at `index`, which is below `WORDS`.
    fn word(&self, index: usize) -> u64;
    fn plus(self, other: Self) -> Self;
    fn checked_plus(self, other: Self) -> Option<Self>;
    fn checked_times(self, other: Self) -> Option<Self>;

    /// The low words of another width.
    #[inline(always)]
    fn resized(other: impl Fixed) -> Self {
        fn words<N: Fixed>(_: &N) -> usize {
            N::WORDS
        }
        Self::from_words(|index| if index < words(&other) { other.word(index) } else { 0 })
    }

    fn to_count(self) -> Count {
        let mut bytes = [0; 8 * U768::WORDS];
        for (index, word) in bytes.chunks_exact_mut(8).take(Self::WORDS).enumerate() {
            word.copy_from_slice(&self.word(index).to_le_bytes());
        }
        Count(UBig::from_le_bytes(&bytes[..8 * Self::WORDS]))
    }

    /// The count, if it fits.
    fn from_count(count: &Count) -> Option<Self> {
        let mut bytes = count.to_le_bytes();
        (bytes.len() <= 8 * Self::WORDS).then(|| {
            bytes.resize(8 * Self::WORDS, 0);
            Self::from_words(|index| u64::from_le_bytes(bytes.as_chunks().0[index]))
        })
    }
}

macro_rules! primitive {
    ($($int:ty),*) => {$(
        impl Fixed for $int {
            const WORDS: usize = size_of::<$int>() / 8;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn from_words(mut word: impl FnMut(usize) -> u64) -> Self {
                (0..Self::WORDS).fold(0, |sum, index| sum | Self::from(word(index)) << (64 * index))
            }
            #[inline(always)]
            fn word(&self, index: usize) -> u64 {
                (*self >> (64 * index)) as u64
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn checked_plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline(always)]
            fn checked_times(self, other: Self) -> Option<Self> {
                self.checked_mul(other)
            }
            fn to_count(self) -> Count {
                Count(self.into())
            }
        }
    )*};
}

primitive!(u64, u128);

impl<const BITS: usize, const WORDS: usize> Fixed for Uint<BITS, WORDS> {
    const WORDS: usize = WORDS;
    const ZERO: Self = Uint::ZERO;
    const ONE: Self = Uint::ONE;

    #[inline(always)]
    fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        Self::from_limbs(std::array::from_fn(word))
    }
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.as_limbs()[index]
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn checked_plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
    #[inline(always)]
    fn checked_times(self, other: Self) -> Option<Self> {
        // Most factors are far narrower than their type, and four plain products beat the general loop.
        let high_words = (2..WORDS).fold(0, |high, index| high | self.word(index) | other.word(index));
        if high_words != 0 {
            return self.checked_mul(other);
        }
        let mut product = [0; 4];
        for i in 0..2 {
            for j in 0..2 {
                let carry = product[i + 2];
                (product[i + j], product[i + 2]) =
                    self.word(i).carrying_mul_add(other.word(j), product[i + j], carry);
            }
        }
        Some(Self::from_words(|index| product.get(index).copied().unwrap_or(0)))
    }
}
