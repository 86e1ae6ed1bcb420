use std::fmt::{self, Write};

/// One of the four players. Prints as `N`, `E`, `S` or `W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seat {
    North,
    East,
    South,
    West,
}

impl Seat {
    /// Every seat, clockwise from North.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }

    /// Its bit in a set of seats.
    pub(crate) const fn bit(self) -> u8 {
        1 << self as usize
    }

    /// The seats of such a set.
    pub(crate) fn of_bits(bits: u8) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |seat| bits & seat.bit() != 0)
    }

    /// The seat of this letter, in either case.
    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|seat| seat.letter() == letter.to_ascii_uppercase())
    }

    pub(crate) const fn name(self) -> &'static str {
        ["North", "East", "South", "West"][self as usize]
    }

    /// The seat `steps` places further clockwise.
    pub(crate) const fn after(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % 4]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}
