//! Estimates the chance of random play on up to 64 positions.
//!
//! Many games go a move at a time side by side. One that a rule shows lost is replaced by a copy of another, and the
//! product of the shares that survive each move is an unbiased estimate. The samplers of `engine::estimate` are free to
//! be tuned, where this one decides seeded deals, so its figures may never change.

use multiversion::multiversion;

use crate::bitboard::{AnyTopology, Bitboard, Mask, Mask64, Topology, rules};
use crate::runtime::Random;

/// Chances multiply over islands, so a game may finish one island before it starts another.
#[derive(Clone, Copy)]
struct Game {
    island: Mask64,
    waiting: Mask64,
    up: Mask64,
}

/// One estimate for a winnable deal, from so many games.
pub(super) fn chance(deal: &Bitboard, games: usize, random: &mut Random) -> f64 {
    let [cards, up, last] = [deal.start, deal.face_up(deal.start), deal.last].map(Mask64::narrow);
    let start = Game { island: Mask64::EMPTY, waiting: cards, up };
    match &deal.topology.narrow::<Mask64>() {
        AnyTopology::Line(line) => play_all(line, start, last, games, random),
        AnyTopology::Lattice(lattice) => play_all(lattice, start, last, games, random),
        AnyTopology::Graph(graph) => play_all(graph, start, last, games, random),
    }
}

/// `last` has the cards that can go last.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2"))]
fn play_all<T: Topology<Mask = Mask64>>(
    board: &T,
    start: Game,
    last: Mask64,
    games: usize,
    random: &mut Random,
) -> f64 {
    let (mut alive, mut survivors, mut chance) = (vec![start], Vec::with_capacity(games), 1.0);
    for _ in 0..start.waiting.len() {
        // Going round from a random one gives each the same expected number of copies.
        let first = below(alive.len(), random);
        for &game in alive[first..].iter().chain(alive.iter().cycle()).take(games) {
            if let Some(game) = play(board, game, last, random) {
                survivors.push(game);
            }
        }
        if survivors.is_empty() {
            return 0.0;
        }
        chance *= survivors.len() as f64 / games as f64;
        std::mem::swap(&mut alive, &mut survivors);
        survivors.clear();
    }
    chance
}

#[inline(always)]
fn below(bound: usize, random: &mut Random) -> usize {
    (random.fraction() * bound as f64) as usize
}

/// Makes a random move. `None` if an island that it leaves is odd, or has no card to go first or none to go last.
#[inline(always)]
fn play<T: Topology<Mask = Mask64>>(
    board: &T,
    mut game: Game,
    last: Mask64,
    random: &mut Random,
) -> Option<Game> {
    if game.island.is_empty() {
        game.island = board.island_at(game.waiting.only_first(), game.waiting);
        game.waiting = game.waiting ^ game.island;
    }
    let moves = game.island & game.up;
    let card = (0..below(moves.len(), random)).fold(moves, |moves, _| moves.without_first()).first();
    let (up, mut smallest) = (game.up ^ board.neighbours(card), Mask64::EMPTY);
    // The smallest part goes next, since it is the soonest to show a loss. Its place settles a tie.
    let rank = |part: Mask64| (part.is_empty(), part.len(), part.0);
    let survives = board.split(
        game.island,
        card,
        #[inline(always)]
        |part, is_last| {
            if rank(part) < rank(smallest) {
                smallest = part;
            }
            // The last part is even if the others are.
            part.meets(up) && part.meets(last) && (is_last || !rules::is_odd(board, part, up))
        },
    );
    survives.then_some(Game {
        island: smallest,
        waiting: game.waiting | (game.island.without(card) ^ smallest),
        up,
    })
}
