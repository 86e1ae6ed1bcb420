//! How a caller follows the work, and calls it off.

use crate::error::Result;

/// Hears what share of a piece of work is done, from 0 to 1.
pub(super) type Report<'a> = &'a (dyn Fn(f64) + Sync);

/// Says whether to go on with work that takes at least as long as a search of so many islands.
pub(super) type IsWorth<'a> = &'a dyn Fn(u64) -> Result<bool>;
