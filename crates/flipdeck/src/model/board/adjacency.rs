//! The neighbours of each card of a graph.

use flipdeck_text::grouped;

use crate::model::limits::{BOARD_CARDS, GRAPH_EDGES};

/// A simple graph. The lists of neighbours lie end to end, each in ascending order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Adjacency {
    /// Where the list of each card starts, and then where the last one ends.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
}

impl Adjacency {
    /// The graph on `cards` cards with these edges. An edge may be listed twice, but joins two different cards.
    pub(crate) fn from_pairs(cards: usize, pairs: &[[u32; 2]]) -> Self {
        // Each entry begins as the end of its list, and moves down to the start as the list is filled.
        let mut starts = vec![0u32; cards + 1];
        for &card in pairs.as_flattened() {
            starts[card as usize] += 1;
        }
        for card in 0..cards {
            starts[card + 1] += starts[card];
        }
        let mut neighbours = vec![0; 2 * pairs.len()];
        for &[a, b] in pairs {
            for (from, to) in [(a, b), (b, a)] {
                starts[from as usize] -= 1;
                neighbours[starts[from as usize] as usize] = to;
            }
        }
        let mut graph = Self { starts, neighbours };
        graph.sort_and_drop_repeats();
        graph
    }

    fn sort_and_drop_repeats(&mut self) {
        let mut kept = 0;
        for card in 0..self.cards() {
            let list = self.starts[card] as usize..self.starts[card + 1] as usize;
            self.neighbours[list.clone()].sort_unstable();
            self.starts[card] = kept as u32;
            let mut previous = None;
            for index in list {
                let neighbour = self.neighbours[index];
                if previous.replace(neighbour) != Some(neighbour) {
                    self.neighbours[kept] = neighbour;
                    kept += 1;
                }
            }
        }
        let cards = self.cards();
        self.starts[cards] = kept as u32;
        self.neighbours.truncate(kept);
        self.neighbours.shrink_to_fit();
    }

    pub(crate) fn cards(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of edges.
    pub(crate) fn edges(&self) -> usize {
        self.neighbours.len() / 2
    }

    /// A card past the last one has no neighbours.
    #[inline]
    pub(crate) fn neighbours(&self, card: usize) -> &[u32] {
        match self.starts.get(card..card + 2) {
            Some(&[start, end]) => &self.neighbours[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Each edge once, in ascending order.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.cards() as u32).flat_map(move |a| {
            self.neighbours(a as usize).iter().filter(move |&&b| a < b).map(move |&b| [a, b])
        })
    }
}

/// The edges of a graph as a user gives them, checked one by one against the limits.
#[derive(Debug, Default)]
pub(crate) struct EdgeList {
    pairs: Vec<[u32; 2]>,
    cards: usize,
    /// Whether an edge has card 0. The pairs cannot tell, since they hold no loops.
    has_card_0: bool,
}

impl EdgeList {
    /// Lists often hold both directions of each edge. Past this length they are cleared of such repeats.
    pub(crate) const MAX_PAIRS: usize = 2 * GRAPH_EDGES;

    /// A list for a graph that has at least so many cards.
    pub(crate) fn of_cards(cards: usize) -> Self {
        Self { cards, ..Self::default() }
    }

    /// A list of edges that have been checked as [`EdgeList::join`] does.
    pub(crate) fn of_pairs(cards: usize, pairs: Vec<[u32; 2]>) -> Self {
        Self { pairs, cards, has_card_0: cards > 0 }
    }

    /// Adds an edge. One that is already there changes nothing, and a loop shows only that its card exists.
    #[inline]
    pub(crate) fn join(&mut self, a: usize, b: usize) -> Result<(), String> {
        if a.max(b) >= BOARD_CARDS {
            let (limit, last) = (grouped(BOARD_CARDS), grouped(BOARD_CARDS - 1));
            return Err(format!("a graph is limited to {limit} cards, so positions end at {last}"));
        }
        self.cards = self.cards.max(a.max(b) + 1);
        self.has_card_0 |= a.min(b) == 0;
        if a == b {
            return Ok(());
        }
        if self.pairs.len() == Self::MAX_PAIRS {
            self.pairs = self.graph()?.pairs().collect();
        }
        self.pairs.push([a as u32, b as u32]);
        Ok(())
    }

    /// Moves each card to its entry in `positions`. An edge between two cards that become one is a loop, and goes.
    pub(crate) fn renumber(&mut self, positions: &[u32]) {
        self.pairs.retain_mut(|pair| {
            *pair = pair.map(|card| positions[card as usize]);
            pair[0] != pair[1]
        });
        self.cards = positions.iter().max().map_or(0, |&last| last as usize + 1);
    }

    pub(crate) fn has_card_0(&self) -> bool {
        self.has_card_0
    }

    /// The memory that the list takes together with its graph.
    pub(crate) fn bytes(&self) -> usize {
        Self::bytes_for(self.cards, self.pairs.len())
    }

    /// The same for a list of this size. Each pair stands once in the list, and once among the neighbours.
    pub(crate) fn bytes_for(cards: usize, pairs: usize) -> usize {
        cards * size_of::<u32>() + 2 * pairs * size_of::<[u32; 2]>()
    }

    pub(crate) fn too_many_edges() -> String {
        format!("a graph is limited to {} edges", grouped(GRAPH_EDGES))
    }

    /// The graph of the edges so far.
    pub(crate) fn graph(&self) -> Result<Adjacency, String> {
        let graph = Adjacency::from_pairs(self.cards, &self.pairs);
        if graph.edges() > GRAPH_EDGES {
            return Err(Self::too_many_edges());
        }
        Ok(graph)
    }
}
