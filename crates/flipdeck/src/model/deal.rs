//! Cards on a board.

use std::fmt;
use std::sync::Arc;

use flipdeck_cards::Card;

use crate::error::{Error, Result};
use crate::model::board::Board;
use crate::model::flood::flood;
use crate::num::BitRow;

/// What lies at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// A card that can be removed.
    Up,
    /// A card that has to be flipped first.
    Down,
    /// A gap.
    Removed,
}

/// Cards on a board: a fresh deal, or any position of a game.
///
/// It prints as bits, such as `01.0` or `10/01`; [`Deal::to_names`] gives the other notation, and
/// [`Deal::to_text`] a text that carries the board too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    board: Board,
    present: BitRow,
    /// A subset of `present`.
    up: BitRow,
    /// Empty for a deal written in bits.
    names: Option<Arc<[Option<Card>]>>,
}

impl Deal {
    /// The deal that fills a board with the cards at these positions face up, and the others face down.
    ///
    /// ```
    /// use flipdeck::{Board, Deal};
    ///
    /// assert_eq!(Deal::from_face_up(&Board::grid(2, 3)?, [1, 5])?.to_string(), "010/001");
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn from_face_up(board: &Board, positions: impl IntoIterator<Item = usize>) -> Result<Self> {
        let no_size = || Error::invalid(format!("a {board} has no size of its own, so write the whole deal"));
        let cards = board.own_size()?.ok_or_else(no_size)?;
        let mut up = BitRow::from_words(cards, |_| 0);
        for position in positions {
            if position >= cards {
                return Err(Error::invalid(format!(
                    "there is no position {position}: {board} has {cards} cards"
                )));
            }
            if !up.get(position) {
                up.toggle(position);
            }
        }
        Ok(Self::from_faces(board.clone(), up))
    }

    /// A deal without gaps, of a size that the caller has checked against the board.
    #[inline(always)]
    pub(crate) fn from_faces(board: Board, up: BitRow) -> Self {
        Self { board, present: BitRow::ones(up.len()), up, names: None }
    }

    /// The same with gaps. `up` is a subset of `present`.
    pub(crate) fn with_gaps(board: Board, present: BitRow, up: BitRow) -> Self {
        Self { board, present, up, names: None }
    }

