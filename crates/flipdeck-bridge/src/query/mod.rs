//! Questions about whole deals.

mod answers;

use std::cmp::Reverse;
use std::num::NonZeroU64;

use flipdeck_cards::Suit;

pub use self::answers::{ALL_DEALS, DealOdds, DealRow, Estimate, Value};
use crate::condition::Subject;
use crate::expression::{Expression, Graph, Id, Op};
use crate::holding::Metric;
use crate::meter::Meter;
use crate::shape::SHAPES;
use crate::whole::{self, Deals, Problem};
use crate::{Budget, Condition, Error, Pattern, Predeal, Seat, Seed, Statistic};

/// A condition on any of the four seats, among the deals that agree with what is given and predealt.
///
/// A term may go without its seat only if nothing is predealt and at most one seat is named anywhere. Otherwise
/// every method gives [`Error::NoSeat`].
///
/// ```
/// use flipdeck_bridge::{Budget, Query, Seat};
///
/// let split = Query::new("2 <= spades(east) <= 3".parse()?).given("spades(north) + spades(south) == 8".parse()?);
/// let odds = split.odds(&Budget::new())?;
/// assert_eq!(odds.deals() * 115, odds.of() * 78);
///
/// let slam = Query::new("hcp(north) + hcp(south) == 40".parse()?).with_predeal(&"south SAKQ32".parse()?)?;
/// let deal = slam.deals(1, &Budget::new())?.next().unwrap()?;
/// assert_eq!(deal.hand(Seat::East).hcp(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Query {
    condition: Condition,
    given: Vec<Condition>,
    predeal: Predeal,
    /// It comes from a script that states none. Every deal then matches, but odds of 100 % would answer nothing.
    lacks_condition: bool,
}

/// The parts of a query in one graph.
struct Parts {
    graph: Graph,
    condition: Id,
    given: Id,
    both: Id,
    statistic: Option<Id>,
}

impl Query {
    /// The condition among all deals.
    pub fn new(condition: Condition) -> Self {
        Self { condition, ..Self::default() }
    }

    pub(crate) fn of_script(condition: Option<Condition>, predeal: Predeal) -> Self {
        let lacks_condition = condition.is_none();
        Self { condition: condition.unwrap_or_default(), given: Vec::new(), predeal, lacks_condition }
    }

    /// Keeps to the deals that meet this condition too.
    #[must_use]
    pub fn given(mut self, condition: Condition) -> Self {
        self.given.push(condition);
        self
    }

    /// Keeps to the deals that agree with this predeal too.
    pub fn with_predeal(mut self, predeal: &Predeal) -> Result<Self, Error> {
        self.predeal.merge(predeal)?;
        Ok(self)
    }

    /// Counts the deals that meet the condition. [`Error::NoDeal`] says that what is given is impossible.
    pub fn odds(&self, budget: &Budget) -> Result<DealOdds, Error> {
        let parts = self.parts_for_odds()?;
        let mut meter = Meter::start(budget);
        let mut count = |root| whole::count(&Problem::new(&parts.graph, root, &self.predeal), &mut meter);
        match count(parts.given)? {
            0 => Err(Error::NoDeal),
            of => Ok(DealOdds { deals: count(parts.both)?, of }),
        }
    }

    /// Estimates [`Query::odds`] from uniform draws among the deals that are given, for a condition that is too
    /// large to count.
    pub fn estimate(
        &self,
        sample: NonZeroU64,
        seed: impl Into<Seed>,
        budget: &Budget,
    ) -> Result<Estimate, Error> {
        let parts = self.parts_for_odds()?;
        let problem = |root| Problem::new(&parts.graph, root, &self.predeal);
        let mut draws = Deals::new(problem(parts.given), seed.into(), budget);
        let deals = whole::count_among_draws(problem(parts.condition), &mut draws, sample.get())?;
        Ok(Estimate { deals, of: sample })
    }

