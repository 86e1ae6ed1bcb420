//! Looks at the text of a tag.

use std::ops::Range;

/// Whether the brackets close after a name with nothing like a value in them, as in the title `[Deal 1]`.
pub(in crate::files) fn is_prose(after_name: &str) -> bool {
    after_name.chars().find(|symbol| "[]\"“':;{".contains(*symbol)) == Some(']')
}

/// The fast path for a line that is just `[Name "value"]`, as nearly all lines of exported files are.
#[inline]
pub(super) fn plain_tag(text: &[u8]) -> Option<(&[u8], Range<usize>)> {
    let rest = text.strip_prefix(b"[")?;
    let (name, rest) = rest.split_at(rest.iter().position(|byte| !byte.is_ascii_alphabetic())?);
    let rest = rest.strip_prefix(b" \"")?;
    // Most values are a character or two, which a vector search would not repay.
    let length = match rest.iter().take(4).position(|byte| matches!(byte, b'"' | b'\\' | b'\n')) {
        Some(length) => length,
        None => memchr::memchr3(b'"', b'\\', b'\n', rest)?,
    };
    let start = text.len() - rest.len();
    (!name.is_empty() && rest[length..].starts_with(b"\"]\n")).then_some((name, start..start + length))
}
