//! The game itself, at any size: boards, deals, their notation, and checked play.

mod board;
mod deal;
mod group;
pub(crate) mod limits;
mod play;

pub(crate) use board::{Adjacency, Lattice, Square, geometry, symmetry};
pub use board::{Board, BoardKind};
pub use deal::{Deal, Face};
pub(crate) use group::Group;
pub(crate) use play::name_list;
pub use play::{Cards, IllegalMove, Move, MoveReader};
