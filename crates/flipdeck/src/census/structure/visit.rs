//! The winnable deals of a block, by deciding them one by one.
//!
//! *Twins* are cards with the same neighbours, apart from each other. Swapping two keeps a deal winnable or lost, so
//! only the number of face-up cards in each class of twins matters, and one deal is decided for each *kind*: each
//! choice of those numbers. Without twins every deal is a kind of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::block::BlockBoard;
use super::diagram::{CardLayer, Diagram, Link, NO_DEAL, States};
use super::space::Equation;
use crate::census::ways::winnable_bits;
use crate::engine::determinant::{Pattern, PatternTest};
use crate::engine::search::{Losses, WinSearch};
use crate::error::{Error, Result};
use crate::model::Adjacency;
use crate::num::BitRow;

/// The most kinds that are visited. The determinant's bound on an error allows for so many verdicts.
const MAX_KINDS: u64 = 1 << 32;
/// Up to so many cards or kinds, the search decides.
const SEARCHED_CARDS: usize = 32;
const SEARCHED_KINDS: u64 = 512;
/// The kinds of a round are shared out in up to so many pieces.
const PIECES: u64 = 64;

pub(super) struct TwinVisit {
    classes: Vec<Vec<usize>>,
    /// A kind's number has a digit for each class, the first the lowest: the number of its face-up cards.
    kinds: u64,
    /// A bit for each kind that is decided, set if it is winnable.
    pub(super) winnable: Vec<u64>,
    pub(super) is_by_chance: bool,
}

impl TwinVisit {
    /// Unless there are too many kinds.
    pub(super) fn new(block: &BlockBoard) -> Option<Self> {
        let classes = twin_classes(&block.graph);
        let kinds = classes.iter().try_fold(1u64, |kinds, class| kinds.checked_mul(class.len() as u64 + 1));
        let kinds = kinds.filter(|&kinds| kinds <= MAX_KINDS)?;
        Some(Self { classes, kinds, winnable: Vec::new(), is_by_chance: false })
    }

    /// All of a tiny block at once.
    pub(super) fn by_table(block: &BlockBoard) -> Diagram {
        let classes = (0..block.len()).map(|card| vec![card]).collect();
        let mask_beside = |card| block.graph.neighbours(card).iter().map(|&other| 1 << other).sum();
        let winnable = winnable_bits(&Vec::from_iter((0..block.len()).map(mask_beside)));
        Self { classes, kinds: 1 << block.len(), winnable, is_by_chance: false }.diagram()
    }

    /// The words of `winnable` that are done, and that it will have.
    pub(super) fn words(&self) -> (u64, u64) {
        (self.winnable.len() as u64, self.kinds.div_ceil(64))
    }

    /// Whether the search decides, and not the determinant. It has about as many islands as there are kinds, at worst.
    fn is_searched(&self, block: &BlockBoard) -> bool {
        block.len() <= SEARCHED_CARDS || self.kinds <= SEARCHED_KINDS
    }

    /// About what the even half of a word's deals costs.
    fn word_work(block: &BlockBoard) -> u64 {
        32 * (500 + (block.graph.edges() * block.len()) as u64 * 4)
    }

    pub(super) fn work_left(&self, block: &BlockBoard) -> u64 {
        let (done, all) = self.words();
        all.saturating_sub(done).saturating_mul(Self::word_work(block))
    }

    /// Does a round of about so much work, and returns the diagram if that was the last.
    pub(super) fn advance(
        &mut self,
        block: &BlockBoard,
        work: u64,
        budget: &Arc<Budget>,
    ) -> Result<Option<Diagram>> {
        // The diagram is made from a link for each kind of the later classes.
        let _memory = budget.hold(self.kinds / 8 + self.kinds * size_of::<Link>() as u64)?;
        let (done, all) = self.words();
        let words = work.div_ceil(Self::word_work(block)).min(all.saturating_sub(done));
        let pieces = words.min(PIECES);
        let decide_piece = |piece: usize| {
            let (budget, start) =
                (budget.for_one_thread(), |piece: usize| done + words * piece as u64 / pieces);
            (start(piece)..start(piece + 1)).map(|word| self.decide_word(word, block, &budget)).collect()
        };
        let decided: Vec<Vec<(u64, bool)>> = budget.try_map::<_, Error>(pieces as usize, decide_piece)?;
        for (word, is_by_chance) in decided.into_iter().flatten() {
            self.winnable.push(word);
            self.is_by_chance |= is_by_chance;
        }
        Ok((done + words >= all).then(|| self.diagram()))
    }

