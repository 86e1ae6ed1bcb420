//! The checksums of stored files.

use std::fmt::{Display, Write};

use crate::model::Board;

/// Values, each followed by a space. A checksum is of this rather than of the JSON, so that it survives tools
/// that reformat a file.
#[derive(Default)]
pub(super) struct Values(String);

impl Values {
    pub(super) fn push(&mut self, value: impl Display) {
        write!(self.0, "{value} ").expect("a string takes any text");
    }

    pub(super) fn extend(&mut self, values: impl IntoIterator<Item = impl Display>) {
        values.into_iter().for_each(|value| self.push(value));
    }

    pub(super) fn checksum(&self) -> String {
        format!("{:08x}", crc32fast::hash(self.0.as_bytes()))
    }
}

/// Tells graphs apart, whatever their files are called.
pub(super) fn of_edges(board: &Board, cards: usize) -> String {
    let mut values = Values::default();
    for card in 0..cards {
        let neighbours = board.neighbours(cards, card);
        if cards <= 64 {
            values.push(neighbours.map(|neighbour| 1u64 << neighbour).sum::<u64>());
        } else {
            values.extend(neighbours.chain([card]));
        }
    }
    values.checksum()
}
