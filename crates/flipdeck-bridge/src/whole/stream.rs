//! Matching deals without end, each from the quickest source that has been worth setting up so far.
//!
//! Every source gives uniform, independent deals, and the choice among them looks only at how many tries
//! succeeded. So the whole stream is uniform and independent too. That choice rests on counted steps and not on
//! the clock, and each block of tries has its own random numbers, so a seed gives the same deals on any threads.

use std::collections::VecDeque;
use std::fmt;

use flipdeck_runtime::Random;

use super::exact_draws::ExactDraws;
use super::pile::{self, Cards, Hands, Pile};
use super::sharing::Sharing;
use super::sieve::Sieve;
use super::{Problem, weaker};
use crate::expression::{BATCH, Columns};
use crate::meter::Meter;
use crate::{Budget, Deal, Error, Exhausted, Seed};

/// What a try costs beside its test, in steps of about a nanosecond.
const SHUFFLE_STEPS: u64 = 80;
const EXACT_DRAW_STEPS: u64 = 10_000;

/// A count for a better source, which is made once the present one has cost `patience` and is still slow.
struct Attempt {
    patience: u64,
    /// The steps for each deal above which a source is slow.
    slow: u64,
    /// The most steps that the count may take.
    effort: u64,
}

const ATTEMPTS: [Attempt; 3] = [
    Attempt { patience: 8_000_000, slow: 2 * EXACT_DRAW_STEPS, effort: 800_000_000 },
    Attempt { patience: 2_000_000_000, slow: 100 * EXACT_DRAW_STEPS, effort: 20_000_000_000 },
    Attempt { patience: 20_000_000_000, slow: 10_000 * EXACT_DRAW_STEPS, effort: 200_000_000_000 },
];

/// Without a time limit, a search that has found nothing in so many steps after the last attempt is given up.
const MOST_FRUITLESS_STEPS: u64 = 100_000_000_000;

/// Rounds double up to this many blocks, so that few deals come soon and many on all threads.
const MOST_BLOCKS: usize = 256;

enum DealSource {
    Shuffles,
    /// The draws of a condition that follows from the wanted one.
    Weaker(ExactDraws),
    Exact(ExactDraws),
}

/// Whole deals without end, each drawn uniformly and independently from those that meet a [`Query`](crate::Query).
///
/// An error is the last item: [`Error::NoDeal`] in place of the first deal, or a budget that ran out. The time
/// limit covers all the deals.
pub struct Deals {
    sieve: Sieve,
    seed: Seed,
    meter: Meter,
    source: DealSource,
    attempts_made: usize,
    /// What the source has cost and found since the last attempt.
    steps: u64,
    found: u64,
    blocks_done: u64,
    blocks_per_round: usize,
    ready: VecDeque<Hands>,
    has_failed: bool,
}

impl Deals {
    pub(crate) fn new(problem: Problem, seed: Seed, budget: &Budget) -> Self {
        Self {
            sieve: Sieve::new(problem),
            seed,
            meter: Meter::start(budget),
            source: DealSource::Shuffles,
            attempts_made: 0,
            steps: 0,
            found: 0,
            blocks_done: 0,
            blocks_per_round: 1,
            ready: VecDeque::new(),
            has_failed: false,
        }
    }

    fn next_hands(&mut self) -> Result<Hands, Error> {
        loop {
            if let Some(hands) = self.ready.pop_front() {
                return Ok(hands);
            }
            self.improve_source()?;
            self.run_round()?;
        }
    }

    fn improve_source(&mut self) -> Result<(), Error> {
        if let DealSource::Exact(_) = self.source {
            return Ok(());
        }
        let Some(attempt) = ATTEMPTS.get(self.attempts_made) else {
            let is_hopeless =
                self.found == 0 && self.steps > MOST_FRUITLESS_STEPS && !self.meter.has_deadline();
            return if is_hopeless { Err(Error::TooRare) } else { Ok(()) };
        };
        if self.steps < attempt.patience || self.steps <= self.found.saturating_mul(attempt.slow) {
            return Ok(());
        }
        self.attempts_made += 1;
        (self.steps, self.found) = (0, 0);
        self.blocks_per_round = 1;
        // The old tables make room for the new ones.
        self.source = DealSource::Shuffles;
        self.source = self.best_source(attempt.effort)?;
        Ok(())
    }

    fn best_source(&self, effort: u64) -> Result<DealSource, Error> {
        let problem = &self.sieve.problem;
        match ExactDraws::new(problem, &mut self.meter.with_effort(effort)) {
            Ok(draws) => return draws.map(DealSource::Exact).ok_or(Error::NoDeal),
            Err(Exhausted::Memory) => {}
            Err(error) => return Err(error.into()),
        }
        let shuffles_per_draw = u128::from(EXACT_DRAW_STEPS / (SHUFFLE_STEPS + self.sieve.steps() as u64));
        let repays =
            |draws: &ExactDraws| draws.deals() * shuffles_per_draw < Sharing::all_deals(&problem.predeal);
        let rarest = weaker::rarest(problem, effort / 4, &self.meter)?;
        Ok(rarest.filter(repays).map_or(DealSource::Shuffles, DealSource::Weaker))
    }

