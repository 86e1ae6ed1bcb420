//! What the work of the flipdeck crates runs on and within: limits on time and memory, threads, a monitor, large
//! tables, files and randomness. Programs use it through `flipdeck` and `flipdeck-bridge`, and only what those
//! re-export is stable.
//!
//! A caller's settings are an [`Allowance`]. Each question opens a [`Budget`] on it, and ends with a [`Halt`] if that
//! runs out.
//!
//! | | with the default feature `os` | without it, as in a browser |
//! |---|---|---|
//! | threads | a Rayon pool | the caller's alone |
//! | large tables | mapped, on huge pages | on the heap |
//! | the default memory limit | half of what the process may have | 1 GiB |
//! | files | locked, and replaced atomically | refused |

mod budget;
mod halt;
mod interval;
mod monitor;
mod prefetch;
mod random;
mod rounds;
#[cfg_attr(feature = "os", path = "os/mod.rs")]
#[cfg_attr(not(feature = "os"), path = "no_os.rs")]
mod system;
mod threads;

pub use budget::{Allowance, Budget, Claim, Held};
pub use halt::{Halt, Resource};
pub use interval::{NORMAL_QUANTILE, wilson_interval};
pub use monitor::Monitor;
pub use prefetch::prefetch;
pub use random::{Random, fill_unpredictably};
pub use rounds::{Pace, Rounds};
pub use system::{LockedFile, Pages, on_own_threads, replace_file};
pub use threads::{Threads, side_by_side, try_map_with};
pub use web_time::Instant;
