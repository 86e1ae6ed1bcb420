//! Which positions are neighbours.

mod adjacency;
mod edge_list;
pub(crate) mod geometry;
mod lattice;
pub(crate) mod symmetry;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flipdeck_text::{escape, excerpt};
use smallvec::SmallVec;

pub(crate) use adjacency::{Adjacency, EdgeList};
pub(crate) use lattice::Lattice;
use lattice::Wrap;

use crate::error::{Error, Result};
use crate::model::limits;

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
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Shape {
    #[default]
    Row,
    Ring,
    Lattice(Lattice),
    Graph(Arc<Graph>),
}

/// A board that is given by its edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Graph {
    adjacency: Adjacency,
    /// The file that it was read from.
    file: Option<String>,
}

/// What the cards lie on. Rows and rings take their length from the deal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board(Shape);

impl Board {
    /// A row, the default.
    pub fn row() -> Self {
        Self(Shape::Row)
    }

    /// A ring, of 3 cards or more.
    pub fn ring() -> Self {
        Self(Shape::Ring)
    }

    /// A grid of up to 128 cards.
    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        Self::of_lattice(rows, columns, Wrap::Neither)
    }

    /// A torus with sides of 3 or more and up to 128 cards.
    pub fn torus(rows: usize, columns: usize) -> Result<Self> {
        Self::of_lattice(rows, columns, Wrap::Both)
    }

    fn of_lattice(rows: usize, columns: usize, wrap: Wrap) -> Result<Self> {
        let lattice = Lattice::new(rows, columns, wrap);
        let (family, least) = (lattice.family(), if lattice.wraps_vertically() { 3 } else { 1 });
        if rows.min(columns) < least {
            return Err(Error::invalid(format!("a {family} needs sides of {least} or more")));
        }
        if rows.saturating_mul(columns) > limits::BOARD_CARDS {
            let limit = limits::grouped(limits::BOARD_CARDS);
            return Err(Error::invalid(format!("a {family} is limited to {limit} cards")));
        }
        Ok(Self(Shape::Lattice(lattice)))
    }

    /// The graph with these edges between positions below 128. A deal may have more cards than the edges
    /// mention; those have no neighbours.
    pub fn from_edges(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let mut list = EdgeList::default();
        for (a, b) in edges {
            list.join(a, b).map_err(Error::Invalid)?;
        }
        Self::of_edges(&list)
    }

    fn of_edges(edges: &EdgeList) -> Result<Self> {
        let adjacency = edges.graph().map_err(Error::Invalid)?;
        Ok(Self(Shape::Graph(Arc::new(Graph { adjacency, file: None }))))
    }

    /// Reads an edge list: two positions a line, and `#` comments.
    pub fn read_edges(source: impl Read) -> Result<Self> {
        Self::of_edges(&edge_list::read(source)?)
    }

    /// The board named `row`, `ring`, `grid:RxC`, `torus:RxC` or `edges:FILE`. The last reads that file.
    pub fn from_name(name: &str) -> Result<Self> {
        let unknown = || {
            let names = "row, ring, grid:RxC, torus:RxC or edges:FILE";
            Error::invalid(format!("{} is not a board; write {names}, for example grid:4x5", excerpt(name)))
        };
        let (family, detail) = name.split_once(':').unwrap_or((name, ""));
        match (family.to_ascii_lowercase().as_str(), detail) {
            ("row", "") => Ok(Self::row()),
            ("ring", "") => Ok(Self::ring()),
            (family @ ("grid" | "torus"), sides) => {
                let sides =
                    sides.split_once(['x', 'X', '×']).and_then(|(r, c)| whole_number(r).zip(whole_number(c)));
                let (rows, columns) = sides.ok_or_else(unknown)?;
                if family == "torus" { Self::torus(rows, columns) } else { Self::grid(rows, columns) }
            }
            ("edges", path) if !path.is_empty() => {
                let board = File::open(path).map_err(Error::from).and_then(Self::read_edges);
                Ok(board.map_err(|error| error.in_file(Path::new(path)))?.called(path))
            }
            _ => Err(unknown()),
        }
    }

    /// The board's family.
    pub fn kind(&self) -> BoardKind {
        match self.0 {
            Shape::Row => BoardKind::Row,
            Shape::Ring => BoardKind::Ring,
            Shape::Lattice(lattice) if lattice.wraps_vertically() => BoardKind::Torus,
            Shape::Lattice(_) => BoardKind::Grid,
            Shape::Graph(_) => BoardKind::Graph,
        }
    }

    /// The number of cards of a grid or torus, or the number that a graph's edges mention.
    pub fn cards(&self) -> Option<usize> {
        match &self.0 {
            Shape::Row | Shape::Ring => None,
            Shape::Lattice(lattice) => Some(lattice.cards()),
            Shape::Graph(graph) => Some(graph.adjacency.cards()),
        }
    }

    /// The cards in each row of a grid or torus.
    pub fn columns(&self) -> Option<usize> {
        match self.0 {
            Shape::Lattice(lattice) => Some(lattice.columns()),
            _ => None,
        }
    }

    /// The edges of a graph, each once, as [`Board::from_edges`] takes them. Other boards have none to list.
    ///
    /// ```
    /// use flipdeck::Board;
    ///
    /// let graph = Board::from_edges([(2, 1), (0, 1), (1, 2)])?;
    /// assert_eq!(graph.edges(), Some(vec![(0, 1), (1, 2)]));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn edges(&self) -> Option<Vec<(usize, usize)>> {
        let Shape::Graph(graph) = &self.0 else { return None };
        Some(graph.adjacency.pairs().map(|[a, b]| (a as usize, b as usize)).collect())
    }

    /// Makes a graph print as `edges:FILE`. Other boards stay as they are.
    pub(crate) fn called(mut self, file: &str) -> Self {
        if let Shape::Graph(graph) = &mut self.0 {
            Arc::make_mut(graph).file = Some(file.to_owned());
        }
        self
    }

    /// The positions next to one of `cards` positions, in no particular order.
    #[inline]
    pub(crate) fn neighbours(&self, cards: usize, position: usize) -> impl Iterator<Item = usize> {
        let along_line =
            |wraps| lattice::beside(position as u32, cards as u32, wraps).into_iter().flatten().collect();
        let (computed, listed): (SmallVec<[u32; 4]>, &[u32]) = match &self.0 {
            Shape::Row => (along_line(false), &[]),
            Shape::Ring => (along_line(true), &[]),
            Shape::Lattice(lattice) => (lattice.neighbours(position as u32), &[]),
            Shape::Graph(graph) => (SmallVec::new(), graph.adjacency.neighbours(position)),
        };
        computed.into_iter().chain(listed.iter().copied()).map(|neighbour| neighbour as usize)
    }

    /// The rows and columns of any board but a graph. A row or a ring is a single row of `cards`.
    pub(crate) fn lattice(&self, cards: usize) -> Option<Lattice> {
        match self.0 {
            Shape::Row => Some(Lattice::new(1, cards, Wrap::Neither)),
            Shape::Ring => Some(Lattice::new(1, cards, Wrap::Sideways)),
            Shape::Lattice(lattice) => Some(lattice),
            Shape::Graph(_) => None,
        }
    }

    pub(crate) fn is_row(&self) -> bool {
        matches!(self.0, Shape::Row)
    }

    /// The number of cards asked for, or else the board's own.
    pub(crate) fn size(&self, cards: Option<usize>) -> Result<usize> {
        let cards = cards
            .or(self.cards())
            .ok_or_else(|| Error::invalid(format!("a {self} needs a number of cards")))?;
        self.check_fit(cards).map(|()| cards)
    }

    /// Refuses a number of cards that this board cannot hold.
    pub(crate) fn check_fit(&self, cards: usize) -> Result<()> {
        let cause = match (&self.0, self.cards()) {
            (Shape::Row, _) => return limits::check("a row", cards, limits::ROW_CARDS),
            (Shape::Ring, _) if cards < 3 => format!("a ring needs 3 cards or more, not {cards}"),
            (Shape::Lattice(_), Some(size)) if cards != size => {
                format!("{self} holds {size} cards, not {cards}")
            }
            (Shape::Graph(_), Some(size)) if cards < size => {
                format!("{self} has an edge to position {}, so it needs {size} cards, not {cards}", size - 1)
            }
            (Shape::Ring, _) => return limits::check("a board other than a row", cards, limits::RING_CARDS),
            _ => return limits::check("a board other than a row", cards, limits::BOARD_CARDS),
        };
        Err(Error::Invalid(cause))
    }
}

/// Reads digits alone. A number too large to hold saturates, and so meets the caller's own limit.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| text.parse().unwrap_or(usize::MAX))
}

impl fmt::Display for Board {
    /// The form that [`Board::from_name`] reads, or `edges` alone for a graph that came from no file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shape::Row => f.write_str("row"),
            Shape::Ring => f.write_str("ring"),
            Shape::Lattice(lattice) => {
                write!(f, "{}:{}x{}", lattice.family(), lattice.rows(), lattice.columns())
            }
            Shape::Graph(graph) => match &graph.file {
                Some(path) => write!(f, "edges:{}", escape(path)),
                None => f.write_str("edges"),
            },
        }
    }
}
