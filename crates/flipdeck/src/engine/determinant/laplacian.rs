//! Gaussian elimination of a Laplacian at one point.

use super::Front;
use crate::num::field::{Element, scaled};

/// A sparse symmetric matrix, built card by card.
#[derive(Default)]
pub(super) struct Laplacian {
    diagonal: Vec<Element>,
    /// For each card in turn, its neighbours of lower number with their weights.
    ties: Vec<(u32, Element)>,
    /// Where the ties of each card start.
    starts: Vec<usize>,
}

/// One step of an elimination.
pub(crate) struct Pivot {
    /// The inverse of the card's diagonal entry.
    pub(crate) inverse: Element,
    /// The cards that are left in the front, and their entries in its column times that inverse.
    pub(crate) cards: Vec<u32>,
    pub(crate) multipliers: Vec<Element>,
}

impl Laplacian {
    /// Adds the next card. `outside` is the sum of its weights to the root and to cards that the matrix lacks.
    pub(super) fn push(&mut self, outside: Element, lower_ties: impl Iterator<Item = (u32, Element)>) {
        let mut own = outside;
        self.starts.push(self.ties.len());
        for (other, weight) in lower_ties {
            own += weight;
            self.diagonal[other as usize] += weight;
            self.ties.push((other, weight));
        }
        self.diagonal.push(own);
    }

    /// Eliminates the cards from the last to the first and passes each step to `each`, whose error ends the work.
    /// Returns whether that got through. It stops at a pivot of zero: then the minor of that card and the later
    /// ones vanishes, which on a winnable deal is an accident. So rows are never exchanged.
    pub(super) fn eliminate<E>(mut self, mut each: impl FnMut(Pivot) -> Result<(), E>) -> Result<bool, E> {
        let mut front = Front::new(self.diagonal.len());
        for (card, (&own, &start)) in self.diagonal.iter().zip(&self.starts).enumerate().rev() {
            let slot = front.slot(card as u32);
            front.add(slot, slot, own);
            for (other, weight) in self.ties.drain(start..) {
                let other = front.slot(other);
                front.add(slot, other, weight);
            }
            let (pivot, column) = front.remove(card as u32);
            if pivot == Element::ZERO {
                return Ok(false);
            }
            let inverse = pivot.inverse();
            let multipliers = scaled(inverse, &column);
            front.add_outer_product(&multipliers, &column);
            each(Pivot { inverse, cards: front.cards().to_vec(), multipliers })?;
        }
        Ok(true)
    }
}
