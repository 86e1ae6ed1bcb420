//! Boards that are given by their edges.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use flipdeck_text::escape;

use super::formats::{self, Ends, graph6};
use super::names::{Words, composed};
use super::{Adjacency, Board, EdgeList, Form, Names};
use crate::error::{Error, Result};
use crate::model::limits;

impl Board {
    /// The graph with these edges between positions. A deal may have more cards than the edges mention; those have
    /// no neighbours.
    pub fn from_edges(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        Ok(Graph::open(adjacency_of(EdgeList::default(), edges)?).into_board())
    }

    /// The graph of exactly `cards` cards with these edges between their positions.
    pub fn from_graph(cards: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        limits::check("a graph", cards, limits::BOARD_CARDS)?;
        let adjacency = adjacency_of(EdgeList::of_cards(cards), edges)?;
        if adjacency.cards() > cards {
            return Err(Error::invalid(format!(
                "a graph of {cards} cards has no position {}",
                adjacency.cards() - 1
            )));
        }
        Ok(Graph::whole(adjacency).into_board())
    }

    /// One graph in graph6 or sparse6.
    ///
    /// ```
    /// let star = flipdeck::Board::from_graph6("Cs")?;
    /// assert_eq!(star.edges(), Some(vec![(0, 1), (0, 2), (0, 3)]));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn from_graph6(text: &str) -> Result<Self> {
        let source = Source::Graph6(graph6::bare(text).to_owned());
        Ok(Graph { source, ..Graph::whole(graph6::parse(text)?) }.into_board())
    }

    /// Reads what `edges:FILE` does: a list or a table of edges between positions.
    pub fn read_edges(source: impl Read) -> Result<Self> {
        formats::read(source, Ends::Positions).map(Graph::into_board)
    }

    /// Reads what `graph:FILE` does: a list or a table of edges between names, DIMACS, PACE, graph6 or sparse6.
    /// Positions follow the names: ascending if all are whole numbers, and else by first appearance.
    ///
    /// ```
    /// let board = flipdeck::Board::read_graph("source,target\nBo,Al\nBo,Cy\n".as_bytes())?;
    /// assert_eq!((board.position("Al"), board.name(2).as_deref()), (Some(1), Some("Cy")));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn read_graph(source: impl Read) -> Result<Self> {
        formats::read(source, Ends::Names).map(Graph::into_board)
    }

    pub(super) fn of_file(path: &str, ends: Ends) -> Result<Self> {
        let graph = File::open(path).map_err(Error::from).and_then(|file| formats::read(file, ends));
        Ok(graph.map_err(|error| error.in_file(Path::new(path)))?.into_board().called(path))
    }

    /// Makes a graph print as `edges:FILE` or `graph:FILE`. Other boards stay as they are.
    pub(crate) fn called(mut self, file: &str) -> Self {
        if let Form::Graph(graph) = &mut self.0 {
            Arc::make_mut(graph).source = Source::File(file.to_owned());
        }
        self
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
        Some(self.as_graph()?.adjacency.pairs().map(|[a, b]| (a as usize, b as usize)).collect())
    }

    /// Whether this is a graph that names its cards.
    pub fn has_names(&self) -> bool {
        self.names().is_some()
    }

    /// The name that a graph gives to a position.
    pub fn name(&self, position: usize) -> Option<Cow<'_, str>> {
        self.names()?.get(position)
    }

    /// The position to which a graph gives this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names()?.position(name)
    }

    /// What a user should be told about how a graph's file was read, where it may have been meant otherwise.
    pub fn notes(&self) -> &[String] {
        self.as_graph().map_or(&[], |graph| &graph.notes)
    }

    pub(crate) fn renamed(&self, names: &[String]) -> Option<Self> {
        let (adjacency, words) =
            (self.as_graph()?.adjacency(), Words::from_iter(names.iter().map(|name| composed(name).into())));
        (words.len() == adjacency.cards())
            .then(|| Graph::whole(adjacency.clone()).with_names(Names::Words(words)).into_board())
    }

    fn names(&self) -> Option<&Names> {
        self.as_graph()?.names()
    }

    fn as_graph(&self) -> Option<&Graph> {
        if let Form::Graph(graph) = &self.0 { Some(graph) } else { None }
    }
}

fn adjacency_of(mut list: EdgeList, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Adjacency> {
    for (a, b) in edges {
        list.join(a, b).map_err(Error::Invalid)?;
    }
    list.graph().map_err(Error::Invalid)
}

#[derive(Clone, Debug)]
pub(super) struct Graph {
    adjacency: Adjacency,
    extent: Extent,
    source: Source,
    names: Option<Names>,
    /// They have no part in equality.
    notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Extent {
    /// A deal may have more cards than the edges mention.
    Open,
    /// All of its cards are known.
    Whole,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Program,
    File(String),
    Graph6(String),
}

impl Graph {
    /// A graph beside which a deal may have more cards.
    pub(super) fn open(adjacency: Adjacency) -> Self {
        Self { adjacency, extent: Extent::Open, source: Source::Program, names: None, notes: Vec::new() }
    }

    /// A graph that holds all the cards.
    pub(super) fn whole(adjacency: Adjacency) -> Self {
        Self { extent: Extent::Whole, ..Self::open(adjacency) }
    }

    fn into_board(self) -> Board {
        Board(Form::Graph(Arc::new(self)))
    }

    pub(super) fn with_names(self, names: Names) -> Self {
        Self { names: Some(names), ..self }
    }

    pub(super) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    #[inline]
    pub(super) fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    pub(super) fn is_whole(&self) -> bool {
        self.extent == Extent::Whole
    }

    pub(super) fn names(&self) -> Option<&Names> {
        self.names.as_ref()
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (&self.adjacency, self.extent, &self.source, &self.names)
            == (&other.adjacency, other.extent, &other.source, &other.names)
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.adjacency, self.extent, &self.source).hash(state);
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = if self.is_whole() { "graph" } else { "edges" };
        match &self.source {
            Source::Program => f.write_str(family),
            Source::File(path) => write!(f, "{family}:{}", escape(path)),
            Source::Graph6(text) => write!(f, "graph6:{text}"),
        }
    }
}
