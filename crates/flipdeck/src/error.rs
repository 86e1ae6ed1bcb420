use std::io;
use std::path::{Path, PathBuf};

use flipdeck_runtime::Halt;
pub use flipdeck_runtime::Resource;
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

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Spent(resource) => Self::Unknown(resource),
            Halt::Cancelled => Self::Cancelled,
            Halt::NoThreads => io::Error::other("cannot start so many threads; try fewer").into(),
        }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
