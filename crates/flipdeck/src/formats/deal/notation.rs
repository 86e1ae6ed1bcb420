//! Reads a deal, written as bits or as cards.

use flipdeck_cards::{Card, Suit};
use flipdeck_text::{SyntaxError, excerpt, grouped, is_space};

use crate::model::{Board, Deal, Face, deck_index, limits};
use crate::num::BitRow;

/// What may stand between cards or moves, as in a Python list.
#[inline]
pub(crate) fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ',' | '\'' | '"' | '[' | ']' | '(' | ')' | '‘' | '’' | '“' | '”') || is_space(symbol)
}

/// The pieces between separators, each with its byte offset.
pub(crate) fn words(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    text.split(is_separator).filter(|word| !word.is_empty()).map(move |word| (offset(word), word))
}

#[inline]
fn is_separator(symbol: char) -> bool {
    symbol == ' ' || !symbol.is_ascii_alphanumeric() && (symbol == '/' || is_punctuation(symbol))
}

#[inline]
pub(super) fn parse(text: &str, board: Option<&Board>) -> Result<Deal, SyntaxError> {
    let deal = match plain_bits(text.as_bytes()) {
        Some(up) if board.is_none() && up.len() <= limits::ROW_CARDS => {
            return Ok(Deal::from_faces(Board::row(), up));
        }
        Some(up) => Deal::from_faces(board.cloned().unwrap_or_default(), up),
        None => Parser::new(text, board).run()?,
    };
    deal.board().check_fit(deal.len()).map_err(|error| SyntaxError::new(1, error.to_string()))?;
    Ok(deal)
}

/// The fast path for batches: nothing but zeros and ones, read eight at a time.
#[inline]
fn plain_bits(text: &[u8]) -> Option<BitRow> {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const ZEROS: u64 = LOW_BITS * b'0' as u64;
    /// Multiplying by this gathers the low bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let mut foreign = 0;
    let up = BitRow::from_words(text.len(), |index| {
        let (eights, rest) = text[64 * index..text.len().min(64 * index + 64)].as_chunks::<8>();
        // The last few bytes are the end of the text's last eight, if it has so many.
        let last = match text.last_chunk() {
            Some(&bytes) => (u64::from_le_bytes(bytes) ^ ZEROS).unbounded_shr(64 - 8 * rest.len() as u32),
            None => rest.iter().rev().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte ^ b'0')),
        };
        let eights = eights.iter().map(|&bytes| u64::from_le_bytes(bytes) ^ ZEROS);
        std::iter::once(last).chain(eights.rev()).fold(0, |word, bytes| {
            foreign |= bytes;
            word << 8 | bytes.wrapping_mul(GATHER) >> 56
        })
    });
    (foreign & !LOW_BITS == 0).then_some(up)
}

