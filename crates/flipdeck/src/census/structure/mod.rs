//! The winnable deals of a board, without visiting them. docs/mathematics.md has the proofs.
//!
//! A board is the [`product`] of its blocks. For each of those, three methods [`race`]: [`families`] suit a wide block,
//! the [`frontier`] a narrow one, and a [`visit`] one that is small or full of twins. They give the lost deals as
//! affine [`space`]s or the winnable ones as a [`diagram`], from which [`face_up`] and [`listing`] take their answers.

mod block;
mod diagram;
mod dice;
mod face_up;
mod families;
mod frontier;
mod listing;
mod product;
mod race;
mod route;
mod saved;
mod space;
#[cfg(test)]
mod tests;
mod visit;

pub(super) use listing::BlockFamily;
pub(super) use product::Product;
pub(super) use race::{TABLE_CARDS, WantedFor};
pub(super) use saved::SavedBlock;
