//! Random choices in proportion to weights.

use flipdeck_runtime::Random;

/// The sum up to and with each weight.
pub(super) fn running(weights: impl Iterator<Item = u128>) -> Vec<u128> {
    let mut sums: Vec<u128> = weights.collect();
    (1..sums.len()).for_each(|place| sums[place] += sums[place - 1]);
    sums
}

pub(super) fn total(running: &[u128]) -> u128 {
    running.last().copied().unwrap_or(0)
}

/// One of the places of some running sums, in proportion to its weight.
#[inline]
pub(super) fn pick_by_running(running: &[u128], random: &mut Random) -> usize {
    if running.len() == 1 {
        return 0;
    }
    let place = random.below(total(running));
    running.partition_point(|&sum| sum <= place)
}

/// The item at a place, where each takes as many places as its weight.
pub(super) fn pick<T>(mut weighted: impl Iterator<Item = (T, u128)>, place: u128) -> T {
    let mut sum = 0;
    let found = weighted.find(|&(_, weight)| {
        sum += weight;
        place < sum
    });
    found.expect("the place is below the sum of the weights").0
}
