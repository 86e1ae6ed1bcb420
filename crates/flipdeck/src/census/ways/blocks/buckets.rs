//! Weighs every head or every tail of a block, and sorts them by mantissa.
//!
//! Write a tail's figure as `b = t · 2^e` and a head's as `1 / a = h · 2^f`, with mantissas `t` and `h` from 1 up to
//! 2. Their count reaches `2^(scale + e - f)` exactly when `t · (1 + Σ X · Y + R) ≥ h`.
//!
//! The mantissas are cut into buckets that fit the cache. A key is the place within a bucket, in units of its width,
//! so an `f32` is fine enough for a block of any size.

use multiversion::multiversion;

use super::arm::{RANKS, TIP_LETTERS, TIPS, Tips, take_letter};
use super::block::{exponent, power_of_two};
use super::fit::{ArmWeights, CORRECTIONS};

/// The exponents of `a` and of `b` as small numbers. A tail's level is `e` plus 1, and a head's is 1 less `f`. That
/// leaves a level free at either end, for a head that is written with another mantissa.
pub(super) const LEVELS: usize = 64;

/// The buckets of heads are this far ahead of those of tails, so that a bucket of tails meets no head of a later one.
pub(super) const LEAD: f32 = 0.25;

/// A head or a tail.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct ArmPoint {
    pub(super) key: f32,
    /// `X` for a head. For a tail it is `t · Y`, in the units of the keys.
    pub(super) factors: [f32; CORRECTIONS],
    /// The arm's letters, above its level.
    tag: u32,
}

impl ArmPoint {
    #[inline(always)]
    pub(super) fn level(self) -> usize {
        self.tag as usize % LEVELS
    }

    pub(super) fn arm(self) -> u32 {
        self.tag / LEVELS as u32
    }

