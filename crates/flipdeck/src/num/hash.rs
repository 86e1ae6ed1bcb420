//! The hash of bitboards. It is the engine's one use of `fxhash`, which is unmaintained (RUSTSEC-2025-0057).
//!
//! `fxhash` multiplies, which carries information only upwards: keys whose low bits agree, as bitboards' do,
//! agree in the low bits of their hashes too. Two rounds with a fold between them spread every bit.

use std::hash::Hasher;

use fxhash::FxHasher64;

use crate::num::Fixed;

#[inline(always)]
pub(crate) fn spread<K: Fixed>(key: K) -> u64 {
    let round = |word: u64| {
        let mut hasher = FxHasher64::default();
        hasher.write_u64(word ^ word >> 32);
        hasher.finish()
    };
    round((0..K::WORDS).fold(0, |hash, index| round(hash ^ key.word(index))))
}

/// [`spread`] for the keys of a `HashMap`.
#[derive(Default)]
pub(crate) struct WordHasher(u64);

impl Hasher for WordHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u128(byte.into()));
    }

    #[inline]
    fn write_u128(&mut self, mask: u128) {
        self.0 = spread(mask ^ u128::from(self.0));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = spread(word ^ self.0);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn keys_that_differ_in_few_bits_fill_the_buckets_as_random_ones_would() {
        for shift in [0, 16, 32, 48, 56, 64, 96, 112] {
            let keys = || (0..1u128 << 16).map(move |key| key << shift);
            let map_hash = |key| {
                let mut hasher = WordHasher::default();
                hasher.write_u128(key);
                hasher.finish()
            };
            let mut buckets: Vec<HashSet<u64>> = vec![
                keys().map(|key| spread(key) >> 48).collect(),
                keys().map(|key| map_hash(key) & 0xffff).collect(),
            ];
            if shift <= 48 {
                buckets.push(keys().map(|key| spread(key as u64) >> 48).collect());
            }
            // Random keys reach 1 - 1/e of the buckets, which is 41,427.
            assert!(buckets.iter().all(|used| used.len() > 39_000), "shift {shift}");
        }
    }
}
