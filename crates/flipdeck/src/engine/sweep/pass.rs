//! One pass over a block, from its highest number to 0.

use std::collections::{BinaryHeap, HashSet};

use flipdeck_runtime::Budget;

use super::meter::Meter;
use super::remains::{Remains, Step};
use super::{as_dealt, exact};
use crate::engine::determinant::FieldPoint;
use crate::error::Result;
use crate::model::{Group, flood};

/// The steps that are tried for a card before the pass counts as stuck.
const TRIES: usize = 6;
/// The cards in the first window of a repair, and the factor from each size to the next.
const FIRST_WINDOW: usize = 16;
const WINDOW_GROWTH: usize = 2;
/// What it costs a step to handle one pair of neighbours, in multiplications.
const PAIR_WORK: u64 = 100;
/// What it costs to set a window up, for each of its cards.
const WINDOW_WORK: u64 = 3000;
/// The clock and the memory get a look after this much work.
const CHECK_WORK: u64 = 1_000_000;
/// Added to every allowance, so that even a small group has room for a few small windows.
const SPARE_WORK: u64 = 1_000_000;

/// What a pass does with a card that is face down at its turn. No one habit suits every board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Habit {
    /// It goes last if it can, and else joins a neighbour.
    Join,
    /// It goes last if it can, and else waits until it changes.
    Wait,
    /// It waits until it is face up.
    WaitToGoFirst,
}

#[derive(PartialEq, Eq)]
pub(super) enum Ending {
    Won(Vec<u32>),
    /// By the determinant of a window.
    Lost,
    /// The allowance is spent.
    GivenUp,
}

/// A card that is left with no step, or all of whose steps lead to such a card.
struct DeadEnd(u32);

/// What a pass over a group costs if it meets no trouble.
pub(super) fn least_work(group: &Group) -> u64 {
    PAIR_WORK * (group.len() + group.graph.edges()) as u64
}

pub(super) struct Pass<'a> {
    group: &'a Group,
    habit: Habit,
    budget: &'a Budget,
    allowance: u64,
    remains: Remains<'a>,
    /// The cards from here on have had their turn. Those of them that deserve another wait in `returned`.
    unswept: u32,
    returned: BinaryHeap<u32>,
    /// Cards that a step has changed, and that may now have to follow it.
    changed: Vec<u32>,
    /// For each card, how often the windows round it have grown. Empty until the first repair.
    growths: Vec<u8>,
    repairs: u32,
    repair_work: u64,
}

impl<'a> Pass<'a> {
    pub(super) fn new(group: &'a Group, habit: Habit, allowance: u64, budget: &'a Budget) -> Self {
        Self {
            group,
            habit,
            budget,
            allowance: allowance + SPARE_WORK,
            remains: Remains::new(group),
            unswept: group.len() as u32,
            returned: BinaryHeap::new(),
            changed: Vec::new(),
            growths: Vec::new(),
            repairs: 0,
            repair_work: 0,
        }
    }

    /// What it has cost so far.
    pub(super) fn work(&self) -> u64 {
        self.repair_work + PAIR_WORK * self.remains.work()
    }

    pub(super) fn run(&mut self) -> Result<Ending> {
        let mut next_check = CHECK_WORK;
        while let Some(card) = self.next_card() {
            if self.work() >= next_check {
                next_check = self.work() + CHECK_WORK;
                self.budget.check()?;
                self.budget.hold(self.remains.join_bytes())?;
            }
            if self.work() > self.allowance {
                return Ok(Ending::GivenUp);
            }
            let mut outcome = if self.is_due(card) { self.take_out(card) } else { Ok(()) };
            while let Err(DeadEnd(stuck)) = outcome {
                if let Some(ending) = self.repair(stuck)? {
                    return Ok(ending);
                }
                outcome = self.follow_up();
            }
        }
        // A card that waits can be forgotten when a dead end cuts the follow-up of a repair short.
        Ok(if self.remains.is_clear() { Ending::Won(self.remains.winning_order()) } else { Ending::GivenUp })
    }

    fn next_card(&mut self) -> Option<u32> {
        self.returned.pop().or_else(|| {
            self.unswept = self.unswept.checked_sub(1)?;
            Some(self.unswept)
        })
    }

    /// A card waits only while it has a lower neighbour.
    fn is_due(&self, card: u32) -> bool {
        let (is_up, can_go_last) = (self.remains.is_up(card), self.remains.can_go_last(card));
        let waits = match self.habit {
            // Joining cards that no step has reached would make one card with ever more neighbours.
            Habit::Join => !is_up && !can_go_last && self.remains.is_untouched(card),
            Habit::Wait => !is_up && !can_go_last,
            Habit::WaitToGoFirst => !is_up,
        };
        self.remains.is_present(card) && !(waits && self.remains.has_lower_neighbour(card))
    }

