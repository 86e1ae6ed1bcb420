//! A winning order.

use flipdeck::{Analysis, Picture, Resource, Solver};

use super::analyze::{Judge, picture_of_findings};
use super::question::{Question, named_deal, names_of};
use crate::error::{Result, known};
use crate::puzzle::Puzzle;
use crate::record::{Answer, Record, Value};

/// Finds a winning order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Solve {
    /// Whether its picture has a frame for each move.
    pub steps: bool,
}

/// The answer to [`Solve`].
#[derive(Debug)]
pub struct Solved<'a> {
    /// What was asked about.
    pub puzzle: Puzzle<'a>,
    /// The order, or `None` for a lost deal.
    pub order: Result<Option<Vec<usize>>, Resource>,
}

impl Question for Solve {
    type Answer<'a> = Solved<'a>;

    #[inline]
    fn ask<'a>(&self, solver: &Solver, puzzle: Puzzle<'a>) -> Result<Solved<'a>> {
        Ok(Solved { puzzle, order: known(solver.solve(puzzle.deal()))? })
    }

    fn unknown<'a>(&self, puzzle: Puzzle<'a>, spent: Resource) -> Solved<'a> {
        Solved { puzzle, order: Err(spent) }
    }

    fn picture(&self, solver: &Solver, answer: &Solved<'_>) -> Result<Picture> {
        let Solved { puzzle, ref order } = *answer;
        match order {
            Ok(Some(order)) => self.picture_of_order(puzzle, order),
            Ok(None) => {
                Judge.ask(solver, puzzle).and_then(|judged| picture_of_findings(puzzle, &judged.findings))
            }
            Err(_) => picture_of_findings(puzzle, &Analysis::default()),
        }
    }
}

impl Solve {
    /// The picture of any legal moves.
    pub fn picture_of_order(self, puzzle: Puzzle<'_>, order: &[usize]) -> Result<Picture> {
        let draw = if self.steps { Picture::steps } else { Picture::solution };
        Ok(puzzle.label(draw(puzzle.deal(), order)?))
    }
}

impl Answer for Solved<'_> {
    #[inline]
    fn record(&self) -> Record<'_> {
        let (puzzle, order) = (self.puzzle, self.order.as_ref().ok());
        Record::new("")
            .with("deal", Value::Bits(puzzle.deal()))
            .with("winnable", Value::known(order.map(Option::is_some)))
            .with("moves", order.and_then(Option::as_ref).map(|order| Value::Positions(puzzle, order)))
            .with("board", puzzle.deal().board())
            .with_some("named_deal", named_deal(puzzle))
            .with_some("names", names_of(puzzle))
    }

    fn spent(&self) -> Option<Resource> {
        self.order.as_ref().err().copied()
    }
}
