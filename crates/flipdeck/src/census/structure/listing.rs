//! The deals of a settled board that are lost despite their parity: by families, or one by one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use flipdeck_runtime::Budget;

use super::block::BlockBoard;
use super::families::LostSpace;
use super::product::Product;
use super::race::{Race, SettledDeals};
use super::space::{Equation, Space};
use crate::engine::verdict::Rule;
use crate::error::Result;
use crate::num::BitRow;

/// A lost family of one block, in the positions of the board.
pub(crate) struct BlockFamily {
    /// In ascending order.
    pub(crate) cards: Vec<usize>,
    /// The faces of those cards in its lexicographically first deal.
    pub(crate) base: BitRow,
    pub(crate) flips: Vec<Vec<usize>>,
    pub(crate) rule: Rule,
}

type LostSpaces = Box<dyn Iterator<Item = LostSpace> + Send + Sync>;

fn lost_spaces(race: Race) -> (BlockBoard, LostSpaces) {
    let spaces: LostSpaces = match race.settled.expect("the board is settled").deals {
        SettledDeals::Lost(families) => Box::new(families.into_iter()),
        SettledDeals::Winnable(diagram, rule) => {
            let missing = diagram.missing(Equation::parity_rule(&race.block.graph));
            Box::new(missing.map(move |space| LostSpace { space, rule }))
        }
    };
    (race.block, spaces)
}

impl Product {
    /// Block by block. Those of one block are disjoint.
    pub(crate) fn into_families(self) -> impl Iterator<Item = BlockFamily> + Send + Sync {
        self.races.into_iter().map(lost_spaces).flat_map(|(block, spaces)| {
            let mut cards = Vec::from_iter(block.positions.iter().map(|&position| position as usize));
            cards.sort_unstable();
            let number = |&position: &u32| cards.partition_point(|&other| other < position as usize);
            let numbers = Vec::from_iter(block.positions.iter().map(number));
            spaces.map(move |LostSpace { space, rule }| {
                let space = space.renumbered(&numbers);
                let mut flips = space.flips();
                flips.iter_mut().flatten().for_each(|card| *card = cards[*card]);
                BlockFamily { cards: cards.clone(), base: space.first_deal(), flips, rule }
            })
        })
    }

    /// In lexicographic order, or `None` if there are more families than so many.
    pub(crate) fn into_lost_deals(self, most_families: usize, budget: &Budget) -> Result<Option<LostDeals>> {
        let (cards, mut memory) = (self.cards, Vec::new());
        let (faces_of_blocks, even_deals) = self.faces_in_blocks();
        let mut deals = LostDeals { families: Vec::new(), next: BinaryHeap::new() };
        for (race, faces) in self.races.into_iter().zip(faces_of_blocks) {
            for family in lost_spaces(race).1 {
                budget.check()?;
                let on_board = |equation: &Equation| {
                    let mut sum = Equation { cards: BitRow::zeros(cards), is_odd: equation.is_odd };
                    equation.cards.places().for_each(|card| sum.add(&faces[card]));
                    sum
                };
                let equations = Vec::from_iter(family.space.equations().map(on_board));
                let space =
                    even_deals.clone().and(&equations).expect("each deal of a block is in one of the board");
                if deals.families.len() == most_families {
                    return Ok(None);
                }
                memory.push(budget.hold(space.bytes() + 64 * cards as u64)?);
                deals.families.push(Box::new(space.in_order()));
                deals.queue_next(deals.families.len() - 1);
            }
        }
        Ok(Some(deals))
    }

    /// For each card of each block, the equation in the faces of the board that holds if it counts as face down there.
    /// And the deals whose islands are all even.
    fn faces_in_blocks(&self) -> (Vec<Vec<Equation>>, Space) {
        let is_down = |card| Equation { cards: BitRow::of_places(self.cards, [card]), is_odd: false };
        let (mut faces, mut of_blocks) = (Vec::from_iter((0..self.cards).map(is_down)), Vec::new());
        for Race { block, .. } in self.races.iter().rev() {
            // The top has whichever face makes the block even. If that is down, it has the other face above.
            let members = block.positions[1..].iter().map(|&position| faces[position as usize].clone());
            let mut top =
                Equation { cards: BitRow::zeros(self.cards), ..Equation::parity_rule(&block.graph) };
            members.clone().for_each(|member| top.add(&member));
            of_blocks.push(Vec::from_iter([top.clone()].into_iter().chain(members)));
            faces[block.positions[0] as usize].add(&top.opposite());
        }
        of_blocks.reverse();
        let roots_are_up = Vec::from_iter(self.roots.iter().map(|&root| faces[root].clone().opposite()));
        (of_blocks, Space::all_deals(self.cards).and(&roots_are_up).expect("islands share no card"))
    }
}

/// The families of all blocks, merged. A deal that is lost in several blocks comes once.
pub(crate) struct LostDeals {
    families: Vec<Box<dyn Iterator<Item = BitRow> + Send + Sync>>,
    /// The next deal of each family, with the bits of each word reversed so that deals compare as their texts do.
    next: BinaryHeap<Reverse<(Vec<u64>, usize, usize)>>,
}

impl LostDeals {
    fn queue_next(&mut self, family: usize) {
        let entry = |deal: BitRow| {
            (deal.words().iter().map(|word| word.reverse_bits()).collect(), deal.len(), family)
        };
        self.next.extend(self.families[family].next().map(entry).map(Reverse));
    }
}

impl Iterator for LostDeals {
    type Item = BitRow;

    fn next(&mut self) -> Option<BitRow> {
        loop {
            let Reverse((words, cards, family)) = self.next.pop()?;
            self.queue_next(family);
            if self.next.peek().is_none_or(|Reverse((next, ..))| *next != words) {
                return Some(BitRow::from_words(cards, |index| words[index].reverse_bits()));
            }
        }
    }
}
