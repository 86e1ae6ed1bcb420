//! Looks for a run with few equations. It is greedy and may fail; whatever it finds is right.

use smallvec::SmallVec;

use super::run::{Run, RunStep, Shown};
use crate::census::structure::dice::Dice;
use crate::model::Adjacency;

/// The joins that are tried for one card.
const JOINS: usize = 3;
/// Cards with more neighbours than this wait together.
const MAX_DEGREE: usize = 63;

type Steps = SmallVec<[RunStep; 8]>;

/// When a run takes an equation that it cannot do without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    /// At once, while the forms are short.
    Early,
    /// When there is no other way.
    Late,
}

/// What a run has to keep to.
#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    /// See [`Run`].
    pub(super) sketches: &'a [u64],
    pub(super) timing: Timing,
    /// The most new equations that are of use.
    pub(super) most_equations: usize,
    /// The turn of each card in an order that wins the sketches' deal. A run that agrees with one cannot get stuck.
    pub(super) turns: Option<&'a [u32]>,
}

pub(super) struct Planner {
    pub(super) run: Run,
    pub(super) dice: Dice,
    /// The cards by their number of neighbours. An entry that is out of date has a newer one.
    waiting: Vec<Vec<u32>>,
    /// The lists that are not empty, as bits.
    filled: u64,
}

impl Planner {
    pub(super) fn new(graph: &Adjacency, dice: Dice) -> Self {
        let waiting = vec![Vec::new(); graph.cards().min(MAX_DEGREE + 1)];
        Self { run: Run::new(graph), dice, waiting, filled: 0 }
    }

    /// Makes a run, with the cards that have the fewest neighbours first. Returns whether it got to the end.
    pub(super) fn plan(&mut self, brief: Brief<'_>) -> bool {
        self.run.restart(brief.sketches);
        self.open(brief);
        self.waiting.iter_mut().for_each(Vec::clear);
        self.filled = 0;
        (0..self.run.cards() as u32).for_each(|card| self.queue(card));
        while self.run.cards_left() > 0 {
            let (card, before) = (self.next_card(), self.run.steps().len());
            if !self.take_best_step(card, brief) || self.run.new_equations() > brief.most_equations {
                return false;
            }
            for index in 0..self.run.touched_since(before).len() {
                self.queue(self.run.touched_since(before)[index]);
            }
        }
        true
    }

    /// Where the block as a whole needs a card face up, takes one out before its form has grown. That is so if its
    /// cycle rank is odd, and if every card has an even number of neighbours.
    fn open(&mut self, brief: Brief<'_>) {
        let cards = self.run.cards() as u32;
        while self.run.cards_left() > 1 {
            let run = &self.run;
            let is_even = |card: &u32| run.degree(*card).is_multiple_of(2);
            let first = self.dice.below(cards as usize) as u32;
            let present = || (first..cards).chain(0..first).filter(|&card| run.is_present(card));
            if !run.has_odd_cycle_rank() && !present().all(|card| is_even(&card)) {
                return;
            }
            let exit = |face| {
                let mut cards = present().filter(|card| is_even(card) && run.shows(*card) == face);
                cards.find_map(|card| Some((card, exit_of(run, card, brief.turns)?)))
            };
            let chosen =
                exit(Shown::Up).or_else(|| exit(Shown::Either).filter(|_| brief.timing == Timing::Early));
            let Some((card, step)) = chosen else { return };
            self.run.take(card, step);
        }
    }

    #[inline]
    fn queue(&mut self, card: u32) {
        if self.run.is_present(card) {
            let list = (self.run.degree(card) as usize).min(MAX_DEGREE);
            self.waiting[list].push(card);
            self.filled |= 1 << list;
        }
    }

    /// Any of the cards with the fewest neighbours.
    fn next_card(&mut self) -> u32 {
        loop {
            let list = self.filled.trailing_zeros() as usize;
            let cards = &mut self.waiting[list];
            let card = cards.swap_remove(self.dice.below(cards.len()));
            self.filled ^= u64::from(cards.is_empty()) << list;
            if self.run.is_present(card) && (self.run.degree(card) as usize).min(MAX_DEGREE) == list {
                return card;
            }
        }
    }

