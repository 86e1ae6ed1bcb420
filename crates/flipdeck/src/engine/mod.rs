//! The methods that work answers out, and the one choice among them.

pub(crate) mod formula;
mod game_tree;
pub(crate) mod search;
mod select;

pub(crate) use game_tree::GameTree;
pub use select::Engine;
pub(crate) use select::{Method, Question, select};
