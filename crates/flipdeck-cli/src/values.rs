//! The values that options take.

use std::num::NonZeroUsize;
use std::time::Duration;

pub(crate) fn threads(text: &str) -> Result<NonZeroUsize, String> {
    flipdeck_app::threads(text.parse().unwrap_or(0))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write seconds, such as 10 or 0.5")
}

/// As one word for a shell.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|symbol| symbol.is_alphanumeric() || "-_./:=".contains(symbol));
    if is_plain && !text.is_empty() { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
