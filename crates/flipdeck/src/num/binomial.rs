//! Binomial coefficients.

use dashu_int::UBig;

/// The last row of the table. It is the size of the widest bitboard.
const LAST_ROW: usize = 128;

/// Pascal's triangle, row after row.
static PASCAL: [u128; (LAST_ROW + 1) * (LAST_ROW + 2) / 2] = {
    let mut triangle = [1; (LAST_ROW + 1) * (LAST_ROW + 2) / 2];
    let mut n = 2;
    while n <= LAST_ROW {
        let (row, mut k) = (n * (n + 1) / 2, 1);
        while k < n {
            triangle[row + k] = triangle[row - n + k - 1] + triangle[row - n + k];
            k += 1;
        }
        n += 1;
    }
    triangle
};

/// `n` choose `k`, for `k <= n <= 128`.
#[inline(always)]
pub(crate) fn binomial(n: usize, k: usize) -> u128 {
    debug_assert!(k <= n);
    PASCAL[n * (n + 1) / 2 + k]
}

/// `n` choose `k`, for any `k <= n`.
pub(crate) fn big_binomial(n: usize, k: usize) -> UBig {
    if n <= LAST_ROW {
        return binomial(n, k).into();
    }
    (0..k.min(n - k)).fold(UBig::ONE, |choose, taken| choose * (n - taken) / (taken + 1))
}

/// The base-2 logarithm of `n!`.
pub(crate) fn log2_factorial(n: usize) -> f64 {
    (1..=n).map(|factor| libm::log2(factor as f64)).sum()
}
