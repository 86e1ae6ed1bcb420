//! The winnable deals of a narrow block, by adding its cards one at a time.
//!
//! A deal is winnable exactly if the pairs can be given arrows without a cycle, so that the cards with an even number
//! of arrows in are those face up. A card is *in view* from when it is added until all its pairs have arrows, and then
//! it is *forgotten*. What the arrows so far mean for the rest is an [`Item`]: the parity of the arrows into each card
//! in view, and which of those reach which. An item with the same parities and less reach allows every way on that
//! another does, and makes that one needless.
//!
//! A *state* is the set of items that agree with the faces of the forgotten cards. So **the state is all that the rest
//! of a deal needs to know of its beginning**, and the states are the nodes of a [`Diagram`] of the winnable deals.

use flipdeck_runtime::Budget;

use super::diagram::{CardLayer, Diagram, Link, NO_DEAL, States};
use super::route::{Forgetting, Route};
use crate::error::Result;

/// What it costs to handle an item, and to compare two.
const ITEM_WORK: u64 = 40;
const COMPARISON_WORK: u64 = 1;

/// The lowest bit of each byte.
const COLUMN: u64 = u64::MAX / 0xff;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Item {
    /// The slots with an odd number of arrows in.
    odd: u8,
    /// A byte for each slot, with the slots to which a path of arrows leads.
    reach: u64,
}

impl Item {
    /// With one more arrow, unless that closes a cycle.
    #[inline]
    fn with_arrow(self, from: usize, to: usize) -> Option<Self> {
        let (before, after) =
            (self.reach >> from & COLUMN | 1 << (8 * from), self.reach >> (8 * to) & 0xff | 1 << to);
        (after >> from & 1 == 0)
            .then_some(Self { odd: self.odd ^ 1 << to, reach: self.reach | (before * after) })
    }

    fn without(self, slot: usize) -> Self {
        Self { odd: self.odd & !(1 << slot), reach: self.reach & !(COLUMN << slot | 0xff << (8 * slot)) }
    }
}

pub(super) struct FrontierCount {
    pub(super) route: Route,
    /// Its last layer has a node for each of `states` that is done.
    diagram: Diagram,
    states: States<Box<[Item]>>,
    next_states: States<Box<[Item]>>,
    /// The items in each of the two.
    items: [usize; 2],
    pub(super) work: u64,
}

impl FrontierCount {
    pub(super) fn new(route: Route) -> Self {
        let diagram = Diagram { layers: vec![CardLayer { card: route.stages[0].card, nodes: Vec::new() }] };
        let states = States::from_iter([Box::from([Item::default()])]);
        Self { route, diagram, states, next_states: States::default(), items: [1, 0], work: 0 }
    }

    /// Goes on until it has cost so much in all, and returns the diagram if it is finished by then.
    pub(super) fn advance(&mut self, until: u64, budget: &Budget) -> Result<Option<Diagram>> {
        let mut next_check = self.work;
        while self.work < until {
            if self.work >= next_check {
                next_check = self.work + 1_000_000;
                budget.check()?;
                budget.hold(self.bytes())?;
            }
            let stage = self.diagram.layers.len() - 1;
            let done = self.diagram.layers[stage].nodes.len();
            if done < self.states.len() {
                let node = self.successors(stage, done);
                self.diagram.layers[stage].nodes.push(node);
            } else if let Some(next) = self.route.stages.get(stage + 1) {
                self.diagram.layers.push(CardLayer { card: next.card, nodes: Vec::new() });
                (self.states, self.items) = (std::mem::take(&mut self.next_states), [self.items[1], 0]);
            } else {
                return Ok(Some(std::mem::take(&mut self.diagram)));
            }
        }
        Ok(None)
    }

    fn bytes(&self) -> u64 {
        const STATE_BYTES: usize = 80;
        let states = self.states.len() + self.next_states.len();
        2 * self.diagram.bytes()
            + (size_of::<Item>() * (self.items[0] + self.items[1]) + STATE_BYTES * states) as u64
    }

    /// The states that follow one, for either face of the card that a stage forgets.
    fn successors(&mut self, stage: usize, state: usize) -> [Link; 2] {
        let (Forgetting { pairs, slot, .. }, mut items) =
            (&self.route.stages[stage], self.states[state].to_vec());
        for (index, &[a, b]) in pairs.iter().enumerate() {
            items = items
                .iter()
                .flat_map(|item| [item.with_arrow(a, b), item.with_arrow(b, a)])
                .flatten()
                .collect();
            if index + 1 < pairs.len() {
                self.work += drop_needless(&mut items);
            }
        }
        [1, 0].map(|arrows_in| {
            let agreeing = items.iter().filter(|item| item.odd >> slot & 1 == arrows_in);
            let mut next = Vec::from_iter(agreeing.map(|item| item.without(*slot)));
            self.work += drop_needless(&mut next);
            if next.is_empty() {
                return NO_DEAL;
            }
            let (len, (link, is_new)) = (next.len(), self.next_states.insert_full(next.into()));
            self.items[1] += if is_new { len } else { 0 };
            link as Link
        })
    }
}

/// Sorts the items, and keeps those that no other makes needless. Returns what that has cost.
fn drop_needless(items: &mut Vec<Item>) -> u64 {
    // Less reach is a lower number, so an item can only be made needless by an earlier one.
    items.sort_unstable();
    let (mut kept, mut first_alike, mut work) = (0, 0, ITEM_WORK * (items.len() as u64 + 2));
    for index in 0..items.len() {
        let item = items[index];
        if kept > 0 && items[kept - 1].odd != item.odd {
            first_alike = kept;
        }
        work += COMPARISON_WORK * (kept - first_alike) as u64;
        if items[first_alike..kept].iter().all(|other| other.reach & !item.reach != 0) {
            items[kept] = item;
            kept += 1;
        }
    }
    items.truncate(kept);
    work
}
