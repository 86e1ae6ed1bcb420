//! Where deals come from: the command line, a file or standard input.

mod face_up;
mod line;
pub(crate) mod moves;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;
pub(crate) use face_up::FaceUp;
use flipdeck::{AnswerTable, Board, Deal};
use flipdeck_text::Entries;
pub(crate) use line::Batch;

use crate::failure::{Failure, Outcome};

pub(crate) type Reader = Box<dyn Read + Send>;

/// An open file or standard input, with the name that messages give it.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) reader: Reader,
}

impl Source {
    /// The path `-` is standard input.
    pub(crate) fn open(path: &Path) -> Outcome<Self> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let file = File::open(path).map_err(|error| Failure::at(path.display(), error))?;
        Ok(Self { name: path.display().to_string(), reader: Box::new(file) })
    }

    pub(crate) fn stdin() -> Self {
        Self { name: "standard input".to_owned(), reader: Box::new(io::stdin()) }
    }

    /// The value of an option, to be read as a file is.
    pub(crate) fn of_option(option: &str, value: String) -> Self {
        Self { name: option.to_owned(), reader: Box::new(io::Cursor::new(value)) }
    }

    /// The file if one is named, or else standard input unless that is a terminal.
    pub(crate) fn file_or_pipe(file: Option<&Path>) -> Outcome<Option<Self>> {
        match file {
            Some(path) => Self::open(path).map(Some),
            None => Ok((!io::stdin().is_terminal()).then(Self::stdin)),
        }
    }
}

#[derive(Args, Clone)]
pub(crate) struct BoardArg {
    /// row, ring, grid:RxC, cylinder:RxC, torus:RxC, graph6:TEXT, edges:FILE or graph:FILE [default: row, or the grid of a deal or shape written with /]
    #[arg(long)]
    board: Option<String>,
}

impl BoardArg {
    pub(crate) fn resolve(&self) -> Outcome<Option<Board>> {
        let Some(name) = &self.board else { return Ok(None) };
        let board = Board::from_name(name).map_err(|error| Failure::at("--board", error))?;
        Ok(Some(board))
    }

    /// The board of a command that makes its own deals, which needs a size from the board or from `--cards`.
    pub(crate) fn resolve_sized(&self, cards: Option<usize>) -> Outcome<Board> {
        sized(self.resolve()?.unwrap_or_default(), cards)
    }
}

/// Refuses a board that gets a size neither from itself nor from `--cards`.
pub(crate) fn sized(board: Board, cards: Option<usize>) -> Outcome<Board> {
    match cards.or(board.cards()) {
        Some(_) => Ok(board),
        None => Err(Failure::BadInput(format!("a {board} needs a number of cards; add --cards N"))),
    }
}

#[derive(Args, Clone)]
pub(crate) struct DealInput {
    /// The deal, as bits (0100110) or cards (ah 3S kc); without one, a deal a line from standard input
    #[arg(value_name = "DEAL")]
    words: Vec<String>,
    /// Read a deal a line from this file, or from the `deal` column or key of CSV, TSV or JSON lines
    #[arg(long, value_name = "PATH", conflicts_with = "words")]
    file: Option<PathBuf>,
    #[command(flatten)]
    face_up: FaceUp,
    #[command(flatten)]
    board: BoardArg,
}

pub(crate) enum Deals {
    One(Deal),
    Batch(Batch, Box<Entries<Reader>>),
}

impl DealInput {
    pub(crate) fn is_given(&self) -> bool {
        !self.words.is_empty() || self.file.is_some() || self.face_up.is_given()
    }

    pub(crate) fn with_words(&self, words: &[String]) -> Self {
        Self { words: words.to_vec(), ..self.clone() }
    }

    pub(crate) fn uses_stdin(&self) -> bool {
        !self.is_given() || self.file.as_deref() == Some(Path::new("-"))
    }

    /// The table of answers, and how to lay its deals: `table` with the board, and the deal if one is given.
    pub(crate) fn open_answers(&self, table: AnswerTable) -> Outcome<Option<(Source, AnswerTable)>> {
        let board = self.board.resolve()?;
        if self.words.is_empty() && !self.face_up.is_given() {
            let table = board.into_iter().fold(table, AnswerTable::with_board);
            return Ok(Source::file_or_pipe(self.file.as_deref())?.map(|source| (source, table)));
        }
        match (Deals::open(&self.words, None, &self.face_up, board)?, &self.file) {
            (Some(Deals::One(deal)), Some(path)) => Ok(Some((Source::open(path)?, table.with_deal(deal)))),
            _ => Ok(None),
        }
    }

    pub(crate) fn open(&self) -> Outcome<Deals> {
        // Clap refuses this for every command but `check`.
        if self.file.is_some() && (!self.words.is_empty() || self.face_up.is_given()) {
            return Err(Failure::at("--file", "it cannot go with both a deal and --moves"));
        }
        Deals::open(&self.words, self.file.as_deref(), &self.face_up, self.board.resolve()?)?.ok_or_else(
            || {
                Failure::BadInput(
                    "no deal was given; write one such as 0100110, or use --file PATH".to_owned(),
                )
            },
        )
    }
}

impl Deals {
    /// The board of every deal, if that is known.
    pub(crate) fn board(&self) -> Option<&Board> {
        match self {
            Self::One(deal) => Some(deal.board()),
            Self::Batch(batch, _) => batch.board.as_ref(),
        }
    }

    /// `None` if there are no words, no face-up cards, no file and no pipe.
    pub(crate) fn open(
        words: &[String],
        file: Option<&Path>,
        face_up: &FaceUp,
        board: Option<Board>,
    ) -> Outcome<Option<Self>> {
        if let Some(deal) = face_up.deal(board.as_ref())? {
            return Ok(Some(Self::One(deal)));
        }
        if !words.is_empty() {
            let text = words.join(" ");
            let hint = || if Path::new(&text).is_file() { "; to read that file, use --file" } else { "" };
            let deal = Deal::parse(&text, board.as_ref()).map_err(|error| {
                Failure::BadInput(format!("command line: {}{}", error.on_line(1), hint()))
            })?;
            return Ok(Some(Self::One(deal)));
        }
        Ok(Source::file_or_pipe(file)?.map(|source| {
            let (batch, entries) = Batch::open(source, board);
            Self::Batch(batch, Box::new(entries))
        }))
    }
}
