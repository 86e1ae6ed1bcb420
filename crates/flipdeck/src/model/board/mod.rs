//! Which positions are neighbours.

mod adjacency;
mod family;
pub(crate) mod geometry;
mod graph;
mod lattice;
pub(crate) mod names;
mod squares;
pub(crate) mod symmetry;

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

pub(crate) use adjacency::{Adjacency, EdgeList};
pub use family::BoardKind;
pub(crate) use family::{FAMILIES, Family};
pub(crate) use graph::Graph;
pub(crate) use lattice::Lattice;
use lattice::Wrap;
pub(crate) use squares::Square;

use flipdeck_text::grouped;

use crate::error::{Error, Result};
use crate::model::limits;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Form {
    #[default]
    Row,
    Ring,
    Lattice(Lattice, &'static Family),
    Graph(Arc<Graph>),
}

/// What the cards lie on. Rows and rings take their length from the deal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board(Form);

impl Board {
    /// A row, the default.
    pub fn row() -> Self {
        Self(Form::Row)
    }

    /// A ring, of 3 cards or more.
    pub fn ring() -> Self {
        Self(Form::Ring)
    }

    /// A grid of up to 2,000,000 cards.
    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        Self::of_kind(BoardKind::Grid, rows, columns)
    }

    /// A grid whose left and right sides touch, with 3 columns or more and up to 2,000,000 cards.
    pub fn cylinder(rows: usize, columns: usize) -> Result<Self> {
        Self::of_kind(BoardKind::Cylinder, rows, columns)
    }

    /// A torus with sides of 3 or more and up to 2,000,000 cards.
    pub fn torus(rows: usize, columns: usize) -> Result<Self> {
        Self::of_kind(BoardKind::Torus, rows, columns)
    }

    /// Up to 2,000,000 cards with six neighbours each. Rows 1, 3, 5 and so on lie half a card to the right.
    pub fn hex(rows: usize, columns: usize) -> Result<Self> {
        Self::of_kind(BoardKind::Hex, rows, columns)
    }

    /// A grid of up to 2,000,000 cards that touch at their corners too.
    pub fn king(rows: usize, columns: usize) -> Result<Self> {
        Self::of_kind(BoardKind::King, rows, columns)
    }

    /// A board of any kind whose cards lie in rows and columns.
    pub fn of_kind(kind: BoardKind, rows: usize, columns: usize) -> Result<Self> {
        let no_sides = || Error::invalid("this kind of board has no rows and columns");
        let own = FAMILIES.iter().find(|family| family.kind == kind).ok_or_else(no_sides)?;
        let lattice = Lattice::new(rows, columns, own.wrap);
        let (family, least) = (own.name, if lattice.wraps_vertically() { 3 } else { 1 });
        if rows.min(columns) < least {
            return Err(Error::invalid(format!("a {family} needs sides of {least} or more")));
        }
        if lattice.wraps_sideways() && columns < 3 {
            return Err(Error::invalid(format!("a {family} needs 3 columns or more")));
        }
        if rows.saturating_mul(columns) > limits::BOARD_CARDS {
            let limit = grouped(limits::BOARD_CARDS);
            return Err(Error::invalid(format!("a {family} is limited to {limit} cards")));
        }
        Ok(Self(Form::Lattice(lattice, own)))
    }

    /// The board's family.
    pub fn kind(&self) -> BoardKind {
        match self.0 {
            Form::Row => BoardKind::Row,
            Form::Ring => BoardKind::Ring,
            Form::Lattice(_, family) => family.kind,
            Form::Graph(_) => BoardKind::Graph,
        }
    }

    /// The number of cards of any board but a row or ring. A list of edges has those that it mentions.
    pub fn cards(&self) -> Option<usize> {
        match &self.0 {
            Form::Row | Form::Ring => None,
            Form::Lattice(lattice, _) => Some(lattice.cards()),
            Form::Graph(graph) => Some(graph.adjacency().cards()),
        }
    }

    /// The cards in each row of a board that has rows and columns.
    pub fn columns(&self) -> Option<usize> {
        self.sides().map(|(lattice, _)| lattice.columns())
    }

    /// Whether a row, counted from 0, lies half a card to the right.
    pub fn is_shifted(&self, row: usize) -> bool {
        row % 2 == 1 && self.sides().is_some_and(|(_, family)| family.is_staggered)
    }

    /// Whether its left and right ends touch.
    pub fn wraps_sideways(&self) -> bool {
        self.0 == Form::Ring || self.sides().is_some_and(|(lattice, _)| lattice.wraps_sideways())
    }

    /// The rows and columns of a board that is named by them, and its family.
    #[inline]
    pub(crate) fn sides(&self) -> Option<(Lattice, &'static Family)> {
        match self.0 {
            Form::Lattice(lattice, family) => Some((lattice, family)),
            Form::Row | Form::Ring | Form::Graph(_) => None,
        }
    }

    /// Whether the notation of a deal shows this board, as it does a row and a grid. Any other has to be named.
    pub fn shows_in_deals(&self) -> bool {
        matches!(self.kind(), BoardKind::Row | BoardKind::Grid)
    }

    /// The positions next to one of `cards` positions, in no particular order.
    #[inline]
    pub(crate) fn neighbours(&self, cards: usize, position: usize) -> impl Iterator<Item = usize> {
        let along_line =
            |wraps| lattice::beside(position as u32, cards as u32, wraps).into_iter().flatten().collect();
        let (computed, listed): (SmallVec<[u32; 8]>, &[u32]) = match &self.0 {
            Form::Row => (along_line(false), &[]),
            Form::Ring => (along_line(true), &[]),
            Form::Lattice(lattice, family) => (lattice.neighbours(position as u32, family.diagonals), &[]),
            Form::Graph(graph) => (SmallVec::new(), graph.adjacency().neighbours(position)),
        };
        computed.into_iter().chain(listed.iter().copied()).map(|neighbour| neighbour as usize)
    }

    /// The rows and columns of a board whose cards touch in no more than four directions. A row or a ring is a single row of `cards`.
    pub(crate) fn lattice(&self, cards: usize) -> Option<Lattice> {
        match self.0 {
            Form::Row => Some(Lattice::new(1, cards, Wrap::Neither)),
            Form::Ring => Some(Lattice::new(1, cards, Wrap::Sideways)),
            Form::Lattice(lattice, family) => (!family.has_diagonals()).then_some(lattice),
            Form::Graph(_) => None,
        }
    }

    pub(crate) fn is_ring(&self) -> bool {
        matches!(self.0, Form::Ring)
    }

    pub(crate) fn is_row(&self) -> bool {
        matches!(self.0, Form::Row)
    }

    /// The number of cards asked for, or else the board's own.
    pub(crate) fn size(&self, cards: Option<usize>) -> Result<usize> {
        let cards = if cards.is_some() { cards } else { self.own_size()? };
        let cards = cards.ok_or_else(|| Error::invalid(format!("a {self} needs a number of cards")))?;
        self.check_fit(cards).map(|()| cards)
    }

    /// [`Board::cards`], for where neither a deal nor the user gives a number. It refuses
    /// [pairs](Board::from_pairs) that may count from 1.
    pub fn own_size(&self) -> Result<Option<usize>> {
        if let Form::Graph(graph) = &self.0 {
            graph.check_own_size()?;
        }
        Ok(self.cards())
    }

    /// Refuses a number of cards that this board cannot hold.
    pub(crate) fn check_fit(&self, cards: usize) -> Result<()> {
        let cause = match (&self.0, self.cards()) {
            (Form::Row, _) => return limits::check("a row", cards, limits::ROW_CARDS),
            (Form::Ring, _) if cards < 3 => format!("a ring needs 3 cards or more, not {cards}"),
            (Form::Lattice(..), Some(size)) if cards != size => {
                format!("{self} holds {size} cards, not {cards}")
            }
            (Form::Graph(graph), Some(size)) if graph.is_whole() && cards != size => {
                format!("{self} holds {size} cards, not {cards}")
            }
            (Form::Graph(_), Some(size)) if cards < size => {
                format!("{self} has an edge to position {}, so it needs {size} cards, not {cards}", size - 1)
            }
            (Form::Ring, _) => return limits::check("a ring", cards, limits::RING_CARDS),
            (Form::Lattice(..) | Form::Graph(_), _) => {
                return limits::check("a board other than a row or ring", cards, limits::BOARD_CARDS);
            }
        };
        Err(Error::Invalid(cause))
    }
}

/// Reads digits alone. A number too large to hold saturates, and so meets the caller's own limit.
#[inline]
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| text.parse().unwrap_or(usize::MAX))
}

impl fmt::Display for Board {
    /// The form that [`Board::from_name`] reads, or `edges` or `graph` alone for a graph that came from no file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Row => f.write_str("row"),
            Form::Ring => f.write_str("ring"),
            Form::Lattice(lattice, family) => {
                write!(f, "{}:{}x{}", family.name, lattice.rows(), lattice.columns())
            }
            Form::Graph(graph) => graph.fmt(f),
        }
    }
}