    /// The distribution of a statistic over the deals that meet the condition and what is given, in the order of
    /// [`table`](crate::table).
    pub fn table(&self, statistic: &Statistic, budget: &Budget) -> Result<Vec<DealRow>, Error> {
        let problem = self.problem(Some(statistic))?;
        let counts = whole::tabulate(&problem, &mut Meter::start(budget))?;
        let of = counts.values().sum();
        if of == 0 {
            return Err(Error::NoDeal);
        }
        let value = |number| match statistic.subject {
            Subject::Pattern(_) => Value::Pattern(pattern_of_code(number)),
            Subject::Number(_) => Value::Number(number),
        };
        let row = |(number, deals)| DealRow { value: value(number), odds: DealOdds { deals, of } };
        let mut rows: Vec<DealRow> = counts.into_iter().map(row).collect();
        if let Subject::Pattern(_) = statistic.subject {
            rows.sort_by_key(|row| (Reverse(row.odds.deals), row.value));
        }
        Ok(rows)
    }

    /// Uniform draws from the deals that meet the condition and what is given, however rare they are.
    ///
    /// Within a version, a seed gives the same deals on every platform and on any number of threads. Another wording
    /// of the condition can give other deals, and so can a memory limit that keeps it from being counted.
    pub fn deals(&self, seed: impl Into<Seed>, budget: &Budget) -> Result<Deals, Error> {
        Ok(Deals::new(self.problem(None)?, seed.into(), budget))
    }

    /// The condition together with what is given.
    pub(crate) fn problem(&self, statistic: Option<&Statistic>) -> Result<Problem, Error> {
        let parts = self.parts(statistic)?;
        let mut problem = Problem::new(&parts.graph, parts.both, &self.predeal);
        if let Some(statistic) = parts.statistic {
            problem.tabulate(&parts.graph, statistic);
        }
        Ok(problem)
    }

    fn parts_for_odds(&self) -> Result<Parts, Error> {
        if self.lacks_condition { Err(Error::NoCondition) } else { self.parts(None) }
    }

    fn parts(&self, statistic: Option<&Statistic>) -> Result<Parts, Error> {
        let only_seat = self.only_seat(statistic)?;
        let mut graph = Graph::default();
        let import = |graph: &mut Graph, expression: &Expression| {
            graph.import(&expression.graph, expression.root, only_seat)
        };

        let mut given = vec![graph.number(1)];
        given.extend(self.given.iter().map(|condition| import(&mut graph, &condition.expression)));
        for known in &self.predeal.lengths {
            let length = graph.total(Metric::Length, known.seat, &[known.suit]);
            let wanted = graph.number(known.length.into());
            given.push(graph.binary(Op::Equal, length, wanted));
        }
        let given = graph.join(Op::And, given);
        let condition = import(&mut graph, &self.condition.expression);
        let both = graph.binary(Op::And, given, condition);
        let statistic = statistic.map(|statistic| match &statistic.subject {
            Subject::Pattern(seat) => pattern_code(&mut graph, seat.or(only_seat).unwrap_or(Seat::North)),
            Subject::Number(expression) => import(&mut graph, expression),
        });
        Ok(Parts { graph, condition, given, both, statistic })
    }

    /// The seat that all terms are about, if some term names none.
    fn only_seat(&self, statistic: Option<&Statistic>) -> Result<Option<Seat>, Error> {
        let mut seats = statistic.map_or(0, Statistic::seats);
        let mut has_seatless = statistic.is_some_and(|statistic| match &statistic.subject {
            Subject::Pattern(seat) => seat.is_none(),
            Subject::Number(expression) => expression.has_seatless,
        });
        for condition in self.given.iter().chain([&self.condition]) {
            seats |= condition.expression.seats;
            has_seatless |= condition.expression.has_seatless;
        }
        if !has_seatless {
            return Ok(None);
        }
        if seats.count_ones() > 1 || self.predeal != Predeal::default() {
            return Err(Error::NoSeat);
        }
        Ok(Some(Seat::of_bits(seats).next().unwrap_or(Seat::North)))
    }
}

/// The sum of the fourth powers of a seat's lengths, which differs for each of the 39 patterns.
fn pattern_code(graph: &mut Graph, seat: Seat) -> Id {
    let mut code = graph.number(0);
    for suit in Suit::ALL {
        let length = graph.total(Metric::Length, seat, &[suit]);
        let square = graph.binary(Op::Multiply, length, length);
        let fourth_power = graph.binary(Op::Multiply, square, square);
        code = graph.binary(Op::Add, code, fourth_power);
    }
    code
}

fn pattern_of_code(code: i64) -> Pattern {
    let has_code =
        |shape: &[u8; 4]| shape.iter().map(|&length| i64::from(length).pow(4)).sum::<i64>() == code;
    Pattern::of(SHAPES.into_iter().find(has_code).expect("the code is that of a shape"))
}
