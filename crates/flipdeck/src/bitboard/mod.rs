//! Deals of up to 128 cards as sets of bits, and the rules that prove their islands lost.

mod mask;
mod position;
pub(crate) mod rules;
mod topology;

pub(crate) use mask::{MAX_CARDS, Mask, Mask64, Mask128, MaskMap};
pub(crate) use position::Bitboard;
pub(crate) use topology::{AnyTopology, Kind, Topology};
