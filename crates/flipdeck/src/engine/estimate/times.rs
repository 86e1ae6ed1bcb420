//! Samples orders as times.
//!
//! Give each card a uniform time between 0 and 1. The share of the orders that win is then the chance that each card
//! has the right parity of earlier neighbours. The cards get their times one by one along a narrow
//! [frontier](crate::engine::frontier), so that each is soon settled.
//!
//! A sample's *promise* is the product, over the cards that have a time, of the [believed](super::beliefs) weight that
//! their other neighbours put the parity right. A new time is drawn in proportion to the promise that results, and the
//! weight of the step is the mean of that over the promise before. The promises cancel along the way, and the last is
//! 1 for a win and 0 for a loss.

use flipdeck_runtime::Random;

use super::beliefs::{BINS, Beliefs, Flips};
use super::population::Sampler;
use crate::engine::frontier::{Frontier, far_end};
use crate::model::Adjacency;

/// On a denser graph the last cards each settle so many others that next to no sample survives.
const MOST_EDGES_PER_CARD: usize = 8;

/// `None` if the graph does not suit it.
pub(super) fn sampler(graph: &Adjacency, is_up: &[bool]) -> Option<Box<dyn Sampler>> {
    if !(1..=MOST_EDGES_PER_CARD * graph.cards()).contains(&graph.edges()) {
        return None;
    }
    let sweep = Frontier::across(graph, far_end(graph, 0), None, graph.cards())?;
    let beliefs = Beliefs::new(graph, is_up, &sweep.entries);
    Some(Box::new(Times::new(graph, is_up, &sweep.entries, &beliefs)))
}

/// A card's time, and whether it still needs an odd number of flips, in one word.
#[derive(Clone, Copy)]
struct Timed(u64);

impl Timed {
    fn new(time: f64, needs: usize) -> Self {
        Self(time.to_bits() & !1 | needs as u64)
    }

    /// In bins, not from 0 to 1.
    fn time(self) -> f64 {
        f64::from_bits(self.0)
    }

    fn needs(self) -> usize {
        (self.0 & 1) as usize
    }
}

#[inline(always)]
fn bin_of(time: f64) -> usize {
    (time as u32 as usize).min(BINS - 1)
}

/// A neighbour that has its time already.
struct Earlier {
    /// Its word in a row.
    slot: usize,
    /// By its bin and its need, the factor on the promise if the new card goes after it and if it goes before.
    factors: Vec<[[f64; 2]; 2]>,
}

/// A density over the bins, with its integral.
struct Density {
    /// From the start, and negated from the end. A tail is exact only from its own end.
    integrals: [[f64; BINS + 1]; 2],
}

/// A stretch of time between two neighbours.
#[derive(Clone, Copy, Default)]
struct Stretch {
    from: f64,
    to: f64,
    /// Which integral it is measured by, the value of that at `from`, and its rise.
    side: usize,
    start: f64,
    mass: f64,
    /// With the factors of the neighbours.
    weight: f64,
}

impl Density {
    fn new(flips: &Flips, needs: usize) -> Self {
        let mass = |bin: usize| flips.0[bin][needs] / BINS as f64;
        let (mut forwards, mut backwards) = ([0.0; BINS + 1], [0.0; BINS + 1]);
        (0..BINS).for_each(|bin| forwards[bin + 1] = forwards[bin] + mass(bin));
        (0..BINS).rev().for_each(|bin| backwards[bin] = backwards[bin + 1] - mass(bin));
        Self { integrals: [forwards, backwards] }
    }

    #[inline(always)]
    fn stretch(&self, from: f64, to: f64, factor: f64) -> Stretch {
        let [from_bin, to_bin] = [bin_of(from), bin_of(to)];
        let side = usize::from(self.integrals[0][to_bin] > -self.integrals[1][from_bin + 1]);
        let integral = &self.integrals[side];
        let at = |bin: usize, time: f64| {
            integral[bin] + (time - bin as u32 as f64) * (integral[bin + 1] - integral[bin])
        };
        let start = at(from_bin, from);
        let mass = (at(to_bin, to) - start).max(0.0);
        Stretch { from, to, side, start, mass, weight: mass * factor }
    }

    /// The time below which `share` of a stretch's mass lies.
    #[inline(always)]
    fn time_in(&self, stretch: &Stretch, share: f64) -> f64 {
        let (integral, goal) = (&self.integrals[stretch.side], stretch.start + share * stretch.mass);
        let bin = integral[1..BINS].partition_point(|&sum| sum <= goal);
        let time = bin as u32 as f64 + (goal - integral[bin]) / (integral[bin + 1] - integral[bin]);
        time.max(stretch.from).min(stretch.to)
    }
}

/// How one card gets its time.
struct TimingStep {
    slot: usize,
    earlier: Vec<Earlier>,
    is_down: bool,
    /// By whether it still needs an odd number of flips.
    densities: [Density; 2],
}

struct Times {
    steps: Vec<TimingStep>,
    slots: usize,
}

