//! Edges between names, and the positions that the names get.
//!
//! In a large file, looking a name up means waiting for memory. Both collectors are shaped to wait less.

use compact_str::{CompactString, ToCompactString};
use flipdeck_text::excerpt;
use flipdeck_text::grouped;

use crate::model::limits::BOARD_CARDS;
use crate::model::names::{Names, Words, composed};
use crate::model::{EdgeList, Graph};

pub(crate) fn check_cards(cards: usize) -> Result<(), String> {
    if cards > BOARD_CARDS {
        return Err(format!("a graph is limited to {} cards", grouped(BOARD_CARDS)));
    }
    Ok(())
}

/// Keeps the numbers as they come, with a bit for each that occurs. Those bits fit in the cache, and counting them
/// gives each number its position.
#[derive(Default)]
pub(crate) struct ByNumber {
    pairs: Vec<[u32; 2]>,
    occurs: Vec<u64>,
    cards: usize,
}

impl ByNumber {
    /// The bits for the numbers below this take 16 MB.
    const NUMBERS: u32 = 1 << 27;

    #[inline]
    pub(crate) fn has_room_for(&self, number: u32) -> bool {
        number < Self::NUMBERS && self.pairs.len() < EdgeList::MAX_PAIRS
    }

    #[inline]
    pub(crate) fn join(&mut self, a: u32, b: u32) -> Result<(), String> {
        let words = a.max(b) as usize / 64 + 1;
        if self.occurs.len() < words {
            self.occurs.resize(words, 0);
        }
        for number in [a, b] {
            let (word, bit) = (&mut self.occurs[number as usize / 64], 1 << (number % 64));
            self.cards += usize::from(*word & bit == 0);
            *word |= bit;
        }
        if a != b {
            self.pairs.push([a, b]);
        }
        check_cards(self.cards)
    }

    /// The memory that this takes together with its graph.
    pub(crate) fn bytes(&self) -> usize {
        let (names, bits_and_their_counts) = (self.cards * size_of::<u32>(), self.occurs.len() * 12);
        EdgeList::bytes_for(self.cards, self.pairs.len()) + names + bits_and_their_counts
    }

    pub(crate) fn into_words(self) -> Result<ByWord, String> {
        let mut words = ByWord::default();
        for [a, b] in self.pairs {
            words.join(&a.to_compact_string(), &b.to_compact_string())?;
        }
        Ok(words)
    }

    pub(crate) fn finish(mut self) -> Result<Graph, String> {
        let (mut ascending, mut before_word) =
            (Vec::with_capacity(self.cards), Vec::with_capacity(self.occurs.len()));
        for (first, mut word) in (0..).step_by(64).zip(self.occurs.iter().copied()) {
            before_word.push(ascending.len() as u32);
            while word != 0 {
                ascending.push(first + word.trailing_zeros());
                word &= word - 1;
            }
        }
        for end in self.pairs.as_flattened_mut() {
            let (word, lower_bits) = (*end as usize / 64, (1 << (*end % 64)) - 1);
            *end = before_word[word] + (self.occurs[word] & lower_bits).count_ones();
        }
        let adjacency = EdgeList::of_pairs(self.cards, self.pairs).graph()?;
        Ok(Graph::whole(adjacency).with_names(Names::Numbers(ascending)))
    }
}

/// Numbers the names in order of first appearance. They are looked up many at a time, so that the waits overlap.
#[derive(Default)]
pub(crate) struct ByWord {
    edges: EdgeList,
    words: Words,
    waiting: Vec<[CompactString; 2]>,
    /// The bytes of the names that are too long to lie in the set itself.
    long_names: usize,
}

impl ByWord {
    const MAX_WAITING: usize = 256;
    /// A name, its hash and its index, and as much again while the set grows or is sorted.
    pub(crate) const BYTES_PER_NAME: usize = 96;

    pub(crate) fn join(&mut self, a: &str, b: &str) -> Result<(), String> {
        self.waiting.push([a, b].map(|name| CompactString::from(composed(name))));
        if self.waiting.len() == Self::MAX_WAITING { self.look_up() } else { Ok(()) }
    }

    fn look_up(&mut self) -> Result<(), String> {
        let names = self.waiting.as_flattened().iter();
        let known: Vec<_> = names.map(|name| self.words.get_index_of(name)).collect();
        for (names, known) in self.waiting.drain(..).zip(known.as_chunks::<2>().0) {
            let [a, b] = names;
            let mut insert = |name: CompactString| {
                self.long_names += if name.is_heap_allocated() { name.len() } else { 0 };
                self.words.insert_full(name).0
            };
            let a = known[0].unwrap_or_else(|| insert(a));
            let b = known[1].unwrap_or_else(|| insert(b));
            check_cards(self.words.len())?;
            self.edges.join(a, b)?;
        }
        Ok(())
    }

    /// Adds a card from a list of all of them, which comes before the edges.
    pub(crate) fn declare(&mut self, name: &str) -> Result<(), String> {
        if self.position(name).is_some() {
            return Err(format!("two cards are called {}", excerpt(name)));
        }
        self.join(name, name)?;
        self.look_up()
    }

    /// The position of a declared card.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.words.get_index_of(&*composed(name))
    }

    /// Adds an edge between two declared cards.
    pub(crate) fn join_declared(&mut self, a: &str, b: &str) -> Result<(), String> {
        let find =
            |name| self.position(name).ok_or_else(|| format!("the file lists no card {}", excerpt(name)));
        self.join_positions(find(a)?, find(b)?)
    }

    /// The same by their positions.
    pub(crate) fn join_positions(&mut self, a: usize, b: usize) -> Result<(), String> {
        self.edges.join(a, b)
    }

    /// The memory that this takes together with its graph.
    pub(crate) fn bytes(&self) -> usize {
        self.edges.bytes() + Self::BYTES_PER_NAME * self.words.len() + self.long_names
    }

    pub(crate) fn finish(mut self) -> Result<Graph, String> {
        self.look_up()?;
        self.sort_numbers();
        Ok(Graph::whole(self.edges.graph()?).with_names(Names::Words(self.words)))
    }

    /// Sorts names that are all whole numbers, of which `3` and `3.0` are the same. Others stay as they came.
    fn sort_numbers(&mut self) {
        let numbered =
            self.words.iter().enumerate().map(|(position, word)| Some((Number::of(word)?, position)));
        let Some(mut numbers) = numbered.collect::<Option<Vec<_>>>() else { return };
        numbers.sort_unstable();
        let (mut sorted, mut ranks) = (Words::default(), vec![0; numbers.len()]);
        for (number, position) in numbers {
            ranks[position] = sorted.insert_full(number.name).0 as u32;
        }
        self.edges.renumber(&ranks);
        self.words = sorted;
    }
}

/// A name that is a whole number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Number {
    value: i128,
    /// Without decimal places. Leading zeros stay, since `01` may be a label.
    name: CompactString,
}

impl Number {
    /// Past this, different whole numbers can be the same float.
    const EXACT: f64 = (1u64 << 53) as f64;

    fn of(word: &str) -> Option<Self> {
        if let Ok(value) = word.parse() {
            return Some(Self { value, name: word.into() });
        }
        let float: f64 =
            word.parse().ok().filter(|_| word.contains('.') || word.contains("e+") || word.contains("E+"))?;
        let value = float as i128;
        (float == float.trunc() && float.abs() < Self::EXACT)
            .then(|| Self { value, name: value.to_compact_string() })
    }
}
