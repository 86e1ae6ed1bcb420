//! The rules as plainly as they can be written: whole positions, no islands, no pruning, no bitboards.

use std::collections::HashMap;

/// `Some(true)` is face up, `None` a gap.
pub(crate) type Table = Vec<Option<bool>>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Figures {
    pub(crate) orders: u128,
    pub(crate) chance: f64,
    pub(crate) stranded: usize,
}

pub(crate) struct Model {
    edges: Vec<(usize, usize)>,
    known: HashMap<Table, Figures>,
}

pub(crate) fn table(bits: &str) -> Table {
    bits.chars()
        .filter(|&symbol| symbol != '/')
        .map(|symbol| (symbol != '.').then_some(symbol == '1'))
        .collect()
}

pub(crate) fn legal_moves(table: &Table) -> Vec<usize> {
    (0..table.len()).filter(|&card| table[card] == Some(true)).collect()
}

impl Model {
    pub(crate) fn new(edges: Vec<(usize, usize)>) -> Self {
        Self { edges, known: HashMap::new() }
    }

    pub(crate) fn of(board: &str, cards: usize) -> Self {
        let (family, sides) = board.split_once(':').unwrap_or((board, ""));
        let columns = sides.split_once('x').map_or(cards, |(_, columns)| columns.parse().unwrap());
        if family == "hex" {
            // In halves of a card, a neighbour in the same row is two to the side, and one in the next row one.
            let place = |card: usize| (card / columns, 2 * (card % columns) + card / columns % 2);
            return Self::by_distance(cards, columns, place, &[(0, 2), (1, 1)]);
        }
        if family == "king" {
            let place = |card: usize| (card / columns, card % columns);
            return Self::by_distance(cards, columns, place, &[(0, 1), (1, 0), (1, 1)]);
        }
        let mut edges = Vec::new();
        for card in 0..cards {
            if (card + 1) % columns != 0 {
                edges.push((card, card + 1));
            } else if ["ring", "cylinder", "torus"].contains(&family) {
                edges.push((card, card + 1 - columns));
            }
            if card + columns < cards || family == "torus" {
                edges.push((card, (card + columns) % cards));
            }
        }
        Self::new(edges)
    }

    /// Joins the cards whose places are one of `steps` apart, down and sideways.
    fn by_distance(
        cards: usize,
        columns: usize,
        place: impl Fn(usize) -> (usize, usize),
        steps: &[(usize, usize)],
    ) -> Self {
        let near = (0..cards).flat_map(|a| (a + 1..cards.min(a + 2 * columns)).map(move |b| (a, b)));
        let step = |a, b| (place(a).0.abs_diff(place(b).0), place(a).1.abs_diff(place(b).1));
        Self::new(near.filter(|&(a, b)| steps.contains(&step(a, b))).collect())
    }

    pub(crate) fn edges(&self) -> Vec<(usize, usize)> {
        self.edges.clone()
    }

    pub(crate) fn play(&self, table: &Table, card: usize) -> Table {
        assert_eq!(table[card], Some(true), "card {card} is not face up");
        let mut next = table.clone();
        next[card] = None;
        for &(a, b) in self.edges.iter().filter(|&&(a, b)| a == card || b == card) {
            let other = a + b - card;
            next[other] = next[other].map(|up| !up);
        }
        next
    }

    /// The cards left after a line, which has to end where no move remains.
    pub(crate) fn left_after(&self, table: &Table, line: &[usize]) -> usize {
        let end = line.iter().fold(table.clone(), |table, &card| self.play(&table, card));
        assert!(legal_moves(&end).is_empty());
        end.iter().flatten().count()
    }

    pub(crate) fn figures(&mut self, table: &Table) -> Figures {
        if let Some(&figures) = self.known.get(table) {
            return figures;
        }
        let (left, moves) = (table.iter().flatten().count(), legal_moves(table));
        let mut figures = Figures { orders: (left == 0).into(), chance: (left == 0).into(), stranded: left };
        for &card in &moves {
            let after = self.figures(&self.play(table, card));
            figures.orders += after.orders;
            figures.chance += after.chance / moves.len() as f64;
            figures.stranded = figures.stranded.min(after.stranded);
        }
        self.known.insert(table.clone(), figures);
        figures
    }

    /// The first `most` winning orders, lexicographically.
    pub(crate) fn orders(&mut self, table: &Table, most: usize) -> Vec<Vec<usize>> {
        let mut orders = if table.iter().all(Option::is_none) { vec![Vec::new()] } else { Vec::new() };
        for card in legal_moves(table) {
            let next = self.play(table, card);
            if orders.len() < most && self.figures(&next).orders > 0 {
                let rests = self.orders(&next, most - orders.len());
                orders.extend(rests.into_iter().map(|rest| [vec![card], rest].concat()));
            }
        }
        orders
    }
}
