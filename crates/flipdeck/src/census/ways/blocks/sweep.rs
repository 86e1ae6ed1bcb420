//! Counts all pairs of a head and a tail by the bit length of their count, in one pass over both in sorted order.
//!
//! A pair *reaches* its power of two when the tail's corrected mantissa is at least the head's; see
//! [`buckets`](super::buckets). Otherwise its count is one bit shorter. So every pair is first booked as the shorter,
//! and the sweep counts those that reach. Heads that lie well below a tail are *passed*, and counted by their level
//! without a look. Only those within the fit's spread are compared, 16 tails at a time.
//!
//! Mantissas wrap round: a head just below 2 is close to a tail just above 1. Such a head takes part a second time,
//! with half its mantissa, and a head just above 1 with twice its own.

use multiversion::multiversion;

use super::arm::Tips;
use super::block::{Lengths, PatternBlock};
use super::buckets::{ArmPoint, Buckets, CellSort, LEAD, Side};
use super::fit::{CORRECTIONS, Fit};
use super::pairs::{Compared, LANES, Pairs, length_at};

/// About how many tails a bucket has.
const BUCKET_POINTS: usize = 1 << 11;
/// About how many points a cell of the sort has.
const CELL_POINTS: usize = 2;

/// A margin in `f32` is off by less than this, in the units of the keys.
///
/// A key is below 1, so rounding it errs by at most 2^-25. Each move of a head (to a second mantissa, to the next
/// bucket) and of a tail (by the lead) adds at most as much, and doubling a head's mantissa doubles an error of
/// 2^-25: at most 6 × 2^-25 for both keys. The products sum to at most 1/4, and each has three roundings of 2^-24:
/// 1.5 × 2^-25. The three sums stay below 2, and so err by at most 2^-24 each: 6 × 2^-25. That is under 14 × 2^-25.
const MARGIN_ROUNDING: f32 = 1.0 / (1 << 21) as f32;

/// How a block is cut into buckets.
#[derive(Clone, Copy)]
pub(super) struct BucketPlan {
    buckets: usize,
}

impl BucketPlan {
    /// `None` if the corrections are too large for a sweep.
    pub(super) fn of(block: &PatternBlock, fit: &Fit) -> Option<Self> {
        let buckets = ((1 << block.frame.tail_letters) / BUCKET_POINTS).max(1);
        // A correction moves a mantissa by up to twice the spread, which has to stay within the lead.
        let widest_reach = 2.0 * fit.spread * buckets as f64 + f64::from(MARGIN_ROUNDING);
        (widest_reach < 0.99 * f64::from(LEAD)).then_some(Self { buckets })
    }
}

/// The memory of one thread, which serves block after block.
pub(super) struct Workspace {
    heads: Buckets,
    tails: Buckets,
    sort: CellSort,
    /// The sorted heads that are not yet passed.
    window: Vec<ArmPoint>,
    sorted_tails: Vec<ArmPoint>,
}

impl Workspace {
    /// About the bytes that it takes for arms of so many letters.
    pub(super) fn size(letters: usize) -> u64 {
        (4 * size_of::<ArmPoint>() as u64) << letters
    }

    pub(super) fn new() -> Self {
        Self {
            heads: Buckets::new(),
            tails: Buckets::new(),
            sort: CellSort::default(),
            window: Vec::new(),
            sorted_tails: Vec::new(),
        }
    }

    /// The lengths of all counts of a block, or `None` if too many points crowd into one bucket.
    pub(super) fn sweep(
        &mut self,
        block: &PatternBlock,
        fit: &Fit,
        plan: BucketPlan,
        tips: &Tips,
    ) -> Option<Lengths> {
        self.heads.fill(Side::Head, &fit.head, block.frame.head_letters, plan.buckets, tips);
        self.tails.fill(Side::Tail, &fit.tail, block.frame.tail_letters, plan.buckets, tips);
        let mut pairs = Pairs::new(&self.heads.levels, &self.tails.levels);
        self.add_wrapped_heads(plan, &mut pairs);
        let mut buckets = self.heads.points.iter().chain(&self.tails.points);
        if buckets.any(|bucket| bucket.len() > CellSort::MAX_POINTS) {
            return None;
        }
        sweep(self, block, fit, plan, &mut pairs);
        Some(pairs.lengths(&self.heads.levels, &self.tails.levels, fit.scale))
    }

    /// The first bucket of heads and the last are one bucket that the wrap has cut in two, at the key `1 - LEAD`.
    /// Each gets what lies within the lead on the other side of the cut.
    fn add_wrapped_heads(&mut self, plan: BucketPlan, pairs: &mut Pairs) {
        const CUT: f32 = 1.0 - LEAD;
        let [first, last] =
            self.heads.points.get_disjoint_mut([0, plan.buckets]).expect("there are two buckets");
        let own_points = first.len();
        for head in last.iter().filter(|head| head.key >= CUT - 2.0 * LEAD) {
            let halved = head.rewritten((head.key + CUT) / 2.0, -1);
            first.push(halved);
            // It is booked as if it had reached that power of two, until the sweep finds that it does.
            pairs.unpass(halved);
        }
        let near_the_cut = first[..own_points].iter().filter(|head| head.key <= CUT + LEAD / 2.0);
        last.extend(near_the_cut.map(|head| head.rewritten(2.0 * head.key - CUT, 1)));
    }
}

/// Up to 16 tails, field by field. Spare lanes repeat the last tail.
struct TailGroup<'a> {
    keys: [f32; LANES],
    factors: [[f32; LANES]; CORRECTIONS],
    tails: &'a [ArmPoint],
}

