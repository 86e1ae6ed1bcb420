//! Why a deal is lost, in a form that a reader can check.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::engine::determinant::ERROR_LOG2;
use crate::model::Square;

/// What shows that some cards cannot be cleared. The manual's page on mathematics proves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// None of them is face up.
    FirstCard,
    /// Their face-down cards plus their pairs of neighbours are odd in number.
    Parity,
    /// Each would be face down once all its neighbours are gone.
    LastCard,
    /// With the sides of [`Proof::squares`] cut, they fall into more odd groups than twice the squares.
    Squares,
    /// They are a block of a larger island, and break [`Proof::block_rule`] with the faces of [`Proof::face_up`].
    Blocks,
    /// The search tried every order.
    Exhaustion,
    /// Their determinant vanished at random points. This alone rests on chance; see [`Proof::error_log2`].
    Determinant,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FirstCard => "first-card",
            Self::Parity => "parity",
            Self::LastCard => "last-card",
            Self::Squares => "squares",
            Self::Blocks => "blocks",
            Self::Exhaustion => "exhaustion",
            Self::Determinant => "determinant",
        })
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why a deal is lost. Cards are given by their positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// The rule that the cards break.
    pub rule: Rule,
    /// The lost cards, in ascending order: an island, or one block of it.
    pub cards: Vec<usize>,
    /// For a block, the cards that count as face up in it. A card counts as face down if it forms an odd group with
    /// all that hangs from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face_up: Option<Vec<usize>>,
    /// For [`Rule::Blocks`], the rule that the block breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block_rule: Option<Rule>,
    /// For the squares rule, the cards of each square in order round it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub squares: Option<Vec<[usize; 4]>>,
    /// For the determinant, the chance that the verdict is wrong is below 2 to this power.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_log2: Option<i32>,
}

impl Proof {
    /// About a whole island.
    pub(super) fn new(rule: Rule, cards: impl IntoIterator<Item = usize>) -> Self {
        let error_log2 = (rule == Rule::Determinant).then_some(ERROR_LOG2);
        Self { rule, cards: sorted(cards), face_up: None, block_rule: None, squares: None, error_log2 }
    }

    pub(super) fn with_squares(self, squares: impl IntoIterator<Item = Square>) -> Self {
        let squares = squares.into_iter().map(|square| square.map(|card| card as usize));
        Self { squares: Some(squares.collect()), ..self }
    }

    /// The same about a block of a larger island. One that rests on chance keeps its name, so that it shows.
    pub(super) fn for_block(self, face_up: impl IntoIterator<Item = usize>) -> Self {
        let face_up = Some(sorted(face_up));
        if self.rule == Rule::Determinant {
            return Self { face_up, ..self };
        }
        Self { rule: Rule::Blocks, block_rule: Some(self.rule), face_up, ..self }
    }
}

fn sorted(cards: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut cards = Vec::from_iter(cards);
    cards.sort_unstable();
    cards
}
