//! The serde form of a record, which is its JSON.

use serde::{Serialize, Serializer};

use super::value::{Record, Value};

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.fields() {
            Some(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
            None => serializer.serialize_none(),
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null | Self::Unknown => serializer.serialize_none(),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::Whole(number) => number.serialize(serializer),
            Self::Signed(number) => number.serialize(serializer),
            Self::Big(count) => count.serialize(serializer),
            Self::Float(number) | Self::Decimal(number) => number.serialize(serializer),
            Self::Chance(chance) => chance.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Verbatim(text) | Self::StoredBits(text, _) => text.serialize(serializer),
            Self::Board(board) => serializer.collect_str(board),
            Self::Bits(deal) => serializer.collect_str(deal),
            Self::Cards(deal) => deal.to_names().serialize(serializer),
            Self::Position(puzzle, position) => match puzzle.name(*position) {
                Some(name) => name.serialize(serializer),
                None => position.serialize(serializer),
            },
            Self::Positions(puzzle, positions) if !puzzle.has_names() => positions.serialize(serializer),
            Self::Positions(puzzle, positions) => {
                serializer.collect_seq(positions.iter().map(|&position| Self::Position(*puzzle, position)))
            }
            Self::Groups(groups) => groups.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Record(record) => record.serialize(serializer),
        }
    }
}
