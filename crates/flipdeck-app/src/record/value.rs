//! The kinds of value in an answer.

use std::borrow::Cow;
use std::fmt::Display;

use flipdeck::{Board, Chance, Count, Deal};
use flipdeck_text::escape;

use crate::puzzle::Puzzle;

/// The ways to write a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One object a line.
    Json,
    /// One or more rows, below a header.
    Csv,
}

/// Keys and their values, in order.
#[derive(Clone, Debug)]
pub struct Record<'a> {
    class: &'static str,
    fields: Vec<(&'a str, Value<'a>)>,
    is_null: bool,
}

/// What a key holds.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    /// There is no such figure.
    Null,
    /// There is one, and a budget ran out before it was found.
    Unknown,
    /// Yes or no.
    Bool(bool),
    /// A whole number that stays far below 2^53.
    Whole(u64),
    /// The same, with a sign.
    Signed(i64),
    /// A whole number that can pass 2^53.
    Big(Cow<'a, Count>),
    /// A number that a table writes as JSON does.
    Float(f64),
    /// One that a table writes without an exponent.
    Decimal(f64),
    /// One that a table writes to 12 significant digits.
    Chance(Chance),
    /// Our own words.
    Text(Cow<'a, str>),
    /// A user's text, which a spreadsheet has to show as it is: not `007` as 7, nor `3-4` as a date.
    Verbatim(&'a str),
    /// The name of a board.
    Board(&'a Board),
    /// A deal, as bits.
    Bits(&'a Deal),
    /// A deal, as cards.
    Cards(&'a Deal),
    /// A deal that a stored summary has as bits, and the name of its board.
    StoredBits(&'a str, &'a str),
    /// The card at a position, by what its puzzle calls it.
    Position(Puzzle<'a>, usize),
    /// A list of those.
    Positions(Puzzle<'a>, &'a [usize]),
    /// Lists of positions. A table joins those of a list with `+`.
    Groups(&'a [Vec<usize>]),
    /// Values of one kind.
    List(Vec<Self>),
    /// Keys within a key.
    Record(Record<'a>),
}

impl<'a> Record<'a> {
    /// No keys yet. `class` is the name of its class in Python, or empty for a `dict`.
    #[inline]
    pub fn new(class: &'static str) -> Self {
        Self { class, fields: Vec::with_capacity(8), is_null: false }
    }

    /// The record in which each of these columns is unknown.
    pub fn unknown(columns: &'a [String]) -> Self {
        columns.iter().fold(Self::new(""), |record, column| record.with(column, Value::Unknown))
    }

    /// Adds a key.
    #[must_use]
    #[inline]
    pub fn with(mut self, key: &'a str, value: impl Into<Value<'a>>) -> Self {
        self.fields.push((key, value.into()));
        self
    }

    /// Adds a key that only some requests have.
    #[must_use]
    #[inline]
    pub fn with_some(self, key: &'a str, value: Option<impl Into<Value<'a>>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Makes the whole null. A table still has its columns.
    #[must_use]
    pub fn null_if(self, is_null: bool) -> Self {
        Self { is_null, ..self }
    }

    /// The name of its class in Python, or empty for a `dict`.
    pub fn class(&self) -> &'static str {
        self.class
    }

    /// Its keys and values, or `None` if the whole is null.
    pub fn fields(&self) -> Option<&[(&'a str, Value<'a>)]> {
        (!self.is_null).then_some(&self.fields)
    }

    /// The header of its table.
    pub fn columns(&self) -> Vec<String> {
        let of_key = |(key, value): &(&str, Value<'_>)| match value {
            Value::Record(inner) => inner.columns().iter().map(|column| format!("{key}_{column}")).collect(),
            _ => vec![(*key).to_owned()],
        };
        self.fields.iter().flat_map(of_key).collect()
    }

    /// Shows `visit` the value of each column.
    pub(super) fn for_each_cell(&self, visit: &mut impl FnMut(&Value<'a>)) {
        for (_, value) in &self.fields {
            match value {
                Value::Record(inner) => inner.for_each_cell(visit),
                value => visit(value),
            }
        }
    }

    /// The keys before one, and those after it.
    pub(super) fn split_at(mut self, key: &str) -> (Self, Self) {
        let place = self.fields.iter().position(|(own, _)| *own == key).expect("the record has the key");
        let after = Self { fields: self.fields.split_off(place + 1), ..Self::new(self.class) };
        self.fields.pop();
        (self, after)
    }
}

impl<'a> Value<'a> {
    /// A figure that exists, and may not have been found.
    #[inline]
    pub fn known(figure: Option<impl Into<Self>>) -> Self {
        figure.map_or(Self::Unknown, Into::into)
    }

    /// Anything that prints, as our own words.
    pub fn text(words: impl Display) -> Self {
        Self::Text(words.to_string().into())
    }

    /// A list of values.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A seed can pass 2^53.
    pub fn seed(seed: u64) -> Self {
        Self::Big(Cow::Owned(u128::from(seed).into()))
    }
}

/// A user's text with its hidden characters escaped, but for the joiners, which are part of the spelling of many names.
pub fn shown(text: &str) -> String {
    const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
    let of_piece = |piece: &str| {
        let letters = piece.trim_end_matches(JOINERS);
        escape(letters) + &piece[letters.len()..]
    };
    text.split_inclusive(JOINERS).map(of_piece).collect()
}

macro_rules! values_from {
    ($($type:ty => $convert:expr,)*) => {$(
        impl<'a> From<$type> for Value<'a> {
            #[inline]
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )*};
}

values_from! {
    bool => Self::Bool,
    u8 => |number: u8| Self::Whole(number.into()),
    u32 => |number: u32| Self::Whole(number.into()),
    u64 => Self::Whole,
    usize => |number| Self::Whole(number as u64),
    i32 => |number: i32| Self::Signed(number.into()),
    i64 => Self::Signed,
    f64 => Self::Float,
    Chance => Self::Chance,
    &'a Count => |count| Self::Big(Cow::Borrowed(count)),
    Count => |count| Self::Big(Cow::Owned(count)),
    &'a str => |text| Self::Text(Cow::Borrowed(text)),
    String => |text| Self::Text(Cow::Owned(text)),
    &'a Board => Self::Board,
    Record<'a> => Self::Record,
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
