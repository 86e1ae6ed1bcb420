//! How much of a batch may be in memory at once.

/// What the buffers can come to at full size: three rounds, one being answered, one waiting and one being written.
/// An answer has up to ten times the bytes of its deal, and the report of a bad line about 300.
const FULL_BYTES: u64 = 128 << 20;
const FULL_CHUNKS: usize = 8;
const FULL_ROUND_BYTES: usize = 2 << 20;
const FULL_ROUND_DEALS: usize = 1 << 16;

/// The part of a memory limit that is set aside for a batch's input and output, and the sizes that follow from it.
#[derive(Clone, Copy)]
pub(super) struct Room {
    bytes: u64,
}

impl Room {
    pub(super) fn within(memory_limit: u64) -> Self {
        Self { bytes: FULL_BYTES.min(memory_limit / 4) }
    }

    pub(super) fn bytes(self) -> u64 {
        self.bytes
    }

    /// The chunks of input that are read ahead.
    pub(super) fn chunks(self) -> usize {
        self.share_of(FULL_CHUNKS)
    }

    /// A round takes no further chunk once it has this much input.
    pub(super) fn round_bytes(self) -> usize {
        self.share_of(FULL_ROUND_BYTES)
    }

    pub(super) fn round_deals(self) -> usize {
        self.share_of(FULL_ROUND_DEALS)
    }

    /// Whether a round with this much output leaves room for two more. Very long deals make one that does not.
    pub(super) fn has_space_beside(self, output_bytes: usize) -> bool {
        output_bytes as u64 <= self.bytes / 3
    }

    fn share_of(self, full: usize) -> usize {
        (full as u64 * self.bytes / FULL_BYTES) as usize
    }
}