    pub(crate) fn with_names(self, names: impl IntoIterator<Item = Option<Card>>) -> Self {
        Self { names: Some(names.into_iter().collect()), ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of positions, gaps included.
    #[inline]
    pub fn len(&self) -> usize {
        self.present.len()
    }

    /// Whether there are no positions at all.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What lies at a position. Past the last one there are only gaps.
    pub fn face(&self, position: usize) -> Face {
        match position < self.len() && self.present.get(position) {
            true if self.up.get(position) => Face::Up,
            true => Face::Down,
            false => Face::Removed,
        }
    }

    /// The name of the card that lies, or lay, at a position, if it was given one.
    pub fn name(&self, position: usize) -> Option<Card> {
        *self.names.as_ref()?.get(position)?
    }

    /// Whether the deal was written as cards rather than as bits.
    pub fn has_names(&self) -> bool {
        self.names.is_some()
    }

    /// The deal as cards, which [`Deal::parse`] reads back: `ah 3S ** ^^ ><`.
    pub fn to_names(&self) -> String {
        self.join_cards(|position| match (self.face(position), self.name(position)) {
            (Face::Down, Some(card)) => card.to_string().to_lowercase(),
            _ => self.visible(position),
        })
    }

    /// What a player sees at a position: the name of a face-up card (`^^` if it has none), `**` or `><`.
    pub fn visible(&self, position: usize) -> String {
        match self.face(position) {
            Face::Up => self.name(position).map_or("^^".to_owned(), |card| card.to_string()),
            Face::Down => "**".to_owned(),
            Face::Removed => "><".to_owned(),
        }
    }

    pub(crate) fn join_cards(&self, word: impl Fn(usize) -> String) -> String {
        let mut text = String::new();
        for position in 0..self.len() {
            text += match position {
                0 => "",
                _ if self.starts_row(position) => " / ",
                _ => " ",
            };
            text += &word(position);
        }
        text
    }

    fn starts_row(&self, position: usize) -> bool {
        position > 0 && self.board.columns().is_some_and(|columns| position.is_multiple_of(columns))
    }

    pub(crate) fn present(&self) -> &BitRow {
        &self.present
    }

    pub(crate) fn up(&self) -> &BitRow {
        &self.up
    }

    pub(crate) fn position_of(&self, card: Card) -> Option<usize> {
        self.names.as_ref()?.iter().position(|&name| name == Some(card))
    }

    /// [`Deal::position_of`] for each card, by its [`deck_index`].
    pub(crate) fn positions_of_deck(&self) -> [Option<u32>; 52] {
        let mut positions = [None; 52];
        for (position, name) in self.names.as_deref().unwrap_or_default().iter().enumerate() {
            if let Some(card) = *name {
                positions[deck_index(card)] = Some(position as u32);
            }
        }
        positions
    }

    /// The cards next to a position that are still there, in no particular order.
    #[inline]
    pub(crate) fn neighbours(&self, position: usize) -> impl Iterator<Item = usize> {
        self.board.neighbours(self.len(), position).filter(|&other| self.present.get(other))
    }

    /// The positions of each island in ascending order, and the islands by their first positions.
    pub(crate) fn islands(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut is_seen = vec![false; self.len()];
        self.present.runs().flatten().filter_map(move |first| {
            let mut is_new = |card: usize| !std::mem::replace(&mut is_seen[card], true);
            let mut island = is_new(first).then(|| vec![first as u32])?;
            flood(&mut island, 0, |card| self.neighbours(card), |look| is_new(look.neighbour));
            island.sort_unstable();
            Some(island.into_iter().map(|card| card as usize).collect())
        })
    }

    pub(crate) fn island_count(&self) -> usize {
        if self.board.is_row() { self.present.runs().count() } else { self.islands().count() }
    }

    /// The same faces in a row that starts at one position and goes round to the one before it.
    pub(crate) fn as_row_from(&self, start: usize) -> Self {
        let turned = |bits: &BitRow| {
            let mut turned = BitRow::default();
            (start..self.len()).chain(0..start).for_each(|position| turned.push(bits.get(position)));
            turned
        };
        Self { board: Board::row(), present: turned(&self.present), up: turned(&self.up), names: None }
    }

    /// Some whole islands, with nothing else on the board.
    pub(crate) fn only(&self, positions: &[usize]) -> Self {
        let none = BitRow::from_words(self.len(), |_| 0);
        let (mut present, mut up) = (none.clone(), none);
        for &position in positions {
            present.toggle(position);
            if self.up.get(position) {
                up.toggle(position);
            }
        }
        Self { board: self.board.clone(), present, up, names: None }
    }

    /// Takes away a card that the caller knows to be face up, and flips its neighbours.
    #[inline]
    pub(crate) fn remove_unchecked(&mut self, position: usize) {
        self.present.toggle(position);
        self.up.toggle(position);
        let cards = self.present.len();
        let flip = |other| {
            if other < cards && self.present.get(other) {
                self.up.toggle(other);
            }
        };
        // Asking the board takes most of the time that a table of answers on rows does.
        if self.board.is_row() {
            [position.wrapping_sub(1), position + 1].into_iter().for_each(flip);
        } else {
            self.board.neighbours(cards, position).for_each(flip);
        }
    }
}

/// A number below 52.
#[inline]
pub(crate) fn deck_index(card: Card) -> usize {
    13 * card.suit().index() + card.rank().index()
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(self.len() + 64);
        for (present, up) in self.present.words().iter().zip(self.up.words()) {
            for (present, up) in present.to_le_bytes().into_iter().zip(up.to_le_bytes()) {
                // `0` comes two after `.`, and `1` three.
                let symbols = u64::from_le_bytes([b'.'; 8]) + 2 * bits_as_bytes(present) + bits_as_bytes(up);
                text.extend_from_slice(&symbols.to_le_bytes());
            }
        }
        text.truncate(self.len());
        if let Some(columns) = self.board.columns() {
            text = Vec::from_iter(text.chunks(columns)).join(&b'/');
        }
        f.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// Each of eight bits in a byte of its own, from the lowest.
fn bits_as_bytes(bits: u8) -> u64 {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let own_bit_of_each = (u64::from(bits) * ONES) & u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    // Adding 127 to a byte carries into its top bit unless it is 0.
    ((own_bit_of_each + 127 * ONES) >> 7) & ONES
}
