//! A *run*: steps that shrink a block to nothing, for many deals at once.
//!
//! Each face is an affine form over GF(2) in the dealt faces.
//!
//! | step | needs | effect on the forms |
//! |---|---|---|
//! | `v` joins its neighbour `u` | nothing | `u` gains `f(v)` |
//! | `v` has an odd number of neighbours, and goes first if it is up and last if not | nothing | each neighbour gains `f(v)` |
//! | `v` has an even number, and goes first | `f(v) = 1` | each neighbour gains `f(v)` |
//! | `v` has an even number, and goes last | `f(v) = 1` | none |
//!
//! A win of the smaller game gives a win of the larger, and the graph that a step leaves does not depend on the faces.
//! So **a finished run wins every deal for which its equations hold**, one for each step of the last two kinds.

use crate::census::structure::space::Equation;
use crate::model::Adjacency;
use crate::num::{BitRow, places_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunStep {
    Join(u32),
    /// First if it is face up. With an odd number of neighbours, last if it is not.
    Out,
    /// Only with an even number of neighbours.
    Last,
}

/// A card's face, over the deals of a space for which the equations so far hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Up,
    Down,
    Either,
}

/// A step that was taken.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) card: u32,
    pub(super) step: RunStep,
    /// Where its neighbours start and end in [`Run::touched`].
    start: u32,
    end: u32,
    is_new_equation: bool,
}

impl Taken {
    fn needs_face_up(&self) -> bool {
        !matches!(self.step, RunStep::Join(_)) && (self.end - self.start).is_multiple_of(2)
    }
}

/// The graph that is left, as a row of bits for each card. A card that is gone keeps its last row.
#[derive(Clone)]
struct Graph {
    rows: Vec<u64>,
    words: usize,
    degrees: Vec<u32>,
    pairs: usize,
}

impl Graph {
    fn of(graph: &Adjacency) -> Self {
        let (cards, words) = (graph.cards(), graph.cards().div_ceil(64));
        let mut rows = Self { rows: vec![0; cards * words], words, degrees: vec![0; cards], pairs: 0 };
        graph.pairs().for_each(|[a, b]| rows.switch(a, b));
        rows
    }

    #[inline]
    fn row(&self, card: u32) -> &[u64] {
        &self.rows[card as usize * self.words..][..self.words]
    }

    /// Flips one bit of a card's row, and returns the change in its neighbours: 1 or -1.
    #[inline]
    fn toggle(&mut self, card: u32, other: u32) -> i32 {
        let word = &mut self.rows[card as usize * self.words + other as usize / 64];
        *word ^= 1 << (other % 64);
        let change = 2 * (*word >> (other % 64) & 1) as i32 - 1;
        self.degrees[card as usize] = self.degrees[card as usize].wrapping_add_signed(change);
        change
    }

    /// Makes two cards neighbours if they are not, and the other way round.
    #[inline]
    fn switch(&mut self, a: u32, b: u32) {
        self.toggle(a, b);
        self.pairs = self.pairs.wrapping_add_signed(self.toggle(b, a) as isize);
    }
}

/// A run in the making, on one space of deals.
///
/// To choose steps by, it keeps a sketch of each form, from [`Space::fill`](crate::census::structure::space::Space::fill):
/// its value on one deal, and how 63 random sets of flips change it. [`Run::equations`] does not rest on those.
pub(super) struct Run {
    dealt: Graph,
    graph: Graph,
    sketches: Vec<u64>,
    is_present: Vec<bool>,
    taken: Vec<Taken>,
    /// The neighbours that each card had when it was taken, end to end.
    touched: Vec<u32>,
    /// Sketches that the new equations make zero. None has the highest bit of an earlier one.
    zeros: Vec<u64>,
    /// The neighbours that all steps have handled, those that were taken back too.
    pub(super) work: u64,
}

