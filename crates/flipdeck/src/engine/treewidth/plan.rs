//! The steps that count an island, and their price. A plan depends on the graph alone, not on the faces.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cells::cells;
use super::table::{Bag, Store, TableShape};
use super::{MAX_WIDTH, simplex};
use crate::model::Adjacency;
use crate::num::primes;

// Measured nanoseconds on one thread, for one pair of primes.
const PER_STEP: f64 = 300.0;
const PER_WORD: f64 = 2.0;
/// A large table costs this much more, for its fresh pages and its misses of the cache.
const PER_FAR_WORD: f64 = 2.0;
const FAR_WORDS: f64 = 2e6;
const PER_BLOCK: f64 = 2.5;
const PER_WEIGHED_WORD: f64 = 4.0;
const PER_PRODUCT: f64 = 1.0;
const PER_RUN: f64 = 6.0;
const PER_CELL: f64 = 300.0;

/// The way there and back takes so many times the way there, for an exchange and for a join.
const EXCHANGE_AND_BACK: f64 = 2.2;
const JOIN_AND_BACK: f64 = 3.0;
/// What the way back holds for each step, beside the words of tables.
const TAPE_STEP_BYTES: f64 = 400.0;

/// What a plan is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Total,
    /// See [`backwards`](super::backwards). Such a plan has no meeting.
    FirstMoves,
}

/// A step makes one table out of those of earlier steps, which it names by their index.
#[derive(Clone, Copy)]
pub(super) enum PlanStep {
    /// The table of no cards.
    Start,
    /// See [`lines`](super::lines).
    Exchange { table: usize, leaving: Option<u32>, entering: Option<u32> },
    /// See [`join`](super::cells::join). The table with more forgotten cards comes first.
    Join(usize, usize),
    /// See [`meet`](super::cells::meet). The same holds.
    Meet(usize, usize),
}

pub(crate) struct Plan {
    goal: Goal,
    /// Each with its nanoseconds on the way there.
    steps: Vec<(PlanStep, u64)>,
    pass_nanoseconds: f64,
    passes: usize,
    bytes: f64,
}

impl Plan {
    /// The plan that forgets the cards of `order` in turn, and meets at the others. `None` if a bag is too wide.
    pub(super) fn for_order(graph: &Adjacency, order: &[u32], goal: Goal) -> Option<Self> {
        let mut builder = Builder::new(graph);
        for &card in order {
            builder.forget(card)?;
        }
        builder.meet()?;
        let Builder { steps, peak_bytes, tape_bytes, .. } = builder;
        let passes = primes::needed_for_factorial(graph.cards()).div_ceil(2);
        let nanoseconds = |&(step, there): &(PlanStep, u64)| match (goal, step) {
            (Goal::Total, _) => there as f64,
            (Goal::FirstMoves, PlanStep::Join(..)) => JOIN_AND_BACK * there as f64,
            (Goal::FirstMoves, _) => EXCHANGE_AND_BACK * there as f64,
        };
        let mut bytes = peak_bytes + Store::kept_bytes(peak_bytes / 2.0);
        if goal == Goal::FirstMoves {
            // Each card's count is held as remainders, and then whole.
            bytes += tape_bytes + (16 * passes * graph.cards()) as f64;
        }
        Some(Self { goal, pass_nanoseconds: steps.iter().map(nanoseconds).sum(), steps, passes, bytes })
    }

    /// About how long one thread takes.
    pub(crate) fn nanoseconds(&self) -> f64 {
        self.pass_nanoseconds * self.passes as f64
    }

    /// The most memory that the tables take at one time.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes as u64
    }

    pub(super) fn steps(&self) -> &[(PlanStep, u64)] {
        &self.steps
    }

    /// The sum of the figures of the steps that one pass takes.
    pub(super) fn work(&self) -> u64 {
        let ways = if self.goal == Goal::FirstMoves { 2 } else { 1 };
        ways * self.steps.iter().map(|&(_, work)| work).sum::<u64>()
    }
}

/// A table that no step has used yet.
struct Live {
    shape: TableShape,
    /// At most this many words of a block are not zero: cards that were only added to the bag have no flips.
    used_words: f64,
}

