//! Reads from a Python file, which lets go of the GIL while it waits, and stops on Ctrl-C.

use std::io::{self, Read};

use flipdeck::Encoding;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// A file that was opened with `open(path, "rb", buffering=0)`. Python's exceptions pass through as the
/// payload of an [`io::Error`].
struct File(Py<PyAny>);

pub(crate) type Reader = Box<dyn Read + Send>;

/// Reads such a file in an encoding, if one is named.
pub(crate) fn reader(file: Py<PyAny>, encoding: Option<Encoding>) -> Reader {
    match encoding {
        Some(encoding) => Box::new(encoding.decode(File(file))),
        None => Box::new(File(file)),
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = |py: Python| -> PyResult<usize> {
            py.check_signals()?;
            let bytes = self.0.bind(py).call_method1("read", (buffer.len(),))?;
            Ok(bytes.cast::<PyBytes>()?.as_bytes().read(buffer)?)
        };
        Python::attach(read).map_err(io::Error::other)
    }
}
