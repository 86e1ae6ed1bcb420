//! One table of cards in a picture, and what is said of each.

use std::borrow::Cow;

use super::text;
use crate::model::{Deal, Face};

/// A longer name is cut short. The card's tooltip has all of it.
const NAME_CHARACTERS: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) deal: Deal,
    pub(super) caption: Caption,
    /// One for each position.
    pub(super) places: Vec<Place>,
    /// Those of a proof by the squares rule.
    pub(super) squares: Vec<[usize; 4]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Caption {
    None,
    Text(String),
    Move { turn: usize, position: usize },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    pub(super) turn: Option<usize>,
    pub(super) sign: Option<Sign>,
    /// A few characters below the label.
    pub(super) note: Option<String>,
    /// Whether this gap is one that a move has left, and so no hole in the board.
    pub(super) is_vacated: bool,
}

/// What is known of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Safe,
    Loses,
    Unknown,
    /// It is one of the cards of a proof of loss.
    Lost,
}

impl Sign {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Loses => "loses",
            Self::Unknown => "unknown",
            Self::Lost => "lost",
        }
    }
}

impl Panel {
    pub(super) fn new(deal: &Deal) -> Self {
        Self {
            deal: deal.clone(),
            caption: Caption::None,
            places: vec![Place::default(); deal.len()],
            squares: Vec::new(),
        }
    }

    /// A later table of the game that began with `start`.
    pub(super) fn later(start: &Deal, table: &Deal) -> Self {
        let mut panel = Self::new(table);
        for (position, place) in panel.places.iter_mut().enumerate() {
            place.is_vacated = table.face(position) == Face::Removed && start.face(position) != Face::Removed;
        }
        panel
    }

    pub(super) fn caption(&self, labels: &Labels) -> Option<String> {
        match &self.caption {
            Caption::None => None,
            Caption::Text(text) => Some(text.clone()),
            Caption::Move { turn, position } => {
                Some(format!("Move {turn}: remove {}", labels.of(&self.deal, *position)))
            }
        }
    }
}

/// What the cards are called.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    pub(super) by_name: bool,
    pub(super) own: Vec<String>,
}

impl Labels {
    /// The name that the user gave a card.
    pub(super) fn given<'a>(&'a self, deal: &'a Deal, position: usize) -> Option<Cow<'a, str>> {
        self.own.get(position).map(Cow::from).or_else(|| deal.board().name(position))
    }

    /// A graph's name always shows. Its position goes with it while the answer speaks of positions.
    pub(super) fn of(&self, deal: &Deal, position: usize) -> String {
        let number = position.to_string();
        match self.given(deal, position).map(|name| text::shortened(&name, NAME_CHARACTERS)) {
            Some(name) if self.by_name || name == number => name,
            Some(name) => format!("{number}: {name}"),
            None => deal.name(position).filter(|_| self.by_name).map_or(number, |card| card.to_string()),
        }
    }
}
