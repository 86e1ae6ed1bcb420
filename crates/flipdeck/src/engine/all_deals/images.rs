//! The images of a set of cards under a group of maps, several maps at a time.

use std::sync::Arc;

use flipdeck_runtime::Budget;

use super::automorphisms::Map;
use super::memory::Reserved;
use crate::bitboard::Mask64;
use crate::error::Result;

/// A set is mapped a few cards at a time, by tables that stay in the cache.
const DIGIT_BITS: usize = 6;
const DIGIT_VALUES: usize = 1 << DIGIT_BITS;
/// One vector of AVX2.
const LANES: usize = 4;

type DigitTable = [[u64; LANES]; DIGIT_VALUES];

pub(super) struct Images {
    maps: usize,
    digits: usize,
    /// For each few maps and each digit of a set, the images of each value of that digit.
    tables: Vec<DigitTable>,
    _memory: Reserved,
}

impl Images {
    /// The identity is the first of the maps.
    pub(super) fn new(maps: &[Map], budget: &Arc<Budget>) -> Result<Self> {
        let digits = maps[0].len().div_ceil(DIGIT_BITS);
        let memory = Reserved::new(maps.len().div_ceil(LANES) * digits * size_of::<DigitTable>(), budget)?;
        let table = |maps: &[Map], digit: usize| {
            let mut table = [[0; LANES]; DIGIT_VALUES];
            for value in 1..DIGIT_VALUES {
                let lowest = digit * DIGIT_BITS + value.trailing_zeros() as usize;
                // Spare lanes repeat a map.
                let target = |lane: usize| maps[lane % maps.len()].get(lowest).map_or(0, |&card| 1 << card);
                table[value] = std::array::from_fn(|lane| table[value & (value - 1)][lane] | target(lane));
            }
            table
        };
        let tables = maps.chunks(LANES).flat_map(|maps| (0..digits).map(move |digit| table(maps, digit)));
        Ok(Self { maps: maps.len(), digits, tables: tables.collect(), _memory: memory })
    }

    /// The number of maps.
    pub(super) fn len(&self) -> usize {
        self.maps
    }

    /// Passes each image to `each`, in the order of the maps.
    #[inline(always)]
    pub(super) fn for_each(&self, cards: Mask64, mut each: impl FnMut(Mask64)) {
        if self.maps == 1 {
            return each(cards);
        }
        let (mut left, mut later) = (self.maps, &self.tables[..]);
        while let Some((tables, rest)) = later.split_at_checked(self.digits) {
            let (mut images, mut digits) = ([0; LANES], cards.0);
            for table in tables {
                let parts = &table[digits as usize % DIGIT_VALUES];
                (0..LANES).for_each(|lane| images[lane] |= parts[lane]);
                digits >>= DIGIT_BITS;
            }
            for (lane, image) in images.into_iter().enumerate() {
                if lane < left {
                    each(Mask64(image));
                }
            }
            (left, later) = (left.saturating_sub(LANES), rest);
        }
    }

    /// The least image, and the first map that gives it.
    #[inline(always)]
    pub(super) fn least(&self, cards: Mask64) -> (Mask64, usize) {
        let (mut least, mut map) = ((cards, 0), 0);
        self.for_each(
            cards,
            #[inline(always)]
            |image| {
                least = std::hint::select_unpredictable(image.0 < least.0.0, (image, map), least);
                map += 1;
            },
        );
        least
    }
}
