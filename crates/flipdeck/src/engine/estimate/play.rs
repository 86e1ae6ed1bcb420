//! Samples games as they are played, a move at a step.
//!
//! Both figures multiply over islands, so a sample plays one island at a time, the smallest that its last move left. A
//! move is drawn uniformly from that island's face-up cards, and the sample ends if a rule refutes what it leaves.
//! For the chance, that is all. For the orders, a move weighs the share of the island's cards that are face up.

use flipdeck_runtime::Random;
use multiversion::multiversion;

use super::population::Sampler;
use crate::model::Adjacency;

/// How much a steered sample's promise rises with each pair of neighbours that is gone. Found by trial on grids.
const PROMISE_PER_PAIR: f64 = 1.5;

/// What the weight of a sample stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weighing {
    Chance,
    Orders,
    /// Orders, with a factor that favours samples which keep many cards that can go first or last, and few pairs. It
    /// cancels by the end of the game. That pays where few cards are face up.
    SteeredOrders,
}

/// For up to 1,024 cards.
pub(super) fn sampler(graph: &Adjacency, is_up: &[bool], weighing: Weighing) -> Box<dyn Sampler> {
    match graph.cards().div_ceil(64) {
        ..=1 => Box::new(Play::<1>::new(graph, is_up, weighing)),
        2 => Box::new(Play::<2>::new(graph, is_up, weighing)),
        3..=4 => Box::new(Play::<4>::new(graph, is_up, weighing)),
        _ => Box::new(Play::<16>::new(graph, is_up, weighing)),
    }
}

