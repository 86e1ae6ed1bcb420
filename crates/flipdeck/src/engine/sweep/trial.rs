//! Takes all the cards of a dense game out by trial, with a whole determinant for each.
//!
//! Where a card is next to most others, [`exact`](super::exact) pays more for its one step than a determinant
//! costs. And few steps are mistakes there, so one determinant can vouch for a long run of them.

use super::meter::Meter;
use super::remains::{Remains, Step};
use crate::engine::determinant::{FieldPoint, Region};
use crate::error::Result;
use crate::num::spread;

/// About what it costs to clear a region, if it is dense: some trials for every mistake, on a game that shrinks.
pub(super) fn work(region: &Region) -> u64 {
    region.work().saturating_mul(region.inner() as u64 / 8 + 1)
}

/// For a game of so many cards that is winnable. Returns `false` if the points of this seed fail by accident.
pub(super) fn clear(
    remains: &mut Remains<'_>,
    cards: usize,
    seed: u32,
    meter: &mut Meter<'_>,
) -> Result<bool> {
    let mut trial = Trial { left: Vec::from_iter(0..cards as u32), remains, seed, meter };
    let mut stride = 1;
    while !trial.left.is_empty() {
        if trial.keeps_run(stride)? {
            stride *= 2;
        } else if stride > 1 {
            stride = stride.div_ceil(4);
        } else if !trial.keeps_some_step()? {
            return Ok(false);
        }
    }
    Ok(true)
}

struct Trial<'a, 'b, 'c> {
    remains: &'a mut Remains<'b>,
    /// The cards that were present after the last trial that was kept.
    left: Vec<u32>,
    seed: u32,
    meter: &'a mut Meter<'c>,
}

impl Trial<'_, '_, '_> {
    /// Plays up to so many moves, each the highest face-up card.
    fn keeps_run(&mut self, moves: usize) -> Result<bool> {
        let mut played = Vec::new();
        while played.len() < moves
            && let Some(card) = self.highest_face_up()
        {
            self.remains.take(card, Step::First);
            played.push(card);
        }
        self.keep_or_undo(&played)
    }

    fn highest_face_up(&self) -> Option<u32> {
        self.left
            .iter()
            .rev()
            .copied()
            .find(|&card| self.remains.is_present(card) && self.remains.is_up(card))
    }

    /// Tries every step for the card that could not go first. Alike steps lie side by side, so they are shuffled.
    fn keeps_some_step(&mut self) -> Result<bool> {
        let Some(card) = self.highest_face_up() else { return Ok(false) };
        let mut steps: Vec<_> = (0u64..).zip(self.remains.steps(card)).skip(1).collect();
        steps.sort_by_key(|&(index, _)| spread(index - 1));
        for (_, step) in steps {
            self.remains.take(card, step);
            if self.keep_or_undo(&[card])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps the steps of these cards if the determinant of the rest does not vanish.
    fn keep_or_undo(&mut self, taken: &[u32]) -> Result<bool> {
        let rest: Vec<_> = self.left.iter().copied().filter(|&card| self.remains.is_present(card)).collect();
        let region = self.remains.region(&rest);
        self.meter.spend(region.work())?;
        let point = FieldPoint::fixed(region.members(), self.seed);
        let is_kept = !taken.is_empty() && region.eliminate(&point, self.meter.budget, drop)?;
        if is_kept {
            self.left = rest;
        } else {
            taken.iter().rev().for_each(|&card| self.remains.put_back(card, drop));
        }
        Ok(is_kept)
    }
}
