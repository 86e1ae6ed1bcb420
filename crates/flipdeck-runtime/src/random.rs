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
}

/// Fills the bytes from the source of chance of the operating system, or of the browser.
pub fn fill_unpredictably(bytes: &mut [u8]) -> io::Result<()> {
    getrandom::fill(bytes).map_err(|error| io::Error::other(error.to_string()))
}
