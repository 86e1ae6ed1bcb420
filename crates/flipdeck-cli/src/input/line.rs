//! The deal on each line of a batch.

use flipdeck::internal::{deal_entries, deal_of_entry};
use flipdeck::{Board, Deal, SyntaxError};
use flipdeck_text::{Entries, Entry, Origin};

use super::{Reader, Source};

/// What it takes to make deals of a batch's entries.
pub(crate) struct Batch {
    pub(crate) name: String,
    pub(crate) board: Option<Board>,
}

impl Batch {
    pub(super) fn open(source: Source, board: Option<Board>) -> (Self, Entries<Reader>) {
        (Self { name: source.name, board }, deal_entries(source.reader))
    }

    /// Lends `work` the deal of an entry. That of a plain line stays where it was parsed, since moving it would
    /// cost a batch of short rows 5 % of its time.
    #[inline(always)]
    pub(crate) fn with_deal<T>(
        &self,
        entry: &Entry<'_>,
        work: impl FnOnce(&Deal) -> T,
    ) -> Result<T, SyntaxError> {
        if entry.origin() == Origin::Line
            && let Ok(deal) = &Deal::parse(entry.text(), self.board.as_ref())
        {
            return Ok(work(deal));
        }
        self.parse(entry).map(|deal| work(&deal))
    }

    /// The deal of an entry. A fault is placed in the file.
    pub(crate) fn parse(&self, entry: &Entry<'_>) -> Result<Deal, SyntaxError> {
        deal_of_entry(entry, self.board.as_ref())
    }
}
