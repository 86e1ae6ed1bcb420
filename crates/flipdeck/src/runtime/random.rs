//! Seeded randomness. It takes raw ChaCha8 words and does its own arithmetic on them, so that no update of a
//! dependency can change the plain deals of a seed.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::num::{BitRow, Count};

/// Keeps the uses of one seed independent of each other.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Faces = 1,
    Names = 2,
    Orders = 3,
    Sample = 4,
    CutOffs = 5,
    Estimate = 6,
}

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// Each `index` has a stream of its own, so draws can be made in any order and on any thread.
    pub(crate) fn new(seed: u64, purpose: Purpose, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = purpose as u8;
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index);
        Self(generator)
    }

    pub(crate) fn bits(&mut self, len: usize) -> BitRow {
        BitRow::from_words(len, |_| self.0.next_u64())
    }

    /// A uniform number between 0 and 1, and neither of them.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        ((self.0.next_u64() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// A uniform number below `bound`, which is not zero.
    pub(crate) fn below(&mut self, bound: &Count) -> Count {
        let bits = bound.0.bit_len();
        loop {
            let bytes: Vec<u8> =
                (0..bits.div_ceil(64)).flat_map(|_| self.0.next_u64().to_le_bytes()).collect();
            let drawn = UBig::from_le_bytes(&bytes) >> (8 * bytes.len() - bits);
            if drawn < bound.0 {
                return Count(drawn);
            }
        }
    }

    /// Moves `count` uniformly chosen items, of at most 64, to the front.
    pub(crate) fn draw<T>(&mut self, items: &mut [T], count: usize) {
        for next in 0..count {
            let chosen = std::iter::repeat_with(|| self.0.next_u64() as usize % 64)
                .find(|&at| (next..items.len()).contains(&at));
            items.swap(next, chosen.unwrap_or(next));
        }
    }
}
