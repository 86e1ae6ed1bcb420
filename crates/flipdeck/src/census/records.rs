//! A census as one record for each deal.

use std::iter::Flatten;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;
use std::vec;

use flipdeck_text::excerpt;

use super::Census;
use super::format::{Class, Numbering};
use super::ways::DealFigures;
use crate::bitboard::rules;
use crate::engine::Question;
use crate::error::{Error, Result};
use crate::model::Deal;
use crate::num::{Chance, Count, Fixed};
use crate::query::Solver;
use crate::runtime::{Budget, Pace, Rounds};

/// The most classes whose records are held at once.
const BUFFERED: u64 = 1 << 13;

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
pub struct Records {
    visitor: Visitor,
    rounds: Option<Rounds>,
    ready: Flatten<vec::IntoIter<Vec<Record>>>,
}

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
        let (scope, budget) = (&census.scope, self.budget());
        let is_whole = scope.shard.is_none_or(|shard| shard.parts() == 1);
        let numbering = if is_whole { Numbering::in_order(scope) } else { Numbering::new(scope) };
        let range = scope.range(&numbering);
        let method = self.method(Question::Census, &scope.board, scope.cards)?;
        // A reader may stop early, so the first record should not wait for a table that suits them all.
        let figures = DealFigures::new(scope, method, (range.end - range.start).min(1 << 22), &budget)?;
        let pace = Pace { grain: figures.grain().min(64), max_round: Some(BUFFERED) };
        let rounds = Rounds::new(range.clone(), range.start, pace, &budget);
        let visitor = Visitor { filter, numbering, figures };
        Ok(Records { visitor, rounds: Some(rounds), ready: Vec::new().into_iter().flatten() })
    }
}

impl Visitor {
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
        let scope = self.figures.scope();
        let lost = |&deal: &u64| {
            let (orders, chance) = (scope.orders.then(Count::default), scope.chance.then_some(Chance::ZERO));
            (deal, Record { deal: scope.deal(deal), winnable: false, orders, chance })
        };
        if matches!(self.filter, Filter::All | Filter::Lost) {
            records.extend(class.odd().iter().map(lost));
        }
        let Some(&first) = class.even().first() else { return Ok(()) };
        let outcome = self.figures.outcome(first, budget)?;
        if !outcome.wins && self.wants_lost(first) {
            records.extend(class.even().iter().map(lost));
        }
        if outcome.wins && matches!(self.filter, Filter::All | Filter::Winnable) {
            for images in class.by_chance() {
                let chance = self.figures.chance(images[0], budget)?.map(Chance::new);
                for &deal in images {
                    let orders = outcome.orders.map(Fixed::to_count);
                    records.push((deal, Record { deal: scope.deal(deal), winnable: true, orders, chance }));
                }
            }
        }
        Ok(())
    }

    /// For a lost deal that is even as a whole, which on a board of several islands is not enough.
    fn wants_lost(&self, deal: u64) -> bool {
        match self.filter {
            Filter::All | Filter::Lost => true,
            Filter::Winnable => false,
            Filter::LostDespiteParity => {
                let bitboard = self.figures.bitboard(deal);
                bitboard
                    .islands()
                    .all(|island| !rules::is_odd(&bitboard.topology, island, bitboard.face_up(island)))
            }
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Result<Record>> {
        loop {
            if let Some(record) = self.ready.next() {
                return Some(Ok(record));
            }
            match self.rounds.as_mut()?.next(|range, budget| self.visitor.visit(range, budget)) {
                Ok(round) => self.ready = round?.into_iter().flatten(),
                Err(error) => {
                    self.rounds = None;
                    return Some(Err(error));
                }
            }
        }
    }
}
