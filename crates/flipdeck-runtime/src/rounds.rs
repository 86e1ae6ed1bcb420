//! Shares a long range of work among the threads, a fraction of a second at a time. Between two rounds everything
//! before one position is done, which is all that a checkpoint or an ordered stream needs.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::budget::Budget;
use crate::halt::Halt;

const ROUND: Duration = Duration::from_millis(200);
/// Enough that the threads finish a round almost together.
const PIECES_PER_THREAD: u64 = 32;

/// How the indices of a range are handed out.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The fewest indices that are worth handing to a thread.
    pub grain: u64,
    /// The most indices in a round, where their results take room.
    pub max_round: Option<u64>,
}

/// A range of work, and how far it has come.
pub struct Rounds {
    whole: Range<u64>,
    position: u64,
    /// Pieces start at multiples of this, and are no smaller.
    grain: u64,
    /// The grains in the next round.
    grains: u64,
    max_grains: u64,
    budget: Arc<Budget>,
}

impl Rounds {
    /// Goes through `whole` from `position` on.
    pub fn new(whole: Range<u64>, position: u64, pace: Pace, budget: &Arc<Budget>) -> Self {
        let Pace { grain, max_round } = pace;
        budget.set_progress(position - whole.start, whole.end - whole.start);
        let max_grains = (max_round.unwrap_or(1 << 62) / grain).max(1);
        let grains = max_grains.min(2 * budget.threads().count() as u64);
        Self { whole, position, grain, grains, max_grains, budget: Arc::clone(budget) }
    }

    /// The first index that is not done.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The results of the next round in order, or `None` when all is done. After an error, the position is
    /// still that of the round's start.
    pub fn next_round<R: Send, E: Send + From<Halt>>(
        &mut self,
        work: impl Fn(Range<u64>, &Arc<Budget>) -> Result<R, E> + Sync,
    ) -> Result<Option<Vec<R>>, E> {
        if self.position == self.whole.end {
            return Ok(None);
        }
        let (started, threads) = (Instant::now(), self.budget.threads());
        let first = self.position / self.grain;
        let grains = self.grains.min(self.whole.end.div_ceil(self.grain) - first);
        let pieces = grains.min(PIECES_PER_THREAD * threads.count() as u64);
        let border = |piece: u64| {
            let grain = first + (u128::from(grains) * u128::from(piece) / u128::from(pieces)) as u64;
            grain.saturating_mul(self.grain).clamp(self.position, self.whole.end)
        };
        let run = |piece: usize| {
            self.budget.check()?;
            work(border(piece as u64)..border(piece as u64 + 1), &self.budget.for_one_thread())
        };
        let results = self.budget.try_map(pieces as usize, run)?;
        self.position = border(pieces);
        self.budget.set_progress(self.position - self.whole.start, self.whole.end - self.whole.start);
        let speed_up = (ROUND.as_secs_f64() / started.elapsed().as_secs_f64()).min(4.0);
        self.grains =
            ((grains as f64 * speed_up) as u64).max(2 * threads.count() as u64).min(self.max_grains);
        Ok(Some(results))
    }
}
