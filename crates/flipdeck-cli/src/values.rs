//! The values that options take.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::time::Duration;

use flipdeck::internal::{self, MAX_THREADS};

use crate::failure::note;

pub(crate) fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().and_then(internal::threads);
    threads.ok_or_else(|| format!("write a number from 1 to {MAX_THREADS}"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write seconds, such as 10 or 0.5")
}

/// A seed that is short enough to pass on by hand.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// The given seed, or else a fresh one, which is shown so that the run can be repeated.
pub(crate) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        note(format_args!("seed {seed}"));
        seed
    })
}

/// As one word for a shell.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|symbol| symbol.is_alphanumeric() || "-_./:=".contains(symbol));
    if is_plain && !text.is_empty() { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
