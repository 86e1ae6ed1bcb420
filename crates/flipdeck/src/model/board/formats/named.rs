//! Edges between names, and the positions that the names get.
//!
//! In a large file, looking a name up means waiting for memory. Both collectors are shaped to wait less.

use compact_str::{CompactString, ToCompactString};
use flipdeck_text::excerpt;

use crate::model::board::names::{Words, composed};
use crate::model::board::{EdgeList, Graph, Names};
use crate::model::limits::BOARD_CARDS;
use crate::model::words::grouped;

pub(super) fn own_neighbour(name: &str) -> String {
    format!("{} cannot be its own neighbour", excerpt(name))
}

fn check_cards(cards: usize) -> Result<(), String> {
    if cards > BOARD_CARDS {
        return Err(format!("a graph is limited to {} cards", grouped(BOARD_CARDS)));
    }
    Ok(())
}

/// Keeps the numbers as they come, with a bit for each that occurs. Those bits fit in the cache, and counting them
/// gives each number its position.
#[derive(Default)]
pub(super) struct ByNumber {
    pairs: Vec<[u32; 2]>,
    occurs: Vec<u64>,
    cards: usize,
}

impl ByNumber {
    /// The bits for the numbers below this take 16 MB.
    const NUMBERS: u32 = 1 << 27;

    #[inline]
    pub(super) fn has_room_for(&self, number: u32) -> bool {
        number < Self::NUMBERS && self.pairs.len() < EdgeList::MAX_PAIRS
    }

    #[inline]
    pub(super) fn join(&mut self, a: u32, b: u32) -> Result<(), String> {
        let words = a.max(b) as usize / 64 + 1;
        if self.occurs.len() < words {
            self.occurs.resize(words, 0);
        }
        for number in [a, b] {
            let (word, bit) = (&mut self.occurs[number as usize / 64], 1 << (number % 64));
            self.cards += usize::from(*word & bit == 0);
            *word |= bit;
        }
        self.pairs.push([a, b]);
        check_cards(self.cards)
    }

    pub(super) fn into_words(self) -> Result<ByWord, String> {
        let mut words = ByWord::default();
        for [a, b] in self.pairs {
            words.join(&a.to_compact_string(), &b.to_compact_string())?;
        }
        Ok(words)
    }

    pub(super) fn finish(mut self) -> Result<Graph, String> {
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
pub(super) struct ByWord {
    edges: EdgeList,
    words: Words,
    waiting: Vec<[CompactString; 2]>,
}

impl ByWord {
    const MAX_WAITING: usize = 256;

    pub(super) fn join(&mut self, a: &str, b: &str) -> Result<(), String> {
        let [a, b] = [a, b].map(|name| CompactString::from(composed(name)));
        if a == b {
            return Err(own_neighbour(&a));
        }
        self.waiting.push([a, b]);
        if self.waiting.len() == Self::MAX_WAITING { self.look_up() } else { Ok(()) }
    }

    fn look_up(&mut self) -> Result<(), String> {
        let names = self.waiting.as_flattened().iter();
        let known: Vec<_> = names.map(|name| self.words.get_index_of(name)).collect();
        for (names, known) in self.waiting.drain(..).zip(known.as_chunks::<2>().0) {
            let [a, b] = names;
            let a = known[0].unwrap_or_else(|| self.words.insert_full(a).0);
            let b = known[1].unwrap_or_else(|| self.words.insert_full(b).0);
            check_cards(self.words.len())?;
            self.edges.join(a, b)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Graph, String> {
        self.look_up()?;
        self.sort_numbers()?;
        Ok(Graph::whole(self.edges.graph()?).with_names(Names::Words(self.words)))
    }

    /// Sorts names that are all whole numbers, of which `3` and `3.0` are the same. Others stay as they came.
    fn sort_numbers(&mut self) -> Result<(), String> {
        let numbered =
            self.words.iter().enumerate().map(|(position, word)| Some((Number::of(word)?, position)));
        let Some(mut numbers) = numbered.collect::<Option<Vec<_>>>() else { return Ok(()) };
        numbers.sort_unstable();
        let (mut sorted, mut ranks) = (Words::default(), vec![0; numbers.len()]);
        for (number, position) in numbers {
            ranks[position] = sorted.insert_full(number.name).0 as u32;
        }
        self.edges.renumber(&ranks).map_err(|position| own_neighbour(&self.words[position]))?;
        self.words = sorted;
        Ok(())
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
        let float: f64 = word.parse().ok().filter(|_| word.contains('.') || word.contains("e+"))?;
        let value = float as i128;
        (float == float.trunc() && float.abs() < Self::EXACT)
            .then(|| Self { value, name: value.to_compact_string() })
    }
}
