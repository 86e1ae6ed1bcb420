//! Whether a visit of each deal would be quicker than the tables.
//!
//! That is so on some dense boards, where the tables grow as 3^n while twins or the rules settle each deal at once. The
//! visit is tried on a few deals, and both costs are counted in islands, so that no clock has a say in the engine.

use std::sync::Arc;

use flipdeck_runtime::{Allowance, Budget, Monitor};

use crate::census::format::{Class, Numbering, Scope};
use crate::census::ways::deal_figures::DealFigures;
use crate::engine::CensusMethod;
use crate::error::{Error, Result};
use crate::model::symmetry;
use crate::num::spread;

/// Less work than this is over before a trial would be.
const SMALL_WORK: u64 = 1 << 19;
const TRIED_DEALS: u64 = 32;
/// What a visit spends on a deal beside its islands.
const DEAL_WORK: u64 = 16;

/// The census as a visit would do it, unless the tables were asked for by name.
pub(super) struct Rival(Option<Scope>);

impl Rival {
    pub(super) fn new(scope: &Scope, competes: bool) -> Self {
        Self(competes.then(|| scope.clone()))
    }

    /// Whether the visit would take longer than a search of so many islands.
    pub(super) fn is_slower_than(&self, work: u64, budget: &Budget) -> Result<bool> {
        let Some(scope) = self.0.as_ref().filter(|_| work > SMALL_WORK) else { return Ok(true) };
        let classes =
            (1 << (scope.cards - 1)) / (1 + symmetry::symmetries(&scope.board, scope.cards).len() as u64);
        let allowed = (work / classes.max(1)).saturating_sub(DEAL_WORK) * TRIED_DEALS;
        let (numbering, mut class, monitor) =
            (Numbering::in_order(&scope.board, scope.cards), Class::default(), Monitor::new());
        for trial in 1..=TRIED_DEALS {
            budget.check()?;
            let Some(islands) = allowed.checked_sub(monitor.islands()).filter(|&left| left > 0) else {
                return Ok(true);
            };
            let allowance = Allowance {
                islands: Some(islands),
                memory: Some(budget.spare_memory()),
                monitor: Some(monitor.clone()),
                side_by_side: true,
                ..Allowance::default()
            };
            numbering.fill(spread(trial) >> 1 >> (64 - scope.cards), &mut class);
            match visit(scope, class.even()[0], &Budget::new(&allowance)) {
                Err(Error::Unknown(_)) => return Ok(true),
                other => other?,
            }
        }
        Ok(monitor.islands() > allowed)
    }
}

fn visit(scope: &Scope, deal: u64, budget: &Arc<Budget>) -> Result<()> {
    let figures = DealFigures::new(scope, CensusMethod::Search, 1, budget)?;
    if figures.outcome(deal, budget)?.wins {
        figures.chance(deal, budget)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::census::Census;
    use crate::model::Board;

    #[test]
    fn the_visit_wins_only_against_much_work() {
        // The visit of this board meets some millions of islands.
        let scope = Census::new(Board::grid(4, 4).unwrap(), None).unwrap().with_orders().scope;
        let budget = Budget::new(&Allowance::default());
        let is_slower = |competes, work| Rival::new(&scope, competes).is_slower_than(work, &budget).unwrap();
        assert!(is_slower(true, 2 * SMALL_WORK));
        assert!(!is_slower(true, 1 << 28));
        assert!(is_slower(false, 1 << 28));
    }
}
