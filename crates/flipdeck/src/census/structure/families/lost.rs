//! From one lost deal to a family of them, with its proof.

use std::collections::HashSet;
use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::exhaust;
use crate::census::structure::block::BlockBoard;
use crate::census::structure::space::{Equation, Space};
use crate::engine::determinant::{Pattern, PatternTest};
use crate::engine::verdict::{self, Rule};
use crate::error::Result;
use crate::model::{Adjacency, Group};
use crate::num::BitRow;

/// Widening stops after this much work. A family that could be wider is right all the same.
const MAX_WIDENING_WORK: u64 = 100_000_000;
/// A family with so few free cards is tried deal by deal at once, and one with up to so many as a last resort.
const FEW_FLIPS: usize = 3;
const MAX_FLIPS: usize = 10;
/// About what it costs to try one.
const DEAL_WORK: u64 = 20_000;

/// Deals of a block that pass the parity rule and are all lost.
#[derive(Clone)]
pub(crate) struct LostSpace {
    pub(crate) space: Space,
    pub(crate) rule: Rule,
}

/// What a look at one deal shows.
pub(super) enum Look {
    Winnable,
    Lost(LostSpace),
    /// It seems lost, and no quick rule says why.
    PutOff,
}

/// Finds the lost families of one block.
pub(super) struct Refuter<'a> {
    block: &'a BlockBoard,
    graph: &'a Adjacency,
    test: &'a PatternTest,
    /// Whether it may widen and exhaust, which costs as much as hundreds of runs.
    is_thorough: bool,
    pub(super) work: u64,
}

impl<'a> Refuter<'a> {
    pub(super) fn new(block: &'a BlockBoard, test: &'a PatternTest, is_thorough: bool) -> Self {
        Self { block, graph: &block.graph, test, is_thorough, work: 0 }
    }

    /// Looks for a family that holds this even deal.
    pub(super) fn family_of(&mut self, up: &BitRow, budget: &Arc<Budget>) -> Result<Look> {
        let mut pattern = Pattern { up: up.clone(), groups: Vec::from_iter(0..up.len() as u32) };
        let rule = if let Some(rule) = self.by_first_and_last(up) {
            rule
        } else if !self.test.seems_lost(self.graph, &pattern, &mut self.work, budget)? {
            return Ok(Look::Winnable);
        } else if let Some(rule) = self.by_squares(&mut pattern) {
            rule
        } else if !self.is_thorough {
            return Ok(Look::PutOff);
        } else {
            self.widen(&mut pattern, budget)?;
            if self.exhausts(&pattern, budget)? {
                Rule::Exhaustion
            } else if PatternTest::is_surely_lost(self.graph, &pattern, budget)? {
                Rule::Determinant
            } else {
                // The fixed point has failed by an accident. Another deal will be drawn.
                return Ok(Look::PutOff);
            }
        };
        Ok(Look::Lost(LostSpace { space: space_of(&pattern), rule }))
    }

    /// Whether trying every order shows quickly that all of a pattern is lost.
    fn exhausts(&mut self, pattern: &Pattern, budget: &Arc<Budget>) -> Result<bool> {
        let space = space_of(pattern);
        if space.dimension() > FEW_FLIPS && exhaust::is_lost(self.graph, pattern, &mut self.work) {
            return Ok(true);
        }
        if space.dimension() > MAX_FLIPS {
            return Ok(false);
        }
        for deal in space.in_order() {
            self.work += DEAL_WORK;
            budget.check()?;
            if !self.block.exhausts(&deal, budget)? {
                return Ok(
                    space.dimension() <= FEW_FLIPS && exhaust::is_lost(self.graph, pattern, &mut self.work)
                );
            }
        }
        Ok(true)
    }

    /// If the squares rule refutes the deal, makes the pattern all the deals that it refutes in the same way.
    fn by_squares(&self, pattern: &mut Pattern) -> Option<Rule> {
        let up = (0..pattern.up.len()).map(|card| pattern.up.get(card)).collect();
        let odd_groups =
            verdict::odd_groups(&Group { positions: pattern.groups.clone(), graph: self.graph.clone(), up })?;
        let rest = odd_groups.iter().position(Option::is_none).unwrap_or(0) as u32;
        pattern.groups = odd_groups.into_iter().map(|group| group.unwrap_or(rest)).collect();
        Some(Rule::Squares)
    }

    /// One card has to go first, and another last.
    fn by_first_and_last(&self, up: &BitRow) -> Option<Rule> {
        let last = self.block.backwards(up);
        match (up.count_ones(), last.count_ones()) {
            (0, _) => Some(Rule::FirstCard),
            (_, 0) => Some(Rule::LastCard),
            (1, 1) if last == *up => Some(Rule::Exhaustion),
            _ => None,
        }
    }

    /// Merges groups that touch for as long as the pattern seems lost. That is no proof, but only the choice of
    /// what to prove.
    fn widen(&mut self, pattern: &mut Pattern, budget: &Budget) -> Result<()> {
        let limit = self.work + MAX_WIDENING_WORK;
        // Groups only grow, so a pair that has failed would fail again.
        let (mut tried, mut wider) = (HashSet::new(), pattern.clone());
        for pair in self.graph.pairs() {
            let [a, b] = pair.map(|card| pattern.groups[card as usize]);
            let (kept, merged) = (a.min(b), a.max(b));
            if self.work > limit || kept == merged || !tried.insert((kept, merged)) {
                continue;
            }
            budget.check()?;
            for (new, &old) in wider.groups.iter_mut().zip(&pattern.groups) {
                *new = if old == merged { kept } else { old };
            }
            if self.test.seems_lost(self.graph, &wider, &mut self.work, budget)? {
                std::mem::swap(pattern, &mut wider);
            }
        }
        Ok(())
    }
}

fn space_of(pattern: &Pattern) -> Space {
    let (cards, facts) = (pattern.groups.len(), pattern.facts());
    let mut space = Space::all_deals(cards);
    for (card, &group) in pattern.groups.iter().enumerate() {
        if facts[group as usize].last_card as usize == card {
            let members =
                BitRow::of_places(cards, (0..=card).filter(|&other| pattern.groups[other] == group));
            space.halve(Equation { cards: members, is_odd: facts[group as usize].has_odd_up });
        }
    }
    space
}
