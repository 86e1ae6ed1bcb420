//! Parts of the deals of a board, each made by fixing the faces of the cards with the highest bits.

use std::ops::Range;

use super::automorphisms::image;
use super::layout::BitLayout;
use crate::bitboard::{Mask, Mask64};

/// The deals that differ from `first` only in the lowest `free` cards, of which there is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slice {
    /// Its free cards are face down.
    pub(crate) first: u64,
    pub(crate) free: usize,
}

impl Slice {
    pub(crate) fn whole(cards: usize) -> Self {
        Self { first: 0, free: cards }
    }

    /// The slice of this size that holds a deal.
    pub(crate) fn around(deal: u64, free: usize) -> Self {
        Self { first: deal >> free << free, free }
    }

    /// The first deal after it.
    pub(crate) fn end(self) -> u64 {
        self.first + (1 << self.free)
    }

    /// See [`BitLayout::even_deal`]. A table has an entry for each.
    pub(crate) fn pairs(self) -> Range<u64> {
        self.first / 2..self.end() / 2
    }

    /// Its entries in a table.
    pub(super) fn len(self) -> u64 {
        1 << (self.free - 1)
    }
}

/// A slice that is worked out for itself and for others that have the same figures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Section {
    pub(crate) slice: Slice,
    /// The slices that a symmetry takes it to, itself included.
    pub(crate) images: u64,
    /// The further slices that it stands for once its deals are reversed. See [`BitLayout::reversal`].
    pub(crate) reversed_images: u64,
}

impl Section {
    /// Numbers that tell these sections from others, for a checkpoint that counts in them.
    pub(crate) fn fingerprint(sections: &[Self], layout: &BitLayout) -> Vec<u64> {
        let numbers = |section: &Self| {
            [section.slice.first, section.slice.end(), section.images, section.reversed_images]
        };
        layout.text_bits.iter().map(|&bit| bit.into()).chain(sections.iter().flat_map(numbers)).collect()
    }
}

/// Sections that between them stand for each deal once. They depend on the board alone, and so make a census the same
/// under every limit.
pub(crate) struct Sections(pub(crate) Vec<Section>);

impl Sections {
    /// With so many cards fixed. `reversal` is the layout's if reversing keeps the figures, and otherwise 0.
    pub(super) fn new(layout: &BitLayout, fixed: usize, reversal: u64) -> Self {
        let free = layout.cards() - fixed;
        let fixed_cards = layout.graph.all() & !Mask64::below(free);
        let maps = Vec::from_iter(layout.maps.iter().filter(|map| image(map, fixed_cards) == fixed_cards));
        let mut is_covered = vec![false; 1 << fixed];
        let mut sections = Vec::new();
        for first in (0..1u64 << fixed).map(|faces| faces << free) {
            if is_covered[(first >> free) as usize] {
                continue;
            }
            let mut cover_images = |deal: u64| {
                let slices = maps.iter().map(|map| (image(map, Mask64(deal)).0 >> free) as usize);
                slices.filter(|&slice| !std::mem::replace(&mut is_covered[slice], true)).count() as u64
            };
            let (images, reversed_images) = (cover_images(first), cover_images(first ^ reversal));
            sections.push(Section { slice: Slice { first, free }, images, reversed_images });
        }
        Self(sections)
    }

    /// Of the ways to fix some number of cards, the one that `cost` prefers, given that number and the sections.
    pub(super) fn cheapest(
        layout: &BitLayout,
        fixed: impl Iterator<Item = usize>,
        reversal: u64,
        cost: impl Fn(usize, u64) -> u64,
    ) -> Self {
        let ways = fixed.map(|fixed| (fixed, Self::new(layout, fixed, reversal)));
        ways.min_by_key(|(fixed, sections)| cost(*fixed, sections.0.len() as u64)).expect("there is a way").1
    }
}
