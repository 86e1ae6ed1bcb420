use std::io::Cursor;
use std::path::{Path, PathBuf};

use clap::Args;
use flipdeck_bridge::{BridgeHand, Found, HandReader, Measure, ReadError, Record, Seat, internal};
use flipdeck_text::{escape, excerpt};

use super::words::unshield;
use crate::failure::{Failure, Outcome, Status, note};
use crate::input::Source;
use crate::output::{Field, Output};

const MEASURES: usize = Measure::ALL.len();

/// The measures' names in a table of many hands, short enough for 80 columns.
const HEADINGS: [&str; MEASURES] = ["hcp", "doub", "sing", "void", "ssp", "total", "ltc"];
const HAND_WIDTH: usize = 24;
const BOARD_WIDTH: usize = 9;

/// Measure hands: typed, or from a PBN, LIN, CSV or text file
#[derive(Args)]
#[command(after_help = "\
The measures are high-card points (hcp), doubletons, singletons, voids, short-suit points (ssp), total points \
and the losing-trick count (ltc). In a hand, x is a card below the ten and - a void.

Examples:
  flipdeck bridge eval AK32.QJT4.9654.3
  flipdeck bridge eval S:AKxx H:QJ10x D:xxxxx
  flipdeck bridge eval --file club.pbn --format csv")]
pub(super) struct Eval {
    /// The hand, deal or link, as one word or several; without one, hands are read from standard input
    // Apart from the other words, because only a single value can start with `--` and let options follow.
    #[arg(allow_hyphen_values = true, value_parser = unshield)]
    hand: Option<String>,
    #[arg(hide = true, value_parser = unshield)]
    more: Vec<String>,
    /// Read PBN, LIN, a hand or a deal a line, or the `hand` or `deal` column of a CSV file
    #[arg(long, value_name = "PATH", conflicts_with = "hand")]
    file: Option<PathBuf>,
}

impl Eval {
    pub(super) fn run(&self, out: &mut Output) -> Outcome {
        let words: Vec<&str> = self.hand.iter().chain(&self.more).map(String::as_str).collect();
        if !matches!(words[..], [] | ["-"]) {
            return one_hand(&words, out);
        }
        let file = self.file.as_deref().or(words.first().map(Path::new));
        let missing = "no hand was given; write one such as AK32.QJT4.9654.3, or use --file PATH";
        batch(Source::file_or_pipe(file)?.ok_or_else(|| Failure::BadInput(missing.to_owned()))?, out)
    }
}

fn one_hand(words: &[&str], out: &mut Output) -> Outcome {
    let text = words.join(" ");
    if text.parse::<BridgeHand>().is_err() && HandReader::new(text.as_bytes()).has_seats() {
        return batch(Source { name: "command line".to_owned(), reader: Box::new(Cursor::new(text)) }, out);
    }
    let hand: BridgeHand = text.parse().map_err(|error: flipdeck_bridge::SyntaxError| {
        if looks_like_an_option(words[0]) {
            return Failure::BadInput(format!("unknown option {}; see --help", excerpt(words[0])));
        }
        let hint = if Path::new(&text).is_file() { "; to read that file, use --file" } else { "" };
        Failure::at("command line", format_args!("{}{hint}", error.on_line(1)))
    })?;
    if out.is_text() {
        let measures = Measure::ALL.iter().map(|measure| (measure.name(), measure.of(hand).to_string()));
        out.facts([("hand", hand.to_string())].into_iter().chain(measures));
    } else {
        out.header(&Layout::Hands.columns());
        write_record(hand, None, out);
    }
    Ok(Status::Answered)
}

fn looks_like_an_option(word: &str) -> bool {
    let is_spelt_so = word.chars().all(|symbol| symbol == '-' || symbol.is_ascii_lowercase());
    word.starts_with('-') && is_spelt_so && word.contains(char::is_alphabetic)
}

