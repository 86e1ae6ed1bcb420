//! A deal on bitboards.

use super::{AnyTopology, MAX_CARDS, Mask, Mask128, Topology, rules};
use crate::error::Result;
use crate::model::{Adjacency, Board, Deal, Group, limits};

/// A deal as the search sees it. A later position of it is just the set of cards still there.
#[derive(Clone, Debug)]
pub(crate) struct Bitboard {
    pub(crate) topology: AnyTopology,
    /// The number of positions, gaps included.
    pub(crate) positions: usize,
    /// The cards that are there at the start.
    pub(crate) start: Mask128,
    /// See [`rules::can_go_last`].
    pub(crate) last: Mask128,
}

impl Bitboard {
    /// Refuses a deal that no mask holds. `what` names the work in the refusal.
    pub(crate) fn of(deal: &Deal, what: &str) -> Result<Self> {
        limits::check(what, deal.len(), MAX_CARDS)?;
        Ok(Self::of_deal(deal).expect("the size is checked"))
    }

    /// If a mask holds the deal.
    pub(crate) fn of_deal(deal: &Deal) -> Option<Self> {
        let (cards, up) = (Mask128(deal.present().to_u128()?), Mask128(deal.up().to_u128()?));
        Some(Self::on(AnyTopology::new(deal.board(), deal.len()), deal.len(), cards, up))
    }

    /// A full board, all face down, on which to lay many deals with [`Bitboard::with_cards`].
    pub(crate) fn face_down(board: &Board, cards: usize, what: &str) -> Result<Self> {
        limits::check(what, cards, MAX_CARDS)?;
        Ok(Self::on(AnyTopology::new(board, cards), cards, Mask128::below(cards), Mask128::EMPTY))
    }

    /// A group by its own numbers, if a mask holds it.
    pub(crate) fn of_group(group: &Group) -> Option<Self> {
        let cards = Some(0..group.len() as u32).filter(|cards| cards.len() <= MAX_CARDS)?;
        let neighbours = |card| group.neighbours(card).iter().map(|&other| other as usize).collect();
        let up = cards.clone().filter(|&card| group.is_up(card)).map(|card| card as usize).collect();
        Some(Self::on(
            AnyTopology::of_graph(cards.map(neighbours)),
            group.len(),
            Mask128::below(group.len()),
            up,
        ))
    }

    /// An island of any position as a group, numbered in the order of its positions.
    pub(crate) fn group(&self, island: Mask128) -> Group {
        let (up, number) = (self.face_up(island), |card| (island & Mask128::below(card)).len() as u32);
        let pairs_of = |card| {
            (self.topology.neighbours(card) & island).positions().map(move |other| [card, other].map(number))
        };
        Group {
            positions: island.positions().map(|card| card as u32).collect(),
            graph: Adjacency::from_pairs(
                island.len(),
                &island.positions().flat_map(pairs_of).collect::<Vec<_>>(),
            ),
            up: island.positions().map(|card| up.contains(card)).collect(),
        }
    }

    /// Another deal on the same board.
    pub(crate) fn with_cards(&self, cards: Mask128, up: Mask128) -> Self {
        Self::on(self.topology.clone(), self.positions, cards, up)
    }

    /// The same cards with other faces.
    pub(crate) fn with_faces(&self, up: Mask128) -> Self {
        self.with_cards(self.start, up)
    }

    fn on(topology: AnyTopology, positions: usize, start: Mask128, up: Mask128) -> Self {
        let last = rules::can_go_last(&topology, start, up);
        Self { topology, positions, start, last }
    }

    /// Which cards are face up once only `cards` are left.
    #[inline]
    pub(crate) fn face_up(&self, cards: Mask128) -> Mask128 {
        (self.last ^ self.topology.odd_degree(cards)) & cards
    }

    /// The islands at the start.
    pub(crate) fn islands(&self) -> impl Iterator<Item = Mask128> {
        self.topology.islands(self.start)
    }
}
