use std::io::Read;

use flipdeck_cards::Card;
use flipdeck_text::{Decoder, SyntaxError, cell_error, excerpt};

use crate::error::Result;
use crate::model::board::whole_number;
use crate::model::deal::is_punctuation;

/// The card to remove.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// By its position, from 0.
    Position(usize),
    /// By the name that its graph gives it, or else by its name as a playing card, in either letter case.
    Name(String),
}

impl From<usize> for Move {
    fn from(position: usize) -> Self {
        Self::Position(position)
    }
}

impl From<&str> for Move {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<Card> for Move {
    fn from(card: Card) -> Self {
        Self::Name(card.to_string())
    }
}

/// No move is longer, so reading can stop here in a word that never ends.
const MAX_WORD_BYTES: usize = 64;

/// Streams a list of moves of any length: positions or card names, separated as the cards of a deal are.
/// It ends after its first error.
pub struct MoveReader<R> {
    decoder: Decoder<R>,
    text: String,
    offset: usize,
    line: u64,
    column: usize,
    word: String,
    in_comment: bool,
    failed: bool,
}

impl<R: Read> MoveReader<R> {
    /// Reads `source`, which needs no buffering.
    pub fn new(source: R) -> Self {
        let (decoder, text, word) = (Decoder::new(source), String::new(), String::new());
        Self { decoder, text, offset: 0, line: 1, column: 0, word, in_comment: false, failed: false }
    }

    fn next_symbol(&mut self) -> Result<Option<char>> {
        loop {
            if let Some(symbol) = self.text[self.offset..].chars().next() {
                self.offset += symbol.len_utf8();
                self.column += 1;
                if symbol == '\n' {
                    (self.line, self.column) = (self.line + 1, 0);
                }
                return Ok(Some(symbol));
            }
            self.text.clear();
            self.offset = 0;
            if !self.decoder.read(&mut self.text)? {
                return Ok(None);
            }
        }
    }

    fn next_move(&mut self) -> Result<Option<Move>> {
        self.word.clear();
        let mut start = (0, 0);
        while let Some(symbol) = self.next_symbol()? {
            if symbol == '#'
                && !self.in_comment
                && let Some(cause) = cell_error(&self.text[self.offset - 1..])
            {
                return Err(SyntaxError::new(self.column, cause).on_line(self.line).into());
            }
            self.in_comment = symbol == '#' || self.in_comment && symbol != '\n';
            let separates = self.in_comment || parts_moves(symbol);
            if !separates {
                if self.word.is_empty() {
                    start = (self.line, self.column);
                }
                self.word.push(symbol);
            }
            if separates && !self.word.is_empty() || self.word.len() > MAX_WORD_BYTES {
                break;
            }
        }
        if self.word.is_empty() {
            return Ok(None);
        }
        let word =
            Word::parse(&self.word).map_err(|cause| SyntaxError::new(start.1, cause).on_line(start.0))?;
        Ok(Some(match word {
            Word::Position(position) => position.into(),
            Word::Card(_) => self.word.as_str().into(),
        }))
    }
}

#[inline]
pub(super) fn parts_moves(symbol: char) -> bool {
    symbol == ' '
        || !symbol.is_ascii_alphanumeric() && (is_punctuation(symbol) || matches!(symbol, ';' | '→'))
}

/// One move of a list.
pub(super) enum Word {
    Position(usize),
    Card(Card),
}

impl Word {
    #[inline]
    pub(super) fn parse(word: &str) -> Result<Self, String> {
        match whole_number(word) {
            Some(position) if position < usize::MAX && word.len() <= MAX_WORD_BYTES => {
                Ok(Self::Position(position))
            }
            _ => word
                .parse()
                .map(Self::Card)
                .map_err(|_| format!("{} is neither a position nor a card", excerpt(word))),
        }
    }
}

impl<R: Read> Iterator for MoveReader<R> {
    type Item = Result<Move>;

    fn next(&mut self) -> Option<Result<Move>> {
        if self.failed {
            return None;
        }
        self.next_move().inspect_err(|_| self.failed = true).transpose()
    }
}
