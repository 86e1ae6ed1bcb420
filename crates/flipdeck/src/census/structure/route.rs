//! A way through a block for the [`frontier`](super::frontier), which keeps few cards in view.

use super::dice::Dice;
use crate::engine::frontier::far_end;
use crate::model::Adjacency;

/// The most cards in view. Each has a *slot* below this.
const SLOTS: usize = 8;
/// About what it costs to look for a route, for each pair.
const PAIR_WORK: u64 = 200;

/// The pairs that get their arrows before a card is forgotten, by their slots.
pub(super) struct Forgetting {
    pub(super) pairs: Vec<[usize; 2]>,
    pub(super) card: usize,
    pub(super) slot: usize,
}

#[derive(Default)]
pub(super) struct Route {
    pub(super) stages: Vec<Forgetting>,
    /// The most cards that are in view at a time.
    pub(super) width: usize,
    /// A guess that grows steeply with the cards in view.
    pub(super) cost: u64,
}

impl Route {
    /// The best of the routes that about so much work finds, unless they are all too wide.
    pub(super) fn find(graph: &Adjacency, work: u64) -> Option<Self> {
        let mut dice = Dice::new(work);
        let route = |index: u64| {
            let card = dice.below(graph.cards());
            RouteMaker::new(graph)
                .go(if index.is_multiple_of(2) { far_end(graph, card) } else { card }, &mut dice)
        };
        (0..(work / (PAIR_WORK * graph.edges() as u64)).max(4))
            .filter_map(route)
            .min_by_key(|route| route.cost)
    }
}

struct RouteMaker<'a> {
    graph: &'a Adjacency,
    /// The pairs of each card that have no arrow yet.
    missing: Vec<usize>,
    /// Of the cards that were added.
    slots: Vec<Option<usize>>,
    in_view: Vec<usize>,
    /// The pairs since the last stage.
    pairs: Vec<[usize; 2]>,
    route: Route,
}

impl<'a> RouteMaker<'a> {
    fn new(graph: &'a Adjacency) -> Self {
        let missing = (0..graph.cards()).map(|card| graph.neighbours(card).len()).collect();
        let slots = vec![None; graph.cards()];
        Self { graph, missing, slots, in_view: Vec::new(), pairs: Vec::new(), route: Route::default() }
    }

    /// Always adds the card that leaves the fewest in view, and of those the one with the fewest pairs to come.
    fn go(mut self, start: usize, dice: &mut Dice) -> Option<Route> {
        let mut next = Some(start);
        while let Some(card) = next {
            self.add(card)?;
            let near = self.in_view.iter().flat_map(|&card| self.neighbours(card));
            next = near.filter(|&card| self.slots[card].is_none()).min_by_key(|&card| {
                let added = || self.neighbours(card).filter(|&other| self.slots[other].is_some());
                let to_come = self.missing[card] - added().count();
                let forgotten =
                    added().filter(|&other| self.missing[other] == 1).count() + usize::from(to_come == 0);
                (SLOTS - forgotten.min(SLOTS), to_come + dice.below(2), dice.word())
            });
        }
        Some(self.route)
    }

    fn neighbours(&self, card: usize) -> impl Iterator<Item = usize> + use<'a> {
        self.graph.neighbours(card).iter().map(|&other| other as usize)
    }

    /// `None` if no slot is free.
    fn add(&mut self, card: usize) -> Option<()> {
        let slot =
            (0..SLOTS).find(|&slot| self.in_view.iter().all(|&other| self.slots[other] != Some(slot)))?;
        self.slots[card] = Some(slot);
        self.in_view.push(card);
        self.route.width = self.route.width.max(self.in_view.len());
        self.route.cost += 1 << (3 * self.in_view.len());
        // A neighbour that can be forgotten goes first, so that the other pairs have fewer items.
        let mut added =
            Vec::from_iter(self.neighbours(card).filter_map(|other| Some((other, self.slots[other]?))));
        added.sort_by_key(|&(other, _)| self.missing[other]);
        for (other, other_slot) in added {
            self.pairs.push([slot, other_slot]);
            for (card, slot) in [(other, other_slot), (card, slot)] {
                self.missing[card] -= 1;
                if self.missing[card] == 0 {
                    self.route.stages.push(Forgetting { pairs: std::mem::take(&mut self.pairs), card, slot });
                    self.in_view.retain(|&other| other != card);
                }
            }
        }
        Some(())
    }
}
