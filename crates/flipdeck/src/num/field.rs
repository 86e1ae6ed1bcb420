//! The field GF(2^64): polynomials over GF(2) modulo `x^64 + x^4 + x^3 + x + 1`. Adding is `xor`, and so is
//! subtracting.

use std::ops::{Add, AddAssign, Mul};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Element(pub(crate) u64);

/// A sum of products that is not yet reduced. Reducing costs more than multiplying, so it waits until the value is
/// read.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(crate) struct Sum {
    low: u64,
    high: u64,
}

impl Element {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);

    /// The inverse of an element other than zero: its power `2^64 - 2`.
    pub(crate) fn inverse(self) -> Self {
        // `power` is the power `2^ones - 1`, and each round makes that `2 * ones + 1` ones.
        let round = |power: Self, shifted: Self| (shifted * power).squared(1) * self;
        let power = [1, 3].into_iter().fold(self, |power, ones| round(power, power.squared(ones)));
        LONG_SQUARINGS.iter().fold(power, |power, squarings| round(power, squarings.apply(power))).squared(1)
    }

    fn squared(self, times: u32) -> Self {
        (0..times).fold(self, |power, _| power * power)
    }
}

/// The longer runs of an inverse, which would be most of its time.
static LONG_SQUARINGS: LazyLock<[Squarings; 3]> = LazyLock::new(|| [7, 15, 31].map(Squarings::new));

/// Squaring is linear, so any number of squarings in a row is the sum of an image for each four bits.
struct Squarings([[Element; 16]; 16]);

impl Squarings {
    fn new(times: u32) -> Self {
        let (mut images, mut of_bit, of_x) =
            ([[Element::ZERO; 16]; 16], Element::ONE, Element(2).squared(times));
        for images in &mut images {
            for bit in [1, 2, 4, 8] {
                (0..bit).for_each(|lower| images[bit + lower] = images[lower] + of_bit);
                of_bit = of_bit * of_x;
            }
        }
        Self(images)
    }

    fn apply(&self, element: Element) -> Element {
        (0..16)
            .fold(Element::ZERO, |sum, place| sum + self.0[place][(element.0 >> (4 * place)) as usize % 16])
    }
}

impl Sum {
    #[inline(always)]
    pub(crate) fn value(self) -> Element {
        // What `x^64` carries past the word again is a few bits, which are folded in with the rest.
        let high = self.high ^ self.high >> 63 ^ self.high >> 61 ^ self.high >> 60;
        Element(self.low ^ high ^ high << 1 ^ high << 3 ^ high << 4)
    }
}

impl From<Element> for Sum {
    #[inline(always)]
    fn from(element: Element) -> Self {
        Self { low: element.0, high: 0 }
    }
}

impl Add for Element {
    type Output = Self;

    #[inline(always)]
    #[expect(clippy::suspicious_arithmetic_impl, reason = "the characteristic is 2")]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl AddAssign for Element {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl AddAssign<Element> for Sum {
    #[inline(always)]
    #[expect(clippy::suspicious_op_assign_impl, reason = "the characteristic is 2")]
    fn add_assign(&mut self, other: Element) {
        self.low ^= other.0;
    }
}

impl Mul for Element {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        dot(&[self], &[other])
    }
}

/// Inverts all of them for the price of one inverse. Returns `false`, and leaves them as they are, if one is zero.
pub(crate) fn invert_all(elements: &mut [Element]) -> bool {
    let (mut product, mut products_before) = (Element::ONE, Vec::with_capacity(elements.len()));
    for &element in &*elements {
        products_before.push(product);
        product = product * element;
    }
    if product == Element::ZERO {
        return false;
    }
    let mut inverse = product.inverse();
    for (element, before) in elements.iter_mut().zip(products_before).rev() {
        (*element, inverse) = (inverse * before, inverse * *element);
    }
    true
}

/// Calls the function with the processor's carry-less multiplication if it has that, and else the portable one.
macro_rules! on_this_processor {
    ($function:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("pclmulqdq") {
            #[expect(unsafe_code)]
            // SAFETY: the function needs nothing but the instruction that was just detected.
            return unsafe { x86::$function($($argument),*) };
        }
        portable::$function($($argument),*)
    }};
}

/// Adds `factor` times each element to its sum.
#[inline]
pub(crate) fn add_multiple(sums: &mut [Sum], factor: Element, elements: &[Element]) {
    on_this_processor!(add_multiple(sums, factor, elements))
}

/// Each element times `factor`.
pub(crate) fn scaled(factor: Element, elements: &[Element]) -> Vec<Element> {
    let mut sums = vec![Sum::default(); elements.len()];
    add_multiple(&mut sums, factor, elements);
    sums.iter().map(|sum| sum.value()).collect()
}

