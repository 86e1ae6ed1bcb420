//! The readings of a file that has no signature.

use std::fmt;
use std::str::FromStr;

use flipdeck_text::excerpt;

use crate::error::Error;

/// How to read a graph file whose content leaves that open. A format with a signature, such as DIMACS, needs none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// No header: each line starts with the two ends of an edge.
    Edges,
    /// A header, and then an edge a line.
    Table,
    /// A first line with the numbers of cards and edges, and then an edge a line.
    Counted,
    /// An adjacency matrix.
    Matrix,
    /// METIS: the numbers of cards and edges, and then a line with the neighbours of each card.
    Metis,
}

impl GraphFormat {
    /// Every format.
    pub const ALL: [Self; 5] = [Self::Edges, Self::Table, Self::Counted, Self::Matrix, Self::Metis];

    /// The name that `--graph-format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Table => "table",
            Self::Counted => "counted",
            Self::Matrix => "matrix",
            Self::Metis => "metis",
        }
    }

    /// The advice to choose one of these readings, each with what has to be true of the file.
    pub(crate) fn advice(readings: &[Self]) -> String {
        let choice = |reading: &Self| {
            let condition = match reading {
                Self::Edges => "every line starts with the two ends of an edge",
                Self::Table => "the first line is a header",
                Self::Counted => "the first line has the numbers of cards and edges",
                Self::Matrix => "the file is an adjacency matrix",
                Self::Metis => "the file is METIS, with a line of neighbours for each card",
            };
            format!("`--graph-format {reading}` if {condition}")
        };
        format!("add {}", readings.iter().map(choice).collect::<Vec<_>>().join(", or "))
    }
}

impl fmt::Display for GraphFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for GraphFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::invalid(format!("{} is not a graph format; write one of {names}", excerpt(name)))
        })
    }
}
