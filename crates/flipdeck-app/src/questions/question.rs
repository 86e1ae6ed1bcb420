//! What the questions about one deal have in common.

use flipdeck::{Board, Deal, Picture, Resource, Solver};

use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::record::{Answer, Value};

/// A question that has one answer for each deal.
pub trait Question {
    /// What it finds.
    type Answer<'a>: Answer;

    /// A budget that runs out is no error: the answer says what is known.
    fn ask<'a>(&self, solver: &Solver, puzzle: Puzzle<'a>) -> Result<Self::Answer<'a>>;

    /// The answer when a budget runs out before anything is known.
    fn unknown<'a>(&self, puzzle: Puzzle<'a>, spent: Resource) -> Self::Answer<'a>;

    /// The picture of an answer. Only some questions have one.
    fn picture(&self, _solver: &Solver, _answer: &Self::Answer<'_>) -> Result<Picture> {
        Err(Error::Value("plot", "this question has no picture".to_owned()))
    }

    /// The header for the deals of a board, or of any.
    fn columns(&self, board: Option<&Board>, by_name: bool) -> Vec<String> {
        self.unknown(Puzzle::new(&blank_deal(board), by_name), Resource::Time).columns()
    }
}

/// A deal whose records have the keys of any other on its board.
pub(super) fn blank_deal(board: Option<&Board>) -> Deal {
    let on_graph =
        board.filter(|board| board.has_names()).and_then(|graph| Deal::from_face_up(graph, []).ok());
    on_graph.unwrap_or_else(|| "".parse().expect("the empty row is a deal"))
}

/// The key `named_deal`. Where moves are playing cards, the bits of `deal` do not tell a reader where those lie.
#[inline]
pub(super) fn named_deal(puzzle: Puzzle<'_>) -> Option<Option<Value<'_>>> {
    let wants_playing_cards = puzzle.is_by_name() && !puzzle.has_graph_names();
    wants_playing_cards.then(|| puzzle.has_names().then(|| Value::Cards(puzzle.deal())))
}

/// The key `names`. A graph's names may be numbers, so a record has to say which its moves are.
#[inline]
pub(super) fn names_of(puzzle: Puzzle<'_>) -> Option<bool> {
    puzzle.deal().board().has_names().then(|| puzzle.has_graph_names())
}
