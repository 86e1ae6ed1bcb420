//! The lines above a header.

/// How many lines that are no entries may stand above a header.
pub const MAX_TITLE_LINES: usize = 100;

/// Longer lines are not searched for a header, nor waited on.
pub const MAX_TITLE_BYTES: usize = 64 << 10;

/// Puts a header together again whose quoted cells hold line breaks. Its delimiter is not known yet, so the
/// number of quotes has to tell where it ends.
#[derive(Debug, Default)]
pub struct BrokenLine {
    /// The lines since one that left a quote open.
    start: Option<String>,
}

impl BrokenLine {
    /// Takes the next line. If it closes a quote that an earlier one opened, gives the lines from that one on.
    pub fn mend(&mut self, line: &str) -> Option<String> {
        let has_odd_quotes = line.matches('"').count() % 2 == 1;
        match self.start.take() {
            Some(start) if has_odd_quotes => return Some(format!("{start}\n{line}")),
            Some(start) => self.start = Some(format!("{start}\n{line}")),
            None => self.start = has_odd_quotes.then(|| line.to_owned()),
        }
        None
    }
}
