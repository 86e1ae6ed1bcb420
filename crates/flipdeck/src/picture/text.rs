//! Words in an SVG.

pub(super) use flipdeck_text::{counted, shortened};
use flipdeck_text::{escape, wrapped};

pub(super) const LABEL_SIZE: f64 = 11.0;

/// Text that stays text, in an element or in an attribute.
pub(super) fn xml(text: &str) -> String {
    escape(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The viewer picks the font, so this goes by one of the widest that are common.
pub(super) fn width(text: &str, size: f64) -> f64 {
    let ems = |symbol: char| match symbol {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | ',' | ':' | ';' | '(' | ')' | '-' | '\'' => {
            0.38
        }
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        ..'\u{900}' => 0.82,
        _ => 1.15,
    };
    size * text.chars().map(ems).sum::<f64>()
}

/// Bold letters are wider by about so much.
pub(super) fn bold_width(text: &str, size: f64) -> f64 {
    1.13 * width(text, size)
}

/// Breaks a paragraph into lines at its spaces.
pub(super) fn wrap(paragraph: &str, size: f64, room: f64) -> Vec<String> {
    wrapped(paragraph, |line| width(line, size) <= room)
}
