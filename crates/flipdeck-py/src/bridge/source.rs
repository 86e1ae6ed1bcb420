//! The bytes of a bridge file.

use std::io::Read;

use flipdeck_bridge::Encoding;
use pyo3::prelude::*;

use crate::error::invalid;
use crate::file::File;
use crate::values::{Arg, text};

pub(super) type Source = Box<dyn Read + Send>;

/// A file that is open for bytes, as the readers take it. `encoding` is a label such as "windows-1252".
pub(super) fn decoded(file: Py<PyAny>, encoding: Option<Arg>) -> PyResult<Source> {
    let Some(label) = encoding else { return Ok(Box::new(File(file))) };
    let encoding: Encoding = text("encoding", label)?.parse().map_err(invalid)?;
    Ok(Box::new(encoding.decode(File(file))))
}

/// The message of a reader, with the program's options spelt as Python's arguments.
pub(super) fn in_python_words(message: &str) -> String {
    message
        .replace("--as-dealer", "as_dealer=True")
        .replace("--encoding windows-1252", "encoding=\"windows-1252\"")
}
