use crate::bitboard::MAX_CARDS;

/// How an order is written: an opening, the cards with a separator between them, and a closing.
#[derive(Clone, Debug)]
pub struct LineFormat {
    pub(super) open: String,
    pub(super) separator: String,
    pub(super) close: String,
    labels: Vec<String>,
}

impl LineFormat {
    /// Cards are written as their positions. `close` includes the line end.
    pub fn new(open: &str, separator: &str, close: &str) -> Self {
        let labels = (0..MAX_CARDS).map(|position| position.to_string()).collect();
        Self { open: open.to_owned(), separator: separator.to_owned(), close: close.to_owned(), labels }
    }

    /// Writes the card at each position as its label, where there is one.
    #[must_use]
    pub fn with_labels(mut self, labels: impl IntoIterator<Item = Option<String>>) -> Self {
        for (slot, label) in self.labels.iter_mut().zip(labels) {
            *slot = label.unwrap_or(std::mem::take(slot));
        }
        self
    }

    /// The line for one order.
    pub fn line(&self, order: &[usize]) -> String {
        let label = |&card: &usize| self.labels.get(card).cloned().unwrap_or_else(|| card.to_string());
        format!(
            "{}{}{}",
            self.open,
            order.iter().map(label).collect::<Vec<_>>().join(&self.separator),
            self.close
        )
    }

    /// Appends a card and what follows it.
    #[inline]
    pub(super) fn push_card(&self, card: usize, is_last: bool, text: &mut Vec<u8>) {
        text.extend_from_slice(self.labels[card].as_bytes());
        if !is_last {
            text.extend_from_slice(self.separator.as_bytes());
        }
    }
}

impl Default for LineFormat {
    /// Positions with spaces between them.
    fn default() -> Self {
        Self::new("", " ", "\n")
    }
}
