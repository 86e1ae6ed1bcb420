//! What work runs on and within: threads, limits on time and memory, the monitor, large tables and randomness.

mod budget;
mod memory;
mod monitor;
mod pages;
mod random;
mod rounds;
mod threads;

pub(crate) use budget::{Allowance, Budget, Halt};
pub use monitor::Monitor;
pub(crate) use pages::{Pages, prefetch};
pub(crate) use random::{Purpose, Random};
pub(crate) use rounds::{Pace, Rounds};
pub(crate) use threads::Threads;
