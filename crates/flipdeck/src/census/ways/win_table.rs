//! The verdicts of all deals of a tiny board at once, a bit for each.
//!
//! A card shows its first face if an even number of its neighbours are gone. So whether it can be played depends only on
//! that face and on the set of cards that remain, and the deals that win from a set follow from those that win from the
//! sets of one card less.

use std::ops::Range;
use std::sync::Arc;

use flipdeck_runtime::Budget;
use multiversion::multiversion;

use super::Way;
use crate::census::format::{Class, Numbering, Scope, Tally};
use crate::error::Result;

/// The work grows fourfold with each card, and that of a search for each deal about twofold.
pub(super) const MAX_CARDS: usize = 12;

/// Sets of 256 consecutive deals are worked on together.
type DealSet = [u64; 4];

/// For each of the six lowest bits of a deal's number, the deals of a word in which it is set.
const LOW_BITS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

pub(super) struct WinTable<'a> {
    numbering: &'a Numbering,
    winnable: Vec<u64>,
}

impl<'a> WinTable<'a> {
    pub(super) fn new(scope: &Scope, numbering: &'a Numbering) -> Self {
        // As in a deal's number, the first card has the highest bit.
        let cards = scope.cards;
        let mask_beside =
            |bit| scope.board.neighbours(cards, cards - 1 - bit).map(|other| 1 << (cards - 1 - other)).sum();
        let neighbours: Vec<usize> = (0..cards).map(mask_beside).collect();
        Self { numbering, winnable: winnable_bits(&neighbours) }
    }

    fn wins(&self, deal: u64) -> bool {
        self.winnable[deal as usize / 64] >> (deal % 64) & 1 == 1
    }
}

/// A bit for each deal, set if it is winnable. A deal's number and the masks of `neighbours` have a bit for each card.
pub(crate) fn winnable_bits(neighbours: &[usize]) -> Vec<u64> {
    let mut wins_from = vec![[u64::MAX; 4]; 1 << neighbours.len()];
    let first_words = (0..wins_from.len().div_ceil(64)).step_by(4);
    first_words.flat_map(|word| winnable_deals(word, neighbours, &mut wins_from)).collect()
}

/// Of the deals from `first_word` on. `wins_from` gets those that win from each set; from the empty one, all do.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1"))]
fn winnable_deals(first_word: usize, neighbours: &[usize], wins_from: &mut [DealSet]) -> DealSet {
    // For each card, the deals in which it is face up after an even, and after an odd number of flips.
    let mut face_up = [[[0; 4]; 2]; MAX_CARDS];
    for (bit, faces) in face_up.iter_mut().enumerate() {
        let at_first: DealSet = std::array::from_fn(|lane| match LOW_BITS.get(bit) {
            Some(&deals) => deals,
            None if (first_word + lane) >> (bit - LOW_BITS.len()) & 1 == 1 => u64::MAX,
            None => 0,
        });
        *faces = [at_first, at_first.map(|deals| !deals)];
    }
    for remaining in 1..wins_from.len() {
        let (mut wins, mut untried) = ([0; 4], remaining);
        while untried != 0 {
            let bit = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let flips = (neighbours[bit] & !remaining).count_ones() as usize;
            let (playable, wins_after) = (face_up[bit][flips % 2], wins_from[remaining ^ 1 << bit]);
            wins = std::array::from_fn(|lane| wins[lane] | playable[lane] & wins_after[lane]);
        }
        wins_from[remaining] = wins;
    }
    wins_from[wins_from.len() - 1]
}

impl Way for WinTable<'_> {
    fn grain(&self) -> u64 {
        1 << MAX_CARDS
    }

    fn tally(&self, range: Range<u64>, _: &Arc<Budget>) -> Result<Tally> {
        let (mut tally, mut class) = (Tally::default(), Class::default());
        for index in range {
            self.numbering.fill(index, &mut class);
            tally.deals += class.len() as u128;
            if class.even().first().is_some_and(|&deal| self.wins(deal)) {
                tally.add_winnable(class.even(), None);
            }
        }
        Ok(tally)
    }
}
