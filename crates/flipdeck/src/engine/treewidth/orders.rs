//! Looks for a cheap order in which to forget the cards, from the graph alone.
//!
//! Two ways are mixed. *Peeling* forgets the card with the smallest bag, which suits trees and other graphs that
//! branch, but joins tables at every turn. A *sweep* keeps one table, and is cut where it pays to come from both ends
//! and meet. Each try peels up to some width and sweeps the rest, and the tries go on while they are cheap beside the
//! best plan so far.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::MAX_WIDTH;
use super::plan::{Goal, Plan, exchange_nanoseconds, meeting_nanoseconds};
use crate::engine::frontier::{Frontier, far_end};
use crate::model::Adjacency;
use crate::num::spread;

/// The widths that the tries peel up to, in turn.
const PEELED_WIDTHS: [usize; 8] = [1, MAX_WIDTH, 2, 1, 3, 1, 2, 1];
/// What one try takes for each card and pair of neighbours.
const TRY_NANOSECONDS: f64 = 400.0;
/// The tries may take this share of the plan's own time, and no longer than the second figure.
const SHARE_FOR_TRIES: f64 = 1.0 / 32.0;
const MOST_NANOSECONDS: f64 = 20e6;

impl Plan {
    /// The quickest plan that was found for an island, of those that fit in `bytes`. There is no point in looking
    /// for longer than a plan of `rival_nanoseconds` would be worth.
    pub(crate) fn find(graph: &Adjacency, bytes: u64, rival_nanoseconds: f64) -> Option<Self> {
        Self::find_for(Goal::Total, graph, bytes, rival_nanoseconds)
    }

    /// The same for the counts of all first moves at once, if that is quicker than so many counts one by one.
    pub(crate) fn for_first_moves(
        graph: &Adjacency,
        bytes: u64,
        rival_nanoseconds: f64,
        counts: usize,
    ) -> Option<Self> {
        let one_by_one = counts as f64 * Self::find(graph, bytes, rival_nanoseconds)?.nanoseconds();
        let nanoseconds = one_by_one.min(rival_nanoseconds);
        Self::find_for(Goal::FirstMoves, graph, bytes, nanoseconds)
            .filter(|plan| plan.nanoseconds() <= nanoseconds)
    }

    fn find_for(goal: Goal, graph: &Adjacency, bytes: u64, rival_nanoseconds: f64) -> Option<Self> {
        if graph.edges() > MAX_WIDTH * graph.cards() {
            return None;
        }
        let per_try = TRY_NANOSECONDS * (graph.cards() + graph.edges()) as f64;
        let (mut best, mut spent) = (None::<Self>, 0.0);
        for (number, &width) in PEELED_WIDTHS.iter().cycle().enumerate() {
            let nanoseconds = best.as_ref().map_or(f64::INFINITY, Self::nanoseconds).min(rival_nanoseconds);
            let is_owed = number == 0 || number < 3 && best.is_none();
            let allowed = SHARE_FOR_TRIES * nanoseconds;
            if !is_owed
                && spent > if number < PEELED_WIDTHS.len() { allowed } else { allowed.min(MOST_NANOSECONDS) }
            {
                break;
            }
            let shuffle = (number >= 3).then(|| spread(number as u64));
            spent += per_try;
            for order in orders(graph, width, shuffle, goal) {
                spent += per_try / 2.0;
                let plans = best.take().into_iter().chain(Self::for_order(graph, &order, goal));
                best = plans
                    .filter(|plan| plan.bytes() <= bytes)
                    .min_by(|a, b| a.nanoseconds().total_cmp(&b.nanoseconds()));
            }
        }
        best
    }
}

/// The orders of one try. The cards that an order leaves out are the bag at which its two sides meet.
fn orders(graph: &Adjacency, peeled_width: usize, shuffle: Option<u64>, goal: Goal) -> Vec<Vec<u32>> {
    let peeled = Peeled::new(graph, peeled_width, shuffle);
    let rest: Vec<usize> = (0..graph.cards()).filter(|&card| !peeled.near[card].is_empty()).collect();
    if rest.is_empty() {
        let most_kept = if goal == Goal::Total { (peeled.widest + 1).min(graph.cards()) } else { 0 };
        return (0..=most_kept).map(|kept| peeled.order[..graph.cards() - kept].to_vec()).collect();
    }
    let pairs = rest
        .iter()
        .flat_map(|&card| peeled.near[card].range(..card as u32).map(move |&other| [card as u32, other]));
    let core = Adjacency::from_pairs(graph.cards(), &pairs.collect::<Vec<_>>());
    let any = rest[(shuffle.unwrap_or(0) >> 32) as usize % rest.len()];
    let start = if shuffle.is_some_and(|shuffle| shuffle >> 63 == 1) { any } else { far_end(&core, any) };
    let swept = Frontier::across(&core, start, shuffle, MAX_WIDTH).map(|sweep| match goal {
        Goal::Total => from_both_ends(&sweep, &peeled.weights),
        Goal::FirstMoves => sweep.exits.iter().map(|exit| exit.card).collect(),
    });
    swept.map(|swept| [peeled.order, swept].concat()).into_iter().collect()
}

