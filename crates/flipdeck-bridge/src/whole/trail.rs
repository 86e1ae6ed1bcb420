//! Remembers the steps back from each position that a draw has come to.
//!
//! Finding them takes a search in a row for every share of every edge. Draws come to the same few positions again
//! and again, and then need one search in a list.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use flipdeck_runtime::Claim;

use super::sums::HeldRow;

/// A node of some level, and the place of a key in its row.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) node: u32,
    pub(super) key: u32,
}

/// What one suit added, and where the way stood before it.
#[derive(Clone, Copy)]
pub(super) struct StepBack {
    pub(super) group: u32,
    pub(super) share: u32,
    pub(super) before: Position,
}

/// The steps back from one position, each with the ways up to and with it.
type Fork = Box<[(StepBack, u128)]>;

/// The default remembers nothing.
#[derive(Default)]
pub(super) struct Trail {
    /// By suit, node and key.
    forks: [Vec<Vec<OnceLock<Fork>>>; 4],
    bytes_left: AtomicUsize,
}

impl Trail {
    /// A trail for the rows after each suit. It takes up to `bytes`, which are added to `memory`.
    pub(super) fn new(levels: [&[HeldRow]; 4], bytes: usize, memory: &mut Claim) -> Self {
        let positions: usize = levels.iter().copied().flatten().map(|held| held.row.len()).sum();
        match bytes.checked_sub(positions * size_of::<OnceLock<Fork>>()) {
            Some(bytes_left) if memory.grow(bytes).is_ok() => {
                let empty_forks = |held: &HeldRow| vec![OnceLock::new(); held.row.len()];
                let forks = levels.map(|rows| rows.iter().map(empty_forks).collect());
                Self { forks, bytes_left: bytes_left.into() }
            }
            _ => Self::default(),
        }
    }

    /// The step at a place among the `steps` from a position, where each takes as many places as it has ways. `None`
    /// if there is no room to remember them.
    #[inline]
    pub(super) fn pick<Steps: Iterator<Item = (StepBack, u128)>>(
        &self,
        suit: usize,
        after: Position,
        place: u128,
        steps: impl Fn() -> Steps,
    ) -> Option<StepBack> {
        let slot = &self.forks[suit].get(after.node as usize)?[after.key as usize];
        let fork = match slot.get() {
            Some(fork) => fork,
            None => self.remember(slot, steps())?,
        };
        Some(fork[fork.partition_point(|&(_, running)| running <= place)].0)
    }

    #[cold]
    fn remember<'a>(
        &self,
        slot: &'a OnceLock<Fork>,
        steps: impl Iterator<Item = (StepBack, u128)>,
    ) -> Option<&'a Fork> {
        if self.bytes_left.load(Ordering::Relaxed) == 0 {
            return None;
        }
        let mut fork: Fork = steps.collect();
        (1..fork.len()).for_each(|place| fork[place].1 += fork[place - 1].1);
        let bytes = size_of_val(&*fork);
        let before =
            self.bytes_left.update(Ordering::Relaxed, Ordering::Relaxed, |left| left.saturating_sub(bytes));
        (bytes <= before).then(|| slot.get_or_init(|| fork))
    }
}
