//! The numbering for any board. An index names one even deal, and holds its class if that deal is the least in it.

use super::{Class, low_bits, mirror};
use crate::bitboard::{AnyTopology, Mask, Mask128, Topology};
use crate::model::{Board, symmetry};

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// A permutation of the cards, as a table for each byte of a deal.
struct Symmetry(Vec<[u64; 256]>);

impl Symmetry {
    /// From the position that each card goes to.
    fn new(targets: &[usize]) -> Self {
        let cards = targets.len();
        let moved = |bit: usize| if bit < cards { 1 << (cards - 1 - targets[cards - 1 - bit]) } else { 0 };
        let table = |byte: usize| {
            let mut table = [0; 256];
            for bits in 1..256usize {
                table[bits] = table[bits & (bits - 1)] | moved(8 * byte + bits.trailing_zeros() as usize);
            }
            table
        };
        Self((0..cards.div_ceil(8)).map(table).collect())
    }

    #[inline]
    fn apply(&self, deal: u64) -> u64 {
        self.0.iter().zip(deal.to_le_bytes()).fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}

/// The symmetries that gather deals in classes. Rows, which come here only when they are tiny, and graphs use none.
fn symmetries(board: &Board, cards: usize) -> Vec<Symmetry> {
    let maps = if board.is_row() { Vec::new() } else { symmetry::symmetries(board, cards) };
    maps.iter().map(|targets| Symmetry::new(targets)).collect()
}

pub(crate) struct OrbitNumbering {
    cards: usize,
    /// The parity of the number of face-up cards in an even deal.
    parity: u64,
    /// The least deals of the classes crowd at the low numbers. Stepping by this odd number spreads them, so that
    /// equal ranges of indices are about equal work.
    stride: u64,
    /// The cards that reversing flips.
    reversal: u64,
    symmetries: Vec<Symmetry>,
}

impl OrbitNumbering {
    pub(crate) fn in_order(board: &Board, cards: usize) -> Self {
        let has_odd_pairs = AnyTopology::new(board, cards).has_odd_pairs(Mask128::below(cards));
        let parity = (cards as u64 + u64::from(has_odd_pairs)) % 2;
        Self { cards, parity, stride: 1, reversal: 0, symmetries: Vec::new() }
    }

    pub(crate) fn new(board: &Board, cards: usize) -> Self {
        Self {
            stride: GOLDEN.unbounded_shr(65 - cards as u32) | 1,
            reversal: mirror(
                AnyTopology::new(board, cards).odd_degree(Mask128::below(cards)).0 as u64,
                cards,
            ),
            symmetries: symmetries(board, cards),
            ..Self::in_order(board, cards)
        }
    }

    pub(crate) fn len(&self) -> u64 {
        1 << self.cards.saturating_sub(1)
    }

    #[inline(always)]
    pub(crate) fn fill(&self, index: u64, class: &mut Class) {
        let front = low_bits(index.wrapping_mul(self.stride) << 1, self.cards);
        let deal = front | (u64::from(front.count_ones()) + self.parity) & 1;
        if self.cards > 0 {
            class.odd.push(deal ^ 1);
        }
        let images =
            || std::iter::once(deal).chain(self.symmetries.iter().map(|symmetry| symmetry.apply(deal)));
        if images().any(|image| image.min(image ^ self.reversal) < deal) {
            return;
        }
        class.even.extend(images());
        class.even.sort_unstable();
        class.even.dedup();
        class.images = class.even.len();
        if !class.even.contains(&(deal ^ self.reversal)) {
            class.even.extend_from_within(..);
            class.even[class.images..].iter_mut().for_each(|image| *image ^= self.reversal);
        }
    }
}
