//! The random numbers behind deals. Nothing here may change, or a seed would give other hands.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The numbers of one draw, or one block of tries: ChaCha8, keyed by the seed and a label, on the stream that its index names.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        Self::labelled(*b"________flipdeck bridge deal 1\0\0", seed, index)
    }

    pub(crate) fn for_whole_deals(seed: u64, block: u64) -> Self {
        Self::labelled(*b"________flipdeck bridge table 1\0", seed, block)
    }

    fn labelled(mut key: [u8; 32], seed: u64, index: u64) -> Self {
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(index);
        Self(words)
    }

    /// Moves a uniform choice of `count` of at most 52 items to the front.
    ///
    /// Eight steps of the Fisher-Yates shuffle share a word: they are the digits of one uniform number below the
    /// product of their bounds, drawn by Lemire's multiplication.
    #[inline]
    pub(crate) fn shuffle_front(&mut self, items: &mut [u8], count: usize) {
        const STEPS: usize = 8;

        let mut first = 0;
        while first < count {
            let places = first..count.min(first + STEPS);
            let mut word = self.0.next_u64();
            let mut product = 1u64;
            let mut choices = [0; STEPS];
            for (choice, place) in choices.iter_mut().zip(places.clone()) {
                let bound = (items.len() - place) as u64;
                let wide = u128::from(word) * u128::from(bound);
                (*choice, word) = (place + (wide >> 64) as usize, wide as u64);
                product *= bound;
            }
            // The lowest remainders would make some numbers likelier than others.
            if word < product && word < product.wrapping_neg() % product {
                continue;
            }
            first = places.end;
            places.zip(choices).for_each(|(place, choice)| items.swap(place, choice));
        }
    }

    /// As [`Random::below`], for a number of whole deals.
    pub(crate) fn below_wide(&mut self, bound: u128) -> u128 {
        let mask = u128::MAX >> bound.leading_zeros();
        loop {
            let number = (u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64())) & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// A uniform number below `bound`, which is not 0.
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        // Words from the last, incomplete multiple of the bound up would favour small numbers.
        let limit = u64::MAX - u64::MAX % bound;
        loop {
            let word = self.0.next_u64();
            if word < limit {
                return word % bound;
            }
        }
    }
}
