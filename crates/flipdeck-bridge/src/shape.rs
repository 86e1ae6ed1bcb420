//! Suit lengths.

use std::fmt;

/// The lengths of spades, hearts, diamonds and clubs.
pub(crate) type Shape = [u8; 4];

/// The 560 shapes in lexicographic order.
pub(crate) const SHAPES: [Shape; 560] = {
    let (mut shapes, mut found, mut code) = ([[0; 4]; 560], 0, 0);
    while code < 14 * 14 * 14 {
        let (spades, hearts, diamonds) = ((code / 196) as u8, (code / 14 % 14) as u8, (code % 14) as u8);
        if spades + hearts + diamonds <= 13 {
            shapes[found] = [spades, hearts, diamonds, 13 - spades - hearts - diamonds];
            found += 1;
        }
        code += 1;
    }
    shapes
};

/// The place in [`SHAPES`] of the shape that starts with these lengths.
#[inline]
pub(crate) fn place(spades: u8, hearts: u8, diamonds: u8) -> usize {
    static FIRST: [[u16; 14]; 14] = {
        let (mut first, mut index) = ([[0; 14]; 14], 0);
        while index < SHAPES.len() {
            if let [spades, hearts, 0, _] = SHAPES[index] {
                first[spades as usize][hearts as usize] = index as u16;
            }
            index += 1;
        }
        first
    };
    usize::from(FIRST[usize::from(spades)][usize::from(hearts)]) + usize::from(diamonds)
}

/// The shapes that start with some lengths, a bit each.
pub(crate) struct Endings {
    pub(crate) all: u128,
    pub(crate) included: u128,
}

/// A set of shapes, by their places in [`SHAPES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShapeSet([u64; 9]);

/// Shapes as a condition writes them. `None` is any length.
#[derive(Clone, Copy)]
pub(crate) enum ShapeTerm {
    /// `54xx`
    InOrder([Option<u8>; 4]),
    /// `any 4333`
    AnyOrder([Option<u8>; 4]),
}

impl ShapeTerm {
    fn fits(self, shape: Shape) -> bool {
        match self {
            Self::InOrder(lengths) => lengths
                .into_iter()
                .zip(shape)
                .all(|(length, held)| length.is_none_or(|length| length == held)),
            Self::AnyOrder(lengths) => lengths.iter().flatten().all(|length| {
                let wanted = lengths.iter().flatten().filter(|&other| other == length).count();
                shape.iter().filter(|&other| other == length).count() >= wanted
            }),
        }
    }

    fn places(self) -> impl Iterator<Item = usize> {
        (0..SHAPES.len()).filter(move |&index| self.fits(SHAPES[index]))
    }
}

impl ShapeSet {
    pub(crate) fn insert(&mut self, term: ShapeTerm) {
        term.places().for_each(|index| self.insert_place(index));
    }

    pub(crate) fn insert_place(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub(crate) fn remove(&mut self, term: ShapeTerm) {
        term.places().for_each(|index| self.0[index / 64] &= !(1 << (index % 64)));
    }

    /// What the set holds of the shapes that start with one or more lengths. They are consecutive, and at most 105.
    #[inline]
    pub(crate) fn after(&self, lengths: &[u8]) -> Endings {
        let (first, count) = match *lengths {
            [spades] => (place(spades, 0, 0), (14 - spades) * (15 - spades) / 2),
            [spades, hearts] => (place(spades, hearts, 0), 14 - spades - hearts),
            _ => (place(lengths[0], lengths[1], lengths[2]), 1),
        };
        let word = |step: usize| u128::from(self.0.get(first / 64 + step).copied().unwrap_or(0));
        let shift = first % 64;
        let bits = word(0) >> shift | (word(1) | word(2) << 64) << (64 - shift);
        let all = (1 << count) - 1;
        Endings { all, included: bits & all }
    }

    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }
}

/// The suit lengths of a hand, longest first. Prints as `4-4-3-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern([u8; 4]);

impl Pattern {
    pub(crate) fn of(mut shape: Shape) -> Self {
        shape.sort_unstable_by(|a, b| b.cmp(a));
        Self(shape)
    }

    /// The four lengths, longest first.
    pub const fn lengths(self) -> [u8; 4] {
        self.0
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.0;
        write!(f, "{a}-{b}-{c}-{d}")
    }
}
