//! Writes the counts of a block as a product of a head's figure and a tail's, with small corrections and a bound.
//!
//! Take any positive weights `c` for the head's ranks and `r` for the tail's, and write the matrix as
//!
//! ```text
//! M[i][j] = 2^scale · c[i] · r[j] · (1 + Σ x[k][i] · y[k][j] + rest[i][j])
//! ```
//!
//! Weigh `c` over the orders of a head to get `a`, and `r` over those of a tail to get `b`. Then the pattern has
//!
//! ```text
//! 2^scale · a · b · (1 + Σ X[k] · Y[k] + R)
//! ```
//!
//! orders, where `X[k]`, `Y[k]` and `R` are weighted means of `x[k]`, `y[k]` and `rest`. A mean is no larger than its
//! largest term, so a look at the few hundred entries bounds every pattern of the block. The bound holds whichever
//! weights are chosen, and the choice only makes it small.

use super::arm::{RANKS, weigh};
use super::block::{PatternBlock, exponent, power_of_two};

/// The terms `x[k] · y[k]`. With one, too many pairs would need a count of their own.
pub(super) const CORRECTIONS: usize = 2;

/// `a` and `b` lie from 1 up to this.
const FIGURE_LIMIT: f64 = (1u64 << 60) as f64;

/// For each rank of an arm: its weight, and its weight times each correction's factor. The last is padding.
pub(super) type ArmWeights = [[f64; 4]; RANKS];

pub(super) struct Fit {
    pub(super) head: ArmWeights,
    pub(super) tail: ArmWeights,
    pub(super) scale: i32,
    /// Bounds `|R|`, with the rounding of every `f64` that it takes to get `a`, `b`, `X` and `Y`.
    pub(super) rest: f64,
    /// Bounds `Σ |X[k] · Y[k]| + |R|`, likewise.
    pub(super) spread: f64,
}

impl Fit {
    /// `None` if the weights are too far apart.
    pub(super) fn of(block: &PatternBlock) -> Option<Self> {
        let (rows, columns) = (block.frame.head_letters + 1, block.frame.tail_letters + 1);
        let (mut head_weights, mut tail_weights) = central_cross(block);
        let head_scale = normalise(&mut head_weights[..rows])?;
        let scale = head_scale + normalise(&mut tail_weights[..columns])?;

        let mut rest = [[0.0; RANKS]; RANKS];
        for (i, row) in rest.iter_mut().enumerate().take(rows) {
            let head_weight = power_of_two(scale) * head_weights[i];
            for (j, rest) in row.iter_mut().enumerate().take(columns) {
                *rest = block.entry(i, j) / (head_weight * tail_weights[j]) - 1.0;
            }
        }

        let mut head = head_weights.map(|weight| [weight, 0.0, 0.0, 0.0]);
        let mut tail = tail_weights.map(|weight| [weight, 0.0, 0.0, 0.0]);
        let mut spread = 0.0;
        for correction in 1..=CORRECTIONS {
            let (x, y) = take_out_largest_cross(&mut rest[..rows]);
            head.iter_mut().zip(x).for_each(|(weights, x)| weights[correction] = weights[0] * x);
            tail.iter_mut().zip(y).for_each(|(weights, y)| weights[correction] = weights[0] * y);
            spread += largest(&x) * largest(&y);
        }
        let rest = largest(rest[..rows].as_flattened()) + block.doubt();
        Some(Self { head, tail, scale, rest, spread: spread + rest })
    }
}

/// A column and a row of the matrix whose product equals it where they cross. Each lies halfway between the two
/// outermost, so that the product errs as much upwards as downwards.
fn central_cross(block: &PatternBlock) -> ([f64; RANKS], [f64; RANKS]) {
    let (bottom, right) = (block.frame.head_letters, block.frame.tail_letters);
    let size_of_column = |j: usize| (block.entry(0, j) * block.entry(bottom, j)).sqrt();
    let (left_share, right_share) = (size_of_column(0).recip(), size_of_column(right).recip());
    let column: [f64; RANKS] =
        std::array::from_fn(|i| block.entry(i, 0) * left_share + block.entry(i, right) * right_share);
    let row = std::array::from_fn(|j| {
        (block.entry(0, j) / column[0] + block.entry(bottom, j) / column[bottom]) / 2.0
    });
    (column, row)
}

/// Takes a power of two out of the weights of an arm, and returns its exponent.
fn normalise(weights: &mut [f64]) -> Option<i32> {
    // Every arm has an order, and so weighs at least as much as the lightest rank.
    let scale = exponent(weights.iter().copied().fold(f64::MAX, f64::min));
    weights.iter_mut().for_each(|weight| *weight *= power_of_two(-scale));
    // No arm has more orders than those whose letters alternate.
    let most_orders = weigh(&[1.0; RANKS][..weights.len()], 0x5555_5555);
    (largest(weights) * most_orders < FIGURE_LIMIT).then_some(scale)
}

/// One step of Gaussian elimination with the largest entry as its pivot. Returns the factors of what it subtracted.
fn take_out_largest_cross(rest: &mut [[f64; RANKS]]) -> ([f64; RANKS], [f64; RANKS]) {
    let (mut x, size) = ([0.0; RANKS], largest(rest.as_flattened()));
    let Some(pivot) = rest.as_flattened().iter().position(|entry| size > 0.0 && entry.abs() == size) else {
        return (x, x);
    };
    let (y, column) = (rest[pivot / RANKS], pivot % RANKS);
    for (x, row) in x.iter_mut().zip(rest) {
        *x = row[column] / y[column];
        row.iter_mut().zip(y).for_each(|(entry, y)| *entry -= *x * y);
    }
    (x, y)
}

fn largest(numbers: &[f64]) -> f64 {
    // The bits of positive numbers compare as the numbers do, and integers do so in vector lanes.
    f64::from_bits(numbers.iter().map(|number| number.abs().to_bits()).max().unwrap_or(0))
}
