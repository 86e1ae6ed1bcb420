//! The additive terms of an expression, and each holding's share of them.

use std::sync::LazyLock;

use flipdeck_cards::Suit;

use super::by_shape::Roots;
use crate::Exhausted;
use crate::budget::Meter;
use crate::condition::{Graph, Id, Node};
use crate::holding::Holding;

/// The holdings of each length, from the highest down. Seeded deals depend on this order.
static HOLDINGS: LazyLock<[Vec<Holding>; 14]> = LazyLock::new(|| {
    let mut by_length: [Vec<Holding>; 14] = Default::default();
    for holding in (0..=Holding::FULL.bits()).rev().map(Holding::from_bits) {
        by_length[usize::from(holding.len())].push(holding);
    }
    by_length
});

/// Where a term lies in a state: it is `(state[word] >> shift & mask) + least`.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) shift: u32,
    pub(super) mask: u64,
    pub(super) least: i64,
}

/// Holdings of one length that follow each other and have the same state.
pub(super) struct Run {
    pub(super) holdings: &'static [Holding],
    pub(super) state: Box<[u64]>,
}

pub(super) struct Terms {
    /// The field of each node that is a term.
    pub(super) fields: Vec<Option<Field>>,
    /// The words in a state.
    pub(super) width: usize,
    /// By suit and length.
    runs: [[Vec<Run>; 14]; 4],
}

impl Terms {
    pub(super) fn new(graph: &Graph, roots: Roots, meter: &mut Meter) -> Result<Self, Exhausted> {
        let ids = graph.additive_terms(roots.both());
        let mut shares = Shares::new(graph, &ids);

        // A field holds the distance from the least value, so shares are never negative.
        let mut least = [(); 4].map(|()| vec![0; ids.len()]);
        let mut spans = vec![0u64; ids.len()];
        for suit in Suit::ALL {
            let (least, mut most) = (&mut least[suit.index()], vec![0; ids.len()]);
            for holdings in shares.groups(suit) {
                for (term, share) in shares.of(suit, holdings[0], meter)?.enumerate() {
                    (least[term], most[term]) = (share.min(least[term]), share.max(most[term]));
                }
            }
            (0..ids.len()).for_each(|term| spans[term] += most[term].abs_diff(least[term]));
        }

        let mut layout = Vec::new();
        let (mut word, mut shift) = (0, 0);
        for (term, span) in spans.into_iter().enumerate() {
            let bits = span.max(1).ilog2() + 1;
            if shift + bits > u64::BITS {
                (word, shift) = (word + 1, 0);
            }
            let least = shares.without_cards[term] + least.iter().map(|least| least[term]).sum::<i64>();
            layout.push(Field { word, shift, mask: (1 << bits) - 1, least });
            shift += bits;
        }

        let mut terms =
            Self { fields: vec![None; graph.nodes().len()], width: word + 1, runs: Default::default() };
        ids.iter().zip(&layout).for_each(|(id, &field)| terms.fields[id.0] = Some(field));
        for suit in Suit::ALL {
            for holdings in shares.groups(suit) {
                meter.claim(2 * size_of::<Run>() + 8 * terms.width)?;
                let mut state = vec![0; terms.width].into_boxed_slice();
                for (term, share) in shares.of(suit, holdings[0], meter)?.enumerate() {
                    state[layout[term].word] |=
                        share.abs_diff(least[suit.index()][term]) << layout[term].shift;
                }
                terms.runs[suit.index()][usize::from(holdings[0].len())].push(Run { holdings, state });
            }
        }
        Ok(terms)
    }

    /// All holdings of a suit and length, from the highest down.
    pub(super) fn runs(&self, suit: usize, length: u8) -> &[Run] {
        &self.runs[suit][usize::from(length)]
    }
}

/// Measures what a holding adds to each term: the value with that holding alone, less the value with no card.
struct Shares<'a> {
    graph: &'a Graph,
    terms: &'a [Id],
    without_cards: Vec<i64>,
    values: Vec<i64>,
}

impl<'a> Shares<'a> {
    /// No additive node holds a `shape(...)`, so any shape serves.
    const SHAPE: usize = 0;

    fn new(graph: &'a Graph, terms: &'a [Id]) -> Self {
        let mut values = Vec::new();
        graph.evaluate([Holding::VOID; 4], Self::SHAPE, &mut values);
        Self { graph, terms, without_cards: terms.iter().map(|term| values[term.0]).collect(), values }
    }

    /// The holdings in order, cut wherever the length or a card that the expression reads changes.
    fn groups(&self, suit: Suit) -> impl Iterator<Item = &'static [Holding]> + use<> {
        let read = self.graph.nodes().iter().fold(Holding::VOID, |read, node| match *node {
            Node::Term(term) if term.suit == suit => read.with(term.metric.reads()),
            _ => read,
        });
        HOLDINGS
            .iter()
            .flat_map(move |holdings| holdings.chunk_by(move |a, b| a.common(read) == b.common(read)))
    }

    fn of(
        &mut self,
        suit: Suit,
        holding: Holding,
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = i64>, Exhausted> {
        meter.work(self.graph.nodes().len())?;
        let mut suits = [Holding::VOID; 4];
        suits[suit.index()] = holding;
        self.graph.evaluate(suits, Self::SHAPE, &mut self.values);
        Ok(self.terms.iter().zip(&self.without_cards).map(|(term, base)| self.values[term.0] - base))
    }
}
