//! Numbers and names as they stand in messages, pictures and the game.

use std::fmt::Display;

use crate::escape;

/// A whole number from 0, with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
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
