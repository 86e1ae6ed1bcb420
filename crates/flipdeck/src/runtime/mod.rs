//! What work runs on and within: threads, limits on time and memory, the monitor, large tables, files and randomness.

mod budget;
#[cfg(target_os = "linux")]
mod control_groups;
mod files;
mod memory;
mod monitor;
mod pages;
mod random;
mod rounds;
mod threads;

pub(crate) use budget::{Allowance, Budget, Halt, Held};
pub(crate) use files::LockedFile;
pub use files::replace_file;
pub use monitor::Monitor;
pub(crate) use pages::{Pages, prefetch};
pub(crate) use random::{Purpose, Random};
pub(crate) use rounds::{Pace, Rounds};
pub(crate) use threads::{STACK_BYTES, Threads, side_by_side};
