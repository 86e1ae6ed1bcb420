//! Marks a table of answers.

use std::io::Read;

use flipdeck_text::{Entries, Entry, SyntaxError, cell_error};

use super::move_list::{MovesBy, moves_of_entry, moves_of_text};
use crate::error::Result;
use crate::model::entry::{board_of_entry, deal_of_entry};
use crate::model::{Board, Cards, Deal, Mark};

// The places among the extras of an entry. The first is `board`, as in a file of deals.
const DEAL: usize = 1;
const ID: usize = 2;

/// How to mark a CSV or TSV file, or JSON lines: the `moves` of each line are played on its `deal`.
///
/// ```
/// use flipdeck::AnswerTable;
///
/// let file = "name,deal,moves\nAl,b010,1 0 2\nBo,b010,1 x\nCy,b110,0\n";
/// let lines: Vec<_> = AnswerTable::new().with_id("name").check(file.as_bytes()).collect::<Result<_, _>>()?;
/// assert!(lines[0].mark.as_ref().is_ok_and(|mark| mark.won));
/// assert!(lines[1].mark.is_err() && lines[1].id.as_deref() == Some("Bo"));
/// assert!(lines[2].mark.as_ref().is_ok_and(|mark| mark.stuck && mark.left == 2));
/// # Ok::<(), flipdeck::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnswerTable {
    board: Option<Board>,
    deal: Option<Deal>,
    id: Option<String>,
    by_name: bool,
}

/// One line of an [`AnswerTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkedLine {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// What it has in the column of [`AnswerTable::with_id`].
    pub id: Option<String>,
    /// How its moves did, or why it cannot be read.
    pub mark: Result<Mark, SyntaxError>,
}

impl AnswerTable {
    /// Each line has its own deal, and its moves are positions or playing cards.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lays the deals on this board.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        Self { board: Some(board), ..self }
    }

    /// Plays every line on this deal. A line that has another is bad.
    #[must_use]
    pub fn with_deal(self, deal: Deal) -> Self {
        Self { board: Some(deal.board().clone()), deal: Some(deal), ..self }
    }

    /// Copies this column or key to [`MarkedLine::id`].
    #[must_use]
    pub fn with_id(self, column: &str) -> Self {
        Self { id: Some(column.trim().to_owned()), ..self }
    }

    /// Reads the moves as the names that a graph gives its cards, where it does.
    #[must_use]
    pub fn with_names(self) -> Self {
        Self { by_name: true, ..self }
    }

    /// Streams the lines of `source`, which needs no buffering. A bad line costs only itself. An error ends the
    /// stream: the source failed, or lacks a column.
    pub fn check<R: Read>(self, source: R) -> impl Iterator<Item = Result<MarkedLine>> + use<R> {
        let (mut entries, mut ready) = (Some(self.entries(source)), Vec::new().into_iter());
        std::iter::from_fn(move || {
            if ready.len() == 0 {
                let chunk = match entries.as_mut()?.next_chunk() {
                    Ok(chunk) => chunk?,
                    Err(error) => {
                        entries = None;
                        return Some(Err(error.into()));
                    }
                };
                ready = Vec::from_iter(chunk.iter().map(|entry| self.marked_line(entry))).into_iter();
            }
            ready.next().map(Ok)
        })
    }

    fn marked_line(&self, entry: Result<Entry<'_>, SyntaxError>) -> MarkedLine {
        match entry {
            Ok(entry) => MarkedLine {
                line: entry.line(),
                id: Self::id(&entry).map(str::to_owned),
                mark: self.mark(&entry),
            },
            Err(fault) => MarkedLine { line: fault.line().unwrap_or(0), id: None, mark: Err(fault) },
        }
    }

    /// An entry is the moves of one line.
    pub(crate) fn entries<R: Read>(&self, source: R) -> Entries<R> {
        let are_moves =
            |text: &str| moves_of_text(text, MovesBy::Position).is_ok_and(|moves| moves.len() > 1);
        let entries = Entries::new(source, "moves", are_moves).with_extra("board").with_extra("deal");
        let required = Vec::from_iter(
            self.deal.is_none().then_some(DEAL).into_iter().chain(self.id.as_ref().map(|_| ID)),
        );
        self.id.iter().fold(entries, |entries, id| entries.with_extra(id)).only_records(&required)
    }

    pub(crate) fn id<'a>(entry: &Entry<'a>) -> Option<&'a str> {
        entry.extra(ID).map(|id| id.text())
    }

    pub(crate) fn mark(&self, entry: &Entry<'_>) -> Result<Mark, SyntaxError> {
        if let Some(cause) = cell_error(entry.text()) {
            return Err(entry.locate(&SyntaxError::new(1, cause)));
        }
        let deal = self.deal_of(entry)?;
        let by = if self.by_name && deal.board().has_names() {
            MovesBy::Name(deal.board())
        } else {
            MovesBy::PositionIn(&deal)
        };
        let moves = moves_of_entry(entry, by)?;
        Ok(Cards::from(deal).check(moves))
    }

    fn deal_of(&self, entry: &Entry<'_>) -> Result<Deal, SyntaxError> {
        let Some(cell) = entry.extra(DEAL).filter(|cell| !cell.text().trim().is_empty()) else {
            board_of_entry(entry, self.board.as_ref())?;
            return self
                .deal
                .clone()
                .ok_or_else(|| SyntaxError::new(1, "this line has no `deal`").on_line(entry.line()));
        };
        let fault = |cause: String| cell.locate(&SyntaxError::new(1, cause));
        if let Some(cause) = cell_error(cell.text()) {
            return Err(fault(cause));
        }
        let own = deal_of_entry(&cell, self.board.as_ref())?;
        match &self.deal {
            None if own.is_empty() && cell.text().starts_with('#') => {
                Err(fault("this line has no `deal`".to_owned()))
            }
            None => Ok(own),
            // Bits are the same deal as the cards that have those faces.
            Some(given) if own == *given || !own.has_names() && own.to_string() == given.to_string() => {
                Ok(given.clone())
            }
            Some(_) => Err(fault("this is not the deal that was given for all lines".to_owned())),
        }
    }
}
