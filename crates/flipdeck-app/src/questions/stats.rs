//! Exact figures over every row of a length.

use flipdeck::{Hardest, OddCounts, Resource, Solver, Stats};

use super::census::hardest_record;
use crate::error::{Result, known};
use crate::record::{Answer, Record, Value};

/// Which figures to work out.
#[derive(Clone, Copy, Debug)]
pub struct StatsOptions {
    /// The length of the row.
    pub cards: usize,
    /// Whether to find the winnable row that random play wins least often.
    pub hardest: bool,
    /// Whether to count the deals whose number of orders is odd.
    pub odd: bool,
}

/// The answer to [`StatsOptions`].
#[derive(Debug)]
pub struct RowStats {
    /// The figures that are always there.
    pub stats: Stats,
    /// If it was asked for.
    pub hardest: Option<Hardest>,
    /// If they were asked for.
    pub odd: Option<Result<OddCounts, Resource>>,
}

impl StatsOptions {
    /// Works out the figures.
    pub fn ask(self, solver: &Solver) -> Result<RowStats> {
        let stats = Stats::of_row(self.cards)?;
        let hardest = self.hardest.then(|| Hardest::of_row(self.cards)).transpose()?;
        let odd = self.odd.then(|| known(solver.odd_counts(&stats))).transpose()?;
        Ok(RowStats { stats, hardest, odd })
    }
}

impl Answer for RowStats {
    fn record(&self) -> Record<'_> {
        let Self { stats, hardest, odd } = self;
        let odd = odd.as_ref().map(|odd| odd.as_ref().ok());
        Record::new("Stats")
            .with("cards", stats.cards)
            .with("deals", &stats.deals)
            .with("winnable", &stats.winnable)
            .with("winnable_by_face_up", Value::list(&stats.winnable_by_face_up))
            .with("orders_total", &stats.orders_total)
            .with("orders_max", &stats.orders_max)
            .with("chance_mean", stats.chance_mean.to_f64())
            .with_some("orders_odd", odd.map(|odd| Value::known(odd.map(|odd| &odd.orders_odd))))
            .with_some("odd_share", odd.map(|odd| Value::known(odd.map(|odd| odd.odd_share.as_str()))))
            .with_some("hardest", hardest.as_ref().map(|hardest| hardest_record(Some(hardest), "row")))
    }

    fn spent(&self) -> Option<Resource> {
        self.odd.as_ref()?.as_ref().err().copied()
    }
}
