use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A probability, good to 12 significant digits. It prints as C's `%.12g` would.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Chance(f64);

impl Chance {
    pub(crate) const ZERO: Self = Self(0.0);

    /// Rounds, so that chances that print alike compare equal.
    pub(crate) fn new(exact: f64) -> Self {
        Self(format!("{exact:.11e}").parse().unwrap_or(exact))
    }

    /// The probability, rounded to 12 significant digits.
    pub fn to_f64(self) -> f64 {
        self.0
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0.0 || self.0 >= 1e-4 {
            return f.pad(&self.0.to_string());
        }
        let scientific = format!("{:e}", self.0);
        let (digits, exponent) = scientific.split_once("e-").ok_or(fmt::Error)?;
        f.pad(&format!("{digits}e-{exponent:0>2}"))
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0)
    }
}

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(Self::new)
    }
}
