//! Draws the deals of a sample, and works out the figures of each.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::request::{SampledDeal, Sampling};
use crate::bitboard::{Bitboard, MAX_CARDS, Mask128, Patch, rules};
use crate::census::Filter;
use crate::engine::formula::RowPositions;
use crate::engine::islands::{self, Small};
use crate::engine::search::{Evidence, RandomPlay, Search, WinSearch};
use crate::engine::verdict::{self, Rule};
use crate::engine::{Counting, Method};
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, Group, limits};
use crate::num::{BitRow, Chance, Count, Purpose};
use crate::query::Solver;

/// The islands after which a sampled deal is unknown, unless the solver has a limit of its own.
const DEFAULT_MAX_ISLANDS: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Winnable,
    LostByParity,
    LostDespiteParity(Evidence),
    Unknown,
}

/// What was found of one deal. Only a winnable deal has figures, and only those that were asked for.
pub(super) struct Drawn {
    pub(super) outcome: Outcome,
    pub(super) orders: Option<Count>,
    pub(super) chance: Option<f64>,
}

pub(super) struct Drawer {
    sampling: Sampling,
    /// If the cards fit the masks, which spares each deal its conversion.
    on_masks: Option<Bitboard>,
    deciding: Method,
    counting: Counting,
}

impl Drawer {
    /// With the budget for the whole sample.
    pub(super) fn new(solver: &Solver, sampling: &Sampling) -> Result<(Self, Arc<Budget>)> {
        let (cards, all_up) = (sampling.shape.cards(), sampling.packed(BitRow::ones(sampling.shape.cards())));
        let deciding = Method::to_decide(solver.requested_engine(), &all_up)?;
        if let Method::Search(_) = deciding {
            limits::check("the search", cards, MAX_CARDS)?;
        }
        if sampling.orders {
            limits::check("counting", cards, limits::COUNTED_CARDS)?;
        }
        if sampling.chance {
            let largest = all_up.islands().map(|island| island.len()).max().unwrap_or(0);
            limits::check("the chance of an island", largest, MAX_CARDS)?;
        }
        if !(1..=1 << 53).contains(&sampling.deals) {
            return Err(Error::invalid("a sample is limited to between 1 and 2^53 deals"));
        }
        let budget = match solver.budget() {
            budget if budget.max_islands() < u64::MAX => budget,
            _ => solver.clone().with_max_islands(DEFAULT_MAX_ISLANDS).budget(),
        };
        let (on_masks, counting) = (Bitboard::of_deal(&all_up), solver.counting());
        Ok((Self { sampling: sampling.clone(), on_masks, deciding, counting }, budget))
    }

    fn faces(&self, index: u64) -> BitRow {
        BitRow::draw(&mut Purpose::Sample.random(self.sampling.seed, index), self.sampling.shape.cards())
    }

    fn bitboard(&self, faces: &BitRow) -> Option<Bitboard> {
        Some(self.on_masks.as_ref()?.with_faces(Mask128(faces.to_u128()?)))
    }

    pub(super) fn draw(&self, index: u64, budget: &Arc<Budget>) -> Result<Drawn> {
        let faces = self.faces(index);
        self.with_figures(&faces, self.decide(&faces, budget)?, budget)
    }

    /// The deal of an index, if it passes the filter.
    pub(super) fn record(
        &self,
        index: u64,
        filter: Filter,
        budget: &Arc<Budget>,
    ) -> Result<Option<SampledDeal>> {
        let faces = self.faces(index);
        let outcome = self.decide(&faces, budget)?;
        let (winnable, is_kept) = match outcome {
            Outcome::Winnable => (Some(true), filter.keeps_won()),
            Outcome::LostByParity => (Some(false), matches!(filter, Filter::All | Filter::Lost)),
            Outcome::LostDespiteParity(_) => (Some(false), filter != Filter::Winnable),
            Outcome::Unknown => (None, filter == Filter::All),
        };
        if !is_kept {
            return Ok(None);
        }
        let (Sampling { shape, orders, chance, .. }, is_lost) = (&self.sampling, winnable == Some(false));
        let drawn = self.with_figures(&faces, outcome, budget)?;
        Ok(Some(SampledDeal {
            deal: shape.lay(faces),
            winnable,
            orders: drawn.orders.or((is_lost && *orders).then(Count::default)),
            chance: drawn.chance.map(Chance::new).or((is_lost && *chance).then_some(Chance::ZERO)),
        }))
    }

