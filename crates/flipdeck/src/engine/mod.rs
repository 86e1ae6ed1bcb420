//! The methods that work answers out, and the one choice among them.

mod determinant;
pub(crate) mod formula;
mod game_tree;
pub(crate) mod search;
mod select;
mod sweep;
pub(crate) mod verdict;

pub(crate) use game_tree::GameTree;
pub use select::Engine;
pub(crate) use select::{Method, Question, select};
