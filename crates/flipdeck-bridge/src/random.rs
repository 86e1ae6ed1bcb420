//! The random numbers behind deals. Nothing here may change, or a seed would give other hands.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The numbers of one draw: ChaCha8, keyed by the seed and a label, on the stream that the draw's index names.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64, index: u64) -> Self {
        let mut key = *b"________flipdeck bridge deal 1\0\0";
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut words = ChaCha8Rng::from_seed(key);
        words.set_stream(index);
        Self(words)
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
