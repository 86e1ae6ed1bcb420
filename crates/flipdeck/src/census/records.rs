//! A census as one record for each deal.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;
use std::{mem, vec};

use flipdeck_runtime::Budget;
use flipdeck_text::excerpt;

use super::Census;
use super::families;
use super::format::{Class, Numbering, ShardFormat};
use super::stream::Stream;
use super::ways::{DealFigures, PairFigures, Sliced, SlicedFigures};
use crate::bitboard::{Bitboard, rules};
use crate::error::{Error, Result};
use crate::model::Deal;
use crate::num::{Chance, Count, Fixed, U320};
use crate::query::Solver;

/// Which deals get a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Every deal.
    #[default]
    All,
    /// Those that can be won.
    Winnable,
    /// Those that cannot.
    Lost,
    /// Those that cannot, although each of their islands passes the parity rule.
    LostDespiteParity,
}

impl Filter {
    pub(super) fn keeps_won(self) -> bool {
        matches!(self, Self::All | Self::Winnable)
    }

    pub(super) fn keeps_lost(self, deal: impl FnOnce() -> Bitboard) -> bool {
        match self {
            Self::All | Self::Lost => true,
            Self::Winnable => false,
            Self::LostDespiteParity => {
                let deal = deal();
                deal.islands().all(|island| !rules::is_odd(&deal.topology, island, deal.face_up(island)))
            }
        }
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "winnable" => Ok(Self::Winnable),
            "lost" => Ok(Self::Lost),
            "lost-despite-parity" => Ok(Self::LostDespiteParity),
            _ => {
                Err(Error::invalid(format!("{} is not winnable, lost or lost-despite-parity", excerpt(name))))
            }
        }
    }
}

/// One deal of a census.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The deal.
    pub deal: Deal,
    /// Whether it can be won.
    pub winnable: bool,
    /// Its winning orders, if the census counts them.
    pub orders: Option<Count>,
    /// The chance that random play wins it, if the census works that out.
    pub chance: Option<Chance>,
}

/// The records of a census, from [`Solver::records`]. It ends after an error.
pub struct Records(Box<dyn Iterator<Item = Result<Record>> + Send + Sync>);

struct Visitor {
    filter: Filter,
    numbering: Numbering,
    figures: DealFigures,
}

impl Solver {
    /// The deals of a census, one by one: in lexicographic order for a whole census, and in a fixed order of its
    /// own for a shard. The time limit runs from this call.
    pub fn records(&self, census: &Census, filter: Filter) -> Result<Records> {
        if census.checkpoint.is_some() {
            return Err(Error::invalid(
                "a checkpoint saves a summary, so it cannot go with a record for each deal",
            ));
        }
        if census.format == Some(ShardFormat::Two) {
            return Err(Error::invalid(
                "shard format 2 is for a summary, not for a record of each deal; use format 1",
            ));
        }
        let (scope, budget) = (&census.scope, self.budget());
        if filter == Filter::LostDespiteParity
            && census.may_use_structure(self.requested_engine())
            && let Some(deals) = families::lost_deals(scope, &budget)?
        {
            let (orders, chance) = (scope.orders.then(Count::default), scope.chance.then_some(Chance::ZERO));
            let record = move |deal| Record { deal, winnable: false, orders: orders.clone(), chance };
            return Ok(Records(Box::new(deals.map(move |deal| deal.map(&record)))));
        }
        census.check_size_for_visit()?;
        let is_whole = scope.shard.is_none_or(|shard| shard.parts() == 1);
        let numbering = if is_whole {
            Numbering::in_order(&scope.board, scope.cards)
        } else {
            Numbering::new(&scope.board, scope.cards)
        };
        let range = scope.range(&numbering);
        let method = self.census_method(&scope.board)?;
        // A reader may stop early, so the first record should not wait for a table that suits them all.
        let figures = DealFigures::new(scope, method, (range.end - range.start).min(1 << 22), &budget)?;
        let visitor = Arc::new(Visitor { filter, numbering, figures });
        Ok(Records(match Sliced::new(scope, None, self.requested_engine()) {
            Some(sliced) => Box::new(TabledRecords::new(sliced, visitor, budget)),
            None => Box::new(visitor.stream(range, &budget)),
        }))
    }
}

/// The records of a whole census from the tables of all deals, and from a visit where those give way.
struct TabledRecords {
    tables: TableState,
    visitor: Arc<Visitor>,
    /// The pairs of deals that come after the records under way.
    left: Range<u64>,
    visited: Option<Stream<Record>>,
    ready: vec::IntoIter<Record>,
    budget: Arc<Budget>,
}

enum TableState {
    NotYet(Box<Sliced>),
    Ready(Box<SlicedFigures>),
    GivenUp,
}

impl TabledRecords {
    /// From so many cards on, the tables keep a reader waiting. It may want only a few records, so those are visited.
    const SLOW_CARDS: usize = 22;
    const FIRST_PAIRS: u64 = 32;
    /// The pairs whose records are made at once.
    const BATCH: u64 = 1 << 10;

