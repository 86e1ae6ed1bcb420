//! Where cards lie when they are shown.

use super::Board;

/// A cell of an [`Arrangement`], counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// From the left.
    pub column: usize,
    /// From the top.
    pub row: usize,
}

/// A number of columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The width in cells.
    pub columns: usize,
    /// The height in cells.
    pub rows: usize,
}

/// Cards in the cells of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// The cell of each position.
    pub places: Vec<Place>,
    /// The size of the table.
    pub extent: Extent,
}

impl Arrangement {
    /// In reading order: in the board's own rows, or else in lines of about equal length, `room` at the most.
    pub fn in_lines(board: &Board, cards: usize, room: usize) -> Self {
        let lines = cards.div_ceil(room).max(1);
        let columns = board.columns().unwrap_or(cards.div_ceil(lines)).max(1);
        let places = (0..cards).map(|card| Place { column: card % columns, row: card / columns });
        Self { places: places.collect(), extent: Extent { columns, rows: cards.div_ceil(columns).max(1) } }
    }

    /// Clockwise and evenly along the rim of a rectangle that is wider than high and has a hole, as suits a ring.
    /// It is higher than `room` rather than wider.
    pub fn on_rim(cards: usize, room: Extent) -> Self {
        let both_sides = cards.div_ceil(2) + 2;
        let rows = (both_sides / 3).min(room.rows).max(both_sides.saturating_sub(room.columns)).max(3);
        let columns = both_sides.saturating_sub(rows).max(3);
        let (right, bottom) = (columns - 1, rows - 1);
        let mut rim = Vec::new();
        rim.extend((0..right).map(|column| Place { column, row: 0 }));
        rim.extend((0..bottom).map(|row| Place { column: right, row }));
        rim.extend((1..=right).rev().map(|column| Place { column, row: bottom }));
        rim.extend((1..=bottom).rev().map(|row| Place { column: 0, row }));
        let places = (0..cards).map(|card| rim[card * rim.len() / cards]);
        Self { places: places.collect(), extent: Extent { columns, rows } }
    }
}
