//! What the program and the Python package share beyond the public API. It can change in any release.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::budget::Meter;
use crate::deal::BoardRules;
use crate::whole::HandStreams;
use crate::{
    BridgeHand, Budget, Condition, Deal, DealOdds, DealRow, Dealer, Error, Odds, PBN_HEADER, Predeal, Query,
    Row, Script, Seed, Statistic,
};

/// Appends what a hand prints as, without the cost of formatting.
#[inline]
pub fn write_hand(hand: BridgeHand, bytes: &mut Vec<u8>) {
    hand.write_into(bytes);
}

/// The budget that the options for time, memory and threads describe.
pub fn budget(time_limit: Option<Duration>, memory_limit: u64, threads: usize) -> Budget {
    let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
    let budget = Budget::new().with_memory_limit(memory_limit).with_threads(threads);
    match time_limit {
        Some(time) => budget.with_time_limit(time),
        None => budget,
    }
}

/// What the options of a command or a function say about the deals.
#[derive(Default)]
pub struct Inputs {
    /// For a table, this is what is given.
    pub condition: Option<Condition>,
    /// For odds and deals.
    pub given: Option<Condition>,
    /// All of them hold.
    pub predeals: Vec<Predeal>,
    /// It stands in place of the condition, or for a table beside it.
    pub script: Option<Script>,
}

/// What a count is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// One hand is asked about, with nothing given or predealt and no script.
    Hands,
    /// Whole deals.
    Deals,
}

impl Unit {
    /// The word for it, which is also the key of the count.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hands => "hands",
            Self::Deals => "deals",
        }
    }
}

/// A question about one hand or about whole deals. Counts of either come in the types for deals.
pub struct Request {
    /// The condition, if the question can be about one hand.
    hand: Option<Condition>,
    query: Query,
    script: Option<Script>,
}

impl Request {
    /// Fails if the predeals contradict each other.
    pub fn new(Inputs { condition, given, predeals, script }: Inputs) -> Result<Self, Error> {
        let stands_alone = given.is_none() && predeals.is_empty() && script.is_none();
        let condition = condition.unwrap_or_default();
        let hand = (stands_alone && condition.seats().count() <= 1).then(|| condition.clone());
        let mut query = match &script {
            Some(script) => script.query().clone().given(condition),
            None => Query::new(condition),
        };
        query = given.into_iter().fold(query, Query::given);
        query = predeals.iter().try_fold(query, Query::with_predeal)?;
        Ok(Self { hand, query, script })
    }

    /// The condition, if it and the statistic are about one hand.
    fn one_hand(&self, statistic: Option<&Statistic>) -> Option<&Condition> {
        let seats = statistic.map_or(0, Statistic::seats);
        self.hand.as_ref().filter(|condition| (condition.expression.seats | seats).count_ones() <= 1)
    }

    /// What the odds, or the table of a statistic, count.
    pub fn unit(&self, statistic: Option<&Statistic>) -> Unit {
        if self.one_hand(statistic).is_some() { Unit::Hands } else { Unit::Deals }
    }

    /// The question as one about whole deals.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The odds in the request's unit.
    pub fn odds(&self, budget: &Budget) -> Result<DealOdds, Error> {
        match self.one_hand(None) {
            Some(condition) => crate::odds(condition, budget).map(widen),
            None => self.query.odds(budget),
        }
    }

    /// The table in the request's unit.
    pub fn table(&self, statistic: &Statistic, budget: &Budget) -> Result<Vec<DealRow>, Error> {
        let Some(given) = self.one_hand(Some(statistic)) else { return self.query.table(statistic, budget) };
        let widen_row = |row: Row| DealRow { value: row.value(), odds: widen(row.odds()) };
        Ok(crate::table(statistic, Some(given), budget)?.into_iter().map(widen_row).collect())
    }

    /// What to print for `count` draws: by default one, or as many as the script asks for. An error that comes
    /// before the first draw is returned here.
    pub fn draws(
        &self,
        count: Option<usize>,
        seed: Seed,
        form: Form,
        budget: &Budget,
    ) -> Result<Draws, Error> {
        let produce = self.script.as_ref().map(|script| script.produce().try_into().unwrap_or(usize::MAX));
        let count = count.or(produce).unwrap_or(1);
        let deals: Box<dyn Iterator<Item = Result<Deal, Error>> + Send> = match self.one_hand(None) {
            Some(condition) => {
                // The time limit covers the count and all the draws.
                let mut meter = Meter::start(budget);
                let (dealer, mut streams) = (Dealer::new(condition, budget)?, HandStreams::new(seed));
                meter.work(HAND_DRAW_STEPS)?;
                if form == Form::Plain {
                    let hands = within_budget(meter, move || Drawn::Hand(dealer.draws.hand(&mut streams)));
                    return Ok(Box::new(hands.take(count)));
                }
                Box::new(within_budget(meter, move || dealer.draws.deal(&mut streams)))
            }
            None => {
                let mut deals = self.query.deals(seed, budget)?;
                let first = deals.next().transpose()?;
                Box::new(first.map(Ok).into_iter().chain(deals))
            }
        };
        let deals = deals.take(count);
        if form == Form::Plain {
            return Ok(Box::new(deals.map(|deal| deal.map(Drawn::Deal))));
        }
        let rules = self.script.as_ref().map_or(BoardRules::default(), |script| script.rules);
        let game = move |(deal, board): (Result<Deal, Error>, u64)| {
            Ok(Drawn::Pbn(deal?.pbn_under(rules, board).to_string()))
        };
        Ok(Box::new(std::iter::once(Ok(Drawn::Pbn(PBN_HEADER.to_owned()))).chain(deals.zip(1..).map(game))))
    }
}

/// What the draw of one hand costs, in steps of about a nanosecond.
const HAND_DRAW_STEPS: usize = 300;

/// Draws of one hand, until the budget runs out. That error is the last item.
fn within_budget<T>(meter: Meter, mut draw: impl FnMut() -> T) -> impl Iterator<Item = Result<T, Error>> {
    let mut meter = Some(meter);
    std::iter::from_fn(move || match meter.as_mut()?.work(HAND_DRAW_STEPS) {
        Ok(()) => Some(Ok(draw())),
        Err(exhausted) => {
            meter = None;
            Some(Err(exhausted.into()))
        }
    })
}

/// How draws are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As hands or deals, by the request's unit.
    Plain,
    /// As a PBN file, with the boards numbered from 1.
    Pbn,
}

/// One item of [`Request::draws`].
pub enum Drawn {
    /// A matching hand.
    Hand(BridgeHand),
    /// A matching deal.
    Deal(Deal),
    /// The next piece of the file.
    Pbn(String),
}

/// An error is the last item.
pub type Draws = Box<dyn Iterator<Item = Result<Drawn, Error>> + Send>;

fn widen(odds: Odds) -> DealOdds {
    DealOdds { deals: odds.hands().into(), of: odds.of().into() }
}
