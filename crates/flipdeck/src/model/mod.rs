//! The game itself, at any size: boards, deals, their notation, and checked play.

mod board;
mod deal;
pub(crate) mod limits;
mod play;

pub use board::{Board, BoardKind};
pub(crate) use board::{Lattice, geometry, symmetry};
pub use deal::{Deal, Face};
pub(crate) use play::name_list;
pub use play::{Cards, IllegalMove, Move, MoveReader};
