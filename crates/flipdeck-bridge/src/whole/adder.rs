//! Adds one suit to the rows before it.

use super::diagram::Edge;
use super::factors::{Factor, Factors};
use super::groups::SuitSplits;
use super::sums::{HeldRow, KeyRow, Sums};
use crate::Exhausted;
use crate::meter::Meter;

/// A suit, and the rows of the nodes before it.
pub(super) struct Stage<'a> {
    splits: &'a SuitSplits,
    factors: Factors,
    rows: &'a [HeldRow],
}

/// About how many additions the row of a node takes in either way.
struct Costs {
    by_share: u64,
    by_pattern: u64,
}

impl<'a> Stage<'a> {
    pub(super) fn new(splits: &'a SuitSplits, rows: &'a [HeldRow]) -> Self {
        Self { splits, factors: Factors::new(splits), rows }
    }

    /// About how many additions the nodes with these edges take.
    pub(super) fn steps(&self, incoming: &[Vec<Edge>]) -> u64 {
        let steps = incoming.iter().map(|edges| {
            let costs = self.costs(edges);
            edges.iter().map(|edge| self.source(edge).len() as u64).sum::<u64>()
                + costs.by_share.min(costs.by_pattern)
        });
        steps.fold(0, u64::saturating_add)
    }

    fn source(&self, edge: &Edge) -> &'a KeyRow {
        &self.rows[edge.node as usize].row
    }

    fn costs(&self, edges: &[Edge]) -> Costs {
        let mut costs = Costs { by_share: 0, by_pattern: 0 };
        let mut longest_of_all = 0;
        let mut patterns = Vec::new();
        for edges in by_group(edges) {
            let group = edges[0].group as usize;
            let longest = edges.iter().map(|edge| self.source(edge).len() as u64).max().unwrap_or(0);
            costs.by_share += longest * self.splits.groups[group].shares.len() as u64;
            costs.by_pattern += longest * (1 + self.factors.of_group[group].len() as u64);
            longest_of_all = longest_of_all.max(longest);
            patterns.extend(self.factors.of_group[group].iter().map(|factor| factor.pattern));
        }
        patterns.sort_unstable();
        patterns.dedup();
        let steps: usize = patterns.into_iter().map(|pattern| 2 + self.factors.patterns[pattern].len()).sum();
        costs.by_pattern += longest_of_all * steps as u64;
        costs
    }
}

fn by_group(edges: &[Edge]) -> impl Iterator<Item = &[Edge]> {
    edges.chunk_by(|a, b| a.group == b.group)
}

/// What a thread needs to add up the rows of nodes.
pub(super) struct Adder {
    partial: Sums,
    total: Sums,
}

impl Adder {
    pub(super) fn new(key_bits: u32, meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self { partial: Sums::new(key_bits, meter)?, total: Sums::new(key_bits, meter)? })
    }

    /// The row of the node at which these edges end, with only the keys that are `wanted`.
    pub(super) fn add_up(
        &mut self,
        stage: &Stage<'_>,
        edges: &[Edge],
        wanted: impl Fn(u64) -> bool,
        meter: &mut Meter,
    ) -> Result<&KeyRow, Exhausted> {
        self.total.clear();
        let costs = stage.costs(edges);
        if costs.by_share <= costs.by_pattern {
            self.add_by_share(stage, edges, meter)?;
        } else {
            self.add_by_pattern(stage, edges, meter)?;
        }
        Ok(self.total.finish(wanted))
    }

    fn add_by_share(
        &mut self,
        stage: &Stage<'_>,
        edges: &[Edge],
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        for edges in by_group(edges) {
            let merged = merge(stage, edges, &mut self.partial, meter)?;
            for share in &stage.splits.groups[edges[0].group as usize].shares {
                self.total.add(merged, share.key, share.ways, meter)?;
            }
        }
        Ok(())
    }

    fn add_by_pattern(
        &mut self,
        stage: &Stage<'_>,
        edges: &[Edge],
        meter: &mut Meter,
    ) -> Result<(), Exhausted> {
        let mut memory = meter.hold(0)?;
        let mut merged: Vec<KeyRow> = Vec::new();
        // Each with the place of its group's row.
        let mut factors: Vec<(Factor, usize)> = Vec::new();
        for edges in by_group(edges) {
            let row = merge(stage, edges, &mut self.partial, meter)?;
            memory.grow(row.len() * KeyRow::BYTES_EACH)?;
            factors.extend(
                stage.factors.of_group[edges[0].group as usize].iter().map(|&factor| (factor, merged.len())),
            );
            merged.push(row.clone());
        }
        factors.sort_by_key(|(factor, _)| factor.pattern);
        for alike in factors.chunk_by(|(a, _), (b, _)| a.pattern == b.pattern) {
            self.partial.clear();
            for &(factor, row) in alike {
                self.partial.add(&merged[row], factor.first_key, factor.ways, meter)?;
            }
            let sum = self.partial.finish(|_| true);
            for step in &stage.factors.patterns[alike[0].0.pattern] {
                self.total.add(sum, step.distance, step.splits, meter)?;
            }
        }
        Ok(())
    }
}

/// The sum of the rows from which some edges start.
fn merge<'a>(
    stage: &Stage<'a>,
    edges: &[Edge],
    sums: &'a mut Sums,
    meter: &mut Meter,
) -> Result<&'a KeyRow, Exhausted> {
    if let [edge] = edges {
        return Ok(stage.source(edge));
    }
    sums.clear();
    edges.iter().try_for_each(|edge| sums.add(stage.source(edge), 0, 1, meter))?;
    Ok(sums.finish(|_| true))
}
