//! A summary from the tables: the sections of the orders, and then those of the chances. A checkpoint counts in those
//! steps.

use std::path::Path;
use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::request::{Sliced, or_give_way};
use super::tallies::Whole;
use crate::census::format::{Checkpoint, Progress, Summary, Tally};
use crate::engine::Engine;
use crate::engine::all_deals::{BitLayout, ChanceTables, Section, Slice, Transform};
use crate::error::{Error, Result};
use crate::num::U320;

/// The monitor's progress counts up to this.
const WHOLE_PROGRESS: u64 = 10_000;
/// The share of the time that the orders take beside the chances.
const ORDERS_BESIDE_CHANCES: f64 = 0.01;

impl Sliced {
    /// `None` leaves the census to a visit. `blank` is its summary with no deals.
    pub(crate) fn summary(
        &self,
        blank: &Summary,
        checkpoint: Option<&Path>,
        budget: &Arc<Budget>,
    ) -> Result<Option<Summary>> {
        let mut blank = blank.clone();
        blank.engine = Engine::Structure;
        let tally = self.tally(&blank, checkpoint, budget);
        // Saved work is not thrown away for lack of memory.
        let is_saved = tally.is_err() && checkpoint.and_then(Checkpoint::begun_by).is_some();
        let tally = if is_saved { tally } else { or_give_way(tally) }?;
        Ok(tally.map(|tally| blank.with(&tally)))
    }

    fn tally(
        &self,
        blank: &Summary,
        checkpoint: Option<&Path>,
        budget: &Arc<Budget>,
    ) -> Result<Option<Tally>> {
        let is_worth = |work| self.rival.is_slower_than(work, budget);
        let orders = self.scope.orders.then(|| Transform::layout(&self.layout));
        let order_sections = orders.as_ref().map(|layout| Transform::sections(layout).0).unwrap_or_default();
        let mut chances = None;
        if self.scope.chance {
            let layout = ChanceTables::layout(&self.layout);
            let Some(tables) = ChanceTables::new(&layout, &is_worth, budget)? else { return Ok(None) };
            chances = Some((layout, tables));
        }
        let chance_sections = chances.as_ref().map(|(_, tables)| tables.sections().0).unwrap_or_default();

        let steps = (order_sections.len() + chance_sections.len()) as u64;
        let mut cuts =
            orders.as_ref().map(|layout| Section::fingerprint(&order_sections, layout)).unwrap_or_default();
        cuts.extend(chances.iter().flat_map(|(layout, _)| Section::fingerprint(&chance_sections, layout)));
        let checkpoint =
            checkpoint.map(|path| Checkpoint::open_sliced(path, blank, steps, &cuts)).transpose()?;
        let progress = checkpoint.as_ref().map_or_else(|| Ok(Progress::at(0)), Checkpoint::resume)?;
        let mut run = SlicedRun { census: self, progress, checkpoint, budget };

        let mut take_steps = || {
            if let Some(layout) = &orders
                && !run.orders(layout, &order_sections)?
            {
                return Ok(false);
            }
            if let Some((layout, tables)) = &mut chances {
                run.chances(layout, tables, &chance_sections, order_sections.len())?;
            }
            Ok::<_, Error>(true)
        };
        let is_done = take_steps();
        // An error too is worth a save.
        run.checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.save(&run.progress))?;
        is_done?.then(|| self.checked(run.progress.tally)).transpose()
    }

    /// Each order wins exactly one deal.
    fn checked(&self, tally: Tally) -> Result<Tally> {
        let factorial = || (1..=self.scope.cards).map(U320::from).product::<U320>();
        if tally.deals != 1 << self.scope.cards || self.scope.orders && tally.orders_total != factorial() {
            return Err(Error::fault("the slices do not add up to all deals and all orders"));
        }
        Ok(tally)
    }
}

struct SlicedRun<'a> {
    census: &'a Sliced,
    progress: Progress,
    checkpoint: Option<Checkpoint<'a>>,
    budget: &'a Arc<Budget>,
}

impl SlicedRun<'_> {
    /// Each thread takes a section of its own. `false` gives way to a visit.
    fn orders(&mut self, layout: &BitLayout, sections: &[Section]) -> Result<bool> {
        let (Sliced { scope, rival, .. }, budget) = (self.census, self.budget);
        let Some(left) = sections.get(self.progress.next as usize..).filter(|left| !left.is_empty()) else {
            return Ok(true);
        };
        // Finding the terms is about half of the work.
        let report = |terms: f64, done: u64| {
            let share = (terms + done as f64 / sections.len() as f64) / 2.0;
            report(if scope.chance { share * ORDERS_BESIDE_CHANCES } else { share }, budget);
        };
        let resumed = self.progress.next;
        let is_worth = |work| rival.is_slower_than(work, budget);
        let Some(transform) = Transform::new(layout, &is_worth, &|terms| report(terms, resumed), budget)?
        else {
            return Ok(false);
        };

        // Where the memory does not hold a slice for each thread, fewer threads work.
        let threads = if budget.may_fork() { budget.threads().count().min(left.len()) } else { 1 };
        let free_cards =
            |threads: usize| transform.free_cards(left[0].slice, budget.spare_memory() / threads as u64);
        let threads = (1..=threads).rev().find(|&threads| free_cards(threads).is_ok()).unwrap_or(1);
        let free = free_cards(threads)?;
        for round in left.chunks(threads) {
            let tally_section = |index: usize| -> Result<Tally> {
                let (whole, mut tally) =
                    (Whole { board: &scope.board, layout, section: round[index] }, Tally::default());
                let Slice { first, free: all_free } = whole.section.slice;
                for part in 0..1 << (all_free - free) {
                    let counts = transform.orders(Slice { first: first | part << free, free }, budget)?;
                    tally.add(&whole.orders(&counts, budget)?);
                }
                Ok(tally)
            };
            budget.try_map(round.len(), tally_section)?.iter().try_for_each(|tally| self.step(tally))?;
            report(1.0, self.progress.next);
        }
        Ok(true)
    }

    /// The threads share each slice, since its tables are large. So many steps come `before` these sections.
    fn chances(
        &mut self,
        layout: &BitLayout,
        tables: &mut ChanceTables,
        sections: &[Section],
        before: usize,
    ) -> Result<()> {
        let (scope, budget) = (&self.census.scope, self.budget);
        let start = if scope.orders { ORDERS_BESIDE_CHANCES } else { 0.0 };
        for (done, &section) in sections.iter().enumerate().skip(self.progress.next as usize - before) {
            let report = |share: f64| {
                report(start + (1.0 - start) * (done as f64 + share) / sections.len() as f64, budget)
            };
            let (whole, mut tally) = (Whole { board: &scope.board, layout, section }, Tally::default());
            let mut first = section.slice.first;
            while first < section.slice.end() {
                let found = tables.chances(section.slice, first, &report, budget)?;
                tally.add(&whole.chances(&found, !scope.orders));
                first = found.slice.end();
            }
            report(1.0);
            self.step(&tally)?;
        }
        Ok(())
    }

    fn step(&mut self, section: &Tally) -> Result<()> {
        self.progress.tally.add(section);
        self.progress.next += 1;
        let due = self.checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due());
        due.map_or(Ok(()), |checkpoint| checkpoint.save(&self.progress))
    }
}

fn report(share: f64, budget: &Budget) {
    budget.set_progress((share * WHOLE_PROGRESS as f64).round() as u64, WHOLE_PROGRESS);
}
