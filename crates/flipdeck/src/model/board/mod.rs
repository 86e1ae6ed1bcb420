//! Which positions are neighbours.

mod adjacency;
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
pub(crate) use graph::Graph;
pub(crate) use lattice::Lattice;
use lattice::Wrap;
pub(crate) use squares::Square;

use crate::error::{Error, Result};
use crate::model::limits;
use crate::model::words::grouped;

/// The family a [`Board`] belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardKind {
    /// Neighbours left and right.
    Row,
    /// A row whose ends touch.
    Ring,
    /// Neighbours in four directions.
    Grid,
    /// A grid that wraps both ways.
    Torus,
    /// Any simple graph.
    Graph,
    /// A grid whose left and right sides touch.
    Cylinder,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Form {
    #[default]
    Row,
    Ring,
    Lattice(Lattice),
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
        Self::of_lattice(rows, columns, Wrap::Neither)
    }

    /// A grid whose left and right sides touch, with 3 columns or more and up to 2,000,000 cards.
    pub fn cylinder(rows: usize, columns: usize) -> Result<Self> {
        Self::of_lattice(rows, columns, Wrap::Sideways)
    }

    /// A torus with sides of 3 or more and up to 2,000,000 cards.
    pub fn torus(rows: usize, columns: usize) -> Result<Self> {
        Self::of_lattice(rows, columns, Wrap::Both)
    }

    fn of_lattice(rows: usize, columns: usize, wrap: Wrap) -> Result<Self> {
        let lattice = Lattice::new(rows, columns, wrap);
        let (family, least) = (lattice.family(), if lattice.wraps_vertically() { 3 } else { 1 });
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
        Ok(Self(Form::Lattice(lattice)))
    }

    /// The board's family.
    pub fn kind(&self) -> BoardKind {
        match self.0 {
            Form::Row => BoardKind::Row,
            Form::Ring => BoardKind::Ring,
            Form::Lattice(lattice) if lattice.wraps_vertically() => BoardKind::Torus,
            Form::Lattice(lattice) if lattice.wraps_sideways() => BoardKind::Cylinder,
            Form::Lattice(_) => BoardKind::Grid,
            Form::Graph(_) => BoardKind::Graph,
        }
    }

    /// The number of cards of any board but a row or ring. A list of edges has those that it mentions.
    pub fn cards(&self) -> Option<usize> {
        match &self.0 {
            Form::Row | Form::Ring => None,
            Form::Lattice(lattice) => Some(lattice.cards()),
            Form::Graph(graph) => Some(graph.adjacency().cards()),
        }
    }

    /// The cards in each row of a grid, cylinder or torus.
    pub fn columns(&self) -> Option<usize> {
        match self.0 {
            Form::Lattice(lattice) => Some(lattice.columns()),
            _ => None,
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
        let (computed, listed): (SmallVec<[u32; 4]>, &[u32]) = match &self.0 {
            Form::Row => (along_line(false), &[]),
            Form::Ring => (along_line(true), &[]),
            Form::Lattice(lattice) => (lattice.neighbours(position as u32), &[]),
            Form::Graph(graph) => (SmallVec::new(), graph.adjacency().neighbours(position)),
        };
        computed.into_iter().chain(listed.iter().copied()).map(|neighbour| neighbour as usize)
    }

    /// The rows and columns of any board but a graph. A row or a ring is a single row of `cards`.
    pub(crate) fn lattice(&self, cards: usize) -> Option<Lattice> {
        match self.0 {
            Form::Row => Some(Lattice::new(1, cards, Wrap::Neither)),
            Form::Ring => Some(Lattice::new(1, cards, Wrap::Sideways)),
            Form::Lattice(lattice) => Some(lattice),
            Form::Graph(_) => None,
        }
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
            (Form::Lattice(_), Some(size)) if cards != size => {
                format!("{self} holds {size} cards, not {cards}")
            }
            (Form::Graph(graph), Some(size)) if graph.is_whole() && cards != size => {
                format!("{self} holds {size} cards, not {cards}")
            }
            (Form::Graph(_), Some(size)) if cards < size => {
                format!("{self} has an edge to position {}, so it needs {size} cards, not {cards}", size - 1)
            }
            (Form::Ring, _) => return limits::check("a ring", cards, limits::RING_CARDS),
            _ => return limits::check("a board other than a row or ring", cards, limits::BOARD_CARDS),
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
            Form::Lattice(lattice) => {
                write!(f, "{}:{}x{}", lattice.family(), lattice.rows(), lattice.columns())
            }
            Form::Graph(graph) => graph.fmt(f),
        }
    }
}
