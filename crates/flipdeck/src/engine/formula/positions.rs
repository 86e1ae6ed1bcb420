//! The formulas' answers about the later positions of one short row.

use super::pattern::island_orders;
use crate::bitboard::{Bitboard, Mask, Mask128, MaskMap, Topology};
use crate::num::{Count, Interleaving};

pub(crate) struct RowPositions {
    /// The cards that go before their right neighbour, if the deal is winnable.
    rises: Mask128,
    /// Those that go before their left one.
    falls: Mask128,
    island_orders: MaskMap<Count>,
}

impl RowPositions {
    pub(crate) fn new(row: &Bitboard) -> Self {
        let up = row.face_up(row.start);
        let odd_so_far = row.start.positions().filter(|&card| (up & Mask128::below(card + 1)).is_odd());
        // Each island of a winnable row turns the parity over for the next.
        let turned = row.islands().skip(1).step_by(2).flat_map(Mask::positions);
        let rises = odd_so_far.collect::<Mask128>() ^ turned.collect();
        Self { rises, falls: !rises << 1, island_orders: MaskMap::default() }
    }

    pub(crate) fn wins(row: &Bitboard, cards: Mask128) -> bool {
        let up = row.face_up(cards);
        row.topology.islands(cards).all(|island| (island & up).is_odd())
    }

    /// The winning moves of a winnable position.
    pub(crate) fn winning_moves(&self, cards: Mask128) -> Mask128 {
        let waiting = (cards & self.rises) << 1 | (cards & self.falls) >> 1;
        cards & !waiting
    }

    /// The orders of a winnable position.
    pub(crate) fn orders(&mut self, row: &Bitboard, cards: Mask128) -> Count {
        let up = row.face_up(cards);
        let mut all = Interleaving::new();
        for island in row.topology.islands(cards) {
            let faces = || (island.first()..island.first() + island.len()).map(|card| up.contains(card));
            all.add(self.island_orders.entry(island).or_insert_with(|| island_orders(faces())), island.len());
        }
        all.orders()
    }
}
