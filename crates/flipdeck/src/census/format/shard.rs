use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use flipdeck_text::excerpt;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::num::Count;

const MAX_PARTS: u64 = 1 << 56;

/// Part `K` of `N` of a census, written `K/N`. The parts are disjoint, cover every deal, and are about equal work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u64,
    parts: u64,
}

impl Shard {
    /// The part `index`, from 0, of up to 2^56 `parts`.
    pub fn new(index: u64, parts: u64) -> Result<Self> {
        match parts {
            0 => Err(Error::invalid("a census has at least one part")),
            _ if parts > MAX_PARTS => Err(Error::invalid("a census is limited to 2^56 parts")),
            _ if index >= parts => {
                Err(Error::invalid(format!("parts count from 0, so the last is {}/{parts}", parts - 1)))
            }
            _ => Ok(Self { index, parts }),
        }
    }

    /// Which part this is, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many parts there are.
    pub fn parts(self) -> u64 {
        self.parts
    }

    pub(super) fn range(self, len: u64) -> Range<u64> {
        let start = |index: u64| (u128::from(len) * u128::from(index) / u128::from(self.parts)) as u64;
        start(self.index)..start(self.index + 1)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.parts)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |digits: &str| {
            let count = digits.parse::<Count>().ok()?;
            Some(u64::try_from(count.0).unwrap_or(u64::MAX))
        };
        match text.split_once('/').and_then(|(index, parts)| number(index).zip(number(parts))) {
            Some((index, parts)) => Self::new(index, parts),
            None => {
                Err(Error::invalid(format!("{} is not a shard; write K/N, for example 0/8", excerpt(text))))
            }
        }
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// How the parts of a census are numbered. Parts merge only with those of their own format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShardFormat {
    /// For every census.
    One,
    /// For the orders of rows, which it counts over a hundred times as fast from 40 cards on.
    Two,
}

impl ShardFormat {
    /// The `format` in a file.
    pub fn number(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Two => 2,
        }
    }

    pub(super) fn of_number(number: u64) -> Option<Self> {
        [Self::One, Self::Two].into_iter().find(|format| u64::from(format.number()) == number)
    }
}

impl TryFrom<u64> for ShardFormat {
    type Error = Error;

    fn try_from(number: u64) -> Result<Self> {
        Self::of_number(number)
            .ok_or_else(|| Error::invalid(format!("{number} is not a shard format; write 1 or 2")))
    }
}

impl FromStr for ShardFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let format = text.parse().ok().and_then(Self::of_number);
        format.ok_or_else(|| Error::invalid(format!("{} is not a shard format; write 1 or 2", excerpt(text))))
    }
}
