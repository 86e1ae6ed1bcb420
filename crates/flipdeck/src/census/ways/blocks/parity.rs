//! Counts the patterns of a block whose number of orders is odd, by weighing the matrix modulo 2.

use flipdeck_runtime::{Budget, Halt};

use super::arm::{RANKS, Weight, take_letter};
use crate::num::U256;

/// A column of the matrix modulo 2, with a bit for each rank of the head.
#[derive(Clone, Copy)]
struct Column(u32);

impl Weight for Column {
    const ZERO: Self = Self(0);

    fn plus(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Column {
    /// [`take_letter`] for a head of so many letters.
    fn take_letter(self, letters: usize, goes_later: bool) -> Self {
        let sums = if goes_later {
            [1, 2, 4, 8, 16].into_iter().fold(self.0 >> 1, |sums, step| sums ^ sums >> step)
        } else {
            [1, 2, 4, 8, 16].into_iter().fold(self.0, |sums, step| sums ^ sums << step)
        };
        Self(sums & ((1 << letters) - 1))
    }
}

pub(super) struct Parity {
    cards: usize,
    /// For each column, the heads of `table_letters` letters that weigh it to an odd number.
    odd_heads: Vec<u32>,
    table_letters: usize,
}

impl Parity {
    /// The table takes 8 bytes for each head of up to `max_letters` letters.
    pub(super) fn new(cards: usize, max_letters: usize) -> Self {
        let mut parity = Self { cards, odd_heads: vec![0, 1], table_letters: 0 };
        parity.table_letters = (1..=max_letters).rfind(|&letters| parity.matters(letters)).unwrap_or(0);
        for letters in 1..=parity.table_letters {
            let odd =
                |column: u32, later| parity.odd_heads[Column(column).take_letter(letters, later).0 as usize];
            parity.odd_heads =
                (0..2 << letters).map(|column| odd(column, false) + odd(column, true)).collect();
        }
        parity
    }

    /// Whether the innermost of so many letters can change a count's parity. By the product rule the counts with
    /// either letter there sum to a multiple of C(cards, letters), which is odd only if this holds.
    fn matters(&self, letters: usize) -> bool {
        letters & self.cards == letters
    }

    /// The patterns with an odd count in the block of this matrix.
    pub(super) fn odd_patterns(&self, matrix: &[Vec<U256>], budget: &Budget) -> Result<u64, Halt> {
        let column =
            |j: usize| Column(matrix.iter().rev().fold(0, |bits, row| bits << 1 | u32::from(row[j].bit(0))));
        self.count(&(0..matrix[0].len()).map(column).collect::<Vec<_>>(), matrix.len() - 1, budget)
    }

    /// Takes letters of the head until the table knows it.
    fn count(&self, columns: &[Column], head_letters: usize, budget: &Budget) -> Result<u64, Halt> {
        if head_letters <= self.table_letters {
            return Ok(self.count_tails(columns));
        }
        budget.check()?;
        let half = |goes_later: bool| {
            let taken: Vec<_> =
                columns.iter().map(|column| column.take_letter(head_letters, goes_later)).collect();
            self.count(&taken, head_letters - 1, budget)
        };
        Ok(if self.matters(head_letters) { half(false)? + half(true)? } else { 2 * half(false)? })
    }

    fn count_tails(&self, columns: &[Column]) -> u64 {
        let tail_letters = columns.len() - 1;
        if tail_letters == 0 {
            return self.odd_heads[columns[0].0 as usize].into();
        }
        let half = |goes_later: bool| {
            let mut taken = [Column::ZERO; RANKS];
            take_letter(columns, goes_later, &mut taken[..tail_letters]);
            self.count_tails(&taken[..tail_letters])
        };
        if self.matters(tail_letters) { half(false) + half(true) } else { 2 * half(false) }
    }
}