    fn run_round(&mut self) -> Result<(), Exhausted> {
        let (tries, steps_each) = match self.source {
            DealSource::Shuffles => (4 * BATCH, SHUFFLE_STEPS),
            DealSource::Weaker(_) | DealSource::Exact(_) => (BATCH / 2, EXACT_DRAW_STEPS),
        };
        let block_steps = tries as u64 * (steps_each + self.sieve.steps() as u64);
        let round_steps = block_steps * self.blocks_per_round as u64;
        let graph = &self.sieve.problem.graph;
        let blocks = self.meter.map(
            self.blocks_per_round,
            round_steps,
            |meter| Ok((meter.hold(Columns::bytes(graph))?, Columns::new(graph))),
            |(_, columns), meter, block| {
                meter.work(block_steps as usize)?;
                let mut random = self.seed.random(self.blocks_done + block as u64);
                Ok(self.run_block(tries, &mut random, columns))
            },
        )?;
        self.ready.extend(blocks.into_iter().flatten());
        self.steps = self.steps.saturating_add(round_steps);
        self.found += self.ready.len() as u64;
        self.blocks_done += self.blocks_per_round as u64;
        self.blocks_per_round = MOST_BLOCKS.min(2 * self.blocks_per_round);
        Ok(())
    }

    fn run_block(&self, tries: usize, random: &mut Random, columns: &mut Columns) -> Vec<Hands> {
        let mut draw_all = |draws: &ExactDraws| (0..tries).map(|_| draws.draw(random)).collect::<Vec<_>>();
        match &self.source {
            DealSource::Exact(draws) => draw_all(draws),
            DealSource::Weaker(draws) => self.sieve.matching(&draw_all(draws), columns).collect(),
            DealSource::Shuffles => self.shuffle_and_test(tries, random, columns),
        }
    }

    /// Deals the named seats alone, and the others only where those match.
    fn shuffle_and_test(&self, tries: usize, random: &mut Random, columns: &mut Columns) -> Vec<Hands> {
        let problem = &self.sieve.problem;
        let known = problem.predeal.cards().map(Cards::of_hand);
        let named = problem.graph.facts(problem.condition).seats;
        let needed: [usize; 4] =
            std::array::from_fn(|seat| if named >> seat & 1 == 1 { 13 - known[seat].len() } else { 0 });
        let mut pile = Pile::new(Cards::left_by(&known));
        let mut found = Vec::new();
        for _ in 0..tries / BATCH {
            let mut batch = [known; BATCH];
            for hands in &mut batch {
                pile.gather();
                for (hand, &count) in hands.iter_mut().zip(&needed).filter(|&(_, &count)| count > 0) {
                    hand.add(pile.draw(count, random));
                }
            }
            found.extend(self.sieve.matching(&batch, columns));
        }
        found.iter_mut().for_each(|hands| pile::fill_up(hands, random));
        found
    }
}

impl Iterator for Deals {
    type Item = Result<Deal, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let hands = self.next_hands();
        self.has_failed = hands.is_err();
        Some(hands.map(pile::to_deal))
    }
}

impl fmt::Debug for Deals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deals").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// How many of the next `samples` deals meet the condition of `problem`.
pub(crate) fn count_among_draws(problem: Problem, deals: &mut Deals, samples: u64) -> Result<u64, Error> {
    let sieve = Sieve::new(problem);
    let _memory = deals.meter.hold(Columns::bytes(&sieve.problem.graph))?;
    let mut columns = Columns::new(&sieve.problem.graph);
    let mut batch = Vec::with_capacity(BATCH);
    let mut matches = 0;
    for done in (0..samples).step_by(BATCH) {
        batch.clear();
        for _ in 0..(samples - done).min(BATCH as u64) {
            batch.push(deals.next_hands()?);
        }
        deals.meter.work(BATCH * sieve.steps())?;
        matches += sieve.matching(&batch, &mut columns).count() as u64;
    }
    Ok(matches)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Query;

    /// The stream as minutes of work leave it: every count has failed, and the search is one round from its end.
    fn near_the_end(condition: &str, budget: &Budget) -> Deals {
        let deals = Query::new(condition.parse().unwrap()).deals(1, budget).unwrap();
        Deals { attempts_made: ATTEMPTS.len(), steps: MOST_FRUITLESS_STEPS, ..deals }
    }

    #[test]
    fn a_fruitless_search_is_given_up_unless_it_has_a_time_limit() {
        let hopeless = "hcp(north) + hcp(south) > 40";
        assert_eq!(near_the_end(hopeless, &Budget::new()).collect::<Vec<_>>(), [Err(Error::TooRare)]);
        let timed = Budget::new().with_time_limit(Duration::from_millis(100));
        assert_eq!(near_the_end(hopeless, &timed).collect::<Vec<_>>(), [Err(Exhausted::Time.into())]);
    }

    #[test]
    fn a_search_that_has_found_a_deal_goes_on() {
        let deals = near_the_end("hcp(north) > hcp(south)", &Budget::new());
        assert_eq!(deals.take(1000).flatten().count(), 1000);
    }
}