struct Builder<'a> {
    graph: &'a Adjacency,
    steps: Vec<(PlanStep, u64)>,
    tables: Vec<Option<Live>>,
    /// For each card, the tables that have had it in their bag.
    holders: Vec<Vec<usize>>,
    is_forgotten: Vec<bool>,
    live_bytes: f64,
    peak_bytes: f64,
    /// What a [`Tape`](super::backwards::Tape) of the steps holds.
    tape_bytes: f64,
}

impl<'a> Builder<'a> {
    fn new(graph: &'a Adjacency) -> Self {
        Self {
            graph,
            steps: Vec::new(),
            tables: Vec::new(),
            holders: vec![Vec::new(); graph.cards()],
            is_forgotten: vec![false; graph.cards()],
            live_bytes: 0.0,
            peak_bytes: 0.0,
            tape_bytes: 0.0,
        }
    }

    fn live(&self, table: usize) -> &Live {
        self.tables[table].as_ref().expect("a plan uses each table once")
    }

    fn shape(&self, table: usize) -> &TableShape {
        &self.live(table).shape
    }

    /// Adds a step that uses up `used`, and returns its table. It needs `scratch` bytes while it runs.
    fn push(&mut self, step: PlanStep, made: Live, used: &[usize], nanoseconds: f64, scratch: f64) -> usize {
        self.live_bytes += made.shape.bytes();
        self.peak_bytes = self.peak_bytes.max(self.live_bytes + scratch);
        for &table in used {
            self.live_bytes -= self.shape(table).bytes();
            self.tables[table] = None;
        }
        self.steps.push((step, (PER_STEP + nanoseconds) as u64));
        self.tables.push(Some(made));
        self.tables.len() - 1
    }

    fn start(&mut self) -> usize {
        self.push(PlanStep::Start, Live { shape: TableShape::default(), used_words: 1.0 }, &[], 0.0, 0.0)
    }

    fn exchange(&mut self, table: usize, leaving: Option<u32>, entering: Option<u32>) -> Option<usize> {
        let old = self.live(table);
        let shape =
            Some(old.shape.exchanged(leaving, entering)).filter(|shape| shape.width() <= MAX_WIDTH)?;
        let larger = if entering.is_some() { &shape } else { &old.shape };
        let nanoseconds =
            larger.words() * (per_word(larger.words()) + PER_BLOCK / larger.block_words() as f64);
        let doubling = if leaving.is_some() && entering.is_some() { 2.0 } else { 1.0 };
        let used_words = (old.used_words * doubling).min(shape.block_words() as f64);
        self.tape_bytes += TAPE_STEP_BYTES + leaving.map_or(0.0, |_| 16.0 * old.shape.words_with_one_first());
        let step = PlanStep::Exchange { table, leaving, entering };
        Some(self.push(step, Live { shape, used_words }, &[table], nanoseconds, 0.0))
    }

    fn widen(&mut self, mut table: usize, cards: &[u32]) -> Option<usize> {
        for &card in cards {
            if !self.shape(table).bag.contains(&card) {
                table = self.exchange(table, None, Some(card))?;
            }
        }
        Some(table)
    }

    /// Gives both tables the same bag, with `cards` in it, and puts the one with more forgotten cards first.
    fn align(&mut self, a: usize, b: usize, cards: &[u32]) -> Option<[usize; 2]> {
        let a = self.widen(a, cards)?;
        let b = self.widen(b, &self.shape(a).bag.clone())?;
        let a = self.widen(a, &self.shape(b).bag.clone())?;
        Some(if self.shape(a).forgotten >= self.shape(b).forgotten { [a, b] } else { [b, a] })
    }

    fn join(&mut self, a: usize, b: usize) -> Option<usize> {
        let [a, b] = self.align(a, b, &[])?;
        let (large, small) = (self.live(a), self.live(b));
        let shape =
            TableShape { forgotten: large.shape.forgotten + small.shape.forgotten, ..large.shape.clone() };
        let (width, size) = (shape.width(), shape.block_words() as f64);
        let terms = small.shape.words() / size * small.used_words;
        let per_term = PER_PRODUCT * simplex::points(width, large.shape.forgotten) * size
            + PER_RUN * simplex::points(width - 1, large.shape.forgotten);
        let weighed = large.shape.words() + small.shape.words() + 2.0 * shape.words();
        let nanoseconds = terms * per_term + PER_WEIGHED_WORD * weighed + PER_CELL * cells(width) as f64;
        let (used_words, scratch) = (size.min(large.used_words * small.used_words), scratch_bytes(&shape));
        self.tape_bytes += TAPE_STEP_BYTES + large.shape.bytes() + small.shape.bytes();
        Some(self.push(PlanStep::Join(a, b), Live { shape, used_words }, &[a, b], nanoseconds, scratch))
    }

