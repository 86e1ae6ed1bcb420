//! The libraries' errors as Python exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use flipdeck::{Error, Resource};
use flipdeck_bridge::Exhausted;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(flipdeck._errors, BudgetExceeded);

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(in_python_words(&cause.to_string()))
}

/// The readers give their advice in the program's options.
pub(crate) fn in_python_words(message: &str) -> String {
    const SPELLINGS: [(&str, &str); 5] = [
        ("--as-dealer", "as_dealer=True"),
        ("--encoding ", "encoding="),
        ("--graph-format ", "graph_format="),
        ("--graph-format", "graph_format"),
        ("--board", "board"),
    ];
    SPELLINGS.iter().fold(message.to_owned(), |message, (option, keyword)| message.replace(option, keyword))
}

/// The value of `BudgetExceeded.resource`.
fn resource_name(resource: Resource) -> &'static str {
    match resource {
        Resource::Time => "time",
        Resource::Memory => "memory",
        Resource::Work => "work",
        Resource::Size => "size",
        _ => "island",
    }
}

pub(crate) fn raise(error: impl Into<flipdeck_app::Error>) -> PyErr {
    match error.into() {
        flipdeck_app::Error::Game(error) => raise_of_game(error),
        flipdeck_app::Error::Bridge(error) => raise_bridge(error),
        error => invalid(error),
    }
}

/// The exception for a budget that ran out, with what was found until then under an attribute.
pub(crate) fn exceeded(resource: Resource, attribute: &str, found: Bound<PyAny>) -> PyErr {
    let error = raise(Error::Unknown(resource));
    error.value(found.py()).setattr(attribute, found).err().unwrap_or(error)
}

fn raise_of_game(error: Error) -> PyErr {
    match error {
        Error::Unknown(resource) => BudgetExceeded::new_err(resource_name(resource)),
        Error::File { path, error, .. } => raise_in_file(*error, &path),
        Error::Io(error) => error.into(),
        error => invalid(error),
    }
}

pub(crate) fn raise_in_file(error: Error, path: &Path) -> PyErr {
    let named =
        |cause: &dyn Display| invalid(format!("{}: {cause}", flipdeck_text::escape(&path.to_string_lossy())));
    match error {
        Error::Io(error) if error.get_ref().is_some_and(|inner| inner.is::<PyErr>()) => error.into(),
        Error::Io(error) => os_error(&error, path).unwrap_or_else(|| named(&error)),
        Error::Unknown(_) => raise(error),
        error => named(&error),
    }
}

/// The exception that `open` would raise. `None` if the fault is in what the file holds.
fn os_error(error: &io::Error, path: &Path) -> Option<PyErr> {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default().to_owned();
    let path = path.as_os_str().to_owned();
    Some(match error.raw_os_error() {
        Some(code) if cfg!(windows) => PyOSError::new_err((code, cause, path, code)),
        Some(code) => PyOSError::new_err((code, cause, path)),
        // The wrappers of a temporary file hide the code, but keep the kind.
        None if matches!(
            error.kind(),
            io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput | io::ErrorKind::Other
        ) =>
        {
            return None;
        }
        None => io::Error::new(error.kind(), format!("{}: {cause}", path.display())).into(),
    })
}

fn raise_bridge(error: flipdeck_bridge::Error) -> PyErr {
    match error {
        // The search gave itself a time limit.
        flipdeck_bridge::Error::Exhausted(Exhausted::Time) | flipdeck_bridge::Error::TooRare => {
            raise(Error::Unknown(Resource::Time))
        }
        flipdeck_bridge::Error::Exhausted(Exhausted::Memory) => raise(Error::Unknown(Resource::Memory)),
        error => invalid(error),
    }
}
