//! The islands whose orders have a closed form, told by their shape alone.

use dashu_int::UBig;
use flipdeck_runtime::Budget;

use super::pattern::{pattern, pattern_orders};
use crate::error::Result;
use crate::model::Group;
use crate::num::Count;

pub(crate) enum ClosedForm {
    /// The cards from one end to the other.
    Path(Vec<u32>),
    /// The cards in order round it. Every face-up card wins, and leaves a path.
    Ring(Vec<u32>),
    /// The face-up leaves go before the centre, and the others after it.
    Star { centre: u32 },
    /// Each move flips all other cards, so the two faces take turns.
    Complete,
}

impl ClosedForm {
    /// A quick test, which every island with a closed form passes.
    pub(crate) fn is_possible(cards: usize, edges: usize) -> bool {
        edges <= cards || 2 * edges == cards * (cards - 1)
    }

    pub(crate) fn of(island: &Group) -> Option<Self> {
        let (cards, edges) = (island.len(), island.graph.edges());
        let neighbours = |&card: &u32| island.neighbours(card).len();
        let (end, centre) =
            ((0..cards as u32).min_by_key(neighbours)?, (0..cards as u32).max_by_key(neighbours)?);
        match (neighbours(&centre) <= 2, edges < cards) {
            (true, true) => Some(Self::Path(along(island, end))),
            (true, false) => Some(Self::Ring(along(island, end))),
            (false, true) => (neighbours(&centre) == edges).then_some(Self::Star { centre }),
            (false, false) => (neighbours(&end) == cards - 1).then_some(Self::Complete),
        }
    }

    /// The orders of the island that has this form, if it is winnable.
    pub(crate) fn orders(&self, island: &Group, budget: &Budget) -> Result<Count> {
        let faces = |cards: &[u32]| Vec::from_iter(cards.iter().map(|&card| island.is_up(card)));
        match self {
            Self::Path(cards) => path_orders(&faces(cards), budget),
            Self::Ring(cards) => ring_orders(&faces(cards), budget),
            Self::Star { centre } => Ok(each_face_in_any_order(island, Some(*centre))),
            Self::Complete => Ok(each_face_in_any_order(island, None)),
        }
    }
}

/// The cards of a path from one of its ends, or those of a ring.
fn along(island: &Group, start: u32) -> Vec<u32> {
    let step = |&(before, card): &(u32, u32)| {
        island.neighbours(card).iter().find(|&&next| next != before).map(|&next| (card, next))
    };
    std::iter::successors(Some((start, start)), step).map(|(_, card)| card).take(island.len()).collect()
}

fn path_orders(faces: &[bool], budget: &Budget) -> Result<Count> {
    pattern_orders(&Vec::from_iter(pattern(faces.iter().copied())), budget)
}

fn ring_orders(faces: &[bool], budget: &Budget) -> Result<Count> {
    let mut sum = UBig::ZERO;
    for first_move in (0..faces.len()).filter(|&card| faces[card]) {
        let mut path = [&faces[first_move + 1..], &faces[..first_move]].concat();
        for end in [0, path.len() - 1] {
            path[end] = !path[end];
        }
        sum += path_orders(&path, budget)?.0;
    }
    Ok(Count(sum))
}

/// Where the turns of the face-up cards are fixed, and so are those of the others.
fn each_face_in_any_order(island: &Group, apart_from: Option<u32>) -> Count {
    let cards = || (0..island.len() as u32).filter(|&card| Some(card) != apart_from);
    let with_face = |is_up: bool| 1..=cards().filter(|&card| island.is_up(card) == is_up).count();
    Count(with_face(true).chain(with_face(false)).map(UBig::from).product())
}
