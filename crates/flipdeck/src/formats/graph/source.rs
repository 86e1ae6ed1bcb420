//! The text of a graph's file, as lines or as a whole, within the memory limit.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use flipdeck_runtime::{Allowance, Budget};
use flipdeck_text::{
    Decoder, Encoding, Lines, MAX_TITLE_BYTES, MAX_TITLE_LINES, ReadError, SyntaxError, is_space,
};

use super::fields;
use crate::error::{Error, Resource, Result};

/// The memory that reading may take.
#[derive(Clone)]
pub(crate) struct Memory(Arc<Budget>);

impl Memory {
    pub(crate) fn new(limit: Option<u64>) -> Self {
        Self(Budget::new(&Allowance { memory: limit, ..Allowance::default() }))
    }

    /// Refuses to go on with so many bytes in all.
    pub(crate) fn check(&self, bytes: usize) -> Result<()> {
        self.0.hold(bytes as u64)?;
        Ok(())
    }
}

/// A file of which only the start has been read.
pub(crate) struct Opening<'a> {
    /// Enough of the text to tell JSON and XML, which need not have lines.
    pub(crate) start: String,
    /// All of the file, for a [`Decoder`].
    bytes: Box<dyn Read + 'a>,
    pub(crate) memory: Memory,
}

impl<'a> Opening<'a> {
    const START_BYTES: u64 = 4096;

    pub(crate) fn new(file: &'a mut dyn Read, encoding: Encoding, memory: Memory) -> Result<Self> {
        let (mut first_bytes, mut start) = (Vec::new(), String::new());
        (&mut *file).take(Self::START_BYTES).read_to_end(&mut first_bytes)?;
        encoding.decode(&first_bytes[..]).read_to_string(&mut start)?;
        let whole = Cursor::new(first_bytes).chain(file);
        let is_utf8 = encoding == Encoding::default();
        let bytes: Box<dyn Read> = if is_utf8 { Box::new(whole) } else { Box::new(encoding.decode(whole)) };
        Ok(Self { start, bytes, memory })
    }

    pub(crate) fn into_text(self) -> Result<String> {
        let (mut decoder, mut text) = (Decoder::new(self.bytes), String::new());
        while decoder.read(&mut text)? {
            self.memory.check(text.len())?;
        }
        Ok(text)
    }

    pub(crate) fn into_lines(self) -> Source<'a> {
        let metered = Metered { bytes: self.bytes, memory: self.memory.clone(), since_line_end: 0 };
        Source { lines: Lines::new(metered), memory: self.memory }
    }
}

/// Fails before a line grows too long for the memory.
struct Metered<'a> {
    bytes: Box<dyn Read + 'a>,
    memory: Memory,
    since_line_end: usize,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        let open_line = buffer[..length].iter().rev().position(|byte| matches!(byte, b'\n' | b'\r'));
        self.since_line_end = open_line.unwrap_or(self.since_line_end + length);
        // A line at the top is held twice.
        self.memory.check(2 * self.since_line_end).map_err(|_| io::ErrorKind::OutOfMemory)?;
        Ok(length)
    }
}

/// A line at the top of a file.
pub(crate) struct TopLine {
    pub(crate) number: u64,
    pub(crate) text: String,
}

impl TopLine {
    pub(crate) fn fault(&self, cause: impl Into<String>) -> SyntaxError {
        SyntaxError::new(1, cause).on_line(self.number)
    }
}

/// The lines in which a signature or a header may stand, and a few after them. Blank ones are left out.
pub(crate) struct Top {
    pub(crate) lines: Vec<TopLine>,
    pub(crate) is_whole_file: bool,
}

impl Top {
    /// How far the top reaches when it is full of comments.
    const MAX_LINES: u64 = 10_000;
    /// The same for long lines, since all of the top is held in memory.
    const MAX_BYTES: usize = MAX_TITLE_LINES * MAX_TITLE_BYTES;

    /// The lines that start with no `#`.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &TopLine> {
        self.lines.iter().filter(|line| fields::after_hash(&line.text).is_none())
    }
}

/// Makes a graph of lines.
pub(crate) trait LineReader {
    /// Whether it takes lines apart, which costs many times their length.
    const SPLITS_LINES: bool = true;

    /// A fault without a line is placed on the one at hand.
    fn push(&mut self, number: u64, line: &str) -> Result<(), SyntaxError>;

    /// The memory that it takes together with the graph of the lines so far.
    fn bytes(&self) -> usize;
}

/// A file that is read by lines.
pub(crate) struct Source<'a> {
    lines: Lines<Metered<'a>>,
    pub(crate) memory: Memory,
}

impl Source<'_> {
    /// The memory for the cells and edges of a line, for each of its bytes.
    const SPLIT_COST: usize = 32;

    /// Looks at the top of the file. [`Source::read_lines`] still visits it.
    pub(crate) fn top(&mut self) -> Result<Top> {
        let (mut lines, mut rows, mut bytes) = (Vec::new(), 0, 0);
        while bytes <= Top::MAX_BYTES {
            let Some(block) = self.lines.look_ahead() else { return Ok(Top { lines, is_whole_file: true }) };
            bytes += block.text().len();
            for (number, line) in block.lines().filter(|(_, line)| !fields::is_blank(line)) {
                if rows > MAX_TITLE_LINES + 1 || lines.len() as u64 > Top::MAX_LINES {
                    return Ok(Top { lines, is_whole_file: false });
                }
                // These start the comments of all formats.
                rows += usize::from(!line.starts_with(['#', '%']) && fields::words(line).next() != Some("c"));
                let text = line.trim_end_matches(|end| end != '\t' && is_space(end)).to_owned();
                lines.push(TopLine { number, text });
            }
            self.memory.check(2 * bytes)?;
        }
        Ok(Top { lines, is_whole_file: false })
    }

    /// Refuses a line that is too long to be taken apart.
    pub(crate) fn check_split(&self, line: &str, beside: usize) -> Result<()> {
        if line.len() > MAX_TITLE_BYTES {
            self.memory.check(beside + Self::SPLIT_COST * line.len())
        } else {
            Ok(())
        }
    }

    /// Hands `reader` the lines below the line `above`.
    pub(crate) fn read_lines<R: LineReader>(&mut self, above: u64, reader: &mut R) -> Result<()> {
        while let Some(block) = self.lines.next_block().map_err(as_limit)? {
            for (number, line) in block.lines().filter(|&(number, _)| number > above) {
                if R::SPLITS_LINES && line.len() > MAX_TITLE_BYTES {
                    self.check_split(line, reader.bytes())?;
                }
                reader.push(number, line).map_err(|fault| {
                    let line = fault.line().unwrap_or(number);
                    fault.on_line(line)
                })?;
            }
            self.memory.check(reader.bytes())?;
        }
        Ok(())
    }
}

/// Gives the failure of [`Metered`] its meaning back.
fn as_limit(error: ReadError) -> Error {
    match error {
        ReadError::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => {
            Error::Unknown(Resource::Memory)
        }
        error => error.into(),
    }
}