    fn decide(&self, faces: &BitRow, budget: &Arc<Budget>) -> Result<Outcome> {
        let outcome = match (self.deciding, self.bitboard(faces)) {
            (Method::Formula, Some(row)) if RowPositions::wins(&row, row.start) => Ok(Outcome::Winnable),
            (Method::Formula, Some(_)) => Ok(Outcome::LostByParity),
            (Method::Search(_), Some(deal)) if has_odd_island(&deal) => Ok(Outcome::LostByParity),
            (Method::Search(losses), Some(deal)) => {
                let cards = deal.start;
                let loss = WinSearch::new(deal, losses, budget).loss(cards);
                loss.map(|evidence| evidence.map_or(Outcome::Winnable, Outcome::LostDespiteParity))
            }
            (Method::Formula | Method::Search(_), None) | (Method::Sweep, _) => {
                self.decide_large(&self.sampling.packed(faces.clone()), budget)
            }
        };
        match outcome {
            Err(Error::Unknown(Resource::Islands | Resource::Work)) => Ok(Outcome::Unknown),
            outcome => outcome,
        }
    }

    fn decide_large(&self, deal: &Deal, budget: &Arc<Budget>) -> Result<Outcome> {
        budget.check()?;
        let Some(proof) = verdict::loss(deal, self.deciding, || Arc::clone(budget))? else {
            return Ok(Outcome::Winnable);
        };
        let is_odd = |island: Vec<usize>| {
            let pairs = island.iter().map(|&card| deal.neighbours(card).count()).sum::<usize>() / 2;
            (island.iter().filter(|&&card| !deal.up().get(card)).count() + pairs) % 2 == 1
        };
        Ok(if proof.rule == Rule::Parity || deal.islands().any(is_odd) {
            Outcome::LostByParity
        } else if proof.rule == Rule::Determinant {
            Outcome::LostDespiteParity(Evidence::Determinant)
        } else {
            Outcome::LostDespiteParity(Evidence::Certain)
        })
    }

    fn with_figures(&self, faces: &BitRow, outcome: Outcome, budget: &Arc<Budget>) -> Result<Drawn> {
        let mut drawn = Drawn { outcome, orders: None, chance: None };
        if outcome == Outcome::Winnable && (self.sampling.orders || self.sampling.chance) {
            budget.check()?;
            let budget = budget.without_island_limit();
            drawn.chance = self.sampling.chance.then(|| self.chance(faces, &budget)).transpose()?;
            drawn.orders = self.sampling.orders.then(|| self.orders(faces, budget)).transpose()?;
        }
        Ok(drawn)
    }

    fn chance(&self, faces: &BitRow, budget: &Arc<Budget>) -> Result<f64> {
        let chance_of = |deal: &Bitboard| Search::<RandomPlay>::new(deal, budget).value(deal.start);
        if let Some(deal) = self.bitboard(faces) {
            return chance_of(&deal);
        }
        let islands = Group::islands_of(&self.sampling.packed(faces.clone())).collect::<Vec<_>>();
        let on_masks = |island| Bitboard::of_group(island).expect("the islands were found to fit the masks");
        let chance = islands.iter().map(|island| chance_of(&on_masks(island))).product::<Result<f64>>()?;
        // Many islands together can have a chance that no float holds, and 0 would say that the deal is lost.
        chance.is_normal().then_some(chance).ok_or(Error::Unknown(Resource::Size))
    }

    fn orders(&self, faces: &BitRow, budget: Arc<Budget>) -> Result<Count> {
        match self.bitboard(faces) {
            Some(deal) => Small::new(Patch::in_place(deal), self.counting, &budget).count(),
            None => Ok(islands::count(&self.sampling.packed(faces.clone()), self.counting, budget)?.0),
        }
    }
}

fn has_odd_island(deal: &Bitboard) -> bool {
    deal.islands().any(|island| rules::is_odd(&deal.topology, island, deal.face_up(island)))
}
