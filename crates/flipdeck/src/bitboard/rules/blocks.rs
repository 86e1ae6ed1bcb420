//! The block rule.
//!
//! A block is a largest part of an island that the loss of no single card would split. Whatever else there is
//! hangs from one card of the block or another. Turn each card of the block face down if it forms an odd group
//! with what hangs from it, and face up if not. **If the block alone is lost with those faces, so is the island.**
//!
//! Proof. Arrows enter such a group only from the block and only at that card, so (**) for the group is (*) for
//! the card in the block alone. A winning order of the island, kept to the block, therefore wins the block.

use super::{Flaw, is_odd, own_flaw};
use crate::bitboard::{AnyTopology, MAX_CARDS, Mask, Mask128, Topology};

pub(super) fn find_flaw(topology: &AnyTopology, island: Mask128, up: Mask128) -> Option<Flaw> {
    let mut walk = Walk { topology, island, seen: Mask128::EMPTY, depth: [0; MAX_CARDS], blocks: Vec::new() };
    walk.visit(island.first(), 1);
    let flaw_of = |block: Mask128| {
        let outside = island ^ block;
        let faces = (block & topology.spread(outside)).positions().fold(up, |faces, card| {
            let card = Mask128::single(card);
            let group = topology.island_at(card, outside | card);
            if is_odd(topology, group, up) { faces & !card } else { faces | card }
        });
        let flaw = own_flaw(topology, block, faces)?;
        Some(Flaw::Block { cards: block, up: faces & block, flaw: Box::new(flaw) })
    };
    walk.blocks.into_iter().filter(|&block| block != island).find_map(flaw_of)
}

/// Hopcroft and Tarjan's depth-first walk.
struct Walk<'a> {
    topology: &'a AnyTopology,
    island: Mask128,
    seen: Mask128,
    depth: [u8; MAX_CARDS],
    /// The blocks of three cards or more. One of two cards is lost only if the island is odd.
    blocks: Vec<Mask128>,
}

impl Walk<'_> {
    /// Returns the least depth that the cards from here down are next to, and those of them whose block is open.
    fn visit(&mut self, card: usize, depth: u8) -> (u8, Mask128) {
        let (mut reach, mut open) = (depth, Mask128::single(card));
        self.seen = self.seen | open;
        self.depth[card] = depth;
        for next in (self.topology.neighbours(card) & self.island).positions() {
            if self.seen.contains(next) {
                reach = reach.min(self.depth[next]);
                continue;
            }
            let (their_reach, theirs) = self.visit(next, depth + 1);
            if their_reach < depth {
                (reach, open) = (reach.min(their_reach), open | theirs);
            } else if theirs.has_several() {
                self.blocks.push(theirs | Mask128::single(card));
            }
        }
        (reach, open)
    }
}
