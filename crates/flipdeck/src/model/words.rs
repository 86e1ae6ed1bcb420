//! Numbers and names as they stand in messages, pictures and the game.

use flipdeck_text::escape;

/// A number with commas between its thousands.
pub(crate) fn grouped(number: usize) -> String {
    grouped_u64(number as u64)
}

pub(crate) fn grouped_u64(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped_u64(number / 1000), number % 1000),
    }
}

/// A number and its noun, whose plural has to end in s.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// At most so many characters. Hidden ones are written out first, so that they are measured too.
pub fn shortened(text: &str, most: usize) -> String {
    let text = escape(text);
    if text.chars().count() <= most { text } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// Breaks a paragraph at its spaces into lines that fit.
pub fn wrapped(paragraph: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if fits(&format!("{line} {word}")) => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The start of `text` from an opening bracket to its partner. Brackets in Python's strings do not count.
pub(crate) fn bracketed(text: &str) -> Option<&str> {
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