    /// Tries the steps for a card until one leads into no dead end.
    fn take_out(&mut self, card: u32) -> Result<(), DeadEnd> {
        let mut last_dead_end = DeadEnd(card);
        for step in self.remains.steps(card).take(TRIES) {
            self.take(card, step);
            match self.follow_up() {
                Ok(()) => return Ok(()),
                Err(dead_end) => last_dead_end = dead_end,
            }
            self.put_back(card, drop);
        }
        Err(last_dead_end)
    }

    fn take(&mut self, card: u32, step: Step) {
        self.changed.extend(self.remains.take(card, step));
    }

    fn put_back(&mut self, card: u32, mut each: impl FnMut(u32)) {
        self.remains.put_back(card, |card| {
            self.returned.extend(Some(card).filter(|&card| card >= self.unswept));
            each(card);
        });
    }

    /// Takes out at once the cards that the last steps have left in a tight spot, so that a mistake shows while it
    /// is easy to take back.
    fn follow_up(&mut self) -> Result<(), DeadEnd> {
        while let Some(card) = self.changed.pop() {
            if !self.remains.is_present(card) {
                continue;
            }
            // Two steps are no choice: both leave the same game. And while every card has a neighbour that is swept
            // after it, the rest hangs together.
            let choices = self.remains.choices(card);
            let is_urgent = card > 0 && (choices == 2 || !self.remains.has_lower_neighbour(card));
            if choices == 0 {
                self.changed.clear();
                return Err(DeadEnd(card));
            } else if is_urgent && let Some(step) = self.remains.steps(card).next() {
                self.take(card, step);
            } else if card >= self.unswept {
                self.returned.push(card);
            }
        }
        Ok(())
    }

    /// Puts the cards round a dead end back, and takes the inside of that window out again by the determinant. The
    /// window grows until that works, and then the pass goes on, or until the pass ends.
    fn repair(&mut self, stuck: u32) -> Result<Option<Ending>> {
        loop {
            let window = self.next_window(stuck);
            let mut cards = window.clone();
            for &card in &window {
                self.put_back(card, |card| cards.push(card));
            }
            cards.sort_unstable();
            cards.dedup();
            if !self.spend(WINDOW_WORK * cards.len() as u64) {
                return Ok(Some(Ending::GivenUp));
            }
            let region = self.remains.region(&cards);
            if !self.spend(exact::work(&region)) {
                return Ok(Some(Ending::GivenUp));
            }
            self.repairs += 1;
            let point = FieldPoint::fixed(region.members(), self.repairs);
            self.changed.extend(cards);
            let (mut meter, changed) = (Meter::new(self.budget), |cards| self.changed.extend(cards));
            if exact::clear(&mut self.remains, &region, &point, &mut meter, changed)? {
                return Ok(None);
            }
            // The fault may not lie with the steps.
            if as_dealt(self.group, &window).is_surely_singular(self.budget)? {
                return Ok(Some(Ending::Lost));
            }
        }
    }

    /// Books work that is about to be done, and says whether the allowance covers it.
    fn spend(&mut self, work: u64) -> bool {
        let is_covered = self.work().saturating_add(work) <= self.allowance;
        self.repair_work += if is_covered { work } else { 0 };
        is_covered
    }

    /// The cards to repair round a dead end: more than any window before that had it near its middle.
    fn next_window(&mut self, stuck: u32) -> Vec<u32> {
        self.growths.resize(self.group.len(), 0);
        let growths = self.growths[stuck as usize];
        let size = FIRST_WINDOW.saturating_mul(WINDOW_GROWTH.saturating_pow(growths.into()));
        let cards = nearest(self.group, stuck, size.min(self.group.len()));
        for &card in &cards[..cards.len().div_ceil(2)] {
            self.growths[card as usize] = self.growths[card as usize].max(growths.saturating_add(1));
        }
        cards
    }
}

/// The `count` cards that are closest to one, the closest first, of an island that has so many.
fn nearest(group: &Group, centre: u32, count: usize) -> Vec<u32> {
    let (mut cards, mut seen) = (vec![centre], HashSet::from([centre]));
    let neighbours = |card| group.graph.neighbours(card).iter().map(|&other| other as usize);
    flood(&mut cards, 0, neighbours, |look| {
        (look.next as usize) < count && seen.insert(look.neighbour as u32)
    });
    cards
}
