use crate::bitboard::MAX_CARDS;
use crate::model::limits;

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
        // No listing has more cards, and the labels may be endless.
        for (position, label) in labels.into_iter().take(limits::COUNTED_CARDS).enumerate() {
            if position == self.labels.len() {
                self.labels.push(position.to_string());
            }
            if let Some(label) = label {
                self.labels[position] = label;
            }
        }
        self
    }

    /// The line for one order.
    pub fn line(&self, order: &[usize]) -> String {
        let mut line = self.open.clone().into_bytes();
        for (turn, &card) in order.iter().enumerate() {
            self.push_card(card, turn + 1 == order.len(), &mut line);
        }
        String::from_utf8(line).expect("all its pieces are text") + &self.close
    }

    /// Appends a card and what follows it.
    #[inline]
    pub(super) fn push_card(&self, card: usize, is_last: bool, text: &mut Vec<u8>) {
        match self.labels.get(card) {
            Some(label) => text.extend_from_slice(label.as_bytes()),
            None => text.extend_from_slice(itoa::Buffer::new().format(card).as_bytes()),
        }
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
