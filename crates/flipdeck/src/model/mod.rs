//! The game itself, at any size: boards, deals, their notation, and checked play.

mod board;
mod deal;
mod group;
pub(crate) mod limits;
mod play;
pub(crate) mod words;

pub(crate) use board::{
    Adjacency, EdgeList, Graph, Lattice, Square, geometry, names, symmetry, whole_number,
};
pub use board::{Board, BoardKind};
pub use deal::{Deal, Face};
pub(crate) use deal::{Shape, entry};
pub(crate) use group::Group;
pub use play::{AnswerTable, Cards, IllegalMove, Mark, MarkedLine, Move, MoveReader};
pub(crate) use play::{move_list, name_list};
