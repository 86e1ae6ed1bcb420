//! PBN 2.1, import format. Only the `Deal` and `Board` tags are kept, so a game takes no more memory than they.

mod brace;
mod syntax;
mod tag;

use std::{io, mem};

use flipdeck_text::{SyntaxError, is_space};

use self::brace::Brace;
pub(super) use self::syntax::is_prose;
use self::syntax::plain_tag;
use self::tag::Tag;
use super::found::{DealFormat, Queue};
use super::written_deal::{self, Field};
use super::{deal_line, deal_tag};
use crate::error::Fault;

const MAX_GAME_BYTES: usize = 64 << 20;

/// How far an overlong game is followed in search of its end, so that an endless one still stops.
const MAX_SKIPPED_BYTES: usize = 4 * MAX_GAME_BYTES;

/// What the value of the tag being read is for.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    Deal,
    Board,
    /// A repeated `Board`, which names the next game if another `Deal` follows.
    NextBoard,
    Ignored,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Outside,
    BeforeName,
    BeforeValue(Target),
    InString(Target),
}

#[derive(Default)]
pub(super) struct Pbn {
    state: State,
    brace: Option<Brace>,
    /// The game's first comment that seems to have run on over deals.
    runaway: Option<Brace>,
    deal: Tag,
    board: Tag,
    /// Whether the game's `Board` came before its `Deal`.
    board_leads: bool,
    next_board: Option<Field>,
    /// The deal of the game before, if no blank line parts the two. The same deal again is a repeated tag.
    deal_above: Option<String>,
    /// Where the game seems to hold a deal that no `Deal` tag gives: in plain text, and in another tag.
    loose_deal: Option<SyntaxError>,
    misnamed_deal: Option<SyntaxError>,
    /// What is wrong with the way the game's `Deal` tag is written.
    broken: Option<SyntaxError>,
    /// The line of the game's first tag.
    first_tag: Option<u64>,
    /// The line on which the game starts, comments included, and its size so far.
    start: u64,
    bytes: usize,
}

impl DealFormat for Pbn {
    fn step(&mut self, text: &str, line: &mut u64, found: &mut Queue) -> io::Result<usize> {
        let mut used = 0;
        while found.is_empty() && used < text.len() {
            used += self.read_line(&text[used..], *line, found)?;
            *line += 1;
        }
        Ok(used)
    }

    fn finish(&mut self, found: &mut Queue) {
        self.end_game(found);
        if let Some(brace) = self.brace.take().filter(|brace| brace.hides_deal) {
            let cause = "this `{` is never closed, so the deals after it were taken for a comment";
            found.push_back(Err(brace.remark(cause).into()));
        }
    }
}

