use std::io::{self, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytes;

use crate::Encoding;
use crate::encoding::READ_BYTES;

/// Hands on a stream as text with `\n` line ends, a piece at a time. The stream is UTF-8, or what its byte-order mark
/// says; [`Encoding::decode`] makes that of any other.
pub struct Decoder<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    after_cr: bool,
    at_start: bool,
    ended: bool,
}

impl<R: Read> Decoder<R> {
    /// Decodes `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        let (source, buffer) = (Encoding::default().decoder(source), vec![0; READ_BYTES]);
        Self { source, buffer, after_cr: false, at_start: true, ended: false }
    }

    /// Appends what one read of the source gives, which may be nothing. Returns `false` once the source has
    /// ended and there is nothing more to append.
    pub fn read(&mut self, text: &mut String) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let start = text.len();
        self.append(text).inspect_err(|_| self.ended = true)?;
        self.unify_line_ends(text, start);
        Ok(!self.ended)
    }

    fn append(&mut self, text: &mut String) -> io::Result<()> {
        let length = match self.source.read(&mut self.buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.ended = length == 0;
        // Given room for them, the library writes whole characters.
        let fresh = str::from_utf8(&self.buffer[..length]).map_err(io::Error::other)?;
        if self.at_start {
            let first_line = fresh.lines().next().unwrap_or_default();
            refuse_binary(first_line)?;
            self.at_start = first_line.len() == fresh.len();
        }
        text.push_str(fresh);
        Ok(())
    }

    fn unify_line_ends(&mut self, text: &mut String, start: usize) {
        let fresh = &text.as_bytes()[start..];
        if fresh.is_empty() || !self.after_cr && memchr::memchr(b'\r', fresh).is_none() {
            return;
        }
        let fresh = text.split_off(start);
        let after_cr = mem::replace(&mut self.after_cr, fresh.ends_with('\r'));
        let mut from = usize::from(after_cr && fresh.starts_with('\n'));
        for at in memchr::memchr_iter(b'\r', fresh.as_bytes()) {
            text.push_str(&fresh[from..at]);
            text.push('\n');
            from = at + 1 + usize::from(fresh[at + 1..].starts_with('\n'));
        }
        text.push_str(&fresh[from..]);
    }
}

/// All of a source as text, or `None` if that is longer than `most_bytes`.
pub fn read_text(source: impl Read, most_bytes: usize) -> io::Result<Option<String>> {
    let (mut decoder, mut text) = (Decoder::new(source), String::new());
    while decoder.read(&mut text)? {
        if text.len() > most_bytes {
            return Ok(None);
        }
    }
    Ok(Some(text))
}

/// A workbook would otherwise be a thousand bad lines.
fn refuse_binary(first_line: &str) -> io::Result<()> {
    if memchr::memchr(0, first_line.as_bytes()).is_none() {
        return Ok(());
    }
    let cause = "this is not text in its encoding; save a workbook as CSV, unpack an archive, or name the encoding, \
                 as in --encoding utf-16le";
    Err(io::Error::new(io::ErrorKind::InvalidData, cause))
}
