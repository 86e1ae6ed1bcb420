//! Cards by name: the one that their graph gives them, or else their name as playing cards.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::Write;

use flipdeck::Deal;
use flipdeck::internal::{name_in_list, quoted_name};
use serde_json::Value;

use super::{Field, Format, Positions};

fn name_of(deal: &Deal, position: usize) -> Option<Cow<'_, str>> {
    deal.board().name(position).or_else(|| Some(deal.name(position)?.to_string().into()))
}

/// The name of a card as it stands in a list of some format, if the card has one.
pub(crate) fn card_name(deal: &Deal, position: usize, format: Format) -> Option<String> {
    let name = name_of(deal, position)?;
    Some(match format {
        Format::Text => name_in_list(&name).into_owned(),
        Format::Json => quoted_name(&name),
        // In a cell, a `#` would start a comment. A name that has one is a JSON string, and so can spell it out.
        Format::Csv => name_in_list(&name).replace('"', "\"\"").replace('#', "\\u0023"),
    })
}

/// What has to stand round a CSV cell that lists all the cards of a deal by name.
pub(crate) fn cell_quote(deal: &Deal) -> &'static str {
    let mut names = (0..).map_while(|position| deal.board().name(position));
    if names.any(|name| name_in_list(&name).starts_with('"')) { "\"" } else { "" }
}

/// Positions, with the card's name in place of each one that has a name.
pub(crate) struct Names<'a> {
    pub(crate) positions: &'a Positions,
    pub(crate) deal: &'a Deal,
}

impl Names<'_> {
    pub(crate) fn write_text(&self, bytes: &mut Vec<u8>) {
        self.write(Format::Text, b' ', bytes);
    }

    fn write(&self, format: Format, separator: u8, bytes: &mut Vec<u8>) {
        for (index, position) in self.positions.iter().enumerate() {
            bytes.extend((index > 0).then_some(separator));
            match card_name(self.deal, position, format) {
                Some(name) => bytes.extend_from_slice(name.as_bytes()),
                // Writing to a vector cannot fail.
                None => _ = write!(bytes, "{position}"),
            }
        }
    }
}

impl Field for Names<'_> {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        bytes.push(b'[');
        self.write(Format::Json, b',', bytes);
        bytes.push(b']');
    }

    fn write_csv(&self, bytes: &mut Vec<u8>) {
        let quote = cell_quote(self.deal).as_bytes();
        bytes.extend_from_slice(quote);
        self.write(Format::Csv, b' ', bytes);
        bytes.extend_from_slice(quote);
    }
}

impl Display for Names<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        self.write_text(&mut bytes);
        f.pad(&String::from_utf8_lossy(&bytes))
    }
}

/// Writes the cards of a deal by position, or by name.
#[derive(Clone, Copy)]
pub(crate) struct Labels<'a> {
    pub(crate) deal: &'a Deal,
    pub(crate) by_name: bool,
}

impl Labels<'_> {
    pub(crate) fn list(self, positions: &[usize]) -> String {
        let positions = Positions::from(positions);
        if self.by_name {
            Names { positions: &positions, deal: self.deal }.to_string()
        } else {
            positions.to_string()
        }
    }

    /// A move has its name as a playing card beside its position, unless names were asked for.
    pub(crate) fn heading(self, position: usize) -> String {
        match self.deal.name(position).filter(|_| !self.by_name) {
            Some(card) => format!("{position} ({card})"),
            None => self.list(&[position]),
        }
    }

    fn relabel(self, value: &mut Value, holds_cards: bool) {
        const KEYS: [&str; 6] = ["islands", "best_line", "position", "cards", "face_up", "squares"];
        match value {
            Value::Object(members) => {
                members
                    .iter_mut()
                    .for_each(|(key, member)| self.relabel(member, KEYS.contains(&key.as_str())));
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.relabel(item, holds_cards)),
            _ if holds_cards => {
                if let Some(name) = value.as_u64().and_then(|position| name_of(self.deal, position as usize))
                {
                    *value = name.into();
                }
            }
            _ => {}
        }
    }

    /// A record, with names in place of its positions if they were asked for.
    pub(crate) fn json(self, mut record: Value) -> Value {
        if self.by_name {
            self.relabel(&mut record, false);
        }
        record
    }
}
