//! The game itself, at any size: boards, deals, shapes and checked play.

mod board;
mod cards;
mod deal;
mod flood;
mod group;
pub mod limits;
mod shape;

pub(crate) use board::{
    Adjacency, EdgeList, FAMILIES, Graph, Lattice, Square, geometry, names, symmetry, whole_number,
};
pub use board::{Board, BoardKind};
pub use cards::{Cards, IllegalMove, Mark, Move};
pub(crate) use deal::deck_index;
pub use deal::{Deal, Face};
pub(crate) use flood::flood;
pub(crate) use group::Group;
pub(crate) use shape::Shape;
