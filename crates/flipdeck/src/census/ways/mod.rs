//! The ways to sum up a range of indices. Each gives the same sums, so they are free to change.

mod blocks;
mod by_class;
mod deal_figures;
mod kernel;
mod row_table;
mod slices;
mod win_table;

use std::ops::Range;
use std::sync::Arc;

use blocks::BlockCensus;
use by_class::{ByClass, KernelAndChances};
pub(super) use deal_figures::DealFigures;
use kernel::Kernel;
pub(super) use slices::{PairFigures, Sliced, SlicedFigures};
use win_table::WinTable;
pub(super) use win_table::winnable_bits;

use flipdeck_runtime::Budget;

use super::format::{Numbering, Scope, Tally};
use crate::engine::CensusMethod;
use crate::error::Result;

pub(super) trait Way: Sync {
    /// The fewest indices that are worth handing to a thread.
    fn grain(&self) -> u64;

    /// The sums over the deals of these indices.
    fn tally(&self, range: Range<u64>, budget: &Arc<Budget>) -> Result<Tally>;
}

/// The way that carries out a method, prepared for about so many indices.
pub(super) fn choose<'a>(
    scope: &Scope,
    method: CensusMethod,
    numbering: &'a Numbering,
    indices: u64,
    budget: &'a Arc<Budget>,
) -> Result<Box<dyn Way + 'a>> {
    if let Some(blocks) = scope.blocks() {
        return Ok(Box::new(BlockCensus::new(blocks, budget)));
    }
    let by_class =
        || DealFigures::new(scope, method, indices, budget).map(|figures| ByClass { numbering, figures });
    Ok(match (method, numbering) {
        (CensusMethod::Formula, Numbering::Row(row)) if scope.chance => {
            Box::new(KernelAndChances { kernel: Kernel::new(row), classes: by_class()? })
        }
        (CensusMethod::Formula, Numbering::Row(row)) => Box::new(Kernel::new(row)),
        (CensusMethod::Search, _)
            if scope.cards <= win_table::MAX_CARDS && !scope.orders && !scope.chance =>
        {
            Box::new(WinTable::new(scope, numbering))
        }
        (CensusMethod::Formula, Numbering::Orbits(_)) | (CensusMethod::Search, _) => Box::new(by_class()?),
    })
}
