//! The block rule.
//!
//! A block is a largest part of an island that the loss of no single card would split. Whatever else there is
//! hangs from one card of the block or another. Turn each card of the block face down if it forms an odd group
//! with what hangs from it, and face up if not. **If the block alone is lost with those faces, so is the island.**
//!
//! Proof. Arrows enter such a group only from the block and only at that card, so (**) for the group is (*) for
//! the card in the block alone. A winning order of the island, kept to the block, therefore wins the block.

use super::{Flaw, is_odd, own_flaw};
use crate::bitboard::{AnyTopology, Mask, Mask128, Topology};

pub(super) fn find_flaw(topology: &AnyTopology, island: Mask128, up: Mask128) -> Option<Flaw> {
    let mut walk = MaskWalk { topology, island, seen: Mask128::EMPTY, blocks: Vec::new() };
    walk.visit(island.first(), Mask128::EMPTY);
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
struct MaskWalk<'a> {
    topology: &'a AnyTopology,
    island: Mask128,
    seen: Mask128,
    /// The blocks of three cards or more. One of two cards is lost only if the island is odd.
    blocks: Vec<Mask128>,
}

/// What the walk found from one card down.
struct Subtree {
    /// The cards whose block is still open.
    open: Mask128,
    /// Their neighbours.
    reach: Mask128,
}

impl MaskWalk<'_> {
    /// `above` is the path that led to the card.
    fn visit(&mut self, card: usize, above: Mask128) -> Subtree {
        let (own, neighbours) = (Mask128::single(card), self.topology.neighbours(card) & self.island);
        let mut branch = Subtree { open: own, reach: neighbours };
        self.seen = self.seen | own;
        while let Some(next) = (neighbours & !self.seen).positions().next() {
            let below = self.visit(next, above | own);
            if below.reach.meets(above) {
                branch = Subtree { open: branch.open | below.open, reach: branch.reach | below.reach };
            } else if below.open.has_several() {
                self.blocks.push(below.open | own);
            }
        }
        branch
    }
}
