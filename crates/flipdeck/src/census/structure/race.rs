//! The choice of method for one block.
//!
//! What the families and the frontier will cost shows only as they go, so they take turns, and the first to finish
//! has the answer. The cost of a visit is known, and it takes over once they have spent a fair share of that. Work is
//! counted in units of about a nanosecond, and not by the clock, so the same method wins on every run.

use std::sync::Arc;

use dashu_int::UBig;
use flipdeck_runtime::Budget;

use super::block::BlockBoard;
use super::diagram::Diagram;
use super::families::{FIRST_TURN, FamilyCount, LostSpace};
use super::frontier::FrontierCount;
use super::route::Route;
use super::visit::TwinVisit;
use crate::engine::verdict::Rule;
use crate::error::{Error, Resource, Result};

/// Up to so many cards, a table of all deals is quicker than any other method.
pub(crate) const TABLE_CARDS: usize = 10;
/// What the frontier may spend however little the families have, and the most work of a turn.
const FRONTIER_START: u64 = 3_000_000;
const LONGEST_TURN: u64 = 200_000_000;
/// What the families may spend alone where they are to be listed. The other methods list far more, and smaller ones.
/// Within these bounds it is a part of what a visit of each deal would cost.
const HEAD_START: [u64; 2] = [50_000_000, 1_000_000_000];

/// What the lost deals of a block are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WantedFor {
    Count,
    List,
}

/// A block that is settled.
pub(super) struct Settled {
    pub(super) winnable: UBig,
    pub(super) deals: SettledDeals,
}

pub(super) enum SettledDeals {
    /// Disjoint families of all the even deals that are lost.
    Lost(Vec<LostSpace>),
    /// The winnable deals, and what shows the others to be lost.
    Winnable(Diagram, Rule),
}

impl Settled {
    pub(super) fn of_families(block: &BlockBoard, lost: Vec<LostSpace>) -> Self {
        let winnable = block.even_deals() - lost.iter().map(|family| family.space.deals()).sum::<UBig>();
        Self { winnable, deals: SettledDeals::Lost(lost) }
    }

    pub(super) fn of_diagram(diagram: Diagram, rule: Rule) -> Self {
        let Ok(winnable) =
            diagram.weigh(|paths: &UBig, _, _| Ok::<_, std::convert::Infallible>(Some(paths.clone())));
        Self { winnable, deals: SettledDeals::Winnable(diagram, rule) }
    }

    fn is_by_chance(&self) -> bool {
        match &self.deals {
            SettledDeals::Lost(families) => families.iter().any(|family| family.rule == Rule::Determinant),
            SettledDeals::Winnable(_, rule) => *rule == Rule::Determinant,
        }
    }
}

/// The methods at work on one block.
pub(super) struct Race {
    pub(super) block: BlockBoard,
    pub(super) settled: Option<Settled>,
    pub(super) families: Option<FamilyCount>,
    frontier: Option<FrontierCount>,
    pub(super) visit: Option<TwinVisit>,
    /// What the families will have spent when the other methods are next looked into.
    next_look: u64,
    /// Set when the families have run out of memory, or of the work that a verdict may take.
    stalled: Option<Resource>,
}

impl Race {
    pub(super) fn new(block: BlockBoard, wanted_for: WantedFor) -> Self {
        let settled = match (block.len(), wanted_for) {
            (2, _) => Some(Settled::of_families(&block, Vec::new())),
            (..=TABLE_CARDS, WantedFor::Count) => {
                Some(Settled::of_diagram(TwinVisit::by_table(&block), Rule::Exhaustion))
            }
            _ => None,
        };
        let families = settled.is_none().then(|| FamilyCount::new(&block));
        let next_look = if wanted_for == WantedFor::List {
            (100u64 << block.len().min(32)).clamp(HEAD_START[0], HEAD_START[1])
        } else {
            FIRST_TURN
        };
        Self { block, settled, families, frontier: None, visit: None, next_look, stalled: None }
    }

    /// What is proved of the number of winnable deals. Every order wins some deal.
    pub(super) fn bounds(&self) -> [UBig; 2] {
        match (&self.settled, &self.families) {
            (Some(settled), _) => [settled.winnable.clone(), settled.winnable.clone()],
            (None, Some(FamilyCount { findings, .. })) => {
                [findings.won.clone().max(UBig::ONE), self.block.even_deals() - &findings.lost]
            }
            (None, None) => [UBig::ONE, self.block.even_deals()],
        }
    }

