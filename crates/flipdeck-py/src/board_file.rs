//! The file of `census(boards=...)`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use flipdeck::Error;
use flipdeck::internal::board_entries;
use flipdeck_text::Entries;
use pyo3::prelude::*;

use crate::error::raise_in_file;
use crate::file::File;

/// The number of a line, and either its board or what is wrong with it.
type Line = (u64, Option<String>, Option<String>);

/// The lines of an open file of boards, some at a time.
#[pyclass(frozen, module = "flipdeck._native")]
pub(crate) struct BoardReader {
    path: PathBuf,
    entries: Mutex<Entries<File>>,
}

#[pymethods]
impl BoardReader {
    #[new]
    fn new(path: PathBuf, file: Py<PyAny>) -> Self {
        Self { path, entries: Mutex::new(board_entries(File(file))) }
    }

    /// The lines that have arrived, or none at the end. The generator that wraps this lets one thread in at a
    /// time, so the lock is never waited for.
    fn read(&self) -> PyResult<Vec<Line>> {
        let chunk = self.entries.lock().unwrap_or_else(PoisonError::into_inner).next_chunk();
        let chunk = chunk.map_err(|error| raise_in_file(Error::Io(error), &self.path))?;
        let lines = chunk.iter().flat_map(|chunk| chunk.iter()).map(|entry| match entry {
            Ok(entry) => (entry.line(), Some(entry.text().to_owned()), None),
            Err(fault) => (fault.line().unwrap_or_default(), None, Some(fault.cause().to_owned())),
        });
        Ok(lines.collect())
    }
}
