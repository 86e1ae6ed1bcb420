//! The deals that are lost despite their parity: as families, or one by one from those.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::format::Scope;
use super::request::Census;
use super::structure::{BlockFamily, Product, WantedFor};
use crate::engine::determinant::ERROR_LOG2;
use crate::engine::verdict::Rule;
use crate::engine::{CensusMethod, Engine};
use crate::error::{Error, Resource, Result};
use crate::model::{Deal, limits};
use crate::num::Count;
use crate::query::Solver;

/// A board that a visit can take is left to it if it has more families than this.
const MAX_MERGED_FAMILIES: usize = 1 << 16;

/// Deals of one block that pass the parity rule and are all lost. A deal of the board is lost if those are the faces
/// that its cards count as in the block: down where a card forms an odd group with all that hangs from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Family {
    /// The positions of the block's cards, in ascending order.
    pub cards: Vec<usize>,
    /// Whether each of them is face up in the family's lexicographically first deal.
    pub base: Vec<bool>,
    /// Lists of positions. Flipping the cards of any choice of the lists gives another deal of the family.
    pub flips: Vec<Vec<usize>>,
    /// The deals of the block that it holds.
    pub deals: Count,
    /// What shows them to be lost.
    pub rule: Rule,
    /// For the determinant, the chance that one of them is winnable is below 2 to this power.
    pub error_log2: Option<i32>,
}

/// The lost families of a board, from [`Solver::families`]. It ends after an error.
pub struct Families(Box<dyn Iterator<Item = Result<Family>> + Send + Sync>);

impl Iterator for Families {
    type Item = Result<Family>;

    fn next(&mut self) -> Option<Result<Family>> {
        self.0.next()
    }
}

impl Solver {
    /// The deals that are lost although their islands pass the parity rule, block by block. The families of one block
    /// are disjoint. The time limit runs from this call.
    ///
    /// ```
    /// use flipdeck::{Board, Census, Rule, Solver};
    ///
    /// let census = Census::new(Board::grid(4, 4)?, None)?;
    /// let families = Solver::new().families(&census)?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!((families.len(), families[0].rule), (1, Rule::Squares));
    /// assert_eq!(families[0].flips, [[1, 2], [4, 8], [7, 11], [13, 14]]);
    /// # Ok::<(), flipdeck::Error>(())
    /// ```
    pub fn families(&self, census: &Census) -> Result<Families> {
        let (scope, budget) = (census.scope.clone(), self.budget());
        if scope.shard.is_some() || census.checkpoint.is_some() {
            return Err(Error::invalid("the lost families need a whole census, with no shard or checkpoint"));
        }
        if self.requested_engine() == Engine::Search {
            return Err(Error::invalid("the search engine knows no families; leave the engine to auto"));
        }
        CensusMethod::of(self.requested_engine(), &scope.board)?;
        let families = settled(&scope, &budget)?.into_families();
        let positions = scope.positions();
        Ok(Families(Box::new(while_within(
            budget,
            families.map(move |family| Family::new(family, &positions)),
        ))))
    }
}

impl Family {
    /// `positions` has that of each card of the census.
    fn new(BlockFamily { mut cards, base, mut flips, rule }: BlockFamily, positions: &[usize]) -> Self {
        flips.iter_mut().flatten().chain(&mut cards).for_each(|card| *card = positions[*card]);
        Self {
            base: (0..cards.len()).map(|card| base.get(card)).collect(),
            deals: Count::power_of_two(flips.len()),
            error_log2: (rule == Rule::Determinant).then_some(ERROR_LOG2),
            cards,
            flips,
            rule,
        }
    }
}

/// The deals of all the families in lexicographic order, or `None` if a visit is to find them.
pub(super) fn lost_deals(
    scope: &Scope,
    budget: &Arc<Budget>,
) -> Result<Option<impl Iterator<Item = Result<Deal>> + Send + Sync + use<>>> {
    let can_be_visited = scope.cards <= limits::CENSUS_CARDS;
    let most_families = if can_be_visited { MAX_MERGED_FAMILIES } else { usize::MAX };
    let deals =
        match settled(scope, budget).and_then(|product| product.into_lost_deals(most_families, budget)) {
            Err(Error::Unknown(Resource::Memory)) if can_be_visited => None,
            deals => deals?,
        };
    let scope = scope.clone();
    Ok(deals.map(|deals| while_within(Arc::clone(budget), deals.map(move |faces| scope.lay(faces)))))
}

fn settled(scope: &Scope, budget: &Arc<Budget>) -> Result<Product> {
    let mut product = Product::new(&scope.board, scope.cards, WantedFor::List);
    product.settle(budget)?;
    budget.set_progress(0, 0);
    if product.is_by_chance() {
        budget.record_loss_by_chance();
    }
    Ok(product)
}

/// The items, until the budget runs out. Then one error.
fn while_within<T>(budget: Arc<Budget>, items: impl Iterator<Item = T>) -> impl Iterator<Item = Result<T>> {
    items.scan(true, move |goes_on, item| {
        let checked = goes_on.then(|| budget.check())?;
        *goes_on = checked.is_ok();
        Some(checked.map(|()| item).map_err(Error::from))
    })
}
