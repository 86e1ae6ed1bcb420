//! The head and the tail of a pattern are its two *arms*. Both are read from the middle outwards, so they are alike.
//!
//! An arm of `k` letters has `k + 1` cards, and shares the innermost with the middle. Its letters are the bits of a
//! number, the innermost highest. A letter is 1 where the inner of its two cards goes later.
//!
//! All that the rest of the row needs to know of an order of the arm is the *rank* of its innermost card: how many
//! of the arm's cards go before it. So whatever is counted here is a sum, over the orders of an arm, of a weight
//! that depends on that rank.

/// The most letters in an arm.
pub(super) const MAX_LETTERS: usize = 21;
/// Room for the ranks of the longest arm, in whole vectors.
pub(super) const RANKS: usize = (MAX_LETTERS + 1).next_multiple_of(8);

/// A weight for a rank.
pub(super) trait Weight: Copy {
    const ZERO: Self;

    fn plus(self, other: Self) -> Self;
}

impl Weight for f64 {
    const ZERO: Self = 0.0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}

/// Several weights side by side.
impl<const N: usize> Weight for [f64; N] {
    const ZERO: Self = [0.0; N];

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        for index in 0..N {
            self[index] += other[index];
        }
        self
    }
}

/// Moves the innermost letter of an arm into the middle. `outer` gets the weights of the shorter arm that give the
/// same sum, and has one rank fewer than `inner`.
///
/// It only adds, which is what keeps the rounding errors small.
#[inline(always)]
pub(super) fn take_letter<W: Weight>(inner: &[W], goes_later: bool, outer: &mut [W]) {
    let mut sum = W::ZERO;
    if goes_later {
        for rank in (0..outer.len()).rev() {
            sum = sum.plus(inner[rank + 1]);
            outer[rank] = sum;
        }
    } else {
        for rank in 0..outer.len() {
            sum = sum.plus(inner[rank]);
            outer[rank] = sum;
        }
    }
}

/// The sum of these weights over the orders of one arm.
#[inline(always)]
pub(super) fn weigh<W: Weight>(weights: &[W], arm: u32) -> W {
    let mut buffers = [[W::ZERO; RANKS]; 2];
    let [mut inner, mut outer] = buffers.each_mut();
    inner[..weights.len()].copy_from_slice(weights);
    for letters in (1..weights.len()).rev() {
        take_letter(&inner[..=letters], arm >> (letters - 1) & 1 == 1, &mut outer[..letters]);
        (inner, outer) = (outer, inner);
    }
    inner[0]
}

/// The outermost letters, whose arms are weighed side by side in vector lanes.
pub(super) const TIP_LETTERS: usize = 6;
pub(super) const TIPS: usize = 1 << TIP_LETTERS;

/// `[rank][arm]` is the orders of a short arm that end in that rank.
#[repr(align(64))]
pub(super) struct Tips {
    orders: [[f64; TIPS]; TIP_LETTERS + 1],
    letters: usize,
}

impl Tips {
    /// For arms that start with so many letters.
    pub(super) fn new(letters: usize) -> Self {
        let letters = letters.min(TIP_LETTERS);
        let mut orders = [[0.0; TIPS]; TIP_LETTERS + 1];
        for (rank, orders) in orders.iter_mut().enumerate().take(letters + 1) {
            let mut only_this_rank = [0.0; TIP_LETTERS + 1];
            only_this_rank[rank] = 1.0;
            for (arm, orders) in orders.iter_mut().enumerate().take(1 << letters) {
                *orders = weigh(&only_this_rank[..=letters], arm as u32);
            }
        }
        Self { orders, letters }
    }

    pub(super) fn letters(&self) -> usize {
        self.letters
    }

    /// The orders of one tip that end in a rank.
    pub(super) fn orders(&self, rank: usize, tip: usize) -> f64 {
        self.orders[rank][tip]
    }

    /// [`weigh`] for every tip.
    #[inline(always)]
    pub(super) fn weigh(&self, weights: [f64; TIP_LETTERS + 1]) -> [f64; TIPS] {
        let mut sums = [0.0; TIPS];
        for (tip, sum) in sums.iter_mut().enumerate() {
            let term = |rank: usize| weights[rank] * self.orders[rank][tip];
            // Written out, so that the loop over the tips is the one that runs in vector lanes.
            *sum = (term(0) + term(1)) + (term(2) + term(3)) + (term(4) + term(5) + term(6));
        }
        sums
    }
}
