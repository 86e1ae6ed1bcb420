//! Counts the hands of one shape after another.

use super::program::Program;
use super::states::{States, add_states};
use super::terms::Terms;
use crate::budget::Meter;
use crate::condition::{BATCH, Expression, Graph, Id};
use crate::shape::SHAPES;
use crate::{Budget, Condition, Exhausted, Seat};

/// Hands of one shape and state that meet the condition.
pub(super) struct Match<'a> {
    pub(super) state: &'a [u64],
    pub(super) hands: u64,
    /// Their value of the statistic, if there is one.
    pub(super) value: i64,
}

/// The nodes whose values are wanted.
#[derive(Clone, Copy)]
pub(super) struct Roots {
    condition: Id,
    /// The condition again, if nothing is tabulated.
    statistic: Id,
}

impl Roots {
    pub(super) fn both(self) -> [Id; 2] {
        [self.condition, self.statistic]
    }
}

pub(super) struct ShapeCounter {
    graph: Graph,
    roots: Roots,
    pub(super) terms: Terms,
    pub(super) program: Program,
    pub(super) meter: Meter,
    /// For the last shape, the holdings of each suit by their state.
    pub(super) suits: [States; 4],
    /// For the last shape, the ways to reach each state with the first 0, 1, 2, 3 and 4 suits.
    pub(super) reached: [States; 5],
}

impl ShapeCounter {
    pub(super) fn new(
        condition: &Condition,
        statistic: Option<&Expression>,
        budget: &Budget,
    ) -> Result<Self, Exhausted> {
        let mut meter = Meter::start(budget);
        // There is one hand, whatever it is called.
        let mut graph = Graph::default();
        let mut import =
            |expression: &Expression| graph.import(&expression.graph, expression.root, Some(Seat::North));
        let root = import(&condition.expression);
        let statistic = statistic.map_or(root, import);
        let roots = Roots { condition: root, statistic };
        let terms = Terms::new(&graph, roots, &mut meter)?;
        meter.claim(Program::bytes(&graph))?;
        let program = Program::new(&graph, &terms);
        let suits = std::array::from_fn(|_| States::new(terms.width));
        let mut reached = std::array::from_fn(|_| States::new(terms.width));
        reached[0].add(&vec![0; terms.width], 1, &mut meter)?;
        Ok(Self { graph, roots, terms, program, meter, suits, reached })
    }

    /// Reports the matching hands of the shape at this place.
    pub(super) fn visit(
        &mut self,
        shape: usize,
        mut report: impl FnMut(&mut Meter, Match<'_>) -> Result<(), Exhausted>,
    ) -> Result<(), Exhausted> {
        self.meter.work(self.graph.nodes().len())?;
        self.program.settle(&self.graph, shape);
        if self.program.is_false(self.roots.condition) {
            return Ok(());
        }
        self.program.compile(&self.graph, &self.terms, self.roots);
        for (suit, length) in SHAPES[shape].into_iter().enumerate() {
            self.add_suit(suit, length)?;
        }
        let whole = &self.reached[4];
        for start in (0..whole.len()).step_by(BATCH) {
            let places = start..whole.len().min(start + BATCH);
            self.meter.work(BATCH * (1 + self.program.steps()))?;
            self.program.run(&self.graph, whole, places.clone());
            let meets = self.program.column(self.roots.condition);
            let values = self.program.column(self.roots.statistic);
            for (row, place) in places.enumerate().filter(|&(row, _)| meets[row] != 0) {
                let found =
                    Match { state: whole.state(place), hands: whole.weight(place), value: values[row] };
                report(&mut self.meter, found)?;
            }
        }
        Ok(())
    }

    fn add_suit(&mut self, suit: usize, length: u8) -> Result<(), Exhausted> {
        let mut sum = vec![0; self.terms.width];
        let holdings = &mut self.suits[suit];
        holdings.clear();
        for run in self.terms.runs(suit, length) {
            for (word, mask) in self.program.mask.iter().enumerate() {
                sum[word] = run.state[word] & mask;
            }
            holdings.add(&sum, run.holdings.len() as u64, &mut self.meter)?;
        }
        let (before, after) = self.reached.split_at_mut(suit + 1);
        after[0].clear();
        for (state, ways) in before[suit].iter() {
            self.meter.work(holdings.len() * sum.len())?;
            for (share, count) in holdings.iter() {
                add_states(&mut sum, state, share.iter().copied());
                after[0].add(&sum, ways * count, &mut self.meter)?;
            }
        }
        Ok(())
    }
}
