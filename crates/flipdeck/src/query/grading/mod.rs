//! Tells which class of difficulty a deal is in.

mod difficulty;
mod estimated;
mod exact;
mod survey;

use std::ops::Range;
use std::sync::Arc;

pub use difficulty::Difficulty;
use estimated::Estimator;
use survey::Survey;

use flipdeck_runtime::{Budget, Random};

use crate::engine::verdict::WinnableFaces;
use crate::error::{Error, Result};
use crate::model::{BoardKind, Shape, limits};
use crate::num::BitRow;

/// Up to so many cards, exact chances take over where estimates fail, however long that takes.
const SMALL_CARDS: usize = 20;

/// The winnable deals of one shape and one difficulty.
#[derive(Clone, Debug)]
pub(super) struct Grade {
    shape: Shape,
    chances: Range<f64>,
    /// `None` where the chances are exact.
    estimator: Option<Estimator>,
}

impl Grade {
    /// Refuses a shape that has too many cards.
    pub(super) fn check_size(shape: &Shape) -> Result<()> {
        if matches!(shape.all_up().board().kind(), BoardKind::Row | BoardKind::Ring) {
            limits::check("difficulty", shape.cards(), limits::DIFFICULTY_LINE_CARDS)
        } else {
            let what = "difficulty on a board other than a row or ring";
            limits::check(what, shape.cards(), limits::DIFFICULTY_BOARD_CARDS)
        }
    }

    /// Works out the cut-offs.
    pub(super) fn find(
        difficulty: Difficulty,
        shape: &Shape,
        winnable: &WinnableFaces,
        budget: &Budget,
    ) -> Result<Self> {
        let (survey, cards) = (Survey { winnable, budget }, shape.cards());
        let grade = |chances, estimator| Self { shape: shape.clone(), chances, estimator };
        let refusal = |fix: &str| {
            let of_shape = if shape.has_holes() { " of this shape" } else { "" };
            let board = shape.all_up().board();
            Error::invalid(format!("no {cards}-card {board} deal{of_shape} is {difficulty}; {fix}"))
        };
        if !exact::is_quick(shape)? {
            if let Some(estimator) = Estimator::find(shape, &survey)?
                && let Some(chances) = estimator.class(difficulty, &survey)?
            {
                return Ok(grade(chances, Some(estimator)));
            }
            if cards > SMALL_CARDS {
                return Err(Error::invalid(
                    "the deals of this board cannot be graded: their chances differ less than estimates can tell",
                ));
            }
        }
        let fix = if cards > SMALL_CARDS { "their chances are too much alike" } else { "use more cards" };
        Ok(grade(exact::class(difficulty, shape, &survey)?.ok_or_else(|| refusal(fix))?, None))
    }

    /// Whether the winnable deal with these faces has this grade.
    pub(super) fn holds(&self, faces: &BitRow, random: &mut Random, budget: &Arc<Budget>) -> Result<bool> {
        match &self.estimator {
            None => Ok(self.chances.contains(&exact::chance(&self.shape, faces, budget)?)),
            Some(estimator) => estimator.is_in(&self.chances, faces, random, budget),
        }
    }
}
