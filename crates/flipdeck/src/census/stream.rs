//! Records that the threads work out a round at a time, handed out one by one in their order.

use std::iter::Flatten;
use std::ops::Range;
use std::sync::Arc;
use std::vec;

use flipdeck_runtime::{Budget, Pace, Rounds};

use crate::error::Result;

/// The most indices whose records are held at once.
const BUFFERED: u64 = 1 << 13;

type VisitIndices<T> = Box<dyn Fn(Range<u64>, &Arc<Budget>) -> Result<Vec<T>> + Send + Sync>;

/// It ends after an error.
pub(super) struct Stream<T> {
    visit: VisitIndices<T>,
    rounds: Option<Rounds>,
    ready: Flatten<vec::IntoIter<Vec<T>>>,
}

impl<T> Stream<T> {
    /// `visit` gives the records of some indices, of which `grain` are the fewest that are worth a thread.
    pub(super) fn new(indices: Range<u64>, grain: u64, budget: &Arc<Budget>, visit: VisitIndices<T>) -> Self {
        let rounds =
            Rounds::new(indices.clone(), indices.start, Pace { grain, max_round: Some(BUFFERED) }, budget);
        Self { visit, rounds: Some(rounds), ready: Vec::new().into_iter().flatten() }
    }
}

impl<T: Send> Iterator for Stream<T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        loop {
            if let Some(record) = self.ready.next() {
                return Some(Ok(record));
            }
            match self.rounds.as_mut()?.next_round(&self.visit) {
                Ok(round) => self.ready = round?.into_iter().flatten(),
                Err(error) => {
                    self.rounds = None;
                    return Some(Err(error));
                }
            }
        }
    }
}
