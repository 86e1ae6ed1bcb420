//! Brackets, as Python writes them round a tuple or attributes.

/// The start of `text` from an opening bracket to its partner. Brackets in Python's strings do not count.
pub(super) fn bracketed(text: &str) -> Option<&str> {
    let (mut depth, mut quote) = (0, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (quote, byte) {
            (None, b'(' | b'[' | b'{') => depth += 1,
            _ if depth == 0 => return None,
            (None, b')' | b']' | b'}') if depth == 1 => return Some(&text[..=offset]),
            (None, b')' | b']' | b'}') => depth -= 1,
            (None, b'\'' | b'"') => quote = Some(byte),
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) if byte == open => quote = None,
            _ => {}
        }
    }
    None
}
