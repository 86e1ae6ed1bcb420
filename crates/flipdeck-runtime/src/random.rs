//! Random numbers. The seeded ones are raw ChaCha8 words with our own arithmetic on them, so that neither the platform
//! nor an update of a dependency can change what a seed gives.

use std::io;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// One stream of seeded random numbers.
pub struct Random(ChaCha8Rng);

impl Random {
    /// The streams of a key are independent, so draws can be made in any order and on any thread.
    #[inline]
    pub fn new(key: [u8; 32], stream: u64) -> Self {
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self(generator)
    }

    /// The next 64 bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number between 0 and 1, and neither of them.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        ((self.word() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    /// Moves a uniform choice of `count` of at most 52 items to the front.
    ///
    /// Eight steps of the Fisher-Yates shuffle share a word: they are the digits of one uniform number below the
    /// product of their bounds, drawn by Lemire's multiplication.
    #[inline]
    pub fn shuffle_front(&mut self, items: &mut [u8], count: usize) {
        const STEPS: usize = 8;

        let mut first = 0;
        while first < count {
            let places = first..count.min(first + STEPS);
            let mut word = self.word();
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
    pub fn below(&mut self, bound: u128) -> u128 {
        if let Ok(bound) = u64::try_from(bound) {
            return self.below_word(bound).into();
        }
        let mask = u128::MAX >> bound.leading_zeros();
        loop {
            let number = (u128::from(self.word()) << 64 | u128::from(self.word())) & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// By Lemire's multiplication, which as a rule takes one word and no division.
    #[inline]
    fn below_word(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let remainder = product as u64;
            if remainder >= bound || remainder >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}

/// Fills the bytes from the source of chance of the operating system, or of the browser.
pub fn fill_unpredictably(bytes: &mut [u8]) -> io::Result<()> {
    getrandom::fill(bytes).map_err(|error| io::Error::other(error.to_string()))
}