/// A set of cards.
#[derive(Clone, Copy)]
struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn of(cards: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        cards.into_iter().for_each(|card| set.0[card / 64] |= 1 << (card % 64));
        set
    }

    #[inline(always)]
    fn zip(mut self, other: Self, operator: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operator(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Passes each card to `each`.
    #[inline(always)]
    fn for_each(self, mut each: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                each(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The card that has `rank` cards of the set below it. The set has more than that.
    #[inline(always)]
    fn nth(self, mut rank: usize) -> usize {
        let mut index = 0;
        while index + 1 < WORDS && rank >= self.0[index].count_ones() as usize {
            rank -= self.0[index].count_ones() as usize;
            index += 1;
        }
        64 * index + (0..rank).fold(self.0[index], |word, _| word & (word - 1)).trailing_zeros() as usize
    }
}

/// The union of each choice among up to eight sets, which has a bit for each.
fn unions<const WORDS: usize>(sets: &[Set<WORDS>]) -> [Set<WORDS>; 256] {
    let mut unions = [Set::EMPTY; 256];
    for choice in 1..1usize << sets.len() {
        unions[choice] = unions[choice & (choice - 1)].or(sets[choice.trailing_zeros() as usize]);
    }
    unions
}

/// The sets in the row of a sample.
#[derive(Clone, Copy)]
struct Position<const WORDS: usize> {
    /// The island in play.
    island: Set<WORDS>,
    /// The cards of the islands that wait.
    waiting: Set<WORDS>,
    up: Set<WORDS>,
}

struct Play<const WORDS: usize> {
    near: Vec<Set<WORDS>>,
    /// For each byte of a set of one word, the neighbours of each of its values. Wider sets would outgrow the cache.
    near_byte: Vec<[Set<WORDS>; 256]>,
    up: Set<WORDS>,
    /// The cards that would be face up once all their neighbours are gone.
    last: Set<WORDS>,
    weighing: Weighing,
    edges: usize,
}

impl<const WORDS: usize> Play<WORDS> {
    fn new(graph: &Adjacency, is_up: &[bool], weighing: Weighing) -> Self {
        let cards = || 0..graph.cards();
        let near_card = |card| Set::of(graph.neighbours(card).iter().map(|&other| other as usize));
        let near: Vec<_> = cards().map(near_card).collect();
        Self {
            near_byte: if WORDS == 1 { near.chunks(8).map(unions).collect() } else { Vec::new() },
            near,
            up: Set::of(cards().filter(|&card| is_up[card])),
            last: Set::of(
                cards().filter(|&card| is_up[card] == graph.neighbours(card).len().is_multiple_of(2)),
            ),
            weighing,
            edges: graph.edges(),
        }
    }

    /// The neighbours of all these cards.
    #[inline(always)]
    fn spread(&self, cards: Set<WORDS>) -> Set<WORDS> {
        let mut near = Set::EMPTY;
        if WORDS == 1 {
            // Unlike the loop over the cards, this one has a length that the processor can predict.
            for (unions, byte) in self.near_byte.iter().zip(cards.0[0].to_le_bytes()) {
                near = near.or(unions[usize::from(byte)]);
            }
        } else {
            cards.for_each(|card| near = near.or(self.near[card]));
        }
        near
    }

    /// Grows from a card within `cards`, for up to `rounds` rounds or until it holds all of `goal`. Also says whether
    /// that is the card's whole island.
    #[inline(always)]
    fn flood(&self, card: usize, cards: Set<WORDS>, goal: Set<WORDS>, rounds: usize) -> (Set<WORDS>, bool) {
        let (mut reached, mut rim) = (Set::of([card]), self.near[card].and(cards));
        for _ in 0..rounds {
            reached = reached.or(rim);
            if rim.is_empty() || goal.minus(reached).is_empty() {
                break;
            }
            rim = self.spread(rim).and(cards).minus(reached);
        }
        (reached, rim.is_empty())
    }

    /// Whether an island has a card to go first and one to go last.
    #[inline(always)]
    fn has_ends(&self, island: Set<WORDS>, up: Set<WORDS>) -> bool {
        !island.and(up).is_empty() && !island.and(self.last).is_empty()
    }

    #[inline(always)]
    fn is_even(&self, island: Set<WORDS>, up: Set<WORDS>) -> bool {
        let mut ends = 0;
        island.for_each(|card| ends += self.near[card].and(island).len());
        (ends / 2 + island.minus(up).len()).is_multiple_of(2)
    }

    /// Makes a move, and returns its weight.
    #[inline(always)]
    fn play(&self, game: &mut Position<WORDS>, random: &mut Random) -> f64 {
        if game.island.is_empty() {
            if game.waiting.is_empty() {
                return 1.0;
            }
            (game.island, _) = self.flood(game.waiting.nth(0), game.waiting, game.waiting, usize::MAX);
            game.waiting = game.waiting.minus(game.island);
        }
        let moves = game.island.and(game.up);
        let share = moves.len() as f64 / game.island.len() as f64;
        let before = *game;
        let card = moves.nth((random.fraction() * moves.len() as f64) as usize);
        game.up = game.up.zip(self.near[card], |up, near| up ^ near);

        // Each island that is left touches the card. Short floods from each neighbour in turn find the small ones
        // without going through a large one. The last island is even if the others are.
        let mut rest = game.island.minus(Set::of([card]));
        let (mut seeds, mut smallest) = (self.near[card].and(rest), None::<Set<WORDS>>);
        let (mut untried, mut rounds) = (seeds, 3);
        while seeds.len() > 1 {
            if untried.is_empty() {
                (untried, rounds) = (seeds, 2 * rounds);
            }
            let seed = untried.nth(0);
            let (part, is_whole) = self.flood(seed, rest, seeds, rounds);
            (seeds, untried) = (seeds.minus(part), untried.minus(part));
            if !is_whole {
                seeds = seeds.or(Set::of([seed]));
            } else if part.len() == 1 && self.has_ends(part, game.up) {
                // A single face-up card is as good as gone, so a game may end some steps early.
                rest = rest.minus(part);
            } else if self.has_ends(part, game.up) && self.is_even(part, game.up) {
                (rest, game.waiting) = (rest.minus(part), game.waiting.or(part));
                smallest = Some(smallest.filter(|other| other.len() <= part.len()).unwrap_or(part));
            } else {
                return 0.0;
            }
        }
        if !rest.is_empty() && !self.has_ends(rest, game.up) {
            return 0.0;
        }
        game.island = smallest.filter(|part| part.len() < rest.len()).unwrap_or(rest);
        game.waiting = game.waiting.or(rest).minus(game.island);
        match self.weighing {
            Weighing::Chance => 1.0,
            Weighing::Orders => share,
            Weighing::SteeredOrders => {
                let pairs = self.near[card].and(before.island).len();
                share * PROMISE_PER_PAIR.powi(pairs as i32) * self.promise(game) / self.promise(&before)
            }
        }
    }

    /// The part of the promise that is not for pairs. It is 1 for a clear table.
    #[inline(always)]
    fn promise(&self, game: &Position<WORDS>) -> f64 {
        let cards = game.island.or(game.waiting);
        let (first, last) = (cards.and(game.up).len(), cards.and(self.last).len());
        (first * last * last).max(1) as f64
    }

    fn first_position(&self) -> Position<WORDS> {
        let cards = Set::of(0..self.near.len());
        let (island, _) = self.flood(0, cards, cards, usize::MAX);
        Position { island, waiting: cards.minus(island), up: self.up }
    }
}

impl<const WORDS: usize> Sampler for Play<WORDS> {
    fn start(&self) -> Vec<u64> {
        let Position { island, waiting, up } = self.first_position();
        [island.0, waiting.0, up.0].concat()
    }

    fn log_scale(&self) -> f64 {
        match self.weighing {
            Weighing::Chance | Weighing::Orders => 0.0,
            Weighing::SteeredOrders => {
                libm::log(self.promise(&self.first_position()))
                    - self.edges as f64 * libm::log(PROMISE_PER_PAIR)
            }
        }
    }

    fn steps(&self) -> usize {
        self.near.len()
    }

    fn nanoseconds(&self) -> f64 {
        (60 + 30 * WORDS) as f64 * self.near.len() as f64
    }

    fn advance(&self, _step: usize, rows: &mut [u64], weights: &mut [f64], random: &mut Random) {
        advance(self, rows, weights, random);
    }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
fn advance<const WORDS: usize>(
    play: &Play<WORDS>,
    rows: &mut [u64],
    weights: &mut [f64],
    random: &mut Random,
) {
    for (row, weight) in rows.as_chunks_mut::<WORDS>().0.as_chunks_mut::<3>().0.iter_mut().zip(weights) {
        if *weight > 0.0 {
            let mut game = Position { island: Set(row[0]), waiting: Set(row[1]), up: Set(row[2]) };
            *weight *= play.play(&mut game, random);
            *row = [game.island.0, game.waiting.0, game.up.0];
        }
    }
}
