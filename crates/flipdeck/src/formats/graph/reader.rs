//! From the name of a board, or an open file, to the board.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flipdeck_text::{Encoding, excerpt};

use super::signed::{self, graph6};
use super::source::{Memory, Opening};
use super::{Ends, GraphFormat, plain};
use crate::error::{Error, Result};
use crate::model::{Board, FAMILIES, Graph, whole_number};

/// Reads boards, with the settings that a graph's file may need.
///
/// ```
/// use flipdeck::{BoardReader, GraphFormat};
///
/// let file = "person,friend\nAl,Bo\nBo,Cy\n".as_bytes();
/// assert!(BoardReader::new().read_graph(file).is_err());
///
/// let board = BoardReader::new().with_graph_format(GraphFormat::Table).read_graph(file)?;
/// assert_eq!(board.cards(), Some(3));
/// # Ok::<(), flipdeck::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardReader {
    format: Option<GraphFormat>,
    encoding: Encoding,
    memory_limit: Option<u64>,
}

impl BoardReader {
    /// A reader of UTF-8 that refuses a file with two readings, and uses at most half of the memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Settles how a file without a signature is read.
    #[must_use]
    pub fn with_graph_format(self, format: GraphFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the encoding of a file that has no byte-order mark.
    #[must_use]
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Ends with [`Error::Unknown`] rather than use more than about so many bytes.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// As [`Board::from_name`].
    pub fn open(&self, name: &str) -> Result<Board> {
        let unknown = || {
            let names = Board::names_in_words();
            Error::invalid(format!("{} is not a board; write {names}, for example grid:4x5", excerpt(name)))
        };
        let with_sides = |family: &str, sides: &str| {
            let family = FAMILIES.iter().find(|known| known.name == family).ok_or_else(unknown)?;
            let (rows, columns) = sides.split_once(['x', 'X', '×']).ok_or_else(unknown)?;
            let (rows, columns) = whole_number(rows).zip(whole_number(columns)).ok_or_else(unknown)?;
            Board::of_kind(family.kind, rows, columns)
        };
        let (family, detail) = name.split_once(':').unwrap_or((name, ""));
        match (family.to_ascii_lowercase().as_str(), detail) {
            ("row", "") => Ok(Board::row()),
            ("ring", "") => Ok(Board::ring()),
            ("graph6", text) if !text.is_empty() => {
                Memory::new(self.memory_limit).check(graph6::bytes(text))?;
                Board::from_graph6(text)
            }
            ("edges", path) if !path.is_empty() => self.read_file(path, Ends::Positions),
            ("graph", path) if !path.is_empty() => self.read_file(path, Ends::Names),
            (family, sides) => with_sides(family, sides),
        }
    }

    /// As [`Board::read_edges`].
    pub fn read_edges(&self, mut source: impl Read) -> Result<Board> {
        self.read(&mut source, Ends::Positions)
    }

    /// As [`Board::read_graph`].
    pub fn read_graph(&self, mut source: impl Read) -> Result<Board> {
        self.read(&mut source, Ends::Names)
    }

    fn read_file(&self, path: &str, ends: Ends) -> Result<Board> {
        match File::open(path).map_err(Error::from).and_then(|mut file| self.read(&mut file, ends)) {
            Ok(board) => Ok(board.with_file_name(path)),
            // A limit is no fault of the file, and callers tell the two apart.
            Err(limit @ Error::Unknown(_)) => Err(limit),
            Err(error) => Err(error.in_file(Path::new(path))),
        }
    }

    fn read(&self, bytes: &mut dyn Read, ends: Ends) -> Result<Board> {
        let opening = Opening::new(bytes, self.encoding, Memory::new(self.memory_limit))?;
        let graph = match signed::Document::of(&opening.start) {
            Some(document) => document.read(opening, ends, self.format)?,
            None => {
                let mut source = opening.into_lines();
                let top = source.top()?;
                match signed::read_lines(&mut source, &top, ends)? {
                    Some(graph) => graph,
                    None => plain::read(&mut source, &top, ends, self.format)?,
                }
            }
        };
        match ends {
            Ends::Positions => as_positions(graph).map(Graph::into_board),
            // That is what an export leaves when it fails.
            Ends::Names if graph.names().is_some_and(|names| names.get(0).is_none()) => {
                Err(Error::invalid("the file has no cards"))
            }
            Ends::Names => Ok(graph.into_board()),
        }
    }
}

/// A file that lists its cards serves `edges:` if they are called by their positions.
fn as_positions(graph: Graph) -> Result<Graph> {
    let Some(names) = graph.names() else {
        return Ok(if graph.is_whole() { graph.into_open() } else { graph });
    };
    let is_misnamed =
        |&position: &usize| names.get(position).and_then(|name| whole_number(&name)) != Some(position);
    match (0..graph.adjacency().cards()).find(is_misnamed) {
        Some(position) => Err(Error::invalid(format!(
            "the file lists its cards, and card {position} is not among them; `graph:` reads them as names"
        ))),
        None => Ok(graph.into_open()),
    }
}

impl Board {
    /// The forms that [`Board::from_name`] reads, as a list in words.
    pub fn names_in_words() -> String {
        let with_sides: String = FAMILIES.iter().map(|family| format!("{}:RxC, ", family.name)).collect();
        format!("row, ring, {with_sides}graph6:TEXT, edges:FILE or graph:FILE")
    }

    /// The board of a name such as `ring`, `grid:4x5` or `graph6:TEXT`; [`Board::names_in_words`] lists the forms.
    /// `edges:FILE` and `graph:FILE` read that file, and [`BoardReader`] has the settings for it.
    pub fn from_name(name: &str) -> Result<Self> {
        BoardReader::new().open(name)
    }

    /// One graph in graph6 or sparse6.
    ///
    /// ```
    /// let star = flipdeck::Board::from_graph6("Cs")?;
    /// assert_eq!(star.edges(), Some(vec![(0, 1), (0, 2), (0, 3)]));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn from_graph6(text: &str) -> Result<Self> {
        Ok(Graph::whole(graph6::parse(text)?).written_as_graph6(graph6::bare(text)).into_board())
    }

    /// Reads what `edges:FILE` does: edges between positions, as [`Board::from_pairs`] takes them.
    pub fn read_edges(source: impl Read) -> Result<Self> {
        BoardReader::new().read_edges(source)
    }

    /// Reads what `graph:FILE` does: a graph that names its cards, in any format. Positions follow the names:
    /// ascending if all are whole numbers, and else by first appearance.
    ///
    /// ```
    /// let board = flipdeck::Board::read_graph("source,target\nBo,Al\nBo,Cy\n".as_bytes())?;
    /// assert_eq!((board.position("Al"), board.name(2).as_deref()), (Some(1), Some("Cy")));
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn read_graph(source: impl Read) -> Result<Self> {
        BoardReader::new().read_graph(source)
    }
}
