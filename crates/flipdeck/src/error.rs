use std::path::{Path, PathBuf};
use std::{fmt, io};

use flipdeck_text::{ReadError, SyntaxError, escape};

/// Why a question got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that cannot be read.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// A request that makes no sense or is past a limit.
    #[error("{0}")]
    Invalid(String),
    /// A budget ran out, so the answer is unknown.
    #[error("the {0} ran out")]
    Unknown(Resource),
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One of the other errors, in a named file.
    #[error("{}: {error}", escape(&path.to_string_lossy()))]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong with it.
        error: Box<Error>,
    },
}

impl Error {
    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid(cause.into())
    }

    /// What cannot happen. It is reported rather than answered wrongly.
    #[cold]
    pub(crate) fn fault(what: &str) -> Self {
        Self::Invalid(format!("{what}, which is a fault in flipdeck"))
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::File { path: path.to_owned(), error: Box::new(self) }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Syntax(error) => Self::Syntax(error),
            ReadError::Io(error) => Self::Io(error),
            other => Self::invalid(other.to_string()),
        }
    }
}

/// What a search can run out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Resource {
    /// See [`Solver::with_time_limit`](crate::Solver::with_time_limit).
    Time,
    /// See [`Solver::with_memory_limit`](crate::Solver::with_memory_limit).
    Memory,
    /// See [`Solver::with_max_islands`](crate::Solver::with_max_islands).
    Islands,
    /// The work that flipdeck spends on the verdict of one block of a large board. It has no setting.
    Work,
    /// The size up to which an analysis knows chances and stranded cards: islands of 128 cards, and a chance that an
    /// `f64` holds. It has no setting.
    Size,
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit",
            Self::Memory => "memory limit",
            Self::Islands => "island limit",
            Self::Work => "work limit for one block",
            Self::Size => {
                "size limit for chances and stranded cards (islands of 128 cards, chances from 2.3e-308 up)"
            }
        })
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
