//! Exact counts over all hands.
//!
//! 1. [`terms`] finds the largest parts of an expression that are sums over the suits, such as
//!    `hcp + 2 * controls`, and packs each holding's share of all of them into one *state*. Adding the states of
//!    four holdings gives the values of these terms for the hand.
//! 2. [`program`] fixes one of the 560 shapes. That settles all that depends on lengths alone, often the whole
//!    condition, and leaves a smaller expression on fewer terms.
//! 3. [`by_shape`] adds one suit after another in [`states`] tables, which merge hands of equal state, and runs the
//!    expression once for each state that whole hands reach.
//!
//! [`Dealer`] goes back through the same tables to find the hand at any place among those that match.

mod by_shape;
mod hand_draws;
mod program;
mod states;
mod terms;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use self::by_shape::ShapeCounter;
pub use self::hand_draws::Dealer;
pub(crate) use self::states::hash;
use crate::condition::Subject;
use crate::shape::SHAPES;
use crate::{Budget, Condition, Error, Pattern, Seat, Statistic};

/// The number of different hands: 52 choose 13.
pub const ALL_HANDS: u64 = 635_013_559_600;

/// An exact probability: so many hands of so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Odds {
    hands: u64,
    of: u64,
}

impl Odds {
    /// The hands that match.
    pub const fn hands(self) -> u64 {
        self.hands
    }

    /// The hands that they are counted among, which is never 0: [`ALL_HANDS`], or those of a table's condition.
    pub const fn of(self) -> u64 {
        self.of
    }

    /// The nearest floating-point number.
    pub fn probability(self) -> f64 {
        self.hands as f64 / self.of as f64
    }

    /// The N of "1 in N", unless no hand matches.
    pub fn one_in(self) -> Option<f64> {
        (self.hands > 0).then(|| self.of as f64 / self.hands as f64)
    }
}

/// A value of a [`Statistic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Value {
    /// The value of a measure or an expression.
    Number(i64),
    /// The value of `pattern`.
    Pattern(Pattern),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Pattern(pattern) => pattern.fmt(f),
        }
    }
}

/// One row of a [`table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    value: Value,
    odds: Odds,
}

impl Row {
    /// The value that the row's hands have.
    pub const fn value(self) -> Value {
        self.value
    }

    /// These hands, among all those of the table.
    pub const fn odds(self) -> Odds {
        self.odds
    }
}

/// Refuses a set of seats, a bit each, that holds more than one.
fn check_one_hand(seats: u8) -> Result<(), Error> {
    let mut named = Seat::of_bits(seats);
    named.next().zip(named.next()).map_or(Ok(()), |(one, other)| Err(Error::TwoSeats(one, other)))
}

/// Counts the hands that meet a condition on one hand, for which the only error is [`Error::Exhausted`].
///
/// [`Query`](crate::Query) counts whole deals.
pub fn odds(condition: &Condition, budget: &Budget) -> Result<Odds, Error> {
    check_one_hand(condition.expression.seats)?;
    let (mut counter, mut hands) = (ShapeCounter::new(condition, None, budget)?, 0);
    for shape in 0..SHAPES.len() {
        counter.visit(shape, |_, found| {
            hands += found.hands;
            Ok(())
        })?;
    }
    Ok(Odds { hands, of: ALL_HANDS })
}

/// The distribution of a statistic over all hands, or over those that meet `given`.
///
/// Numbers come in rising order and patterns from the most common down. A value that no hand has gets no row.
///
/// ```
/// use flipdeck_bridge::{Budget, table};
///
/// let rows = table(&"pattern".parse()?, None, &Budget::new())?;
/// assert_eq!((rows[0].value().to_string(), rows[0].odds().hands()), ("4-4-3-2".into(), 136_852_887_600));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn table(statistic: &Statistic, given: Option<&Condition>, budget: &Budget) -> Result<Vec<Row>, Error> {
    /// A place in a half-full tree, and then in the result.
    const ROW_BYTES: usize = 2 * size_of::<(Value, u64)>() + size_of::<Row>();

    let expression = match &statistic.subject {
        Subject::Pattern(_) => None,
        Subject::Number(expression) => Some(expression),
    };
    let any_hand = Condition::default();
    let given = given.unwrap_or(&any_hand);
    check_one_hand(statistic.seats())?;
    if let Some((one, other)) = Seat::of_bits(statistic.seats()).next().zip(given.seat())
        && one != other
    {
        return Err(Error::TwoSeats(one, other));
    }
    check_one_hand(given.expression.seats)?;
    let (mut counter, mut counts) = (ShapeCounter::new(given, expression, budget)?, BTreeMap::new());
    for (index, &shape) in SHAPES.iter().enumerate() {
        counter.visit(index, |meter, found| {
            let value = match statistic.subject {
                Subject::Pattern(_) => Value::Pattern(Pattern::of(shape)),
                Subject::Number(_) => Value::Number(found.value),
            };
            let hands = counts.entry(value).or_insert(0);
            if *hands == 0 {
                meter.claim(ROW_BYTES)?;
            }
            *hands += found.hands;
            meter.work(16)
        })?;
    }
    let of = counts.values().sum();
    if of == 0 {
        return Err(Error::Impossible);
    }
    let mut rows: Vec<Row> =
        counts.into_iter().map(|(value, hands)| Row { value, odds: Odds { hands, of } }).collect();
    if let Subject::Pattern(_) = statistic.subject {
        rows.sort_by_key(|row| Reverse(row.odds.hands));
    }
    Ok(rows)
}
