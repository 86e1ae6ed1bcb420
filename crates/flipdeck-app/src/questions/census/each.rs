//! A record for each deal of a census or a sample.

use flipdeck::{Census, Chance, Count, Deal, Filter, Solver};

use super::sample::SampleCensus;
use super::summary::Figures;
use crate::questions::question::blank_deal;
use crate::record::{Answer, Record, Value};

/// Deals that have not been visited.
#[derive(Clone, Debug)]
pub struct EachDeal {
    source: Source,
    filter: Filter,
    figures: Figures,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    All(Census),
    Sample(SampleCensus),
}

/// One deal. Only a sample can leave it undecided.
#[derive(Clone, Debug)]
pub struct DealRecord {
    /// The deal.
    pub deal: Deal,
    /// Whether it can be won.
    pub winnable: Option<bool>,
    /// If they were asked for, its winning orders.
    pub orders: Option<Option<Count>>,
    /// If it was asked for, the chance that random play wins it.
    pub chance: Option<Option<Chance>>,
    is_sampled: bool,
}

type Records = Box<dyn Iterator<Item = Result<DealRecord, flipdeck::Error>> + Send>;

impl EachDeal {
    pub(super) fn new(source: Source, filter: Filter, figures: Figures) -> Self {
        Self { source, filter, figures }
    }

    /// The seed of a sample, for which the records have no place.
    pub fn seed(&self) -> Option<u64> {
        match &self.source {
            Source::All(_) => None,
            Source::Sample(sample) => Some(sample.seed),
        }
    }

    /// Whether records can be hours apart, so that none should wait for the next.
    pub fn is_sparse(&self) -> bool {
        self.filter == Filter::LostDespiteParity
    }

    /// The header of their table.
    pub fn columns(&self) -> Vec<String> {
        DealRecord::new(self.figures, blank_deal(None), None, None, None).columns()
    }

    /// Starts on the records. They end after an error.
    pub fn records(&self, solver: &Solver) -> Result<Records, flipdeck::Error> {
        let figures = self.figures;
        Ok(match &self.source {
            Source::All(census) => {
                let record = move |found: flipdeck::Record| {
                    DealRecord::new(figures, found.deal, Some(found.winnable), found.orders, found.chance)
                };
                Box::new(solver.records(census, self.filter)?.map(move |found| found.map(record)))
            }
            Source::Sample(sample) => {
                let record = move |drawn: flipdeck::SampledDeal| DealRecord {
                    is_sampled: true,
                    ..DealRecord::new(figures, drawn.deal, drawn.winnable, drawn.orders, drawn.chance)
                };
                let deals = sample.limited(solver).sampled_deals(&sample.sampling, self.filter)?;
                Box::new(deals.map(move |drawn| drawn.map(record)))
            }
        })
    }
}

impl DealRecord {
    fn new(
        asked: Figures,
        deal: Deal,
        winnable: Option<bool>,
        orders: Option<Count>,
        chance: Option<Chance>,
    ) -> Self {
        let (orders, chance) = (asked.orders.then_some(orders), asked.chance.then_some(chance));
        Self { deal, winnable, orders, chance, is_sampled: false }
    }
}

impl Answer for DealRecord {
    fn record(&self) -> Record<'_> {
        Record::new(if self.is_sampled { "SampledDeal" } else { "Record" })
            .with("deal", Value::Bits(&self.deal))
            .with("winnable", Value::known(self.winnable))
            .with_some("orders", self.orders.as_ref().map(|orders| Value::known(orders.as_ref())))
            .with_some("chance", self.chance.map(Value::known))
            .with("board", self.deal.board())
    }
}
