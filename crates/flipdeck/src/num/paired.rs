//! Arithmetic modulo the product of two primes, in one word. Unlike [`lanes`](super::lanes) it takes 8 bytes a
//! number, for tables whose size is the limit.

use super::lanes::PRIME_BITS;
use super::primes;

const BITS: u32 = 2 * PRIME_BITS;

/// This many products of folded numbers add up within 128 bits.
pub(crate) const PRODUCTS_PER_SUM: usize = 1 << 15;

/// A modulus just below 2^56. Numbers are kept in Montgomery's form, times 2^64, so that no product divides.
#[derive(Clone, Copy)]
pub(crate) struct Modulus {
    primes: [u32; 2],
    product: u64,
    /// The inverse of `product` modulo 2^64.
    inverse: u64,
}

impl Modulus {
    pub(crate) fn new(primes: [u32; 2]) -> Self {
        let product = u64::from(primes[0]) * u64::from(primes[1]);
        assert!((1 << BITS) - product < 1 << (BITS - 8), "the limit on cards keeps the primes near 2^28");
        // Newton's method doubles the correct bits, of which an odd number has three as its own inverse.
        let refine = |inverse: u64, _| inverse.wrapping_mul(2u64.wrapping_sub(product.wrapping_mul(inverse)));
        Self { primes, product, inverse: (0..5).fold(product, refine) }
    }

    pub(crate) fn number(self, plain: u64) -> u64 {
        ((u128::from(plain) << 64) % u128::from(self.product)) as u64
    }

    /// The plain remainder by each prime.
    pub(crate) fn remainders(self, number: u64) -> [u32; 2] {
        self.primes.map(|prime| (self.reduce(number.into()) % u64::from(prime)) as u32)
    }

    #[inline(always)]
    pub(crate) fn plus(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.product))
    }

    #[inline(always)]
    pub(crate) fn times(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    /// The number that a sum of plain products of numbers stands for.
    #[inline(always)]
    pub(crate) fn reduce(self, products: u128) -> u64 {
        let mut high = (products >> 64) as u64;
        if high >= self.product {
            high %= self.product;
        }
        let multiple = u128::from((products as u64).wrapping_mul(self.inverse)) * u128::from(self.product);
        let difference = high.wrapping_sub((multiple >> 64) as u64);
        difference.min(difference.wrapping_add(self.product))
    }

    /// Brings a sum of up to 15 reduced or folded numbers below 2^56 + 2^52, which will do for a factor.
    #[inline(always)]
    pub(crate) fn fold(self, sum: u64) -> u64 {
        sum - (sum >> BITS) * self.product
    }

    /// The inverse of a number that neither prime divides.
    pub(crate) fn invert(self, number: u64) -> u64 {
        let remainders = self.remainders(number);
        let [p, q] = self.primes.map(u64::from);
        let [a, b] = [0, 1].map(|at| u64::from(primes::inverse(remainders[at], self.primes[at])));
        let p_inverse = u64::from(primes::inverse((p % q) as u32, self.primes[1]));
        self.number(a + p * ((b + q - a % q) * p_inverse % q))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arithmetic_agrees_with_division() {
        for pair in primes::above_factorial(10_000, 2).as_chunks::<2>().0.iter().step_by(500) {
            let (modulus, product) = (Modulus::new(*pair), u64::from(pair[0]) * u64::from(pair[1]));
            let expected = |plain: u128| pair.map(|prime| (plain % u128::from(prime)) as u32);
            for (a, b) in [(1, 0), (product - 1, product - 1), (0x9e_3779_b97f_4a7c, 12_345)] {
                let (x, y, ab) = (modulus.number(a), modulus.number(b), u128::from(a) * u128::from(b));
                assert_eq!(modulus.remainders(modulus.plus(x, y)), expected((a + b).into()));
                assert_eq!(modulus.remainders(modulus.times(modulus.fold(15 * x), y)), expected(15 * ab));
                let many = PRODUCTS_PER_SUM as u128;
                let sum = modulus.reduce(many * u128::from(x) * u128::from(y));
                assert_eq!(modulus.remainders(sum), expected(many * ab));
                assert_eq!(modulus.remainders(modulus.times(x, modulus.invert(x))), [1, 1]);
            }
        }
    }
}
