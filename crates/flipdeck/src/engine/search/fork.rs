//! Shares the moves of an island, or many positions, among the threads.

use std::sync::atomic::Ordering::Relaxed;

use flipdeck_runtime::side_by_side;

use super::measure::Measure;
use super::worker::{Shared, Stop, Worker};
use crate::bitboard::{Mask, Mask128, Topology};
use crate::num::Fixed;

impl<T: Topology, M: Measure> Worker<'_, T, M> {
    /// The total over all moves.
    #[inline(never)]
    pub(super) fn fork_all(&mut self, island: T::Mask, up: T::Mask) -> Result<M::Value, Stop> {
        let first_step = self.steps.len();
        (island & up).positions().for_each(|card| self.expand(island, up, card));
        self.fork(island, up, first_step, Fixed::ZERO, 0)
    }

    /// Adds the steps from `next` on to `total`, sharing them among the threads.
    #[inline(never)]
    pub(super) fn fork(
        &mut self,
        island: T::Mask,
        up: T::Mask,
        next: usize,
        total: M::Value,
        floor: u8,
    ) -> Result<M::Value, Stop> {
        // A move that strands more than the best one hoped for is left until that hope has failed.
        let mut total = total;
        let (steps, parts) = (self.steps.split_off(next), self.parts.clone());
        for steps in steps.chunk_by(|a, b| a.floor == b.floor) {
            let floor = floor.max(steps[0].floor);
            if M::is_settled(total, floor) {
                break;
            }
            let (shared, forks) = (self.shared, self.forks + 1);
            let results = side_by_side(steps.len(), &|index| {
                let mut worker = Worker::new(shared, true);
                let (step, up) = (steps[index], up ^ shared.topology.neighbours(steps[index].card.into()));
                worker.forks = forks;
                worker.parts.extend_from_slice(&parts[step.start as usize..step.end as usize]);
                let result = worker
                    .check()
                    .and_then(|()| worker.product_of_all(up))
                    .and_then(|value| Self::for_all_twins(step, value))
                    .and_then(|value| {
                        if M::is_settled(value, floor) {
                            worker.remember(island, value).and(Err(Stop::Again))
                        } else {
                            Ok(value)
                        }
                    });
                shared.stopping.fetch_or(result.is_err(), Relaxed);
                result
            });
            total = values(results)?.into_iter().try_fold(total, M::either).ok_or(Stop::Overflow)?;
        }
        Ok(total)
    }
}

/// The positions that a thread takes at a time.
pub(super) const TASK_POSITIONS: usize = 64;

pub(super) fn values_of_all<T: Topology, M: Measure>(
    shared: &Shared<T, M>,
    positions: &[Mask128],
) -> Result<Vec<M::Value>, Stop> {
    let tasks: Vec<_> = positions.chunks(TASK_POSITIONS).collect();
    let results = side_by_side(tasks.len(), &|index| {
        let mut worker = Worker::new(shared, true);
        let result: Result<Vec<_>, _> = worker.check().and_then(|()| {
            tasks[index].iter().map(|&cards| worker.position(T::Mask::narrow(cards))).collect()
        });
        shared.stopping.fetch_or(result.is_err(), Relaxed);
        result
    });
    Ok(values(results)?.concat())
}

/// All the values, or the stop that came of its own accord and called the others off.
fn values<V>(results: Vec<Result<V, Stop>>) -> Result<Vec<V>, Stop> {
    let mut stops = results.iter().filter_map(|result| result.as_ref().err());
    match stops.find(|&&stop| stop != Stop::Again) {
        Some(&stop) => Err(stop),
        None => results.into_iter().collect(),
    }
}