impl Pbn {
    /// Reads the first line of `text`, and returns its length.
    #[inline]
    fn read_line(&mut self, text: &str, number: u64, found: &mut Queue) -> io::Result<usize> {
        if self.state == State::Outside
            && self.brace.is_none()
            && let Some((name, value)) = plain_tag(text.as_bytes())
        {
            let length = value.end + "\"]\n".len();
            self.measure(length, number, found)?;
            let target = self.start_tag(name, found);
            self.first_tag.get_or_insert(number);
            if let Some(field) = self.field(target) {
                field.restart(number, value.start + 1);
                field.text.push_str(&text[value]);
            } else if deal_line::holds_deal(&text[value.clone()]) {
                self.misnamed_deal.get_or_insert_with(|| stray_deal(number, value.start + 1));
            }
            return Ok(length);
        }
        let line = &text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())];
        let content = line.trim_start_matches(is_space);
        if self.brace.is_none() && content.is_empty() {
            self.end_game(found);
            return Ok(line.len() + 1);
        }
        self.measure(line.len() + 1, number, found)?;
        if content.starts_with('[') && self.brace.is_none() {
            self.abandon_tag();
        }
        if self.brace.is_some() || !line.starts_with('%') {
            self.scan(line, number, found);
        }
        Ok(line.len() + 1)
    }

    #[inline]
    fn measure(&mut self, bytes: usize, number: u64, found: &mut Queue) -> io::Result<()> {
        if self.bytes == 0 {
            self.start = number;
        }
        self.bytes += bytes;
        if self.bytes > MAX_GAME_BYTES { self.refuse(bytes, found) } else { Ok(()) }
    }

    #[cold]
    fn refuse(&self, last_bytes: usize, found: &mut Queue) -> io::Result<()> {
        if self.bytes - last_bytes <= MAX_GAME_BYTES {
            let cause = "the game is longer than the limit of 64 MiB; a blank line ends a game";
            found.push_back(Err(SyntaxError::new(1, cause).on_line(self.start).into()));
        }
        if self.bytes > MAX_SKIPPED_BYTES {
            let cause =
                format!("the game on line {} has no end in 256 MiB, so the rest was not read", self.start);
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(())
    }

    fn scan(&mut self, line: &str, number: u64, found: &mut Queue) {
        // Columns are counted on from the last one, so that a line of many tags or comments stays linear.
        let mut counted = (0, 1);
        let mut column = |offset: usize| {
            counted = (offset, counted.1 + line[counted.0..offset].chars().count());
            counted.1
        };
        let mut at = 0;
        while at < line.len() {
            let rest = &line[at..];
            if let Some(brace) = &mut self.brace {
                let Some(end) = rest.find('}') else { return brace.pass(rest) };
                brace.pass(&rest[..end]);
                self.runaway = self.runaway.take().or(self.brace.take().filter(|brace| brace.is_reopened));
                at += end + 1;
                continue;
            }
            if let State::InString(target) = self.state {
                let used = self.read_string(rest, target);
                if target == Target::Ignored && deal_line::holds_deal(&rest[..used]) {
                    self.misnamed_deal.get_or_insert_with(|| stray_deal(number, column(at)));
                }
                at += used;
                continue;
            }
            let Some(symbol) = rest.chars().next() else { break };
            let start = at;
            at += symbol.len_utf8();
            match (symbol, self.state) {
                (';', _) => return,
                ('{', _) => self.brace = Some(Brace::new(number, column(start))),
                ('[', _) => {
                    self.abandon_tag();
                    self.state = State::BeforeName;
                }
                ('"', State::BeforeValue(target)) => {
                    self.first_tag.get_or_insert(number);
                    if let Some(field) = self.field(target) {
                        field.restart(number, column(at));
                    }
                    self.state = State::InString(target);
                }
                ('"', _) => self.state = State::InString(Target::Ignored),
                (_, State::Outside) => {
                    at += rest[at - start..].bytes().take_while(|byte| !b";{[\"".contains(byte)).count();
                    if deal_line::holds_deal(&line[start..at]) {
                        self.loose_deal.get_or_insert_with(|| stray_deal(number, column(start)));
                    }
                }
                // Outside a string, a byte that could not be decoded is most likely a no-break space.
                _ if is_space(symbol) || symbol == char::REPLACEMENT_CHARACTER => {}
                ('A'..='Z' | 'a'..='z', State::BeforeName) => {
                    at = start
                        + rest
                            .bytes()
                            .take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
                            .count();
                    if is_prose(&line[at..]) {
                        self.state = State::Outside;
                        continue;
                    }
                    let target = self.start_tag(&line.as_bytes()[start..at], found);
                    if let Some(field) = self.field(target) {
                        field.restart(number, column(start));
                    }
                    self.state = State::BeforeValue(target);
                }
                _ => self.abandon_tag(),
            }
        }
        // Mail and editors wrap the long line of a deal. Any other string ends with its line.
        match self.state {
            State::InString(Target::Deal) => self.deal.field.wrap(),
            State::InString(_) => self.state = State::Outside,
            _ => {}
        }
    }

    #[inline]
    fn start_tag(&mut self, name: &[u8], found: &mut Queue) -> Target {
        if name.eq_ignore_ascii_case(b"Deal") {
            if self.deal.given {
                self.split_games(found);
            }
            self.deal.given = true;
            return Target::Deal;
        }
        if !name.eq_ignore_ascii_case(b"Board") {
            return Target::Ignored;
        }
        if !mem::replace(&mut self.board.given, true) {
            self.board_leads = !self.deal.given;
            return Target::Board;
        }
        if self.board_leads && self.deal.given { Target::NextBoard } else { Target::Ignored }
    }

    /// Starts a new game at a second `Deal` tag, where the blank line is missing.
    #[cold]
    fn split_games(&mut self, found: &mut Queue) {
        let next_board = self.next_board.take();
        self.end_game(found);
        self.deal_above = Some(self.deal.field.text.clone());
        if let Some(board) = next_board {
            self.board.field = board;
            self.board.given = true;
            self.board_leads = true;
        }
    }

    fn field(&mut self, target: Target) -> Option<&mut Field> {
        match target {
            _ if self.bytes > MAX_GAME_BYTES => None,
            Target::Deal => Some(&mut self.deal.field),
            Target::Board => Some(&mut self.board.field),
            Target::NextBoard => Some(self.next_board.get_or_insert_default()),
            Target::Ignored => None,
        }
    }

    /// Reads up to the next quote or escape of a string. Returns the bytes used.
    fn read_string(&mut self, rest: &str, target: Target) -> usize {
        let plain = memchr::memchr2(b'"', b'\\', rest.as_bytes()).unwrap_or(rest.len());
        let (more, used) = match rest.as_bytes()[plain..] {
            [b'\\', b'"', ..] => ("\"", 2),
            [b'\\', b'\\', ..] => ("\\", 2),
            [b'\\', ..] => ("\\", 1),
            [] => ("", 0),
            _ => {
                self.state = State::Outside;
                ("", 1)
            }
        };
        if let Some(field) = self.field(target) {
            // A wrap takes the place of a space, so one may be missing between two hands.
            if field.wrapped_at.is_some() && !field.text.is_empty() {
                field.text.push(' ');
            }
            field.text.extend([&rest[..plain], more]);
        }
        plain + used
    }

    /// Leaves a tag that is not complete. That matters only if it is the deal.
    fn abandon_tag(&mut self) {
        let cause = match mem::take(&mut self.state) {
            State::BeforeValue(Target::Deal) => {
                "the value of the Deal tag must stand in straight quotes: [Deal \"N:...\"]"
            }
            State::InString(Target::Deal) => "the value of the Deal tag has no closing quote",
            _ => return,
        };
        self.broken = Some(self.deal.field.locate(Fault::new(0, cause)));
    }

    fn end_game(&mut self, found: &mut Queue) {
        self.abandon_tag();
        let is_overlong = mem::take(&mut self.bytes) > MAX_GAME_BYTES;
        let (broken, deal_above) = (self.broken.take(), self.deal_above.take());
        let misnamed_deal = self.misnamed_deal.take().filter(|_| !self.deal.given);
        self.board_leads = false;
        self.next_board = None;
        if let Some(brace) = self.runaway.take() {
            let cause =
                "the deals in this comment were not read; it holds another `{`, so a `}` may be missing";
            found.push_back(Err(brace.remark(cause).into()));
        }
        if let Some(error) = self.loose_deal.take().or(misnamed_deal).filter(|_| broken.is_none()) {
            found.push_back(Err(error.into()));
        }
        let is_repeat = deal_above.is_some_and(|above| above == self.deal.field.text);
        let Some(line) = self.first_tag.take().or(broken.as_ref().and_then(SyntaxError::line)) else {
            self.board.given = false;
            return;
        };
        let has_board = self.board.resolve(line).unwrap_or(false);
        let has_deal = self.deal.resolve(line);
        if is_overlong || is_repeat {
            return;
        }
        let deal = &self.deal.field;
        match (broken, has_deal) {
            (Some(error), _) => found.push_back(Err(error.into())),
            (_, Err(fault)) => found.push_back(Err(deal.locate(fault).into())),
            (_, Ok(true)) => {
                let board = has_board.then(|| written_deal::board_name(&self.board.field));
                match deal_tag::read_exported(&deal.text) {
                    Some((first, hands)) => {
                        written_deal::report_hands(first, hands.map(Some), deal.line, board, found)
                    }
                    None => written_deal::report(deal_tag::read(&deal.text), deal, board, found),
                }
            }
            (_, Ok(false)) => {}
        }
    }
}

fn stray_deal(line: u64, column: usize) -> SyntaxError {
    SyntaxError::new(column, "this deal is not the value of a Deal tag; write [Deal \"N:...\"]").on_line(line)
}