impl<'a> TailGroup<'a> {
    #[inline(always)]
    fn of(padded: &'a [ArmPoint; LANES], len: usize) -> Self {
        let mut group = Self { keys: [0.0; _], factors: [[0.0; _]; _], tails: &padded[..len.min(LANES)] };
        for (lane, tail) in padded.iter().enumerate() {
            group.keys[lane] = tail.key - LEAD;
            [group.factors[0][lane], group.factors[1][lane]] = tail.factors;
        }
        group
    }

    /// By how much each tail's corrected mantissa lies above a head's.
    #[inline(always)]
    fn margins(&self, head: &ArmPoint) -> [f32; LANES] {
        let mut margins = [0.0; LANES];
        for (lane, margin) in margins.iter_mut().enumerate() {
            let correction =
                self.factors[0][lane] * head.factors[0] + self.factors[1][lane] * head.factors[1];
            *margin = self.keys[lane] - head.key + correction;
        }
        margins
    }

    /// Looks again at the pairs that were too close to call, and corrects those that were counted wrongly.
    #[inline(always)]
    fn settle(&self, heads: &[ArmPoint], doubt: f32, block: &PatternBlock, scale: i32, pairs: &mut Pairs) {
        for head in heads {
            let margins = self.margins(head);
            if margins.iter().map(|margin| u32::from(margin.abs() <= doubt)).sum::<u32>() == 0 {
                continue;
            }
            for (tail, margin) in self.tails.iter().zip(margins).filter(|(_, margin)| margin.abs() <= doubt) {
                let levels = head.level() + tail.level();
                let reaches = block.length(head.arm(), tail.arm()) as i32 >= length_at(levels, scale);
                pairs.correct(levels, i64::from(reaches) - i64::from(margin >= 0.0));
            }
        }
    }
}

/// What [`compare`] saw.
struct Seen {
    heads: usize,
    /// A bit for the level of each head.
    levels: u64,
    /// The bits of each tail's narrowest margin. The bits of positive numbers compare as the numbers do.
    narrowest: [u32; LANES],
}

const MAX_COMPARED: usize = u8::MAX as usize;

/// Counts the heads that each tail seems to reach, up to 255 of them and up to the first that lies beyond a key.
///
/// It is a function of its own because the compiler then keeps each field of the group in one vector.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw+bmi2", "x86_64+avx2+bmi2"))]
#[inline(never)]
fn compare(group: &TailGroup, heads: &[ArmPoint], beyond: f32, compared: &mut Compared) -> Seen {
    let (mut count, mut levels, mut narrowest) = (0, 0, [f32::MAX.to_bits(); LANES]);
    for head in heads.iter().take(MAX_COMPARED).take_while(|head| head.key <= beyond) {
        let (margins, counts) = (group.margins(head), &mut compared[head.level()]);
        for lane in 0..LANES {
            counts[lane] += u8::from(margins[lane] >= 0.0);
            narrowest[lane] = narrowest[lane].min(margins[lane].abs().to_bits());
        }
        (count, levels) = (count + 1, levels | 1 << head.level());
    }
    Seen { heads: count, levels, narrowest }
}

/// Passes the first heads that lie below a key, and returns the others.
#[inline(always)]
fn pass_below<'a>(mut heads: &'a [ArmPoint], key: f32, pairs: &mut Pairs) -> &'a [ArmPoint] {
    while let Some((&head, later)) = heads.split_first().filter(|(head, _)| head.key < key) {
        pairs.pass(head);
        heads = later;
    }
    heads
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2"))]
fn sweep(space: &mut Workspace, block: &PatternBlock, fit: &Fit, plan: BucketPlan, pairs: &mut Pairs) {
    let Workspace { heads, tails, sort, window, sorted_tails } = space;
    let cells = ((1 << block.frame.tail_letters) / plan.buckets / CELL_POINTS).max(1);
    let cell_width = 1.0 / cells as f32;
    window.clear();
    sort.append(&heads.points[0], cells, window);

    for bucket in 0..plan.buckets {
        // The largest mantissa of this bucket, in the units of the keys.
        let mantissa = (plan.buckets + bucket + 1) as f64;
        let in_keys = |share: f64| ((share * mantissa) as f32 + MARGIN_ROUNDING) * 1.001;
        let (reach, doubt) = (in_keys(fit.spread), in_keys(fit.rest));

        window.iter_mut().for_each(|head| head.key -= 1.0);
        sort.append(&heads.points[bucket + 1], cells, window);
        sorted_tails.clear();
        sort.append(&tails.points[bucket], cells, sorted_tails);
        let tail_count = sorted_tails.len();
        if let Some(&last) = sorted_tails.last() {
            sorted_tails.resize(tail_count.next_multiple_of(LANES), last);
        }

        let mut unpassed = &window[..];
        for (index, padded) in sorted_tails.as_chunks::<LANES>().0.iter().enumerate() {
            let group = TailGroup::of(padded, tail_count - index * LANES);
            // The sort leaves keys out of order by up to a cell, among the tails and among the heads.
            unpassed = pass_below(unpassed, group.keys[0] - cell_width - reach, pairs);
            let beyond = group.keys[LANES - 1] + 2.0 * cell_width + reach;
            let mut uncompared = unpassed;
            loop {
                let seen = compare(&group, uncompared, beyond, &mut pairs.compared);
                if seen.narrowest.into_iter().fold(u32::MAX, u32::min) <= doubt.to_bits() {
                    group.settle(&uncompared[..seen.heads], doubt, block, fit.scale, pairs);
                }
                let is_last = seen.heads < MAX_COMPARED;
                pairs.book(group.tails, seen.levels, is_last);
                if is_last {
                    break;
                }
                uncompared = &uncompared[seen.heads..];
            }
        }

        let passed = window.len() - pass_below(unpassed, 1.0 - LEAD - reach, pairs).len();
        window.drain(..passed);
        pairs.close_bucket();
    }
}
