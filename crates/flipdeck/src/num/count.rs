use std::fmt;
use std::str::FromStr;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use flipdeck_text::excerpt;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::Error;

/// An exact whole number of any size. It prints, parses and serializes as decimal digits.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Count(pub(crate) UBig);

impl Count {
    /// Whether the count is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The nearest floating-point number; infinite if the count is too large for one.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    pub(crate) fn power_of_two(exponent: usize) -> Self {
        Self(UBig::ONE << exponent)
    }

    /// The natural logarithm, at any size.
    pub(crate) fn ln(&self) -> f64 {
        let dropped = self.0.bit_len().saturating_sub(64);
        libm::log((&self.0 >> dropped).to_f64().value()) + dropped as f64 * std::f64::consts::LN_2
    }

    /// The digits in base 256, lowest first, for conversion to another big-integer type.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }

    /// The inverse of [`Count::to_le_bytes`].
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = Some(text).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let count = digits.and_then(|digits| digits.parse().ok());
        count.map(Self).ok_or_else(|| Error::invalid(format!("{} is not a whole number", excerpt(text))))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
