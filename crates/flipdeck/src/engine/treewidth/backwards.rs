//! Splits a count by its first move, for all cards at once and in about three times the time of the count.
//!
//! Every step is linear in each of its tables. So a table has a *worth*, of the same shape: what one order of each
//! entry adds to the count, if its first card is a forgotten one and has to stay before all that are still to come.
//! The last table is worth 1, and the steps, transposed and taken backwards, give the worth of the others.
//!
//! Undoing the step that forgets a card also gives a worth to the entries in which that card is first. Times those
//! entries of the table, that is the card's count. They are then cleared, as a card of the bag is not a forgotten one.

use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::Halt;

use super::plan::{Plan, PlanStep};
use super::table::{RankTable, Store, TableShape};
use super::{PrimePass, cells, lines};

/// What the way forwards leaves for the way back, which takes it from the end.
#[derive(Default)]
pub(super) struct Tape {
    /// The shape and the parity of the table that each exchange used up.
    exchanged: Vec<(TableShape, bool)>,
    /// The words of those tables in which the leaving card is first.
    first_words: Vec<u64>,
    joined: Vec<[RankTable; 2]>,
}

impl Tape {
    pub(super) fn note_exchange(&mut self, old: &RankTable, leaving: Option<u32>) {
        self.exchanged.push((old.shape.clone(), old.has_odd_flips));
        if let Some(card) = leaving {
            old.for_each_run_with_first(card, &mut |words| {
                self.first_words.extend(words.iter().map(|word| word.load(Relaxed)));
            });
        }
    }

    pub(super) fn note_join(&mut self, large: RankTable, small: RankTable) {
        self.joined.push([large, small]);
    }

    /// The count of the card that the last exchange forgot.
    fn take_count(&mut self, pass: &PrimePass<'_>, worth: &RankTable, card: u32) -> u64 {
        let start = self.first_words.len() - worth.shape.words_with_one_first() as usize;
        let (mut orders, mut count) = (self.first_words.drain(start..), 0);
        worth.for_each_run_with_first(card, &mut |words| {
            for (word, orders) in words.iter().zip(&mut orders) {
                count = pass.modulus.plus(count, pass.modulus.times(word.load(Relaxed), orders));
                word.store(0, Relaxed);
            }
        });
        count
    }
}

/// The count for each card, by a plan that forgets them all.
pub(super) fn first_moves(pass: &PrimePass<'_>, plan: &Plan) -> Result<Vec<u64>, Halt> {
    let mut tape = Tape::default();
    let last = pass.run(plan, Some(&mut tape))?;
    last.words()[0].store(pass.modulus.number(1), Relaxed);
    // A table without a forgotten card has no worth.
    let mut worths: Vec<Option<RankTable>> = plan.steps().iter().skip(1).map(|_| None).collect();
    worths.push(Some(last));
    let (mut counts, mut store, mut unreported) = (vec![0; pass.graph.cards()], Store::default(), 0);
    for &(step, work) in plan.steps().iter().rev() {
        let worth = worths.pop().flatten().filter(|worth| worth.shape.forgotten > 0);
        match step {
            PlanStep::Start => {}
            PlanStep::Exchange { table, leaving, entering } => {
                let (shape, has_odd_flips) = tape.exchanged.pop().expect("each exchange is noted");
                if let Some(new) = worth {
                    let old = store.table(shape, has_odd_flips)?;
                    lines::exchange_backwards(pass, &old, &new, leaving, entering)?;
                    store.give_back(new);
                    if let Some(card) = leaving {
                        counts[card as usize] = tape.take_count(pass, &old, card);
                    }
                    worths[table] = Some(old);
                }
            }
            PlanStep::Join(a, b) => {
                let [large, small] = tape.joined.pop().expect("each join is noted");
                let both = worth.expect("only tables with forgotten cards are joined");
                worths[a] = Some(cells::join_backwards(pass, &large, &small, &both, &mut store)?);
                worths[b] = Some(cells::join_backwards(pass, &small, &large, &both, &mut store)?);
                store.give_back(both);
            }
            PlanStep::Meet(..) => unreachable!("a plan for first moves forgets every card"),
        }
        pass.progress.add_step(work, &mut unreported)?;
    }
    pass.progress.add(unreported)?;
    Ok(counts)
}