    /// Whether the answer, or the upper bound, rests on chance.
    pub(super) fn is_by_chance(&self) -> bool {
        self.settled
            .as_ref()
            .map_or_else(|| self.families.iter().any(FamilyCount::is_by_chance), Settled::is_by_chance)
    }

    /// How far it has come, from 0 to 1. The families about halve the open deals at a steady pace.
    pub(super) fn progress(&self) -> f64 {
        if self.settled.is_some() {
            return 1.0;
        }
        if let Some((done @ 1.., all)) = self.visit.as_ref().map(TwinVisit::words) {
            return done as f64 / all as f64;
        }
        let open = self.families.iter().flat_map(|families| &families.findings.open);
        1.0 - open.map(|space| space.dimension() + 1).max().unwrap_or(0) as f64 / self.block.len() as f64
    }

    /// Gives each method that is in the race a turn.
    pub(super) fn advance(&mut self, budget: &Arc<Budget>) -> Result<()> {
        let spent = self.families.as_ref().map_or(0, |families| families.work);
        let turn = if self.stalled.is_some() { LONGEST_TURN } else { spent.clamp(FIRST_TURN, LONGEST_TURN) };
        if spent >= self.next_look {
            self.look_into_others(spent);
        }
        let is_last_left = self.stalled.is_some() && self.frontier.is_none();
        let is_due = |visit: &TwinVisit| is_last_left || visit.work_left(&self.block) / 4 <= spent;
        if self.visit.as_ref().is_some_and(is_due) {
            return self.advance_visit(LONGEST_TURN, budget);
        }
        if let Some(resource) = self.stalled.filter(|_| is_last_left) {
            return Err(Error::Unknown(resource));
        }
        self.advance_frontier(spent, turn, budget)?;
        if self.settled.is_none() && self.stalled.is_none() {
            match self.advance_families(turn, budget) {
                Err(Error::Unknown(resource)) if resource != Resource::Time => {
                    self.stalled = Some(resource);
                    self.look_into_others(spent);
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// The more the families have cost, the more a better route for the frontier is worth.
    fn look_into_others(&mut self, spent: u64) {
        self.next_look = 4 * spent.max(FIRST_TURN);
        self.visit = self.visit.take().or_else(|| TwinVisit::new(&self.block));
        let cost = self.frontier.as_ref().map_or(u64::MAX, |frontier| frontier.route.cost);
        let route = Route::find(&self.block.graph, (spent / 16).min(LONGEST_TURN));
        if let Some(route) = route.filter(|route| route.cost < cost / 3 * 2) {
            self.frontier = Some(FrontierCount::new(route));
        }
    }

    fn advance_families(&mut self, turn: u64, budget: &Arc<Budget>) -> Result<()> {
        let Some(families) = &mut self.families else { return Ok(()) };
        families.advance(&self.block, turn, budget)?;
        if families.is_done() {
            let lost = families.disjoint(budget)?;
            self.settle(Settled::of_families(&self.block, lost));
        }
        Ok(())
    }

    /// The narrower the block, the likelier the frontier is to win, and the more work it gets.
    fn advance_frontier(&mut self, spent: u64, turn: u64, budget: &Budget) -> Result<()> {
        let Some(frontier) = &mut self.frontier else { return Ok(()) };
        let due = match frontier.route.width {
            _ if self.stalled.is_some() => u64::MAX,
            ..=4 => 16 * spent,
            5 => 4 * spent + FRONTIER_START,
            6 => spent + FRONTIER_START,
            7.. => spent / 2,
        };
        match frontier.advance(due.min(frontier.work + 16 * turn), budget) {
            Ok(Some(diagram)) => self.settle(Settled::of_diagram(diagram, Rule::Exhaustion)),
            Ok(None) => {}
            Err(Error::Unknown(Resource::Memory)) => self.frontier = None,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn advance_visit(&mut self, turn: u64, budget: &Arc<Budget>) -> Result<()> {
        let Some(visit) = &mut self.visit else { return Ok(()) };
        match visit.advance(&self.block, turn, budget) {
            Ok(Some(diagram)) => {
                let rule = if visit.is_by_chance { Rule::Determinant } else { Rule::Exhaustion };
                self.settle(Settled::of_diagram(diagram, rule));
            }
            Ok(None) => {}
            Err(Error::Unknown(resource)) if resource != Resource::Time => self.visit = None,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn settle(&mut self, settled: Settled) {
        (self.settled, self.frontier) = (Some(settled), None);
    }
}
