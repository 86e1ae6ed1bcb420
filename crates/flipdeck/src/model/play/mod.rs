//! Playing a game move by move.

mod answers;
mod cards;
pub(crate) mod move_list;
mod moves;
pub(crate) mod name_list;

pub use answers::{AnswerTable, MarkedLine};
pub use cards::{Cards, IllegalMove, Mark};
pub use moves::{Move, MoveReader};
