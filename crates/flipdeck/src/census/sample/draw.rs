//! Draws the deals of a sample, and works out the figures of each.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::{SampledDeal, Sampling};
use crate::bitboard::{Bitboard, Mask128, Patch};
use crate::census::Filter;
use crate::engine::formula::RowPositions;
use crate::engine::islands::Small;
use crate::engine::search::{Losses, RandomPlay, Search, WinSearch};
use crate::engine::{CensusMethod, Counting};
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, limits};
use crate::num::{BitRow, Chance, Count, Purpose};
use crate::query::Solver;

/// The islands after which a sampled deal is unknown, unless the solver has a limit of its own.
const DEFAULT_MAX_ISLANDS: u64 = 1_000_000;

/// What was found of one deal. Only a winnable deal has figures, and only those that were asked for.
pub(super) struct Drawn {
    pub(super) winnable: Option<bool>,
    pub(super) orders: Option<Count>,
    pub(super) chance: Option<f64>,
}

pub(super) struct Drawer {
    sampling: Sampling,
    face_down: Bitboard,
    deciding: CensusMethod,
    counting: Counting,
}

impl Drawer {
    /// With the budget for the whole sample.
    pub(super) fn new(solver: &Solver, sampling: &Sampling) -> Result<(Self, Arc<Budget>)> {
        let Sampling { board, cards, deals, .. } = sampling;
        let (deciding, counting) = (solver.census_method(board)?, solver.counting());
        limits::check("a sample", *cards, limits::SAMPLE_CARDS)?;
        if !(1..=1 << 53).contains(deals) {
            return Err(Error::invalid("a sample is limited to between 1 and 2^53 deals"));
        }
        let budget = match solver.budget() {
            budget if budget.max_islands() < u64::MAX => budget,
            _ => solver.clone().with_max_islands(DEFAULT_MAX_ISLANDS).budget(),
        };
        let face_down = Bitboard::face_down(board, *cards, "a sample")?;
        Ok((Self { sampling: sampling.clone(), face_down, deciding, counting }, budget))
    }

    fn face_up(&self, index: u64) -> Mask128 {
        Mask128::draw(&mut Purpose::Sample.random(self.sampling.seed, index), self.sampling.cards)
    }

    pub(super) fn draw(&self, index: u64, budget: &Arc<Budget>) -> Result<Drawn> {
        let up = self.face_up(index);
        self.with_figures(up, self.decide(up, budget)?, budget)
    }

    /// The deal of an index, if it passes the filter.
    pub(super) fn record(
        &self,
        index: u64,
        filter: Filter,
        budget: &Arc<Budget>,
    ) -> Result<Option<SampledDeal>> {
        let up = self.face_up(index);
        let winnable = self.decide(up, budget)?;
        let is_kept = match winnable {
            Some(true) => filter.keeps_won(),
            Some(false) => filter.keeps_lost(|| self.face_down.with_faces(up)),
            None => filter == Filter::All,
        };
        if !is_kept {
            return Ok(None);
        }
        let (Sampling { board, cards, orders, chance, .. }, is_lost) =
            (&self.sampling, winnable == Some(false));
        let drawn = self.with_figures(up, winnable, budget)?;
        Ok(Some(SampledDeal {
            deal: Deal::from_faces(board.clone(), BitRow::from_u128(*cards, up.0)),
            winnable,
            orders: drawn.orders.or((is_lost && *orders).then(Count::default)),
            chance: drawn.chance.map(Chance::new).or((is_lost && *chance).then_some(Chance::ZERO)),
        }))
    }

    fn decide(&self, up: Mask128, budget: &Arc<Budget>) -> Result<Option<bool>> {
        let deal = self.face_down.with_faces(up);
        let wins = match self.deciding {
            CensusMethod::Formula => Ok(RowPositions::wins(&deal, deal.start)),
            CensusMethod::Search => WinSearch::decide(deal, Losses::Exhaustion, budget),
        };
        match wins {
            Ok(wins) => Ok(Some(wins)),
            Err(Error::Unknown(Resource::Islands)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn with_figures(&self, up: Mask128, winnable: Option<bool>, budget: &Arc<Budget>) -> Result<Drawn> {
        let mut drawn = Drawn { winnable, orders: None, chance: None };
        if winnable == Some(true) && (self.sampling.orders || self.sampling.chance) {
            budget.check()?;
            let (bitboard, budget) = (self.face_down.with_faces(up), budget.without_island_limit());
            if self.sampling.chance {
                drawn.chance = Some(Search::<RandomPlay>::new(&bitboard, &budget).value(bitboard.start)?);
            }
            if self.sampling.orders {
                drawn.orders = Some(Small::new(Patch::in_place(bitboard), self.counting, &budget).count()?);
            }
        }
        Ok(drawn)
    }
}