    /// The same head, written with another mantissa and exponent.
    pub(super) fn rewritten(self, key: f32, more_levels: i32) -> Self {
        Self { key, tag: self.tag.wrapping_add_signed(more_levels), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Head,
    Tail,
}

/// The points of one side. Tails have `count` buckets, of which bucket `b` starts at the mantissa `1 + b / count`.
/// Heads have one more, and bucket `b + 1` starts [`LEAD`] after that of the tails.
pub(super) struct Buckets {
    pub(super) points: Vec<Vec<ArmPoint>>,
    /// The points of each level.
    pub(super) levels: [u32; LEVELS],
}

impl Buckets {
    pub(super) fn new() -> Self {
        Self { points: Vec::new(), levels: [0; LEVELS] }
    }

    /// Replaces the points with those of all arms of so many letters.
    pub(super) fn fill(
        &mut self,
        side: Side,
        weights: &ArmWeights,
        letters: usize,
        count: usize,
        tips: &Tips,
    ) {
        self.points.iter_mut().for_each(Vec::clear);
        self.points.resize_with(self.points.len().max(count + 1), Vec::new);
        // Mantissas near 1 are 1.44 times as dense as the mean.
        let expected = 3 * (1 << letters) / (2 * count);
        self.points[..=count].iter_mut().for_each(|bucket| bucket.reserve_exact(expected));
        self.levels.fill(0);
        fill(self, side, weights, letters, count as f64, tips);
    }
}

/// The points of the arms that differ only in their tips, field by field.
#[repr(align(64))]
struct TipBatch {
    keys: [f32; TIPS],
    factors: [[f32; TIPS]; CORRECTIONS],
    tags: [u32; TIPS],
    buckets: [u32; TIPS],
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn fill(buckets: &mut Buckets, side: Side, weights: &ArmWeights, letters: usize, count: f64, tips: &Tips) {
    // `stack[k]` has the weights once all but `k` letters are taken.
    let mut stack = [[[0.0; 4]; RANKS]; RANKS];
    stack[letters] = *weights;
    let mut batch = TipBatch { keys: [0.0; _], factors: [[0.0; _]; _], tags: [0; _], buckets: [0; _] };
    for first_arm in (0..1u32 << letters).step_by(TIPS) {
        let changed = letters.min(first_arm.trailing_zeros() as usize + 1);
        for left in (TIP_LETTERS..changed).rev() {
            let (outer, inner) = stack.split_at_mut(left + 1);
            take_letter(&inner[0][..=left + 1], first_arm >> left & 1 == 1, &mut outer[left][..=left]);
        }
        let [w0, w1, w2, w3, w4, w5, w6, ..] = &stack[TIP_LETTERS];
        let of_term = |term: usize| [w0[term], w1[term], w2[term], w3[term], w4[term], w5[term], w6[term]];
        let sums = [tips.weigh(of_term(0)), tips.weigh(of_term(1)), tips.weigh(of_term(2))];
        match side {
            Side::Head => batch.place::<true>(&sums, first_arm, count),
            Side::Tail => batch.place::<false>(&sums, first_arm, count),
        }
        let (points, levels) = (&mut buckets.points[..], &mut buckets.levels);
        for tip in 0..TIPS {
            let factors = std::array::from_fn(|correction| batch.factors[correction][tip]);
            let point = ArmPoint { key: batch.keys[tip], factors, tag: batch.tags[tip] };
            points[batch.buckets[tip] as usize].push(point);
            levels[point.level()] += 1;
        }
    }
}

impl TipBatch {
    #[inline(always)]
    fn place<const IS_HEAD: bool>(
        &mut self,
        sums: &[[f64; TIPS]; CORRECTIONS + 1],
        first_arm: u32,
        count: f64,
    ) {
        /// Adding this rounds a small number to a whole one, and leaves that in the low bits.
        const WHOLE: f64 = (3u64 << 51) as f64;
        for (tip, &sum) in sums[0].iter().enumerate() {
            let figure = if IS_HEAD { sum.recip() } else { sum };
            let (exponent, to_mantissa) = (exponent(figure), power_of_two(-exponent(figure)));
            let ahead = if IS_HEAD { 1.0 - f64::from(LEAD) } else { 0.0 };
            let place = (figure * to_mantissa - 1.0) * count + ahead;
            let bucket = place.floor();
            self.buckets[tip] = (bucket + WHOLE).to_bits() as u32;
            self.keys[tip] = (place - bucket) as f32;

            let unit = if IS_HEAD { figure } else { to_mantissa * count };
            self.factors[0][tip] = (sums[1][tip] * unit) as f32;
            self.factors[1][tip] = (sums[2][tip] * unit) as f32;
            let level = if IS_HEAD { 1 - exponent } else { 1 + exponent };
            self.tags[tip] = (first_arm + tip as u32) * LEVELS as u32 + level as u32;
        }
    }
}

/// Sorts a bucket roughly: by cells that hold a few points each.
#[derive(Default)]
pub(super) struct CellSort {
    starts: Vec<u16>,
}

impl CellSort {
    /// The most points in a bucket.
    pub(super) const MAX_POINTS: usize = 1 << 15;

    /// Appends the points to `sorted`, where none is more than `1 / cells` below an earlier one. `cells` is a power
    /// of two, and the keys lie from 0 to 1.
    #[inline(always)]
    pub(super) fn append(&mut self, points: &[ArmPoint], cells: usize, sorted: &mut Vec<ArmPoint>) {
        /// The bits of a key plus this are its cell, to the nearest.
        const WHOLE: f32 = (1 << 23) as f32;
        let offset = WHOLE / cells as f32;
        let cell = |point: &ArmPoint| usize::from((point.key + offset).to_bits() as u16);
        self.starts.clear();
        self.starts.resize(cells + 1, 0);
        let starts = &mut self.starts[..];
        points.iter().for_each(|point| starts[cell(point)] += 1);
        let mut total = 0;
        for start in starts.iter_mut() {
            (*start, total) = (total, total + *start);
        }
        let old_len = sorted.len();
        sorted.extend_from_slice(points);
        let sorted = &mut sorted[old_len..];
        for point in points {
            let start = &mut starts[cell(point)];
            sorted[usize::from(*start)] = *point;
            *start += 1;
        }
    }
}
