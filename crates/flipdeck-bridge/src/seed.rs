use std::str::FromStr;
use std::{fmt, io};

use flipdeck_runtime::{Random, fill_unpredictably};
use ruint::aliases::U256;

/// A whole number below 2^256, which fixes all random draws. It is read and printed in decimal digits.
///
/// Every function that takes a seed also takes a `u64`. But whoever sees one hand can try all small seeds, and so
/// learn the other boards. Boards that must stay secret need [`Seed::fresh`].
///
/// ```
/// use flipdeck_bridge::Seed;
///
/// assert_eq!("7".parse::<Seed>()?, Seed::from(7));
/// let seed = Seed::fresh()?;
/// assert_eq!(seed.to_string().parse::<Seed>()?, seed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Seed(U256);

/// Text that is no [`Seed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a whole number from 0 to 2^256 - 1, in decimal digits")]
#[non_exhaustive]
pub struct SeedError;

impl Seed {
    /// 160 bits are far more than anyone can search, and still fit on a line.
    const FRESH_BYTES: usize = 20;

    /// A seed of 160 random bits from the operating system.
    pub fn fresh() -> io::Result<Self> {
        let mut bytes = [0; 32];
        fill_unpredictably(&mut bytes[..Self::FRESH_BYTES])?;
        Ok(Self::from_le_bytes(bytes))
    }

    /// The number with these bytes, the least significant first.
    pub fn from_le_bytes(bytes: [u8; 32]) -> Self {
        Self(U256::from_le_bytes(bytes))
    }

    /// The bytes of the number, the least significant first.
    pub fn to_le_bytes(self) -> [u8; 32] {
        self.0.to_le_bytes()
    }

    /// One of the independent streams of the seed, which is keyed by all its 256 bits.
    pub(crate) fn random(self, stream: u64) -> Random {
        Random::new(self.to_le_bytes(), stream)
    }
}

// With a second type of integer here, a literal such as `deals(1)` would no longer be inferred.
impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(U256::from(number))
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        let digits = text.strip_prefix('+').unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(SeedError);
        }
        U256::from_str_radix(digits, 10).map(Self).map_err(|_| SeedError)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Seed({self})")
    }
}