impl Times {
    fn new(graph: &Adjacency, is_up: &[bool], order: &[u32], beliefs: &Beliefs) -> Self {
        let mut slot_of: Vec<Option<usize>> = vec![None; graph.cards()];
        let mut promises = vec![Flips::none(); graph.cards()];
        let (mut steps, mut free, mut slots) = (Vec::new(), Vec::new(), 0);
        for card in order.iter().map(|&card| card as usize) {
            let slot = free.pop().unwrap_or(slots);
            slots = slots.max(slot + 1);
            slot_of[card] = Some(slot);
            // Brings a card's promise up to date and returns the old one. A settled card gives up its slot.
            let mut renew = |card: usize| {
                let near = graph.neighbours(card).iter().zip(&beliefs.flips[card]);
                let mut to_come = near.filter(|(other, _)| slot_of[**other as usize].is_none()).peekable();
                free.extend(slot_of[card].filter(|_| to_come.peek().is_none()));
                let promise = to_come.fold(Flips::none(), |all, (_, flips)| all.and(flips));
                (std::mem::replace(&mut promises[card], promise.clone()), promise)
            };
            let timed =
                graph.neighbours(card).iter().filter_map(|&other| Some((other, slot_of[other as usize]?)));
            let earlier = timed.map(|(other, slot)| {
                let (old, new) = renew(other as usize);
                let factors = |(old, new): (&[f64; 2], &[f64; 2])| {
                    [0, 1].map(|needs| [new[needs] / old[needs], new[1 - needs] / old[needs]])
                };
                Earlier { slot, factors: old.0.iter().zip(&new.0).map(factors).collect() }
            });
            let earlier = earlier.collect();
            let (_, promise) = renew(card);
            let densities = [0, 1].map(|needs| Density::new(&promise, needs));
            steps.push(TimingStep { slot, earlier, is_down: !is_up[card], densities });
        }
        Self { steps, slots }
    }
}

impl Sampler for Times {
    fn start(&self) -> Vec<u64> {
        vec![0; self.slots]
    }

    fn steps(&self) -> usize {
        self.steps.len()
    }

    fn nanoseconds(&self) -> f64 {
        self.steps.iter().map(|step| 30.0 + 15.0 * step.earlier.len() as f64 + self.slots as f64 / 4.0).sum()
    }

    fn advance(&self, step: usize, rows: &mut [u64], weights: &mut [f64], random: &mut Random) {
        let step = &self.steps[step];
        let samples = rows.chunks_exact_mut(self.slots).zip(weights).filter(|(_, weight)| **weight > 0.0);
        // With room of a known size, the compiler unrolls the loops over the neighbours.
        macro_rules! with_room {
            ($room:expr) => {{
                let mut room = $room;
                samples.for_each(|(row, weight)| *weight *= step.take(row, &mut room, random))
            }};
        }
        match step.earlier.len() {
            1 => with_room!([Room::default(); 2]),
            2 => with_room!([Room::default(); 3]),
            3 => with_room!([Room::default(); 4]),
            more => with_room!(vec![Room::default(); more + 1]),
        }
    }
}

/// What a step notes about an earlier neighbour, and about the stretch that ends at its time.
#[derive(Clone, Copy, Default)]
struct Room {
    time: f64,
    factors: [f64; 2],
    stretch: Stretch,
}

impl TimingStep {
    /// Gives the card a time, and returns the weight of that. There is room for one more than the earlier neighbours.
    #[inline(always)]
    fn take(&self, row: &mut [u64], room: &mut [Room], random: &mut Random) -> f64 {
        let near = room.len() - 1;
        let earlier = &self.earlier[..near];
        // Sorts by counting, which has no branch to mispredict.
        let key = |index: usize| (row[earlier[index].slot], index);
        for (index, Earlier { slot, factors }) in earlier.iter().enumerate() {
            let (timed, rank) =
                (Timed(row[*slot]), (0..near).filter(|&other| key(other) < key(index)).count());
            room[rank].time = timed.time();
            room[rank].factors = factors[bin_of(timed.time())][timed.needs()];
        }
        (room[near].time, room[near].factors) = (BINS as f64, [1.0; 2]);

        let needs = |rank: usize| usize::from(self.is_down) ^ (rank % 2);
        let (mut from, mut total) = (0.0, 0.0);
        for rank in 0..=near {
            let factor = (0..near).map(|other| room[other].factors[usize::from(other >= rank)]).product();
            room[rank].stretch = self.densities[needs(rank)].stretch(from, room[rank].time, factor);
            (from, total) = (room[rank].time, total + room[rank].stretch.weight);
        }
        if total < f64::MIN_POSITIVE {
            return 0.0;
        }

        let goal = random.fraction() * total;
        let (mut rank, mut sum) = (0, 0.0);
        for room in &room[..near] {
            sum += room.stretch.weight;
            rank += usize::from(sum <= goal);
        }
        let time = self.densities[needs(rank)].time_in(&room[rank].stretch, random.fraction());
        // By rank and not by time, so that the flips agree with the stretch even where two times round to one.
        let first_later = room[rank].time.to_bits();
        for earlier in earlier {
            row[earlier.slot] ^= u64::from(row[earlier.slot] >= first_later);
        }
        row[self.slot] = Timed::new(time, needs(rank)).0;
        total
    }
}
