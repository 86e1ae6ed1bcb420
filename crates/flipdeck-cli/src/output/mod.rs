//! Standard output, as text, JSON lines or CSV.

mod field;
mod names;
pub(crate) mod summary;
mod table;

use std::fmt::Display;
use std::io::{self, Write};

use clap::ValueEnum;
pub(crate) use field::{Field, Known, Positions, Verbatim};
use flipdeck::SyntaxError;
pub(crate) use names::{Labels, Names, card_name, cell_quote};
use serde_json::Value;
pub(crate) use table::Align;

use crate::failure::{Failure, Outcome};
use crate::progress;

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
    Csv,
}

/// A buffer of output. Adding to it cannot fail; [`Output::spill`] and [`Output::flush`] do the writing.
pub(crate) struct Output {
    format: Format,
    bytes: Vec<u8>,
    is_live: bool,
    outlives_reader: bool,
}

impl Output {
    /// The buffer in front of standard output.
    pub(crate) fn live(format: Format) -> Self {
        Self { format, bytes: Vec::new(), is_live: true, outlives_reader: false }
    }

    /// A buffer for a worker thread, which keeps everything until it is passed to [`Output::append`].
    pub(crate) fn held(format: Format, capacity: usize) -> Self {
        Self { format, bytes: Vec::with_capacity(capacity), is_live: false, outlives_reader: false }
    }

    /// A closed pipe no longer ends the command, which has a file to write as well.
    pub(crate) fn outlive_reader(&mut self) {
        self.outlives_reader = true;
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn text(&mut self, text: impl Display) {
        // Writing to a vector cannot fail.
        let _ = write!(self.bytes, "{text}");
    }

    /// The buffer itself, for the paths that cannot afford formatting.
    pub(crate) fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    pub(crate) fn line(&mut self, line: impl Display) {
        self.text(line);
        self.bytes.push(b'\n');
    }

    /// A line of text that the caller lays out byte by byte, for speed.
    pub(crate) fn line_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.bytes.push(b'\n');
    }

    /// A value as one line of JSON.
    pub(crate) fn json_line(&mut self, value: &impl serde::Serialize) {
        // Writing to a vector cannot fail.
        self.line_with(|bytes| _ = serde_json::to_writer(bytes, value));
    }

    /// The header, in CSV alone.
    pub(crate) fn header(&mut self, columns: &[&str]) {
        if self.format == Format::Csv {
            self.line(columns.join(","));
        }
    }

    /// A JSON object or a CSV row.
    pub(crate) fn record(&mut self, fields: &[(&str, &dyn Field)]) {
        let (bytes, is_json) = (&mut self.bytes, self.format == Format::Json);
        bytes.extend(is_json.then_some(b'{'));
        for (index, (key, field)) in fields.iter().enumerate() {
            bytes.extend((index > 0).then_some(b','));
            if is_json {
                bytes.push(b'"');
                bytes.extend_from_slice(key.as_bytes());
                bytes.extend_from_slice(b"\":");
                field.write_json(bytes);
            } else {
                field.write_csv(bytes);
            }
        }
        bytes.extend(is_json.then_some(b'}'));
        bytes.push(b'\n');
    }

    /// The one record of a command, with its header.
    pub(crate) fn only_record(&mut self, object: &Value) {
        let entries = || object.as_object().into_iter().flatten();
        self.header(&entries().map(|(key, _)| key.as_str()).collect::<Vec<_>>());
        self.record(&entries().map(|(key, value)| (key.as_str(), value as &dyn Field)).collect::<Vec<_>>());
    }

    /// Holds the place of a bad line in a batch whose records have these columns. `last` is the value of the last one.
    pub(crate) fn invalid(&mut self, fault: &SyntaxError, columns: &[&str], last: Option<&dyn Field>) {
        let (line, error) =
            (fault.line().unwrap_or(0), format!("column {}: {}", fault.column(), fault.cause()));
        match self.format {
            Format::Text => self.line("invalid"),
            Format::Json => {
                let mut fields: Vec<(&str, &dyn Field)> = vec![("line", &line), ("error", &error)];
                fields.extend(columns.last().copied().zip(last));
                self.record(&fields);
            }
            Format::Csv => {
                self.text(format_args!("invalid{}", ",".repeat(columns.len().saturating_sub(1))));
                self.line_with(|bytes| last.write_csv(bytes));
            }
        }
    }

    /// Stands for the records that a spent budget left unwritten.
    pub(crate) fn unknown(&mut self, columns: &[&str]) {
        if self.is_text() {
            return self.line("unknown");
        }
        let unknown: &dyn Field = &Known(None::<u8>);
        self.record(&columns.iter().map(|&column| (column, unknown)).collect::<Vec<_>>());
    }

    /// Writes what a worker thread has held.
    pub(crate) fn append(&mut self, held: &Self) -> Outcome<()> {
        self.flush()?;
        self.write(&held.bytes)
    }

    /// Writes the buffer if it is full. Loops call this, so that their output streams.
    #[inline]
    pub(crate) fn spill(&mut self) -> Outcome<()> {
        if self.bytes.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Outcome<()> {
        if !self.is_live || self.bytes.is_empty() {
            return Ok(());
        }
        let written = self.write(&self.bytes);
        self.bytes.clear();
        written
    }

    fn write(&self, bytes: &[u8]) -> Outcome<()> {
        match Stdout.write_all(bytes) {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(Failure::Output),
        }
    }
}

/// Standard output, unbuffered and clear of the progress display.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::suspend_for_stdout(|| {
            let mut stdout = io::stdout().lock();
            stdout.write_all(bytes).and_then(|()| stdout.flush()).map(|()| bytes.len())
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
