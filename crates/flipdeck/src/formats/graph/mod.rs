//! Reads graphs. A file gets its one reading, or a refusal that names the readings.
//!
//! | module | job |
//! |---|---|
//! | `reader` | the public way in, and the names of boards |
//! | `signed` | the formats that say what they are |
//! | `plain` | rows of cells, and the rules that give them one reading |
//! | `source` | the text of a file, within the memory limit |
//! | `collector`, `named`, `numbered` | from edges to a graph |

mod collector;
mod fields;
mod format;
mod named;
mod numbered;
mod plain;
mod reader;
mod signed;
mod source;

pub use format::GraphFormat;
pub use plain::END_COLUMNS;
pub use reader::BoardReader;

/// What the ends of an edge are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    /// `edges:FILE`
    Positions,
    /// `graph:FILE`
    Names,
}
