//! A deal as it is asked about, and what an answer calls its cards.

use std::borrow::Cow;

use flipdeck::formats::name_in_list;
use flipdeck::{Board, Deal, IllegalMove, Picture};

/// Whether to answer in names: as was asked, or else as the deal was given. A deal is given in names if it lists its
/// face-up cards on a graph that has names.
pub fn answers_by_name(asked: Option<bool>, lists_face_up: bool, board: Option<&Board>) -> bool {
    asked.unwrap_or(lists_face_up && board.is_some_and(Board::has_names))
}

/// A deal, and whether its cards go by name, where they have one, or by position.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    deal: &'a Deal,
    by_name: bool,
}

impl<'a> Puzzle<'a> {
    /// A card's name is the one that its graph gives it, or else its name as a playing card.
    #[inline]
    pub fn new(deal: &'a Deal, by_name: bool) -> Self {
        Self { deal, by_name }
    }

    /// The deal.
    #[inline]
    pub fn deal(self) -> &'a Deal {
        self.deal
    }

    /// Whether names were asked for.
    #[inline]
    pub fn is_by_name(self) -> bool {
        self.by_name
    }

    /// Whether some card goes by a name.
    #[inline]
    pub fn has_names(self) -> bool {
        self.by_name && (self.deal.has_names() || self.has_graph_names())
    }

    /// Whether the cards go by the names that their graph gives them.
    pub fn has_graph_names(self) -> bool {
        self.by_name && self.deal.board().has_names()
    }

    /// The name that the card at a position goes by, if it does.
    pub fn name(self, position: usize) -> Option<Cow<'a, str>> {
        let playing_card = || Some(self.deal.name(position)?.to_string().into());
        self.by_name.then(|| self.deal.board().name(position).or_else(playing_card))?
    }

    /// A card as it stands in a list of text, which reads back.
    pub fn word(self, position: usize) -> String {
        self.name(position).map_or_else(|| position.to_string(), |name| name_in_list(&name).into_owned())
    }

    /// Some cards as a list of text.
    pub fn words(self, positions: &[usize]) -> String {
        let mut list = String::with_capacity(3 * positions.len());
        for &position in positions {
            list.extend([if list.is_empty() { "" } else { " " }, &self.word(position)]);
        }
        list
    }

    /// What is wrong with a move, in the words of the question.
    pub fn reason(self, illegal: &IllegalMove) -> String {
        if self.by_name { illegal.in_names(self.deal.board()) } else { illegal.to_string() }
    }

    /// The picture, with its cards labelled as the answer calls them.
    pub fn label(self, picture: Picture) -> Picture {
        if self.by_name { picture.with_names() } else { picture }
    }
}