    /// The verdicts of 64 kinds, and whether one of them rests on chance.
    fn decide_word(&self, word: u64, block: &BlockBoard, budget: &Arc<Budget>) -> Result<(u64, bool)> {
        let (mut winnable, mut is_by_chance, parity_rule) = (0, false, Equation::parity_rule(&block.graph));
        for kind in 64 * word..self.kinds.min(64 * word + 64) {
            let up = self.deal_of(kind, block.len());
            if !parity_rule.holds_for(&up) {
                continue;
            }
            budget.check()?;
            let wins = match block.bitboard(&up).filter(|_| self.is_searched(block)) {
                Some(deal) => WinSearch::decide(deal, Losses::Exhaustion, budget)?,
                None => {
                    let deal = Pattern { up, groups: Vec::from_iter(0..block.len() as u32) };
                    let is_lost = PatternTest::is_surely_lost(&block.graph, &deal, budget)?;
                    is_by_chance |= is_lost;
                    !is_lost
                }
            };
            winnable |= u64::from(wins) << (kind % 64);
        }
        Ok((winnable, is_by_chance))
    }

    fn deal_of(&self, mut kind: u64, cards: usize) -> BitRow {
        let up = self.classes.iter().flat_map(|class| {
            let base = class.len() as u64 + 1;
            let face_up = (kind % base) as usize;
            kind /= base;
            class[..face_up].iter().copied()
        });
        BitRow::of_places(cards, up)
    }

    /// Builds it from the last layer to the first, and so from the lowest digit to the highest. Within a class, a path
    /// needs to know only how many cards were face up so far.
    fn diagram(&self) -> Diagram {
        let verdict =
            |kind: u64| if self.winnable[(kind / 64) as usize] >> (kind % 64) & 1 == 1 { 0 } else { NO_DEAL };
        let (mut links, mut layers) = (Vec::from_iter((0..self.kinds).map(verdict)), Vec::new());
        for class in &self.classes {
            let digits = class.len() + 1;
            for (earlier_cards, &card) in class.iter().enumerate().rev() {
                let mut nodes = States::default();
                for by_face_up in links.chunks_mut(digits) {
                    for up in 0..=earlier_cards {
                        by_face_up[up] = match [by_face_up[up], by_face_up[up + 1]] {
                            [NO_DEAL, NO_DEAL] => NO_DEAL,
                            node => nodes.insert_full(node).0 as Link,
                        };
                    }
                }
                layers.push(CardLayer { card, nodes: nodes.into_iter().collect() });
            }
            (0..links.len() / digits).for_each(|rest| links[rest] = links[rest * digits]);
            links.truncate(links.len() / digits);
        }
        layers.reverse();
        Diagram { layers }
    }
}

/// No card has both a twin that is its neighbour and one that is not.
fn twin_classes(graph: &Adjacency) -> Vec<Vec<usize>> {
    let (mut apart, mut touching) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
    (0..graph.cards()).for_each(|card| apart.entry(graph.neighbours(card)).or_default().push(card));
    let (mut classes, alone): (Vec<_>, Vec<_>) = apart.into_values().partition(|class| class.len() > 1);
    for card in alone.into_iter().flatten() {
        let mut with_itself = graph.neighbours(card).to_vec();
        with_itself.insert(with_itself.partition_point(|&other| (other as usize) < card), card as u32);
        touching.entry(with_itself).or_default().push(card);
    }
    classes.extend(touching.into_values());
    classes
}
