//! The one deal or the batch that a command is given.

use std::path::{Path, PathBuf};

use clap::Args;
use flipdeck::formats::{DealFile, Entries, read_face_up};
use flipdeck::{Board, Deal};
use flipdeck_app::answers_by_name;

use super::board::BoardArg;
use super::source::{Reader, Source, Sources};
use crate::context::Context;
use crate::failure::{Failure, Outcome};

#[derive(Args, Clone)]
pub(crate) struct DealInput {
    /// The deal, as bits (0100110) or cards (ah 3S kc), perhaps after its board (ring 1100); without one, a deal a line from standard input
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

#[derive(Args, Clone)]
pub(crate) struct FaceUp {
    /// In place of a deal, its face-up cards: a,b,c by name on graph:FILE and by position elsewhere, or all
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["words", "file"], allow_hyphen_values = true)]
    up: Option<String>,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Naming {
    /// Call cards by name, where they have one [default with --up on graph:FILE]
    #[arg(long)]
    names: bool,
    /// Call cards by position, even if the deal was given by names
    #[arg(long, conflicts_with = "names")]
    positions: bool,
}

pub(crate) enum Deals {
    One(Deal),
    Batch(Batch, Box<Entries<Reader>>),
}

/// What it takes to make deals of a batch's entries.
pub(crate) struct Batch {
    /// What messages call its source.
    pub(crate) name: String,
    pub(crate) file: DealFile,
}

impl DealInput {
    pub(crate) fn is_given(&self) -> bool {
        self.has_one_deal() || self.file.is_some()
    }

    fn has_one_deal(&self) -> bool {
        !self.words.is_empty() || self.face_up.up.is_some()
    }

    pub(crate) fn with_words(&self, words: &[String]) -> Self {
        Self { words: words.to_vec(), ..self.clone() }
    }

    pub(crate) fn uses_stdin(&self) -> bool {
        !self.is_given() || self.file.as_deref() == Some(Path::new("-"))
    }

    /// Whether the answers about deals on this board go by name.
    pub(crate) fn by_name(&self, naming: Naming, board: Option<&Board>) -> bool {
        let asked = (naming.names || naming.positions).then_some(naming.names);
        answers_by_name(asked, self.face_up.up.is_some(), board)
    }

    /// For a table of answers: its board, the deal of all its lines, and its source, as far as they are given.
    pub(crate) fn open_table(
        &self,
        context: &Context,
    ) -> Outcome<(Option<Board>, Option<Deal>, Option<Source>)> {
        let board = self.board.resolve(context)?;
        let sources = Sources::new(context).beside(board.as_ref());
        let deal = one_deal(&self.words, &self.face_up, board.as_ref())?;
        // Beside a deal, a pipe is more likely the rest of a script's input than a table.
        let has_source = deal.is_none() || self.file.is_some();
        let source = has_source.then(|| sources.file_or_pipe(self.file.as_deref())).transpose()?.flatten();
        Ok((board, deal, source))
    }

    pub(crate) fn open(&self, context: &Context) -> Outcome<Deals> {
        // Clap refuses this for every command but `check`.
        if self.file.is_some() && self.has_one_deal() {
            return Err(Failure::at("--file", "it cannot go with both a deal and --moves"));
        }
        let none = || {
            Failure::BadInput("no deal was given; write one such as 0100110, or use --file PATH".to_owned())
        };
        let board = self.board.resolve(context)?;
        Deals::open(&self.words, self.file.as_deref(), &self.face_up, board, context)?.ok_or_else(none)
    }
}

impl Deals {
    /// The board of every deal, if that is known.
    pub(crate) fn board(&self) -> Option<&Board> {
        match self {
            Self::One(deal) => Some(deal.board()),
            Self::Batch(batch, _) => batch.file.board(),
        }
    }

    /// `None` if there are no words, no face-up cards, no file and no pipe.
    pub(crate) fn open(
        words: &[String],
        file: Option<&Path>,
        face_up: &FaceUp,
        board: Option<Board>,
        context: &Context,
    ) -> Outcome<Option<Self>> {
        if let Some(deal) = one_deal(words, face_up, board.as_ref())? {
            return Ok(Some(Self::One(deal)));
        }
        Ok(Sources::new(context).beside(board.as_ref()).file_or_pipe(file)?.map(|Source { name, reader }| {
            let file = DealFile::new(board);
            let entries = Box::new(file.entries(reader));
            Self::Batch(Batch { name, file }, entries)
        }))
    }
}

/// The deal on the command line, if there is one.
fn one_deal(words: &[String], face_up: &FaceUp, board: Option<&Board>) -> Outcome<Option<Deal>> {
    if let Some(list) = &face_up.up {
        let no_size =
            || Failure::at("--up", "it needs a --board that has a size, such as grid:4x5 or graph:FILE");
        let board = board.filter(|board| board.cards().is_some()).ok_or_else(no_size)?;
        return read_face_up(list, board).map(Some).map_err(|error| Failure::at("--up", error));
    }
    if words.is_empty() {
        return Ok(None);
    }
    let text = words.join(" ");
    let hint = || if Path::new(&text).is_file() { "; to read that file, use --file" } else { "" };
    let deal = Deal::parse(&text, board);
    deal.map(Some).map_err(|error| Failure::BadInput(format!("command line: {}{}", error.on_line(1), hint())))
}
