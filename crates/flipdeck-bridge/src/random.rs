//! The random numbers behind deals. They are the same on every platform.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::Seed;

/// One of the independent streams of a seed: ChaCha8, with all 256 bits of the seed as its key.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: Seed, stream: u64) -> Self {
        let mut words = ChaCha8Rng::from_seed(seed.to_le_bytes());
        words.set_stream(stream);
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

    /// A uniform number below `bound`, which is not 0.
    #[inline]
    pub(crate) fn below(&mut self, bound: u128) -> u128 {
        if let Ok(bound) = u64::try_from(bound) {
            return self.below_word(bound).into();
        }
        let mask = u128::MAX >> bound.leading_zeros();
        loop {
            let number = (u128::from(self.0.next_u64()) << 64 | u128::from(self.0.next_u64())) & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// By Lemire's multiplication, which as a rule takes one word and no division.
    #[inline]
    fn below_word(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.0.next_u64()) * u128::from(bound);
            let remainder = product as u64;
            if remainder >= bound || remainder >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}
