//! Splits a game over its blocks: the largest parts that the loss of no single card would cut in two.
//!
//! A card that several blocks share counts in each as face down if it forms an odd group with all that hangs from
//! it there. An even island is winnable exactly when each of its blocks is with those faces, and any winning orders
//! of the blocks fit together. docs/mathematics.md has the proof.

use std::ops::Range;

use super::Rule;
use crate::model::{Adjacency, Group};

/// Whether a card can go first, and whether it can go last. The second is the first for the game played backwards,
/// so both are worked out alike.
#[derive(Clone, Copy, Default)]
struct FirstAndLast {
    first: bool,
    last: bool,
}

/// A block is its *top*, the card nearest to the start of its island, and its *members*. Each card but the first of
/// its island is a member of exactly one block.
pub(super) struct Block {
    top: u32,
    top_is_up: bool,
    members: Range<u32>,
    /// The first of the quick rules that it breaks.
    pub(super) broken_rule: Option<Rule>,
}

impl Block {
    pub(super) fn len(&self) -> usize {
        self.members.len() + 1
    }
}

/// The blocks of all islands of a game.
pub(super) struct Blocks<'a> {
    whole: &'a Group,
    /// A block comes before the one that its top is a member of.
    blocks: Vec<Block>,
    /// The members of one block after another, each block's in ascending order.
    members: Vec<u32>,
    /// Where each member stands in `members`.
    places: Vec<u32>,
    /// What each card counts as in the block that it is a member of.
    ends: Vec<FirstAndLast>,
}

/// A card on the path of the depth-first walk.
struct Visit {
    card: u32,
    /// How many of its neighbours have been looked at.
    seen: u32,
    /// The least depth that it or a card below it is next to.
    reach: u32,
    /// Where it stands among the cards whose block is still open.
    open_from: u32,
}

/// The state of Hopcroft and Tarjan's walk, which is a loop because a path can be a million cards long.
struct BlockWalk {
    /// From 1, and 0 for a card that has not been reached.
    depths: Vec<u32>,
    /// Whether each card has an odd number of neighbours above it. Those pairs lie in the block it is a member of.
    has_odd_pairs: Vec<bool>,
    open: Vec<u32>,
}

impl<'a> Blocks<'a> {
    /// For a game that is numbered as by [`Group::of`], and whose islands are even.
    pub(super) fn new(whole: &'a Group, islands: &[Range<u32>]) -> Self {
        let cards = whole.len();
        let ends = (0..cards as u32)
            .map(|card| FirstAndLast { first: whole.is_up(card), last: whole.can_go_last(card) });
        let mut blocks = Self {
            whole,
            blocks: Vec::new(),
            members: Vec::with_capacity(cards),
            places: vec![0; cards],
            ends: ends.collect(),
        };
        let mut walk =
            BlockWalk { depths: vec![0; cards], has_odd_pairs: vec![false; cards], open: Vec::new() };
        for island in islands.iter().filter(|island| island.len() > 1) {
            blocks.walk_island(island.start, &mut walk);
        }
        blocks
    }

    fn walk_island(&mut self, first: u32, walk: &mut BlockWalk) {
        let mut path = vec![Visit { card: first, seen: 0, reach: 1, open_from: 0 }];
        walk.depths[first as usize] = 1;
        while let Some(mut visit) = path.pop() {
            let depth = path.len() as u32 + 1;
            let mut child = None;
            for &other in &self.whole.neighbours(visit.card)[visit.seen as usize..] {
                visit.seen += 1;
                match walk.depths[other as usize] {
                    0 => {
                        child = Some(other);
                        break;
                    }
                    above if above < depth => {
                        visit.reach = visit.reach.min(above);
                        walk.has_odd_pairs[visit.card as usize] ^= true;
                    }
                    _ => {}
                }
            }
            if let Some(card) = child {
                walk.depths[card as usize] = depth + 1;
                path.extend([
                    visit,
                    Visit { card, seen: 0, reach: depth, open_from: walk.open.len() as u32 },
                ]);
                walk.open.push(card);
            } else if let Some(parent) = path.last_mut() {
                parent.reach = parent.reach.min(visit.reach);
                if visit.reach == depth - 1 {
                    self.close_block(parent.card, visit.open_from as usize, walk);
                }
            }
        }
    }

