//! The shares of a suit's groups, taken apart into patterns that many groups have in common.
//!
//! The splits of a group that give each seat the same number of spots differ only in their read cards. Their keys
//! make a pattern, such as that of "two honours here and one there", which other lengths of the suit repeat with
//! another number of ways. A node that many groups lead to can add up their rows first, and then apply each
//! pattern once. For points that is a third of the work.

use fxhash::FxHashMap;

use super::groups::SuitSplits;

/// A key's distance from the first of its pattern, and how many splits have it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Step {
    pub(super) distance: u64,
    pub(super) splits: u64,
}

/// A pattern within a group.
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub(super) pattern: usize,
    pub(super) first_key: u64,
    /// Of each of its splits.
    pub(super) ways: u64,
}

pub(super) struct Factors {
    pub(super) patterns: Vec<Vec<Step>>,
    pub(super) of_group: Vec<Vec<Factor>>,
}

impl Factors {
    pub(super) fn new(suit: &SuitSplits) -> Self {
        let mut factors = Self { patterns: Vec::new(), of_group: Vec::new() };
        let mut known: FxHashMap<Vec<Step>, usize> = FxHashMap::default();
        for group in &suit.groups {
            let mut keyed = Vec::new();
            for share in &group.shares {
                keyed.extend(suit.splits[share.splits.clone()].iter().map(|split| (split, share.key)));
            }
            keyed.sort_by_key(|&(split, key)| (split.spots, key));
            let mut of_group = Vec::new();
            for alike in keyed.chunk_by(|(a, _), (b, _)| a.spots == b.spots) {
                let (first, first_key) = alike[0];
                let step =
                    |same: &[(_, u64)]| Step { distance: same[0].1 - first_key, splits: same.len() as u64 };
                let steps = alike.chunk_by(|(_, a), (_, b)| a == b).map(step).collect();
                let pattern = *known.entry(steps).or_insert_with_key(|steps| {
                    factors.patterns.push(steps.clone());
                    factors.patterns.len() - 1
                });
                of_group.push(Factor { pattern, first_key, ways: first.ways.into() });
            }
            factors.of_group.push(of_group);
        }
        factors
    }
}