/// The sum of the products of the pairs.
#[inline]
pub(crate) fn dot(left: &[Element], right: &[Element]) -> Element {
    on_this_processor!(dot(left, right))
}

/// docs/performance.md has the gain over [`portable`].
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{
        __m128i, _mm_clmulepi64_si128, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_set_epi64x,
        _mm_setzero_si128, _mm_unpackhi_epi64, _mm_xor_si128,
    };

    use super::{Element, Sum};

    #[inline]
    #[target_feature(enable = "pclmulqdq")]
    fn plus_product(sum: __m128i, a: Element, b: Element) -> __m128i {
        let (a, b) = (_mm_cvtsi64_si128(a.0 as i64), _mm_cvtsi64_si128(b.0 as i64));
        _mm_xor_si128(sum, _mm_clmulepi64_si128::<0>(a, b))
    }

    #[inline]
    #[target_feature(enable = "pclmulqdq")]
    fn to_sum(sum: __m128i) -> Sum {
        Sum {
            low: _mm_cvtsi128_si64(sum) as u64,
            high: _mm_cvtsi128_si64(_mm_unpackhi_epi64(sum, sum)) as u64,
        }
    }

    #[target_feature(enable = "pclmulqdq")]
    pub(super) fn add_multiple(sums: &mut [Sum], factor: Element, elements: &[Element]) {
        for (sum, &element) in sums.iter_mut().zip(elements) {
            *sum = to_sum(plus_product(_mm_set_epi64x(sum.high as i64, sum.low as i64), factor, element));
        }
    }

    #[target_feature(enable = "pclmulqdq")]
    pub(super) fn dot(left: &[Element], right: &[Element]) -> Element {
        let mut sum = _mm_setzero_si128();
        for (&a, &b) in left.iter().zip(right) {
            sum = plus_product(sum, a, b);
        }
        to_sum(sum).value()
    }
}

mod portable {
    use super::{Element, Sum};

    /// The products of one element with each polynomial of four bits.
    struct Multiples([u128; 16]);

    impl Multiples {
        fn of(factor: Element) -> Self {
            let mut multiples = [0; 16];
            for nibble in 1..16 {
                multiples[nibble] = multiples[nibble / 2] << 1 ^ u128::from(factor.0 * (nibble % 2) as u64);
            }
            Self(multiples)
        }

        fn add_product(&self, other: Element, sum: &mut Sum) {
            let term = |shift: u32| self.0[(other.0 >> shift) as usize % 16] << shift;
            let product = (0..16).fold(0, |product, place| product ^ term(4 * place));
            sum.low ^= product as u64;
            sum.high ^= (product >> 64) as u64;
        }
    }

    pub(super) fn add_multiple(sums: &mut [Sum], factor: Element, elements: &[Element]) {
        let multiples = Multiples::of(factor);
        sums.iter_mut().zip(elements).for_each(|(sum, &element)| multiples.add_product(element, sum));
    }

    pub(super) fn dot(left: &[Element], right: &[Element]) -> Element {
        let mut sum = Sum::default();
        left.iter().zip(right).for_each(|(&a, &b)| Multiples::of(a).add_product(b, &mut sum));
        sum.value()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::num::spread;

    /// By shifting and adding, a bit at a time.
    fn schoolbook(mut a: u64, b: u64) -> Element {
        let mut product = 0;
        for bit in 0..64 {
            product ^= a * (b >> bit & 1);
            a = a << 1 ^ (0b11011 * (a >> 63));
        }
        Element(product)
    }

    #[test]
    fn both_multiplications_agree_with_the_schoolbook_and_inverses_invert() {
        let numbers: Vec<u64> = [1, 2, 1 << 63, u64::MAX].into_iter().chain((1..60u64).map(spread)).collect();
        let elements: Vec<_> = numbers.iter().copied().map(Element).collect();
        for &a in &elements {
            let expected: Vec<_> = numbers.iter().map(|&b| schoolbook(a.0, b)).collect();
            for add in [add_multiple, portable::add_multiple] {
                let mut sums = vec![Sum::default(); elements.len()];
                add(&mut sums, a, &elements);
                assert_eq!(sums.into_iter().map(Sum::value).collect::<Vec<_>>(), expected);
            }
            for dot in [dot, portable::dot] {
                assert_eq!(dot(&[a, a], &elements[7..9]), expected[7] + expected[8]);
            }
        }
        let mut inverses = elements.clone();
        assert!(invert_all(&mut inverses));
        assert!(elements.iter().zip(inverses).all(|(a, b)| schoolbook(a.0, b.0) == Element::ONE));
        assert!(!invert_all(&mut [Element::ONE, Element::ZERO]));
    }
}
