//! Large numbers as their remainders modulo many primes.

use dashu_int::UBig;

use super::lanes::PRIME_BITS;
use super::{Count, log2_factorial};

/// Primes, in whole groups of `group`, whose product exceeds `cards!` and so any count of orders.
pub(crate) fn above_factorial(cards: usize, group: usize) -> Vec<u32> {
    let odd_numbers = (0..1 << (PRIME_BITS - 1)).rev().map(|half| 2 * half + 1);
    odd_numbers
        .filter(|&odd| is_prime(odd))
        .take(needed_for_factorial(cards).next_multiple_of(group))
        .collect()
}

/// How many primes that takes. Each is over 2^27.999, so the 0.01 leaves far more than the rounding can cost.
pub(crate) fn needed_for_factorial(cards: usize) -> usize {
    (log2_factorial(cards) / (f64::from(PRIME_BITS) - 0.01)) as usize + 1
}

/// Puts numbers together from their remainders, by the Chinese remainder theorem.
pub(crate) struct Combiner<'a> {
    primes: &'a [u32],
    /// Modulo each prime, the inverse of the product of those before it.
    inverses: Vec<u32>,
}

impl<'a> Combiner<'a> {
    pub(crate) fn new(primes: &'a [u32]) -> Self {
        let mut product = UBig::ONE;
        let inverses = primes.iter().map(|&prime| {
            let remainder = &product % prime;
            product *= prime;
            inverse(remainder, prime)
        });
        Self { primes, inverses: inverses.collect() }
    }

    /// The least number that has these remainders.
    pub(crate) fn combine(&self, remainders: impl IntoIterator<Item = u32>) -> Count {
        let (mut number, mut product) = (UBig::ZERO, UBig::ONE);
        for ((&prime, &inverse), remainder) in self.primes.iter().zip(&self.inverses).zip(remainders) {
            let missing = (remainder + prime - &number % prime) % prime;
            number += &product * times(missing, inverse, prime);
            product *= prime;
        }
        Count(number)
    }
}

pub(crate) fn inverse(number: u32, prime: u32) -> u32 {
    power(number, prime - 2, prime)
}

#[inline(always)]
fn times(a: u32, b: u32, modulus: u32) -> u32 {
    (u64::from(a) * u64::from(b) % u64::from(modulus)) as u32
}

fn power(base: u32, exponent: u32, modulus: u32) -> u32 {
    (0..PRIME_BITS).rev().fold(1, |power, bit| {
        let square = times(power, power, modulus);
        if exponent >> bit & 1 == 1 { times(square, base, modulus) } else { square }
    })
}

/// Miller and Rabin's test, which to these four bases is exact below 3,215,031,751.
fn is_prime(odd: u32) -> bool {
    let twos = (odd - 1).trailing_zeros();
    [2, 3, 5, 7].into_iter().all(|base| {
        let first = power(base, (odd - 1) >> twos, odd);
        let squares = std::iter::successors(Some(first), |&x| Some(times(x, x, odd)));
        first == 1 || squares.take(twos as usize).any(|x| x == odd - 1)
    })
}
