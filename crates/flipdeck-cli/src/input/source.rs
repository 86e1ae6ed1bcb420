//! Files and standard input, as text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use flipdeck::Board;
use flipdeck_text::Encoding;

use crate::context::Context;
use crate::failure::{Failure, Outcome};

pub(crate) type Reader = Box<dyn Read + Send>;

/// An open file or standard input, with the name that messages give it.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) reader: Reader,
}

impl Source {
    /// The value of an option, to be read as a file is.
    pub(crate) fn of_option(option: &str, value: String) -> Self {
        Self { name: option.to_owned(), reader: Box::new(io::Cursor::new(value)) }
    }

    fn new(name: String, source: impl Read + Send + 'static, encoding: Option<Encoding>) -> Self {
        match encoding {
            Some(encoding) => Self { name, reader: Box::new(encoding.decode(source)) },
            None => Self { name, reader: Box::new(source) },
        }
    }
}

/// Opens sources in the encoding of `--encoding`.
#[derive(Clone, Copy)]
pub(crate) struct Sources {
    of_files: Option<Encoding>,
    of_stdin: Option<Encoding>,
}

impl Sources {
    pub(crate) fn new(context: &Context) -> Self {
        Self { of_files: context.common.encoding, of_stdin: context.common.encoding }
    }

    /// Each command of a pipe needs `--encoding` for the file of its board, and what they print for each other is UTF-8.
    pub(crate) fn beside(self, board: Option<&Board>) -> Self {
        Self { of_stdin: self.of_stdin.filter(|_| board.and_then(Board::file).is_none()), ..self }
    }

    /// The path `-` is standard input.
    pub(crate) fn open(self, path: &Path) -> Outcome<Source> {
        if path == Path::new("-") {
            return Ok(self.stdin());
        }
        let file = File::open(path).map_err(|error| Failure::at(path.display(), error))?;
        Ok(Source::new(path.display().to_string(), file, self.of_files))
    }

    pub(crate) fn stdin(self) -> Source {
        Source::new("standard input".to_owned(), io::stdin(), self.of_stdin)
    }

    /// The file if one is named, or else standard input unless that is a terminal.
    pub(crate) fn file_or_pipe(self, file: Option<&Path>) -> Outcome<Option<Source>> {
        match file {
            Some(path) => self.open(path).map(Some),
            None => Ok((!io::stdin().is_terminal()).then(|| self.stdin())),
        }
    }
}
