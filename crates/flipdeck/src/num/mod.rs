//! The numbers that answers are made of, and the arithmetic that the engines share.

mod binomial;
mod bit_row;
mod chance;
mod count;
pub(crate) mod field;
mod fixed;
mod hash;
mod interleaving;
pub(crate) mod lanes;
pub(crate) mod paired;
pub(crate) mod primes;
mod random;

pub(crate) use binomial::{big_binomial, binomial, log2_factorial};
pub(crate) use bit_row::{BitRow, places_in, running_parity};
pub use chance::Chance;
pub use count::Count;
pub(crate) use fixed::{Fixed, U192, U256, U320, U768};
pub(crate) use hash::{WordHasher, spread};
pub(crate) use interleaving::Interleaving;
pub(crate) use random::Purpose;
