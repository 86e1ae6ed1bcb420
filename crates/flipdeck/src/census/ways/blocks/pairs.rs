//! Counts the pairs of a sweep by the levels of their head and their tail.
//!
//! Nearly all heads have one of 16 *common* levels, which are the lanes of a vector. A tail adds the passed heads of
//! all those levels at once. The few other heads take a slower way.

use super::block::Lengths;
use super::buckets::{ArmPoint, LEVELS};

/// The tails that are compared at once, and the common levels.
pub(super) const LANES: usize = 16;

/// The bit length of a count that reaches the power of two of a sum of levels.
pub(super) fn length_at(levels: usize, scale: i32) -> i32 {
    scale + levels as i32 - 1
}

/// `[level][lane]` is the heads of that level, of at most 255, that the tail in that lane was seen to reach.
pub(super) type Compared = [[u8; LANES]; LEVELS];

/// The pairs that reach their power of two. A bucket has at most 2^15 tails and meets at most 2^16 heads, so its
/// counts fit 32 bits.
#[repr(C, align(64))]
pub(super) struct Pairs {
    pub(super) compared: Compared,
    /// The heads of each common level that were passed in this bucket.
    passed: [u32; LANES],
    /// `[tail's level][common level]` is this bucket's pairs with the heads of `compared` and `passed`.
    common: [[u32; LANES]; LEVELS],
    /// This bucket's tails so far, by level.
    tails: [u32; LEVELS],
    /// The heads of each level that count for all tails of this bucket.
    passed_before: [i32; LEVELS],
    /// All other pairs, by the sum of their levels.
    totals: [i64; 2 * LEVELS],
    first_common: usize,
    tail_levels: std::ops::Range<usize>,
}

impl Pairs {
    /// For so many heads and tails of each level.
    pub(super) fn new(heads: &[u32; LEVELS], tails: &[u32; LEVELS]) -> Self {
        let heads_from = |&first: &usize| heads[first..first + LANES].iter().sum::<u32>();
        let is_used = |&level: &usize| tails[level] > 0;
        Self {
            compared: [[0; _]; _],
            passed: [0; _],
            common: [[0; _]; _],
            tails: [0; _],
            passed_before: [0; _],
            totals: [0; _],
            first_common: (0..=LEVELS - LANES).max_by_key(heads_from).unwrap_or(0),
            tail_levels: (0..LEVELS).find(is_used).unwrap_or(0)..(0..LEVELS).rfind(is_used).unwrap_or(0) + 1,
        }
    }

    /// Takes back a head that every tail was taken to reach.
    pub(super) fn unpass(&mut self, head: ArmPoint) {
        self.passed_before[head.level()] -= 1;
    }

    /// Every tail from now on reaches this head.
    #[inline(always)]
    pub(super) fn pass(&mut self, head: ArmPoint) {
        if let Some(passed) = self.passed.get_mut(head.level().wrapping_sub(self.first_common)) {
            *passed += 1;
            return;
        }
        self.passed_before[head.level()] += 1;
        let totals = &mut self.totals[head.level() + self.tail_levels.start..];
        for (total, &earlier_tails) in totals.iter_mut().zip(&self.tails[self.tail_levels.clone()]) {
            *total -= i64::from(earlier_tails);
        }
    }

    /// Adds to the pairs whose levels have this sum.
    pub(super) fn correct(&mut self, levels: usize, change: i64) {
        self.totals[levels] += change;
    }

    /// Books the heads that a group of tails was seen to reach, which have the levels in the bits of `levels`.
    /// With `is_last` the group is done, and the passed heads are booked too.
    #[inline(always)]
    pub(super) fn book(&mut self, tails: &[ArmPoint], levels: u64, is_last: bool) {
        let mut rare_levels = levels & !(((1 << LANES) - 1) << self.first_common);
        while rare_levels != 0 {
            let level = rare_levels.trailing_zeros() as usize;
            for (tail, heads) in tails.iter().zip(std::mem::take(&mut self.compared[level])) {
                self.totals[level + tail.level()] += i64::from(heads);
            }
            rare_levels &= rare_levels - 1;
        }

        let compared = &mut self.compared[self.first_common..][..LANES];
        let passed = if is_last { self.passed } else { [0; LANES] };
        // Four lanes are moved as one word, and parted by shifts. That is cheaper than moving bytes.
        let mut words = [[0u32; LANES]; LANES / 4];
        for level in 0..LANES {
            for (word, bytes) in words.iter_mut().zip(compared[level].as_chunks().0) {
                word[level] = u32::from_le_bytes(*bytes);
            }
        }
        compared.fill([0; LANES]);
        for (mut words, four_tails) in words.into_iter().zip(tails.chunks(4)) {
            for tail in four_tails {
                let mut sums = self.common[tail.level()];
                for level in 0..LANES {
                    sums[level] += passed[level] + (words[level] & 0xff);
                    words[level] >>= 8;
                }
                self.common[tail.level()] = sums;
                self.tails[tail.level()] += u32::from(is_last);
            }
        }
    }

    /// Moves the counts of a bucket into the totals.
    #[inline(always)]
    pub(super) fn close_bucket(&mut self) {
        for level in self.tail_levels.clone() {
            let tails = std::mem::take(&mut self.tails[level]) as i32;
            if tails == 0 {
                continue;
            }
            for (total, &heads) in self.totals[level..].iter_mut().zip(&self.passed_before) {
                *total += i64::from(tails) * i64::from(heads);
            }
            let common = std::mem::take(&mut self.common[level]);
            for (total, pairs) in self.totals[level + self.first_common..].iter_mut().zip(common) {
                *total += i64::from(pairs);
            }
        }
        let passed = std::mem::take(&mut self.passed);
        for (before, passed) in self.passed_before[self.first_common..].iter_mut().zip(passed) {
            *before += passed as i32;
        }
    }

    /// The lengths of all counts. A pair that does not reach its power of two is one bit shorter than one that does.
    pub(super) fn lengths(&self, heads: &[u32; LEVELS], tails: &[u32; LEVELS], scale: i32) -> Lengths {
        let mut all_pairs = [0; 2 * LEVELS];
        for level in self.tail_levels.clone() {
            for (pairs, &heads) in all_pairs[level..].iter_mut().zip(heads) {
                *pairs += i64::from(heads) * i64::from(tails[level]);
            }
        }
        let mut lengths = Lengths::NONE;
        for levels in 0..2 * LEVELS - 1 {
            let falling_short = all_pairs[levels + 1] - self.totals[levels + 1];
            let count = self.totals[levels] + falling_short;
            if count != 0 {
                lengths.0[length_at(levels, scale) as usize] = count as u64;
            }
        }
        lengths
    }
}
