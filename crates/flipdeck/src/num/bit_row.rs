use std::ops::Range;

use smallvec::SmallVec;

/// Bit `i` of the result says whether bits `0..=i` hold an odd number of ones.
#[inline]
pub(crate) fn running_parity(bits: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(bits, |bits, shift| bits ^ bits << shift)
}

/// The places of the ones in some words, the lowest first.
#[inline]
pub(crate) fn places_in(words: &[u64]) -> impl Iterator<Item = usize> {
    let (mut next, mut bits) = (0, 0u64);
    std::iter::from_fn(move || {
        while bits == 0 {
            bits = *words.get(next)?;
            next += 1;
        }
        let place = 64 * (next - 1) + bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(place)
    })
}

/// A sequence of bits of any length, without allocation up to 64. Bits past the end are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitRow {
    words: SmallVec<[u64; 2]>,
    len: usize,
}

impl BitRow {
    #[inline(always)]
    pub(crate) fn from_words(len: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut word = |index: usize| word(index) & u64::MAX >> (64 * (index + 1)).saturating_sub(len);
        let words = match len.div_ceil(64) {
            1 => SmallVec::from_buf_and_len([word(0), 0], 1),
            words => SmallVec::from_vec((0..words).map(word).collect()),
        };
        Self { words, len }
    }

    #[inline(always)]
    pub(crate) fn ones(len: usize) -> Self {
        Self::from_words(len, |_| u64::MAX)
    }

    pub(crate) fn zeros(len: usize) -> Self {
        Self::from_words(len, |_| 0)
    }

    /// With ones at these places, which all differ.
    pub(crate) fn of_places(len: usize, places: impl IntoIterator<Item = usize>) -> Self {
        let mut row = Self::zeros(len);
        places.into_iter().for_each(|place| row.toggle(place));
        row
    }

    /// The low `len` bits of a number.
    pub(crate) fn from_u128(len: usize, bits: u128) -> Self {
        Self::from_words(len, |index| bits.unbounded_shr(64 * index as u32) as u64)
    }

    /// The bits as a number, if there are no more than it holds.
    #[inline]
    pub(crate) fn to_u128(&self) -> Option<u128> {
        match self.words[..] {
            [] => Some(0),
            [low] => Some(low.into()),
            [low, high] => Some(u128::from(high) << 64 | u128::from(low)),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn toggle(&mut self, index: usize) {
        self.words[index / 64] ^= 1 << (index % 64);
    }

    pub(crate) fn push(&mut self, bit: bool) {
        if self.len.is_multiple_of(64) {
            self.words.push(0);
        }
        self.words[self.len / 64] |= u64::from(bit) << (self.len % 64);
        self.len += 1;
    }

    pub(crate) fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The lowest bits first.
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The places of the ones, from left to right.
    #[inline]
    pub(crate) fn places(&self) -> impl Iterator<Item = usize> {
        places_in(&self.words)
    }

    #[inline]
    pub(crate) fn last_place(&self) -> Option<usize> {
        let index = self.words.iter().rposition(|&word| word != 0)?;
        Some(64 * index + self.words[index].ilog2() as usize)
    }

    /// Flips each bit that is set in another row of the same length.
    #[inline]
    pub(crate) fn toggle_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words[..]).for_each(|(word, other)| *word ^= other);
    }

    /// Whether the two rows share an odd number of ones.
    #[inline]
    pub(crate) fn shares_odd(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words[..]).fold(0, |sum, (a, b)| sum ^ a & b).count_ones() % 2 == 1
    }

    /// The bits, if they fit one word.
    #[inline]
    pub(crate) fn as_word(&self) -> Option<u64> {
        if let [word] = self.words[..] { Some(word) } else { None }
    }

    /// The bits of `range` in pieces of up to 64: where each starts, its length, and its bits from bit 0.
    #[inline]
    pub(crate) fn pieces(&self, range: Range<usize>) -> impl Iterator<Item = (usize, usize, u64)> {
        let mut start = range.start;
        std::iter::from_fn(move || {
            let len = (64 - start % 64).min(range.end - start);
            let bits = (len > 0).then(|| self.words[start / 64] >> (start % 64) & u64::MAX >> (64 - len))?;
            start += len;
            Some((start - len, len, bits))
        })
    }

    /// The unbroken runs of ones, from left to right.
    #[inline]
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = self.find(end, 0)?;
            end = self.find(start, u64::MAX).unwrap_or(self.len);
            Some(start..end)
        })
    }

    /// The first bit from `from` on that differs from `pattern`, which is all zeros or all ones.
    #[inline]
    fn find(&self, from: usize, pattern: u64) -> Option<usize> {
        self.pieces(from..self.len).find_map(|(start, len, bits)| {
            let offset = (bits ^ pattern).trailing_zeros() as usize;
            (offset < len).then_some(start + offset)
        })
    }
}
