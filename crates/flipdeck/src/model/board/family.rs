//! The kinds of board. One whose cards lie in rows and columns needs only a kind and a line in [`FAMILIES`]: its name,
//! its neighbours, its symmetries and its place on a screen all follow from that.

use super::lattice::Wrap;

/// The family a [`Board`](crate::Board) belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardKind {
    /// Neighbours left and right.
    Row,
    /// A row whose ends touch.
    Ring,
    /// Neighbours in four directions.
    Grid,
    /// A grid that wraps both ways.
    Torus,
    /// Any simple graph.
    Graph,
    /// A grid whose left and right sides touch.
    Cylinder,
    /// Neighbours in six directions: every second row lies half a card to the right.
    Hex,
    /// Neighbours in eight directions, as a king moves in chess.
    King,
}

/// Boards that are named by their rows and columns. A card touches those beside, above and below it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    pub(crate) kind: BoardKind,
    /// The word in a board's name.
    pub(crate) name: &'static str,
    /// The words that head its picture.
    pub(crate) title: &'static str,
    pub(super) wrap: Wrap,
    /// In the rows above and below, a card also touches those so many columns to its right. The first list is for
    /// rows 0, 2, 4 and so on, and the second for the others.
    pub(super) diagonals: [&'static [i32]; 2],
    /// Whether rows 1, 3, 5 and so on lie half a card to the right.
    pub(super) is_staggered: bool,
}

const GRID: Family = Family {
    kind: BoardKind::Grid,
    name: "grid",
    title: "Grid",
    wrap: Wrap::Neither,
    diagonals: [&[], &[]],
    is_staggered: false,
};

pub(crate) static FAMILIES: &[Family] = &[
    GRID,
    Family { kind: BoardKind::Cylinder, name: "cylinder", title: "Cylinder", wrap: Wrap::Sideways, ..GRID },
    Family { kind: BoardKind::Torus, name: "torus", title: "Torus", wrap: Wrap::Both, ..GRID },
    Family {
        kind: BoardKind::Hex,
        name: "hex",
        title: "Hex board",
        diagonals: [&[-1], &[1]],
        is_staggered: true,
        ..GRID
    },
    Family {
        kind: BoardKind::King,
        name: "king",
        title: "King board",
        diagonals: [&[-1, 1], &[-1, 1]],
        ..GRID
    },
];

impl Family {
    pub(crate) fn has_diagonals(&self) -> bool {
        self.diagonals.iter().any(|steps| !steps.is_empty())
    }
}