struct Parser<'a> {
    text: &'a str,
    board: Option<&'a Board>,
    /// Whether a board or a `/` says where the cards lie, so that line ends need not.
    has_shape: bool,
    present: BitRow,
    up: BitRow,
    names: Vec<Option<Card>>,
    /// A bit for each card of the deck that has come up.
    seen: u64,
    /// The length of a grid row, once one has ended.
    columns: Option<usize>,
    row_start: usize,
    /// How many brackets are open, and the offset of the outermost.
    open_brackets: usize,
    list_start: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, board: Option<&'a Board>) -> Self {
        let has_shape = board.is_some() || text.contains('/');
        Self {
            text,
            board,
            has_shape,
            present: BitRow::default(),
            up: BitRow::default(),
            names: Vec::new(),
            seen: 0,
            columns: None,
            row_start: 0,
            open_brackets: 0,
            list_start: 0,
        }
    }

    fn fault<T>(&self, offset: usize, cause: impl Into<String>) -> Result<T, SyntaxError> {
        Err(SyntaxError::at(self.text, offset, cause))
    }

    #[inline(never)]
    fn run(mut self) -> Result<Deal, SyntaxError> {
        let text = self.text;
        if is_scientific(text.trim_matches(is_punctuation)) {
            let fix = "format the column as text or write the deal with a leading b, as in b0100110";
            let number = excerpt(text.trim_matches(is_punctuation));
            return self.fault(
                0,
                format!("a spreadsheet turned this deal into the number {number} and lost its cards; {fix}"),
            );
        }
        let is_named = words(text, is_separator)
            .take(3)
            .enumerate()
            .any(|(index, (_, word))| is_card(word) || index == 0 && is_meant_as_card(word));
        let (mut end, mut row_has_run) = (0, false);
        for (offset, word) in words(text, is_separator) {
            self.read_separators(end, offset, true)?;
            let is_first_word = end == 0;
            if !is_first_word && let Some(cell) = empty_cell(&text[end..offset]) {
                return self.fault(
                    end + cell,
                    "this cell is empty; write a gap as `.` among bits, or `><` among cards",
                );
            }
            end = offset + word.len();
            if is_named {
                self.read_card(offset, word)?;
                continue;
            }
            let bits = word.strip_prefix(['b', 'B']).filter(|_| is_first_word).unwrap_or(word);
            let continues_row = self.present.len() > self.row_start;
            self.read_bits(end - bits.len(), bits)?;
            if continues_row && (row_has_run || bits.len() > 1) {
                let fix = "join the symbols, separate every one, or put each deal on a line of its own";
                return self.fault(offset, format!("this could be one deal or several; {fix}"));
            }
            row_has_run = bits.len() > 1;
        }
        self.read_separators(end, text.len(), false)?;
        if self.open_brackets > 0 {
            return self.fault(self.list_start, "this bracket is never closed, so the deal may be cut short");
        }
        if self.columns.is_some() && self.present.len() > self.row_start {
            self.end_row(text.len())?;
        }
        let board = match (self.board, self.columns) {
            (Some(board), _) => board.clone(),
            (None, None) => Board::row(),
            (None, Some(columns)) => Board::grid(self.present.len() / columns, columns)
                .or_else(|error| self.fault(0, error.to_string()))?,
        };
        let deal = Deal::with_gaps(board, self.present, self.up);
        Ok(if is_named { deal.with_names(self.names) } else { deal })
    }

    fn read_separators(&mut self, start: usize, end: usize, more_follows: bool) -> Result<(), SyntaxError> {
        for (offset, symbol) in self.text[start..end].char_indices() {
            let (offset, in_row) = (start + offset, self.present.len() > self.row_start);
            match symbol {
                '/' => self.end_row(offset)?,
                '\n' | '\r' if in_row && more_follows && self.open_brackets == 0 && !self.has_shape => {
                    let fix = "end each grid row with `/`, or write the deal on one line";
                    return self.fault(
                        offset,
                        format!("these lines could be a row, a grid or several deals; {fix}"),
                    );
                }
                '[' | '(' => {
                    self.list_start = if self.open_brackets == 0 { offset } else { self.list_start };
                    self.open_brackets += 1;
                }
                ']' | ')' if self.open_brackets == 0 => {
                    return self.fault(offset, "this bracket closes nothing");
                }
                ']' | ')' => {
                    self.open_brackets -= 1;
                    let slash_follows = || self.text[offset..end].contains('/');
                    if in_row && more_follows && !slash_follows() {
                        if self.open_brackets == 0 {
                            return self
                                .fault(end, "the list has ended, so this could be one deal or several");
                        }
                        // A list of lists is a grid.
                        self.end_row(offset)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn end_row(&mut self, offset: usize) -> Result<(), SyntaxError> {
        let length = self.present.len() - self.row_start;
        self.row_start = self.present.len();
        let (first, plural) = (*self.columns.get_or_insert(length), if length == 1 { "" } else { "s" });
        match self.board.map(|board| (board, board.columns())) {
            _ if length == 0 => self.fault(offset, "this grid row is empty"),
            Some((board, None)) => {
                self.fault(offset, format!("`/` ends a grid row, but the board is {board}"))
            }
            Some((board, Some(columns))) if length != columns => self.fault(
                offset,
                format!("this row has {length} card{plural}, but the rows of {board} have {columns}"),
            ),
            _ if length != first => {
                self.fault(offset, format!("this row has {length} card{plural}, but the first has {first}"))
            }
            _ => Ok(()),
        }
    }

    fn push(&mut self, offset: usize, face: Face) -> Result<(), SyntaxError> {
        if self.present.len() == limits::ROW_CARDS {
            return self.fault(offset, format!("a row is limited to {} cards", grouped(limits::ROW_CARDS)));
        }
        self.present.push(face != Face::Removed);
        self.up.push(face == Face::Up);
        Ok(())
    }

    fn read_bits(&mut self, start: usize, bits: &str) -> Result<(), SyntaxError> {
        for (offset, symbol) in bits.char_indices() {
            let face = match symbol {
                '0' => Face::Down,
                '1' => Face::Up,
                '.' => Face::Removed,
                _ => {
                    let symbol = excerpt(symbol.encode_utf8(&mut [0; 4]));
                    let cause = format!("{symbol} is not 1 (face up), 0 (face down) or . (removed)");
                    return self.fault(start + offset, cause);
                }
            };
            self.push(start + offset, face)?;
        }
        Ok(())
    }

    fn read_card(&mut self, offset: usize, word: &str) -> Result<(), SyntaxError> {
        // A suit that was typed as an emoji has a selector behind it.
        let word = word.trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        let (face, name) = match (unnamed(word), word.parse::<Card>()) {
            (Some(face), _) => (face, None),
            (None, Err(cause)) => {
                return self.fault(offset, format!("{} is not a card: {cause}", excerpt(word)));
            }
            (None, Ok(card)) => {
                let has_symbol = word.ends_with(is_suit_symbol);
                let is_up = word.contains(char::is_uppercase);
                if has_symbol || is_up && word.contains(char::is_lowercase) {
                    let (word, down) = (excerpt(word), card.to_string().to_lowercase());
                    let fix = format!("write {card} for face up or {down} for face down");
                    return self.fault(offset, format!("the face of {word} is unclear; {fix}"));
                }
                if self.seen >> deck_index(card) & 1 == 1 {
                    return self.fault(offset, format!("{card} is in the deal twice"));
                }
                self.seen |= 1 << deck_index(card);
                (if is_up { Face::Up } else { Face::Down }, Some(card))
            }
        };
        self.names.push(name);
        self.push(offset, face)
    }
}

/// The offset of an empty cell between two cards, given what parts them. Passing over it would join its neighbours.
fn empty_cell(between: &str) -> Option<usize> {
    if between.len() < 2 || between.contains(['/', '\n', '\r', '[', ']', '(', ')']) {
        return None;
    }
    let first_of_two =
        |delimiter| between.find(delimiter).filter(|&first| between.rfind(delimiter) != Some(first));
    first_of_two(',').or_else(|| first_of_two('\t')).map(|first| first + 1)
}

fn unnamed(word: &str) -> Option<Face> {
    match word {
        "^^" => Some(Face::Up),
        "**" => Some(Face::Down),
        "><" => Some(Face::Removed),
        _ => None,
    }
}

fn is_card(word: &str) -> bool {
    unnamed(word).is_some() || word.parse::<Card>().is_ok()
}

fn is_suit_symbol(symbol: char) -> bool {
    !symbol.is_ascii() && Suit::from_char(symbol).is_some()
}

/// Whether a word that is no card is still better refused as one than as bits.
fn is_meant_as_card(word: &str) -> bool {
    word.contains(is_suit_symbol)
        || word.len() <= 3 && word.ends_with(|last| Suit::from_char(last).is_some())
        || !word.starts_with(['0', '1', '.', 'b', 'B']) && word.ends_with(char::is_alphabetic)
}

/// Whether this is a number such as `1.00110E+20`, with a decimal point or comma.
fn is_scientific(text: &str) -> bool {
    text.len() < 40
        && text.starts_with(|first: char| first.is_ascii_digit())
        && text.contains(['E', 'e'])
        && text.replace(',', ".").parse::<f64>().is_ok()
}
