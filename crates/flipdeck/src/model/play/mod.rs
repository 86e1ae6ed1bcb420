//! Playing a game move by move.

mod cards;
mod moves;
pub(crate) mod name_list;

pub use cards::{Cards, IllegalMove};
pub use moves::{Move, MoveReader};