    /// Joins tables, the smallest first, until no more than `most` are left.
    fn join_down_to(&mut self, most: usize, tables: Vec<usize>) -> Option<Vec<usize>> {
        let entry = |builder: &Self, table| Reverse((builder.shape(table).words() as u64, table));
        let mut heap: BinaryHeap<_> = tables.into_iter().map(|table| entry(self, table)).collect();
        while heap.len() > most {
            let (Reverse((_, a)), Reverse((_, b))) = (heap.pop()?, heap.pop()?);
            let both = self.join(a, b)?;
            heap.push(entry(self, both));
        }
        Some(heap.into_iter().map(|Reverse((_, table))| table).collect())
    }

    fn forget(&mut self, card: u32) -> Option<()> {
        let mut holders = std::mem::take(&mut self.holders[card as usize]);
        holders.retain(|&table| self.tables[table].is_some());
        let table = self.join_down_to(1, holders)?.pop().unwrap_or_else(|| self.start());
        let table = self.widen(table, &[card])?;
        let is_new =
            |other: &u32| !self.is_forgotten[*other as usize] && !self.shape(table).bag.contains(other);
        let mut new: Bag = self.graph.neighbours(card as usize).iter().copied().filter(is_new).collect();
        let entering = new.pop();
        let table = self.widen(table, &new)?;
        let table = self.exchange(table, Some(card), entering)?;
        self.is_forgotten[card as usize] = true;
        for other in self.shape(table).bag.clone() {
            self.holders[other as usize].push(table);
        }
        Some(())
    }

    fn meet(&mut self) -> Option<()> {
        let rest: Bag =
            (0..self.graph.cards() as u32).filter(|&card| !self.is_forgotten[card as usize]).collect();
        if rest.is_empty() {
            return Some(());
        }
        let live = (0..self.tables.len()).filter(|&table| self.tables[table].is_some()).collect();
        let mut last = self.join_down_to(2, live)?;
        let [a, b] = [(); 2].map(|()| last.pop().unwrap_or_else(|| self.start()));
        let [a, b] = self.align(a, b, &rest)?;
        let (large, small) = (self.shape(a), self.shape(b));
        let nanoseconds = meeting_nanoseconds(rest.len(), large.forgotten, small.forgotten);
        let (made, scratch) = (Live { shape: TableShape::default(), used_words: 1.0 }, scratch_bytes(large));
        self.push(PlanStep::Meet(a, b), made, &[a, b], nanoseconds, scratch);
        Some(())
    }
}

/// What a join or a meeting holds besides its tables: the cells that threads work on, and their points.
fn scratch_bytes(shape: &TableShape) -> f64 {
    let (width, points) = (shape.width(), simplex::points(shape.width(), shape.forgotten));
    let per_cell = 24.0 * points * shape.block_words() as f64;
    per_cell * cells(width).min(super::CELLS_AT_ONCE) as f64
        + 48.0 * points
        + 256.0 * simplex::points(width - 1, shape.forgotten)
}

/// For two groups of `a` and `b` cards on either side of a bag.
pub(super) fn meeting_nanoseconds(width: usize, a: usize, b: usize) -> f64 {
    let words = |forgotten| super::table::words(width, forgotten);
    let descent = |forgotten| words(forgotten) * (forgotten + width + 1) as f64 / (width + 1) as f64;
    let per_descent = 0.8 + PER_BLOCK / (1 << width.saturating_sub(1)) as f64;
    per_descent * (descent(a) + descent(b) + descent(a.min(b)))
        + (PER_WEIGHED_WORD + per_word(words(a.max(b)))) * (words(a) + words(b))
        + PER_CELL * cells(width) as f64
}

/// For forgetting a card, with the table that results.
pub(super) fn exchange_nanoseconds(width: usize, forgotten: usize) -> f64 {
    let words = super::table::words(width, forgotten);
    per_word(words) * words
}

fn per_word(words: f64) -> f64 {
    PER_WORD + if words > FAR_WORDS { PER_FAR_WORD } else { 0.0 }
}
