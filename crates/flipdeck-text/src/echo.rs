//! Makes input safe to show again.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Whether a character is invisible, changes the direction of text, or controls a terminal.
fn is_hidden(symbol: char) -> bool {
    symbol.is_control()
        || matches!(
            symbol,
            '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
                | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// The text with control, invisible and direction-changing characters written as escapes.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_hidden(symbol) {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

/// The start of the text, escaped and in backticks, for use in a message.
pub fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}...`", escape(&text[..end])),
        None => format!("`{}`", escape(text)),
    }
}

/// Appends a value as JSON in whose strings nothing is hidden.
///
/// # Panics
/// If the value is one that JSON cannot hold, such as a map whose keys are lists.
pub fn write_json(value: &(impl Serialize + ?Sized), bytes: &mut Vec<u8>) {
    value.serialize(&mut Serializer::with_formatter(bytes, NothingHidden)).expect("JSON holds the value");
}

/// The text as a JSON string in which nothing is hidden.
pub fn json_string(text: &str) -> String {
    let mut bytes = Vec::with_capacity(text.len() + 2);
    write_json(text, &mut bytes);
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// JSON itself escapes only the characters below the space.
struct NothingHidden;

impl Formatter for NothingHidden {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        const DELETE: u8 = 0x7f;
        if text.bytes().fold(0, u8::max) < DELETE {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|symbol| {
            if is_hidden(symbol) {
                write!(writer, "\\u{:04x}", u32::from(symbol))
            } else {
                write!(writer, "{symbol}")
            }
        })
    }
}
