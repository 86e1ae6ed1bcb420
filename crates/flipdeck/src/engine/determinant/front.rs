//! A symmetric matrix over some cards, which come and go as an elimination passes over a graph.

use crate::num::field::{Element, Sum, add_multiple, dot};

/// Each card that is in the matrix has a *slot*: its row and its column.
pub(crate) struct Front {
    /// The card in each slot.
    cards: Vec<u32>,
    /// The slot of each card.
    slots: Vec<Option<u32>>,
    /// The lower triangle, row after row.
    entries: Vec<Sum>,
}

fn row_start(slot: usize) -> usize {
    slot * (slot + 1) / 2
}

fn entry(a: usize, b: usize) -> usize {
    row_start(a.max(b)) + a.min(b)
}

impl Front {
    /// An empty matrix, for cards numbered below `cards`.
    pub(crate) fn new(cards: usize) -> Self {
        Self { cards: Vec::new(), slots: vec![None; cards], entries: Vec::new() }
    }

    /// The bytes that a matrix of so many slots takes, with room to grow.
    pub(crate) fn bytes(slots: usize) -> u64 {
        (2 * row_start(slots) * size_of::<Sum>()) as u64
    }

    /// By their slots.
    pub(crate) fn cards(&self) -> &[u32] {
        &self.cards
    }

    /// The slot of a card. One that is not yet there gets the next, filled with zeros.
    #[inline]
    pub(crate) fn slot(&mut self, card: u32) -> usize {
        *self.slots[card as usize].get_or_insert_with(|| {
            self.cards.push(card);
            self.entries.resize(row_start(self.cards.len()), Sum::default());
            self.cards.len() as u32 - 1
        }) as usize
    }

    /// Adds to an entry and its mirror image.
    #[inline]
    pub(crate) fn add(&mut self, a: usize, b: usize, value: Element) {
        self.entries[entry(a, b)] += value;
    }

    pub(crate) fn column(&self, slot: usize) -> Vec<Element> {
        (0..self.cards.len()).map(|other| self.entries[entry(slot, other)].value()).collect()
    }

    /// Takes a card out, and returns its diagonal entry and the rest of its column. The last card moves into its slot.
    pub(crate) fn remove(&mut self, card: u32) -> (Element, Vec<Element>) {
        let (slot, last) = (self.slot(card), self.cards.len() - 1);
        let mut column = self.column(slot);
        let diagonal = column.swap_remove(slot);
        if slot != last {
            for other in 0..last {
                self.entries[entry(slot, other)] =
                    self.entries[entry(last, if other == slot { last } else { other })];
            }
        }
        self.entries.truncate(row_start(last));
        self.slots[self.cards[last] as usize] = Some(slot as u32);
        self.slots[card as usize] = None;
        self.cards.swap_remove(slot);
        (diagonal, column)
    }

    /// Adds the lower triangle of `left` times the transpose of `right`. The caller sees to it that the products
    /// that it adds are symmetric in sum.
    pub(crate) fn add_outer_product(&mut self, left: &[Element], right: &[Element]) {
        for (slot, &factor) in left.iter().enumerate().filter(|(_, factor)| **factor != Element::ZERO) {
            add_multiple(&mut self.entries[row_start(slot)..row_start(slot + 1)], factor, right);
        }
    }

    /// The matrix times a vector.
    pub(crate) fn times(&self, vector: &[Element]) -> Vec<Element> {
        let (mut product, mut row) = (vec![Sum::default(); vector.len()], Vec::with_capacity(vector.len()));
        for (slot, &factor) in vector.iter().enumerate() {
            row.clear();
            row.extend(self.entries[row_start(slot)..row_start(slot + 1)].iter().map(|entry| entry.value()));
            product[slot] += dot(&row, vector);
            add_multiple(&mut product[..slot], factor, &row);
        }
        product.into_iter().map(Sum::value).collect()
    }
}
