//! Watches a comment for deals that a forgotten `}` would hide.

use flipdeck_text::SyntaxError;

/// A `{` that is open, and what has come since.
pub(super) struct Brace {
    line: u64,
    column: usize,
    pub(super) hides_deal: bool,
    /// Another `{` has come, so this one's `}` may have been forgotten.
    pub(super) is_reopened: bool,
}

impl Brace {
    pub(super) fn new(line: u64, column: usize) -> Self {
        Self { line, column, hides_deal: false, is_reopened: false }
    }

    pub(super) fn pass(&mut self, text: &str) {
        self.hides_deal |= text.split('[').skip(1).any(starts_deal_tag);
        self.is_reopened |= self.hides_deal && text.contains('{');
    }

    pub(super) fn remark(&self, cause: &str) -> SyntaxError {
        SyntaxError::new(self.column, cause).on_line(self.line)
    }
}

fn starts_deal_tag(after_bracket: &str) -> bool {
    let parts = after_bracket.trim_start().split_at_checked("Deal".len());
    parts.is_some_and(|(name, rest)| name.eq_ignore_ascii_case("Deal") && rest.trim_start().starts_with('"'))
}
