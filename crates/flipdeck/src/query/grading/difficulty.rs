use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use flipdeck_text::excerpt;

use crate::error::{Error, Result};

/// A third of the winnable deals, by the chance that random play wins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// The third with the highest chances.
    Easy,
    /// The middle third.
    Medium,
    /// The third with the lowest chances.
    Hard,
}

impl Difficulty {
    /// This third of some ascending chances, which stops `guard` of them short of a cut-off. `None` if it is empty. A
    /// chance on a cut-off belongs to the easier class.
    pub(super) fn third_of(self, chances: &[f64], guard: usize) -> Option<Range<f64>> {
        let above = |thirds: usize| chances[thirds * chances.len() / 3 + guard];
        let below = |thirds: usize| chances[thirds * chances.len() / 3 - guard];
        let class = match self {
            Self::Easy => above(2)..f64::INFINITY,
            Self::Medium => above(1)..below(2),
            Self::Hard => 0.0..below(1),
        };
        chances.iter().any(|chance| class.contains(chance)).then_some(class)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found =
            [Self::Easy, Self::Medium, Self::Hard].into_iter().find(|class| class.to_string() == name);
        found.ok_or_else(|| {
            Error::invalid(format!("{} is not a difficulty; write easy, medium or hard", excerpt(name)))
        })
    }
}