    /// Makes a block of the open cards from `open_from` on. All that hangs from them has been counted in.
    fn close_block(&mut self, top: u32, open_from: usize, walk: &mut BlockWalk) {
        let start = self.members.len();
        self.members.extend(walk.open.drain(open_from..));
        self.members[start..].sort_unstable();
        // The top has whichever face makes the block even.
        let (mut own, mut any) = (FirstAndLast { first: true, last: true }, FirstAndLast::default());
        for (place, &card) in self.members.iter().enumerate().skip(start) {
            let (ends, has_odd_pairs) = (self.ends[card as usize], walk.has_odd_pairs[card as usize]);
            own.first ^= ends.first == has_odd_pairs;
            own.last ^= ends.last == has_odd_pairs;
            any = FirstAndLast { first: any.first || ends.first, last: any.last || ends.last };
            self.places[card as usize] = place as u32;
        }
        // A top that is face down in this block is flipped by it, which the block above has to allow for.
        self.ends[top as usize].first ^= !own.first;
        self.ends[top as usize].last ^= !own.last;
        let broken_rule = match (any.first || own.first, any.last || own.last) {
            (false, _) => Some(Rule::FirstCard),
            (true, false) => Some(Rule::LastCard),
            (true, true) => None,
        };
        let members = start as u32..self.members.len() as u32;
        self.blocks.push(Block { top, top_is_up: own.first, members, broken_rule });
    }

    /// A block comes after the one that its top is a member of.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().rev()
    }

    /// The card of the whole game that a number of the block stands for. The top is number 0.
    #[inline]
    pub(super) fn card(&self, block: &Block, number: u32) -> u32 {
        number
            .checked_sub(1)
            .map_or(block.top, |member| self.members[(block.members.start + member) as usize])
    }

    fn is_up(&self, block: &Block, number: u32) -> bool {
        if number == 0 { block.top_is_up } else { self.ends[self.card(block, number) as usize].first }
    }

    /// The winning order of a block of two cards, of which one is face up.
    pub(super) fn order_of_pair(block: &Block) -> [u32; 2] {
        if block.top_is_up { [0, 1] } else { [1, 0] }
    }

    /// The block as a game of its own. It too is numbered by rising distance from its first card.
    pub(super) fn group(&self, block: &Block) -> Group {
        let numbers = 0..block.len() as u32;
        let mut pairs = Vec::new();
        for number in numbers.clone().skip(1) {
            let card = self.card(block, number);
            // A neighbour with a lower number is no further from the start, and so lies in the same block.
            for &other in self.whole.neighbours(card).iter().take_while(|&&other| other < card) {
                let place = self.places[other as usize];
                pairs.push([number, if other == block.top { 0 } else { place - block.members.start + 1 }]);
            }
        }
        Group {
            positions: numbers
                .clone()
                .map(|number| self.whole.positions[self.card(block, number) as usize])
                .collect(),
            graph: Adjacency::from_pairs(block.len(), &pairs),
            up: numbers.map(|number| self.is_up(block, number)).collect(),
        }
    }
}

/// Whether each card of a winnable island wins as the first move, as far as the blocks tell. It has to be face up in
/// each block that holds it, and in a block of two cards that is enough. The island may be numbered in any way.
pub(crate) fn winning_moves(island: &Group) -> Vec<Option<bool>> {
    let blocks = Blocks::new(island, std::slice::from_ref(&(0..island.len() as u32)));
    let mut wins = vec![Some(true); island.len()];
    for block in blocks.iter() {
        for number in 0..block.len() as u32 {
            let wins = &mut wins[blocks.card(block, number) as usize];
            if !blocks.is_up(block, number) {
                *wins = Some(false);
            } else if block.len() > 2 && *wins == Some(true) {
                *wins = None;
            }
        }
    }
    wins
}

/// Each block as a game of its own, whose card 0 is its top. A block comes after the one that its top is a member of.
/// The whole game is numbered as by [`Group::of`].
pub(crate) fn blocks_of(whole: &Group, islands: &[Range<u32>]) -> Vec<Group> {
    let blocks = Blocks::new(whole, islands);
    blocks.iter().map(|block| blocks.group(block)).collect()
}

/// An order of all the cards that grows block by block, as a ring of links through one extra card.
pub(super) struct Order {
    before: Vec<u32>,
    after: Vec<u32>,
}

impl Order {
    /// It starts with the first card of each island.
    pub(super) fn new(cards: usize, islands: &[Range<u32>]) -> Self {
        let extra = cards as u32;
        let mut order = Self { before: vec![extra; cards + 1], after: vec![extra; cards + 1] };
        islands.iter().for_each(|island| order.insert_before(island.start, extra));
        order
    }

    fn insert_before(&mut self, card: u32, next: u32) {
        let previous = std::mem::replace(&mut self.before[next as usize], card);
        self.after[previous as usize] = card;
        (self.before[card as usize], self.after[card as usize]) = (previous, next);
    }

    /// Puts the cards of a block round its top, which is already there and is all that they have to do with the rest.
    pub(super) fn add_block(&mut self, blocks: &Blocks<'_>, block: &Block, order: &[u32]) {
        let mut next = block.top;
        for &number in order {
            match number {
                0 => next = self.after[block.top as usize],
                _ => self.insert_before(blocks.card(block, number), next),
            }
        }
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = u32> {
        let extra = self.after.len() as u32 - 1;
        let after = move |&card: &u32| Some(self.after[card as usize]).filter(|&next| next != extra);
        std::iter::successors(after(&extra), after)
    }
}
