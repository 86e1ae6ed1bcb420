//! A table from states to numbers of hands.

use hashbrown::HashTable;

use crate::Exhausted;
use crate::budget::Meter;

/// States of one width in words, each with a weight, in the order in which they came. No result can therefore
/// depend on the hash.
pub(super) struct States {
    width: usize,
    words: Vec<u64>,
    weights: Vec<u64>,
    index: HashTable<u32>,
    /// The states for which memory is claimed.
    capacity: usize,
}

impl States {
    pub(super) fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), weights: Vec::new(), index: HashTable::new(), capacity: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    /// Forgets the states and keeps the memory.
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.weights.clear();
        self.index.clear();
    }

    #[inline]
    pub(super) fn state(&self, place: usize) -> &[u64] {
        &self.words[place * self.width..][..self.width]
    }

    #[inline]
    pub(super) fn weight(&self, place: usize) -> u64 {
        self.weights[place]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u64], u64)> {
        self.words.chunks_exact(self.width).zip(self.weights.iter().copied())
    }

    #[inline]
    fn find(&self, hash: u64, state: &[u64]) -> Option<usize> {
        // Most states are one word, for which a call of `memcmp` costs more than the whole search.
        let is_it = |&place: &u32| self.state(place as usize).iter().zip(state).all(|(a, b)| a == b);
        self.index.find(hash, is_it).map(|&place| place as usize)
    }

    /// The weight of a state, or 0.
    #[inline]
    pub(super) fn get(&self, state: &[u64]) -> u64 {
        self.find(hash(state), state).map_or(0, |place| self.weights[place])
    }

    /// Adds to the weight of a state.
    #[inline]
    pub(super) fn add(&mut self, state: &[u64], weight: u64, meter: &mut Meter) -> Result<(), Exhausted> {
        let hash = hash(state);
        if let Some(place) = self.find(hash, state) {
            self.weights[place] += weight;
            return Ok(());
        }
        if self.len() == self.capacity {
            self.grow(meter)?;
        }
        self.push(hash, state, weight);
        Ok(())
    }

    /// Adds a new state, for which there is room.
    #[inline]
    fn push(&mut self, hash: u64, state: &[u64], weight: u64) {
        self.index.insert_unique(hash, self.weights.len() as u32, |_| unreachable!("the index has room"));
        self.words.extend(state.iter().copied());
        self.weights.push(weight);
    }

    /// Doubles the room. Moving a large table takes seconds, so that too is done under the budget.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        // The index fills seven of every eight slots, of which it has a power of two.
        let capacity = (2 * self.capacity).max(7);
        u32::try_from(capacity).map_err(|_| Exhausted::Memory)?;
        let bytes_each = 8 * self.width + 8 + 6;
        meter.claim(capacity.saturating_mul(bytes_each))?;
        let mut larger = Self { capacity, ..Self::new(self.width) };
        larger.words.try_reserve_exact(capacity * self.width).map_err(|_| Exhausted::Memory)?;
        larger.weights.try_reserve_exact(capacity).map_err(|_| Exhausted::Memory)?;
        larger.index.try_reserve(capacity, |_| 0).map_err(|_| Exhausted::Memory)?;
        for (state, weight) in self.iter() {
            meter.work(self.width)?;
            larger.push(hash(state), state, weight);
        }
        meter.release(self.capacity * bytes_each);
        *self = larger;
        Ok(())
    }
}

/// Writes the sum of two states. No field carries into the next, as each has room for the largest sum.
#[inline]
pub(super) fn add_states(sum: &mut [u64], a: &[u64], b: impl IntoIterator<Item = u64>) {
    sum.iter_mut().zip(a).zip(b).for_each(|((sum, a), b)| *sum = a + b);
}

/// Folds the two halves of a full product, so that a field at either end of a word reaches every bit.
#[inline]
pub(crate) fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