fn batch(Source { name, reader }: Source, out: &mut Output) -> Outcome {
    let mut reader = HandReader::new(reader);
    let layout = if reader.has_seats() { Layout::Seated } else { Layout::Hands };
    let columns = layout.columns();
    let (mut status, mut is_empty) = (Status::Answered, true);
    out.header(&columns);
    loop {
        let item = match reader.next_ready() {
            Some(item) => item,
            None => {
                out.flush()?;
                let Some(item) = reader.next() else { break };
                item
            }
        };
        let row = match item {
            Ok(Found::Hand(record)) => Ok(record),
            Err(ReadError::Syntax(fault)) => Err(fault),
            Ok(Found::Note(remark)) => {
                out.flush()?;
                note(format_args!("flipdeck: {name}: note: {remark}"));
                continue;
            }
            Err(error) => return Err(Failure::at(name, error)),
        };
        if std::mem::take(&mut is_empty) && out.is_text() {
            write_headings(layout, out);
        }
        match row {
            Ok(record) if out.is_text() => out.line_with(|bytes| write_row(&record, bytes)),
            Ok(record) => write_record(record.hand(), record.seat().map(|seat| (record.board(), seat)), out),
            Err(fault) => {
                out.invalid(&fault, &columns, None);
                out.flush()?;
                status = Failure::at(&name, fault).report();
            }
        }
        out.spill()?;
    }
    if is_empty {
        note(format_args!("flipdeck: {name}: note: no hands were found"));
    }
    Ok(status)
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Hands,
    /// Each hand has a board and a seat too.
    Seated,
}

impl Layout {
    fn columns(self) -> Vec<&'static str> {
        let mut columns = vec!["hand"];
        columns.extend(Measure::ALL.iter().map(|measure| measure.name()));
        if self == Self::Seated {
            columns.extend(["board", "seat"]);
        }
        columns
    }
}

fn write_record(hand: BridgeHand, place: Option<(Option<&str>, Seat)>, out: &mut Output) {
    let scores = scores(hand);
    let (board, seat) = place.unzip();
    let mut fields: [(&str, &dyn Field); MEASURES + 3] = [("hand", &hand); _];
    for (index, score) in scores.iter().enumerate() {
        fields[1 + index] = (Measure::ALL[index].name(), score);
    }
    fields[1 + MEASURES..].copy_from_slice(&[("board", &board), ("seat", &seat)]);
    out.record(&fields[..if place.is_some() { MEASURES + 3 } else { MEASURES + 1 }]);
}

fn write_headings(layout: Layout, out: &mut Output) {
    if layout == Layout::Seated {
        out.text(format_args!("{:BOARD_WIDTH$} seat  ", "board"));
    }
    out.line(format_args!("{:HAND_WIDTH$}  {}", "hand", HEADINGS.join("  ")));
}

/// A line of the table under [`write_headings`].
fn write_row(record: &Record, bytes: &mut Vec<u8>) {
    if let Some(seat) = record.seat() {
        match record.board().unwrap_or("-") {
            board if board.len() <= BOARD_WIDTH && board.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                let start = bytes.len();
                bytes.extend_from_slice(board.as_bytes());
                pad::<BOARD_WIDTH>(bytes, start);
            }
            board => bytes.extend(format!("{:BOARD_WIDTH$}", escape(board)).bytes()),
        }
        bytes.extend_from_slice(&[b' ', seat.letter() as u8, b' ', b' ', b' ', b' ', b' ']);
    }
    let (hand, start) = (record.hand(), bytes.len());
    internal::write_hand(hand, bytes);
    pad::<HAND_WIDTH>(bytes, start);
    for (score, heading) in scores(hand).into_iter().zip(HEADINGS) {
        let start = bytes.len();
        bytes.extend_from_slice(&[b' '; 8]);
        bytes.truncate(start + heading.len());
        bytes.extend_from_slice(&[b" 123456789"[usize::from(score.0 / 10)], b'0' + score.0 % 10]);
    }
}

/// Fills the text from `start` up to a width that it does not pass. A copy of fixed size needs no call.
#[inline(always)]
fn pad<const WIDTH: usize>(bytes: &mut Vec<u8>, start: usize) {
    bytes.extend_from_slice(&[b' '; WIDTH]);
    bytes.truncate(start + WIDTH);
}

/// Inlined, so that the measures share their one look-up.
#[inline(always)]
fn scores(hand: BridgeHand) -> [Score; MEASURES] {
    std::array::from_fn(|index| Score(Measure::ALL[index].of(hand)))
}

/// The value of a measure, which is below 100. General formatting would take longer than reading the file.
struct Score(u8);

impl Field for Score {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        self.write_csv(bytes);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        // Whether there are two digits cannot be predicted, so this does not branch on it.
        let (digits, is_short) = ([b'0' + self.0 / 10, b'0' + self.0 % 10], usize::from(self.0 < 10));
        bytes.extend_from_slice(&[digits[is_short], digits[1]]);
        bytes.truncate(bytes.len() - is_short);
    }
}

impl Field for Seat {
    fn write_json(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&[b'"', self.letter() as u8, b'"']);
    }
    fn write_csv(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.letter() as u8);
    }
}
