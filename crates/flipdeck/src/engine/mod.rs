//! The methods that work answers out, and the one choice among them.

mod counter;
mod determinant;
pub(crate) mod estimate;
pub(crate) mod formula;
mod frontier;
mod game_tree;
pub(crate) mod search;
mod select;
mod sweep;
pub(crate) mod treewidth;
pub(crate) mod verdict;

pub(crate) use counter::{Interleaving, count_large};
pub(crate) use game_tree::GameTree;
pub use select::Engine;
pub(crate) use select::{Method, Question, Rival, select};
