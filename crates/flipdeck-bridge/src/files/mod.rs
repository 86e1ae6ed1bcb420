//! Reads the hands of a file, whose format is told by its content.

mod deal_line;
mod deal_tag;
mod game;
mod lin;
mod link;
mod pbn;
mod recognise;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use flipdeck_text::{Block, Chunk, Entries, Entry, Lines, ReadError, SyntaxError};

use self::game::Field;
use self::recognise::Format;
use crate::{BridgeHand, Seat};

/// A hand, and where in a file it stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    hand: BridgeHand,
    line: u64,
    seat: Option<Seat>,
    board: Option<Arc<str>>,
}

impl Record {
    /// The hand.
    pub fn hand(&self) -> BridgeHand {
        self.hand
    }

    /// The line of the hand or its deal, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Who holds the hand. PBN, LIN and a file of deals always say so.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// The name of the board, if the game has one. It is the file's text, and may hold any character.
    pub fn board(&self) -> Option<&str> {
        self.board.as_deref()
    }
}

/// One thing that a [`HandReader`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// A hand.
    Hand(Record),
    /// Something that is no fault but was passed over, such as an end position.
    Note(SyntaxError),
}

type Queue = VecDeque<Result<Found, ReadError>>;

/// A format in which hands come by the deal.
trait Games: Send {
    /// Reads some of `text`, which ends in `\n`, but at most one game. Counts on `line`; returns the bytes used.
    fn step(&mut self, text: &str, line: &mut u64, found: &mut Queue) -> io::Result<usize>;

    /// Hands on the game that was waiting for more text.
    fn finish(&mut self, found: &mut Queue);
}

enum Source<R> {
    Typed { entries: Entries<R>, chunk: Chunk, next: usize },
    Games { lines: Lines<R>, games: Box<dyn Games>, block: Option<Block>, offset: usize, line: u64 },
}

impl<R> Source<R> {
    fn typed(entries: Entries<R>) -> Self {
        Self::Typed { entries, chunk: Chunk::default(), next: 0 }
    }

    fn games(lines: Lines<R>, games: impl Games + 'static) -> Self {
        Self::Games { lines, games: Box::new(games), block: None, offset: 0, line: 1 }
    }
}

/// Streams the hands of a PBN file, a LIN file, or a file of typed hands or whole deals: one a line, in a `hand`
/// or `deal` column, or under that key of JSON lines.
///
/// A [`ReadError::Syntax`] costs only its own line or game, and reading goes on. A [`ReadError::Io`] is the
/// last item. The hands of a deal come in the file's order.
///
/// ```
/// use flipdeck_bridge::{Found, HandReader, Seat};
///
/// let file = "[Board \"7\"]\n[Deal \"W:- AK32.QJT4.9654.3 - -\"]\n";
/// let Some(Ok(Found::Hand(record))) = HandReader::new(file.as_bytes()).next() else { panic!() };
/// assert_eq!((record.board(), record.seat(), record.hand().hcp()), (Some("7"), Some(Seat::North), 10));
/// ```
pub struct HandReader<R> {
    source: Source<R>,
    format: Format,
    found: Queue,
    ended: bool,
}

impl<R: Read> HandReader<R> {
    /// Reads enough of `source`, which needs no buffering, to tell its format.
    pub fn new(source: R) -> Self {
        let mut lines = Lines::new(source);
        let format = recognise::format(&mut lines);
        let source = match format {
            Format::Pbn => Source::games(lines, pbn::Pbn::default()),
            Format::Lin => Source::games(lines, lin::Lin::default()),
            Format::Deals => Source::typed(Entries::from_lines(lines, "deal", deal_line::is_deal)),
            Format::Typed => {
                Source::typed(Entries::from_lines(lines, "hand", |text| text.parse::<BridgeHand>().is_ok()))
            }
        };
        Self { source, format, found: Queue::new(), ended: false }
    }

    /// Whether the file is PBN, LIN or one of whole deals, whose hands have seats and can have boards.
    pub fn has_seats(&self) -> bool {
        self.format != Format::Typed
    }

    /// The next item, if it can be had without waiting for the source. `None` is the moment to flush output
    /// before [`Iterator::next`] is called.
    pub fn next_ready(&mut self) -> Option<Result<Found, ReadError>> {
        while self.found.is_empty() && !self.ended {
            match &mut self.source {
                Source::Typed { chunk, next, .. } if *next < chunk.len() => {
                    *next += 1;
                    match chunk.get(*next - 1) {
                        Ok(entry) if self.format == Format::Deals => read_deal(&entry, &mut self.found),
                        Ok(entry) => {
                            return Some(typed_hand(&entry).map(Found::Hand).map_err(ReadError::from));
                        }
                        Err(error) => return Some(Err(error.into())),
                    }
                }
                Source::Games { games, block: Some(block), offset, line, .. }
                    if *offset < block.text().len() =>
                {
                    match games.step(&block.text()[*offset..], line, &mut self.found) {
                        Ok(used) => *offset += used,
                        Err(error) => self.fail(error),
                    }
                }
                _ => break,
            }
        }
        self.found.pop_front()
    }

    fn refill(&mut self) -> io::Result<()> {
        match &mut self.source {
            Source::Typed { entries, chunk, next } => {
                let fresh = entries.next_chunk()?;
                self.ended = fresh.is_none();
                (*chunk, *next) = (fresh.unwrap_or_default(), 0);
            }
            Source::Games { lines, games, block, offset, line } => {
                *block = None;
                match lines.next_block() {
                    Ok(Some(fresh)) => {
                        (*offset, *line) = (0, fresh.first_line());
                        *block = Some(fresh);
                    }
                    Ok(None) => {
                        games.finish(&mut self.found);
                        self.ended = true;
                    }
                    Err(ReadError::Io(error)) => {
                        games.finish(&mut self.found);
                        return Err(error);
                    }
                    Err(overlong_line) => self.found.push_back(Err(overlong_line)),
                }
            }
        }
        Ok(())
    }

    fn fail(&mut self, error: io::Error) {
        self.found.push_back(Err(error.into()));
        self.ended = true;
    }
}

impl<R: Read> Iterator for HandReader<R> {
    type Item = Result<Found, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let item = self.next_ready();
            if item.is_some() || self.ended {
                return item;
            }
            if let Err(error) = self.refill() {
                self.fail(error);
            }
        }
    }
}

fn typed_hand(entry: &Entry<'_>) -> Result<Record, SyntaxError> {
    let hand = entry.text().parse().map_err(|error| entry.locate(&error))?;
    Ok(Record { hand, line: entry.line(), seat: None, board: None })
}

fn read_deal(entry: &Entry<'_>, found: &mut Queue) {
    let text = entry.text();
    let field = Field { text: text.to_owned(), line: entry.line(), column: entry.column(), wrapped_at: None };
    match deal_tag::read_exported(text) {
        Some((first, hands)) => game::report_hands(first, hands.map(Some), &field, None, found),
        None if deal_line::is_closing_line(text) => {}
        None => game::report(deal_line::read(text), &field, None, found),
    }
}