    fn new(sliced: Sliced, visitor: Arc<Visitor>, budget: Arc<Budget>) -> Self {
        let first = if visitor.figures.scope().cards >= Self::SLOW_CARDS { Self::FIRST_PAIRS } else { 0 };
        Self {
            tables: TableState::NotYet(Box::new(sliced)),
            left: first..visitor.numbering.len(),
            visited: Some(visitor.stream(0..first, &budget)),
            ready: Vec::new().into_iter(),
            visitor,
            budget,
        }
    }

    fn refill(&mut self) -> Result<()> {
        self.budget.check()?;
        if let TableState::NotYet(sliced) = &self.tables {
            self.tables = sliced
                .figures(&self.budget)?
                .map_or(TableState::GivenUp, |figures| TableState::Ready(Box::new(figures)));
        }
        if let TableState::Ready(figures) = &mut self.tables
            && let Some(covered) = figures.cover(self.left.start)?
        {
            let pairs = self.left.start..covered.min(self.left.start + Self::BATCH);
            self.left.start = pairs.end;
            self.ready = self.visitor.read(pairs, figures).into_iter();
            self.budget.set_progress(self.left.start, self.left.end);
        } else {
            self.tables = TableState::GivenUp;
            self.visited = Some(self.visitor.stream(mem::take(&mut self.left), &self.budget));
        }
        Ok(())
    }
}

impl Iterator for TabledRecords {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        loop {
            let mut next = self.ready.next().map(Ok).or_else(|| self.visited.as_mut()?.next());
            if next.is_none() && !self.left.is_empty() {
                match self.refill() {
                    Ok(()) => continue,
                    Err(error) => next = Some(Err(error)),
                }
            }
            if matches!(next, Some(Err(_))) {
                self.left = 0..0;
            }
            return next;
        }
    }
}

impl Visitor {
    fn stream(self: &Arc<Self>, range: Range<u64>, budget: &Arc<Budget>) -> Stream<Record> {
        let (grain, visitor) = (self.figures.grain().min(64), Arc::clone(self));
        Stream::new(range, grain, budget, Box::new(move |range, budget| visitor.visit(range, budget)))
    }

    /// The records of pairs that the tables cover. The numbering is in order, so that a class is a pair.
    fn read(&self, pairs: Range<u64>, tables: &SlicedFigures) -> Vec<Record> {
        let (mut class, mut records) = (Class::default(), Vec::new());
        for pair in pairs {
            self.numbering.fill(pair, &mut class);
            let (even, PairFigures { orders, chance }) = (class.even()[0], tables.of(pair));
            let wins = orders.is_some_and(|orders| orders != U320::ZERO) || chance > Some(0.0);
            for deal in [2 * pair, 2 * pair + 1] {
                if deal == even && wins {
                    records.extend(self.filter.keeps_won().then(|| self.won(deal, orders, chance)));
                } else if self.keeps_odd()
                    || deal == even && self.filter.keeps_lost(|| self.figures.bitboard(deal))
                {
                    records.push(self.lost(deal));
                }
            }
        }
        records
    }

    fn keeps_odd(&self) -> bool {
        matches!(self.filter, Filter::All | Filter::Lost)
    }

    fn won(&self, deal: u64, orders: Option<U320>, chance: Option<f64>) -> Record {
        let (orders, chance) = (orders.map(Fixed::to_count), chance.map(Chance::new));
        Record { deal: self.figures.scope().deal(deal), winnable: true, orders, chance }
    }

    fn lost(&self, deal: u64) -> Record {
        let scope = self.figures.scope();
        let (orders, chance) = (scope.orders.then(Count::default), scope.chance.then_some(Chance::ZERO));
        Record { deal: scope.deal(deal), winnable: false, orders, chance }
    }

    fn visit(&self, range: Range<u64>, budget: &Arc<Budget>) -> Result<Vec<Record>> {
        let (mut class, mut numbered, mut records) = (Class::default(), Vec::new(), Vec::new());
        for index in range {
            self.numbering.fill(index, &mut class);
            self.add_records(&class, &mut numbered, budget)?;
            numbered.sort_unstable_by_key(|&(deal, _)| deal);
            records.extend(numbered.drain(..).map(|(_, record)| record));
        }
        Ok(records)
    }

    /// Adds the records of a class that pass the filter, each after its deal in text order.
    fn add_records(
        &self,
        class: &Class,
        records: &mut Vec<(u64, Record)>,
        budget: &Arc<Budget>,
    ) -> Result<()> {
        let lost = |&deal: &u64| (deal, self.lost(deal));
        if self.keeps_odd() {
            records.extend(class.odd().iter().map(lost));
        }
        let Some(&first) = class.even().first() else { return Ok(()) };
        let outcome = self.figures.outcome(first, budget)?;
        if !outcome.wins && self.filter.keeps_lost(|| self.figures.bitboard(first)) {
            records.extend(class.even().iter().map(lost));
        }
        if outcome.wins && self.filter.keeps_won() {
            for images in class.by_chance() {
                let chance = self.figures.chance(images[0], budget)?;
                records.extend(images.iter().map(|&deal| (deal, self.won(deal, outcome.orders, chance))));
            }
        }
        Ok(())
    }
}

impl Iterator for Records {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        self.0.next()
    }
}
