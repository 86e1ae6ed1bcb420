//! The methods that work answers out, and the one choice among them.

mod counter;
mod determinant;
pub(crate) mod estimate;
pub(crate) mod formula;
mod frontier;
mod game_tree;
mod large_tree;
pub(crate) mod search;
mod select;
mod sweep;
pub(crate) mod treewidth;
pub(crate) mod verdict;

pub(crate) use counter::count_large;
pub(crate) use game_tree::GameTree;
pub(crate) use large_tree::LargeTree;
pub use select::Engine;
pub(crate) use select::{Method, Question, Rival, select};
