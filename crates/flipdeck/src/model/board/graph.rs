//! Boards that are given by their edges.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use flipdeck_text::escape;

use super::names::{Names, Words, composed};
use super::{Adjacency, Board, EdgeList, Form};
use crate::error::{Error, Result};
use crate::model::limits;

impl Board {
    /// The graph with these edges between positions. A deal may have more cards than the edges mention; those have
    /// no neighbours. A loop changes nothing in the game, and is ignored.
    pub fn from_edges(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        Ok(Graph::open(joined(EdgeList::default(), edges)?.graph().map_err(Error::Invalid)?).into_board())
    }

    /// As [`Board::from_edges`], for a user's pairs, which may count from 1 by mistake. If no edge has card 0, the
    /// board refuses to give the number of cards: a deal has to, or the caller.
    ///
    /// ```
    /// use flipdeck::{Board, Census};
    ///
    /// let board = Board::from_pairs([(1, 2), (2, 3)])?;
    /// assert!(Census::new(board.clone(), None).is_err());
    /// assert!(Census::new(board, Some(4)).is_ok());
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn from_pairs(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        Ok(Graph::of_positions(&joined(EdgeList::default(), edges)?).map_err(Error::Invalid)?.into_board())
    }

    /// The graph of exactly `cards` cards with these edges between their positions.
    pub fn from_graph(cards: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        limits::check("a graph", cards, limits::BOARD_CARDS)?;
        let adjacency = joined(EdgeList::of_cards(cards), edges)?.graph().map_err(Error::Invalid)?;
        if adjacency.cards() > cards {
            return Err(Error::invalid(format!(
                "a graph of {cards} cards has no position {}",
                adjacency.cards() - 1
            )));
        }
        Ok(Graph::whole(adjacency).into_board())
    }

    /// The file that a graph came from.
    pub fn file(&self) -> Option<&str> {
        match &self.as_graph()?.source {
            Source::File(path) => Some(path),
            Source::Program | Source::Graph6(_) => None,
        }
    }

    /// Whether its name is all that it takes to make this board again. A graph from a file or a program needs its edges.
    pub fn is_in_its_name(&self) -> bool {
        self.as_graph().is_none_or(|graph| matches!(graph.source, Source::Graph6(_)))
    }

    /// Whether a deal may have more cards than [`Board::cards`], as beside a list of edges.
    pub fn takes_more_cards(&self) -> bool {
        self.as_graph().is_some_and(|graph| !graph.is_whole())
    }

    /// Makes a graph print as `edges:FILE` or `graph:FILE`, for one that was carried to where its file is not. Other boards
    /// stay as they are.
    #[must_use]
    pub fn with_file_name(mut self, file: &str) -> Self {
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

    /// Always empty.
    #[deprecated(since = "0.2.0", note = "a file that may have been meant otherwise is refused")]
    pub fn notes(&self) -> &[String] {
        &[]
    }

    /// The same graph with a name for each card. `None` for another board, or unless the names are all different.
    pub fn with_card_names(&self, names: &[String]) -> Option<Self> {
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

fn joined(mut list: EdgeList, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<EdgeList> {
    for (a, b) in edges {
        list.join(a, b).map_err(Error::Invalid)?;
    }
    Ok(list)
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    adjacency: Adjacency,
    extent: Extent,
    source: Source,
    names: Option<Names>,
    /// Whether a user gave the positions and left 0 out. It has no part in equality.
    may_count_from_1: bool,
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
    pub(crate) fn open(adjacency: Adjacency) -> Self {
        Self {
            adjacency,
            extent: Extent::Open,
            source: Source::Program,
            names: None,
            may_count_from_1: false,
        }
    }

    /// A graph that holds all the cards.
    pub(crate) fn whole(adjacency: Adjacency) -> Self {
        Self { extent: Extent::Whole, ..Self::open(adjacency) }
    }

    /// An open graph of the positions that a user gave.
    pub(crate) fn of_positions(edges: &EdgeList) -> Result<Self, String> {
        Ok(Self { may_count_from_1: !edges.has_card_0(), ..Self::open(edges.graph()?) })
    }

    /// The same graph, open and without its names.
    pub(crate) fn into_open(self) -> Self {
        Self::open(self.adjacency)
    }

    /// Refuses to give the number of cards if that would add a card 0 which the user may not have meant.
    pub(super) fn check_own_size(&self) -> Result<()> {
        if !self.may_count_from_1 {
            return Ok(());
        }
        let fix = match self.source {
            Source::File(_) => "use `graph:`, which reads numbers as names",
            Source::Program | Source::Graph6(_) => "subtract 1 from each",
        };
        Err(Error::invalid(format!(
            "{self}: no edge has card 0; if the cards count from 1, {fix}; otherwise give the number of cards, or \
             the whole deal"
        )))
    }

    pub(crate) fn into_board(self) -> Board {
        Board(Form::Graph(Arc::new(self)))
    }

    pub(crate) fn with_names(self, names: Names) -> Self {
        Self { names: Some(names), ..self }
    }

    /// Makes the graph print as `graph6:TEXT`.
    pub(crate) fn written_as_graph6(self, text: &str) -> Self {
        Self { source: Source::Graph6(text.to_owned()), ..self }
    }

    #[inline]
    pub(crate) fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.extent == Extent::Whole
    }

    pub(crate) fn names(&self) -> Option<&Names> {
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
