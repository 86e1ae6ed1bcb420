//! A census of the winnable deals alone, by the [`structure`](super::structure) of the board.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::format::{BlockCheckpoint, Scope, Summary, Tally};
use super::request::Census;
use super::structure::{Product, SavedBlock, TABLE_CARDS, WantedFor};
use super::ways::winnable_bits;
use crate::engine::determinant::ERROR_LOG2;
use crate::engine::{CensusMethod, Engine};
use crate::error::{Error, Resource, Result};
use crate::num::{Count, places_in};

/// What a census of the winnable deals had proved when a limit ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The limit.
    pub spent: Resource,
    /// All the deals of the board.
    pub deals: Count,
    /// So many were proved winnable.
    pub winnable_at_least: Count,
    /// All but so many were proved lost.
    pub winnable_at_most: Count,
    /// If the upper bound rests on the determinant, the chance that it is wrong is below 2 to this power.
    pub error_log2: Option<i32>,
}

/// The summary of no deals yet.
pub(super) fn blank(scope: &Scope) -> Summary {
    let mut blank = Summary::blank(scope, CensusMethod::Search);
    blank.engine = Engine::Structure;
    blank
}

pub(super) fn count(census: &Census, budget: &Arc<Budget>) -> Result<Result<Summary, Bounds>> {
    let (scope, blank) = (&census.scope, blank(&census.scope));
    if scope.cards <= TABLE_CARDS && census.checkpoint.is_none() && budget.check().is_ok() {
        return Ok(Ok(blank.with(&by_table(scope))));
    }
    let mut product = Product::new(&scope.board, scope.cards, WantedFor::Count);
    let settled = match &census.checkpoint {
        Some(path) => {
            let mut checkpoint = BlockCheckpoint::open(path, &blank, product.save())?;
            checkpoint.resume(|saved: Vec<SavedBlock>| product.restore(&saved))?;
            settle_and_save(&mut product, &mut checkpoint, budget)
        }
        None => product.settle(budget),
    };
    let error_log2 = product.is_by_chance().then_some(ERROR_LOG2);
    if error_log2.is_some() {
        budget.record_loss_by_chance();
    }
    let [least, most] = product.bounds().map(Count);
    match settled.and_then(|()| product.winnable_by_face_up(budget)) {
        Ok(by_face_up) => Ok(Ok(blank.with_winnable(least, by_face_up.unwrap_or_default(), error_log2))),
        Err(Error::Unknown(spent)) => Ok(Err(Bounds {
            spent,
            deals: Count::power_of_two(scope.cards),
            winnable_at_least: least,
            winnable_at_most: most,
            error_log2,
        })),
        Err(error) => Err(error),
    }
}

fn settle_and_save(
    product: &mut Product,
    checkpoint: &mut BlockCheckpoint<'_>,
    budget: &Arc<Budget>,
) -> Result<()> {
    while !product.is_settled() {
        let turn = product.advance(budget);
        // An error too is worth a save.
        if turn.is_err() || product.is_settled() || checkpoint.is_due() {
            checkpoint.save(product.save())?;
        }
        turn?;
    }
    Ok(())
}

/// A tiny board is not worth splitting.
fn by_table(Scope { board, cards, .. }: &Scope) -> Tally {
    let mask_beside = |card| board.neighbours(*cards, card).map(|other| 1 << other).sum();
    let winnable = winnable_bits(&Vec::from_iter((0..*cards).map(mask_beside)));
    let mut tally = Tally { deals: 1 << cards, ..Tally::default() };
    for deal in places_in(&winnable).take_while(|deal| deal >> cards == 0) {
        tally.winnable_by_face_up[deal.count_ones() as usize] += 1;
    }
    tally
}