impl Run {
    pub(super) fn new(graph: &Adjacency) -> Self {
        let (dealt, cards) = (Graph::of(graph), graph.cards());
        Self {
            graph: dealt.clone(),
            dealt,
            sketches: vec![0; cards],
            is_present: vec![true; cards],
            taken: Vec::with_capacity(cards),
            touched: Vec::with_capacity(4 * cards),
            zeros: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn restart(&mut self, sketches: &[u64]) {
        self.graph.rows.copy_from_slice(&self.dealt.rows);
        self.graph.degrees.copy_from_slice(&self.dealt.degrees);
        self.graph.pairs = self.dealt.pairs;
        self.sketches.copy_from_slice(sketches);
        self.is_present.fill(true);
        self.taken.clear();
        self.touched.clear();
        self.zeros.clear();
    }

    pub(super) fn cards(&self) -> usize {
        self.sketches.len()
    }

    pub(super) fn steps(&self) -> &[Taken] {
        &self.taken
    }

    pub(super) fn cards_left(&self) -> usize {
        self.cards() - self.taken.len()
    }

    /// The equations so far that do not hold throughout the space.
    pub(super) fn new_equations(&self) -> usize {
        self.zeros.len()
    }

    /// Whether what is left, if it hangs together, has an odd number of independent cycles. Steps that need nothing
    /// keep that so, and a last card has none. So one more card has to be face up.
    pub(super) fn has_odd_cycle_rank(&self) -> bool {
        (self.graph.pairs + self.cards_left()).is_multiple_of(2)
    }

    #[inline]
    pub(super) fn is_present(&self, card: u32) -> bool {
        self.is_present[card as usize]
    }

    #[inline]
    pub(super) fn degree(&self, card: u32) -> u32 {
        self.graph.degrees[card as usize]
    }

    #[inline]
    pub(super) fn neighbours(&self, card: u32) -> impl Iterator<Item = u32> {
        places_in(self.graph.row(card)).map(|other| other as u32)
    }

    #[inline]
    pub(super) fn are_neighbours(&self, a: u32, b: u32) -> bool {
        self.graph.row(a)[b as usize / 64] >> (b % 64) & 1 == 1
    }

    /// The cards that the steps from this one on have changed, some of them more than once.
    #[inline]
    pub(super) fn touched_since(&self, step: usize) -> &[u32] {
        self.taken.get(step).map_or(&[], |taken| &self.touched[taken.start as usize..])
    }

    #[inline]
    fn sketch(&self, card: u32) -> u64 {
        self.zeros.iter().fold(self.sketches[card as usize], |sketch, zero| sketch.min(sketch ^ zero))
    }

    #[inline]
    pub(super) fn shows(&self, card: u32) -> Shown {
        match self.sketch(card) {
            0 => Shown::Down,
            1 => Shown::Up,
            2.. => Shown::Either,
        }
    }

    /// A step that needs the card face up is not for one that is [`Shown::Down`].
    #[inline]
    pub(super) fn take(&mut self, card: u32, step: RunStep) {
        let start = self.touched.len() as u32;
        self.touched.extend(places_in(self.graph.row(card)).map(|other| other as u32));
        let mut taken = Taken { card, step, start, end: self.touched.len() as u32, is_new_equation: false };
        if taken.needs_face_up() && self.shows(card) == Shown::Either {
            taken.is_new_equation = true;
            self.zeros.push(self.sketch(card) ^ 1);
        }
        self.apply(taken);
        self.taken.push(taken);
    }

    /// Takes back all steps but so many.
    pub(super) fn go_back_to(&mut self, steps: usize) {
        while self.taken.len() > steps
            && let Some(taken) = self.taken.pop()
        {
            self.apply(taken);
            self.touched.truncate(taken.start as usize);
            self.zeros.truncate(self.zeros.len() - usize::from(taken.is_new_equation));
        }
    }

    /// Doing it twice undoes it.
    #[inline]
    fn apply(&mut self, Taken { card, step, start, end, .. }: Taken) {
        let (neighbours, sketch) =
            (&self.touched[start as usize..end as usize], self.sketches[card as usize]);
        self.work += neighbours.len() as u64 + 1;
        self.is_present[card as usize] ^= true;
        for &other in neighbours {
            self.graph.pairs = self.graph.pairs.wrapping_add_signed(self.graph.toggle(other, card) as isize);
            match step {
                RunStep::Join(partner) if partner != other => self.graph.switch(partner, other),
                RunStep::Join(_) | RunStep::Out => self.sketches[other as usize] ^= sketch,
                RunStep::Last => {}
            }
        }
    }

    /// The exact equations of a finished run, but for the last. That one follows from them and the parity rule, since
    /// each step that can be taken keeps an even game even, and one card alone is even if it is face up.
    pub(super) fn equations(&self) -> Vec<Equation> {
        let steps = (0..self.taken.len() - 1).filter(|&step| self.taken[step].needs_face_up());
        steps.map(|step| Equation { cards: self.form_at(step), is_odd: true }).collect()
    }

    /// The dealt faces whose sum a card shows when its step is taken. Going backwards, an earlier card is among them
    /// if it passed its face on to an odd number of those that are.
    fn form_at(&self, step: usize) -> BitRow {
        let mut form = BitRow::of_places(self.cards(), [self.taken[step].card as usize]);
        for taken in self.taken[..step].iter().rev() {
            let neighbours = &self.touched[taken.start as usize..taken.end as usize];
            let is_in = match taken.step {
                RunStep::Join(partner) => form.get(partner as usize),
                RunStep::Out => neighbours.iter().fold(false, |sum, &other| sum ^ form.get(other as usize)),
                RunStep::Last => false,
            };
            if is_in {
                form.toggle(taken.card as usize);
            }
        }
        form
    }
}
