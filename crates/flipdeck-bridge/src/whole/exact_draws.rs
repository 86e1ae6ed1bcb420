//! Draws matching deals without rejection, by going back through the tables of a count.
//!
//! Each step chooses among the ways that lead to where it stands, in proportion to their numbers.

use std::cmp::Reverse;

use super::pile::{self, Cards, Hands, Pile};
use super::sharing::Role;
use super::splits::{Share, Split};
use super::sums::HeldRow;
use super::tables::{Purpose, Tables};
use super::{Problem, Workers};
use crate::Exhausted;
use crate::budget::Meter;
use crate::random::Random;

pub(super) struct ExactDraws {
    tables: Tables,
    /// The matching keys of each leaf.
    matches: Vec<HeldRow>,
    /// The deals up to and with each leaf.
    running_deals: Vec<u128>,
}

/// A key at a node of some level.
#[derive(Clone, Copy)]
struct Position {
    node: usize,
    key: u64,
    ways: u128,
}

impl ExactDraws {
    /// `None` if no deal matches.
    pub(super) fn new(
        problem: &Problem,
        workers: &Workers,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Exhausted> {
        let Some(mut tables) = Tables::new(problem, Purpose::Draws, workers, meter)? else { return Ok(None) };
        let matches =
            tables.finish(problem, workers, meter, |_, matches, meter| HeldRow::new(&matches.row, meter))?;
        let mut deals = 0;
        let mut running_deals = Vec::with_capacity(matches.len());
        for (leaf, held) in tables.diagram.leaves.iter().zip(&matches) {
            deals += leaf.ways_to_finish * held.row.ways.iter().sum::<u128>();
            running_deals.push(deals);
        }
        put_likely_edges_first(&mut tables);
        Ok((deals > 0).then_some(Self { tables, matches, running_deals }))
    }

    pub(super) fn deals(&self) -> u128 {
        self.running_deals[self.running_deals.len() - 1]
    }

    pub(super) fn draw(&self, random: &mut Random) -> Hands {
        let mut position = self.draw_end(random);
        let mut splits = [Split::default(); 4];
        for suit in (0..4).rev() {
            let (share, before) = self.step_back(suit, position, random);
            let candidates = &self.tables.splits.suits[suit].splits[share.splits.clone()];
            let weighted = candidates.iter().map(|split| (split, split.ways.into()));
            splits[suit] = *pick(weighted, random.below_wide(share.ways.into()));
            position = before;
        }
        self.place_cards(&splits, random)
    }

    fn draw_end(&self, random: &mut Random) -> Position {
        let place = random.below_wide(self.deals());
        let node = self.running_deals.partition_point(|&deals| deals <= place);
        let deals_before = node.checked_sub(1).map_or(0, |before| self.running_deals[before]);
        let place = (place - deals_before) / self.tables.diagram.leaves[node].ways_to_finish;
        pick(self.matches[node].row.iter().map(|(key, ways)| (Position { node, key, ways }, ways)), place)
    }

    /// Chooses what `suit` added on the way to `after`, and where that way stood before.
    fn step_back(&self, suit: usize, after: Position, random: &mut Random) -> (&Share, Position) {
        let mut place = random.below_wide(after.ways);
        for edge in &self.tables.diagram.incoming[suit][after.node] {
            let row = &self.tables.levels[suit][edge.node as usize].row;
            for share in &self.tables.splits.suits[suit].groups[edge.group as usize].shares {
                // Shares come by rising key. A borrow between fields gives a key that is not in the row.
                let Some(key) = after.key.checked_sub(share.key) else { break };
                let ways = row.get(key);
                match place.checked_sub(ways * u128::from(share.ways)) {
                    Some(later) => place = later,
                    None => return (share, Position { node: edge.node as usize, key, ways }),
                }
            }
        }
        unreachable!("the ways of a key are the sum over its edges")
    }

    /// Chooses the spots, and shares out the pools as [`super::sharing`] describes.
    fn place_cards(&self, splits: &[Split; 4], random: &mut Random) -> Hands {
        let sharing = &self.tables.splits.sharing;
        let mut hands = sharing.known.map(Cards::of_hand);
        let mut pool = Pile::new(Cards::default());
        let mut passed = Cards::default();
        for (suit, split) in splits.iter().enumerate() {
            let mut spots = Cards::of_suit(suit, sharing.suits[suit].spots);
            let mut pile = Pile::new(spots);
            for (seat, hand) in hands.iter_mut().enumerate() {
                hand.add(Cards::of_suit(suit, split.read[seat]));
                hand.add(pile.draw(split.spots[seat].into(), random));
                spots = spots.without(*hand);
            }
            if sharing.suits[suit].has_asked_length { passed.add(spots) } else { pool.add(spots) }
        }
        let mut fill = |role, pool: &mut Pile| {
            for seat in sharing.seats(role) {
                hands[seat].add(pool.draw(13 - hands[seat].len(), random));
            }
        };
        fill(Role::Shaped, &mut pool);
        pool.add(passed);
        fill(Role::Named, &mut pool);
        pile::fill_up(&mut hands, random);
        hands
    }
}

/// A step back then ends after a few edges of hundreds.
fn put_likely_edges_first(tables: &mut Tables) {
    for (suit, nodes) in tables.diagram.incoming.iter_mut().enumerate() {
        let of_node: Vec<u128> = tables.levels[suit].iter().map(|held| held.row.ways.iter().sum()).collect();
        let groups = tables.splits.suits[suit].groups.iter();
        let of_group: Vec<u64> =
            groups.map(|group| group.shares.iter().map(|share| share.ways).sum()).collect();
        for edges in nodes {
            edges.sort_by_key(|edge| {
                Reverse(of_node[edge.node as usize] * u128::from(of_group[edge.group as usize]))
            });
        }
    }
}

/// The item at a place, where each takes as many places as its weight.
fn pick<T>(weighted: impl Iterator<Item = (T, u128)>, mut place: u128) -> T {
    for (item, weight) in weighted {
        match place.checked_sub(weight) {
            Some(later) => place = later,
            None => return item,
        }
    }
    unreachable!("the place is below the sum of the weights")
}
