//! Choices that look random and are the same on every run. No answer rests on them, only its cost.

use crate::num::spread;

pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(spread(seed + 1))
    }

    #[inline]
    pub(super) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        product as u64 ^ (product >> 64) as u64
    }

    #[inline]
    pub(super) fn below(&mut self, sides: usize) -> usize {
        (((self.word() >> 32) * sides as u64) >> 32) as usize
    }
}