    /// Takes the first step that needs no new equation with all that follows from it, or else the one that needs the
    /// fewest. Returns `false` if each leads into a dead end.
    fn take_best_step(&mut self, card: u32, brief: Brief<'_>) -> bool {
        let (before, equations) = (self.run.steps().len(), self.run.new_equations());
        let mut best: Option<(usize, Vec<_>)> = None;
        for step in self.steps(card, brief) {
            self.run.take(card, step);
            if self.follow_up(before, brief) {
                let needed = self.run.new_equations();
                if needed == equations {
                    return true;
                }
                if best.as_ref().is_none_or(|(fewest, _)| needed < *fewest) {
                    best = Some((needed, self.run.steps()[before..].to_vec()));
                }
            }
            self.run.go_back_to(before);
        }
        let Some((_, steps)) = best else { return false };
        steps.into_iter().for_each(|taken| self.run.take(taken.card, taken.step));
        true
    }

    /// Takes out the cards that the steps from `first` on have left with at most two neighbours. Those have next to no
    /// choice, and so a mistake shows while it is easy to take back. Returns `false` at a dead end.
    fn follow_up(&mut self, first: usize, brief: Brief<'_>) -> bool {
        let mut seen = 0;
        while let Some(&card) = self.run.touched_since(first).get(seen) {
            seen += 1;
            if !self.run.is_present(card) {
                continue;
            }
            match self.run.degree(card) {
                0 if self.run.shows(card) == Shown::Down => return false,
                0 | 1 => self.run.take(card, RunStep::Out),
                2 => {
                    let step = self.steps(card, brief)[0];
                    self.run.take(card, step);
                }
                _ => {}
            }
        }
        true
    }

    /// The steps to try for a card, the most promising first.
    fn steps(&mut self, card: u32, brief: Brief<'_>) -> Steps {
        let (run, mut steps) = (&self.run, Steps::new());
        let neighbours: SmallVec<[u32; 16]> = run.neighbours(card).collect();
        let throw = self.dice.word();
        if let Some(turns) = brief.turns {
            // A card can move along the order as far as its next neighbour, which changes no arrow.
            let turn = |card: &&u32| turns[**card as usize];
            let earlier = neighbours.iter().filter(|other| turn(other) < turn(&&card)).max_by_key(turn);
            let later = neighbours.iter().filter(|other| turn(other) > turn(&&card)).min_by_key(turn);
            steps.extend(earlier.into_iter().chain(later).map(|&other| RunStep::Join(other)));
            if throw & 2 != 0 {
                steps.reverse();
            }
        } else {
            let first = self.dice.below(neighbours.len());
            let (before, after) = neighbours.split_at(first);
            steps.extend(after.iter().chain(before).take(JOINS).map(|&other| RunStep::Join(other)));
            // A join loses the pairs to each neighbour that the two share, and a graph with few pairs leaves no choice.
            let shared =
                |partner| neighbours.iter().filter(|&&other| run.are_neighbours(partner, other)).count();
            if neighbours.len() > 2 {
                steps
                    .sort_by_key(|&step| if let RunStep::Join(partner) = step { shared(partner) } else { 0 });
            }
        }
        let is_odd = neighbours.len() % 2 == 1;
        let face = run.shows(card);
        if (is_odd || face != Shown::Down)
            && let Some(mut exit) = exit_of(run, card, brief.turns)
        {
            if brief.turns.is_none() && !is_odd && throw & 4 != 0 {
                exit = RunStep::Last;
            }
            let goes_first = !is_odd && face == Shown::Up && run.has_odd_cycle_rank();
            steps.insert(if goes_first { 0 } else { steps.len() }, exit);
        }
        steps
    }
}

/// The step that takes a card out without a join, if one agrees with the order.
fn exit_of(run: &Run, card: u32, turns: Option<&[u32]>) -> Option<RunStep> {
    let Some(turns) = turns else { return Some(RunStep::Out) };
    let earlier = run.neighbours(card).filter(|&other| turns[other as usize] < turns[card as usize]).count();
    let last = if earlier % 2 == 1 { RunStep::Out } else { RunStep::Last };
    if earlier == 0 { Some(RunStep::Out) } else { (earlier == run.degree(card) as usize).then_some(last) }
}