/// A graph without the cards that were peeled off it. The bag of each of those has become a clique.
struct Peeled {
    order: Vec<u32>,
    widest: usize,
    near: Vec<BTreeSet<u32>>,
    /// For each card, itself and its share of the peeled ones.
    weights: Vec<usize>,
}

impl Peeled {
    fn new(graph: &Adjacency, width: usize, shuffle: Option<u64>) -> Self {
        let near = (0..graph.cards()).map(|card| graph.neighbours(card).iter().copied().collect()).collect();
        let mut peeled = Self { order: Vec::new(), widest: 0, near, weights: vec![1; graph.cards()] };
        // The lightest card goes first, so that the last ones are in the middle and no table grows past half.
        let entry = |peeled: &Self, card: u32| {
            let tie = shuffle.map_or(0, |shuffle| spread(shuffle ^ u64::from(card)));
            Reverse(((peeled.near[card as usize].len(), peeled.weights[card as usize], tie), card))
        };
        let mut queue: BinaryHeap<_> = (0..graph.cards() as u32).map(|card| entry(&peeled, card)).collect();
        while let Some(next @ Reverse(((bag_width, ..), card))) = queue.pop() {
            if bag_width > width {
                break;
            }
            if next == entry(&peeled, card) {
                let bag = peeled.peel(card);
                queue.extend(bag.into_iter().map(|other| entry(&peeled, other)));
            }
        }
        peeled
    }

    /// Returns the card's bag.
    fn peel(&mut self, card: u32) -> BTreeSet<u32> {
        let bag = std::mem::take(&mut self.near[card as usize]);
        let weight = std::mem::take(&mut self.weights[card as usize]);
        for (index, &other) in bag.iter().enumerate() {
            let near = &mut self.near[other as usize];
            near.remove(&card);
            near.extend(bag.iter().filter(|&&third| third != other));
            self.weights[other as usize] += (weight + index) / bag.len();
        }
        self.order.push(card);
        self.widest = self.widest.max(bag.len());
        bag
    }
}

/// Follows a sweep up to the cheapest cut, and then from its far end backwards, which has the same bags.
fn from_both_ends(sweep: &Frontier, weights: &[usize]) -> Vec<u32> {
    struct SweepCut {
        width: usize,
        before: usize,
        after: usize,
    }
    let weight = |cards: &[u32]| cards.iter().map(|&card| weights[card as usize]).sum::<usize>();
    let (mut before, mut after, mut entered) = (0, weight(&sweep.entries), 0);
    let mut cuts = Vec::with_capacity(sweep.exits.len());
    for (index, exit) in sweep.exits.iter().enumerate() {
        before += weights[exit.card as usize];
        after -= weight(&sweep.entries[entered..exit.entered]);
        entered = exit.entered;
        cuts.push(SweepCut { width: entered - index - 1, before, after });
    }
    let mut prices: Vec<f64> =
        cuts.iter().map(|cut| meeting_nanoseconds(cut.width, cut.before, cut.after)).collect();
    let (mut forwards, mut backwards) = (0.0, 0.0);
    for (price, cut) in prices.iter_mut().zip(&cuts) {
        forwards += exchange_nanoseconds(cut.width, cut.before);
        *price += forwards;
    }
    for (price, cut) in prices.iter_mut().zip(&cuts).rev() {
        backwards += exchange_nanoseconds(cut.width, cut.after);
        *price += backwards;
    }
    let best = (0..cuts.len()).min_by(|&a, &b| prices[a].total_cmp(&prices[b])).unwrap_or(0);
    let far_side = sweep.entries[sweep.exits[best].entered..].iter().rev().copied();
    sweep.exits[..=best].iter().map(|exit| exit.card).chain(far_side).collect()
}
