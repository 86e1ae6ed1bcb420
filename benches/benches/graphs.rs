//! Reading graphs, and a census of many, on one thread. Each asserts its answer.

use std::hint::black_box;

use criterion::{Criterion, criterion_main};
use flipdeck::{Board, Census, Solver};

const SIDE: usize = 200;
const CARDS: usize = SIDE * SIDE;

/// The edges of a grid whose cards are numbered out of order, each written by `line`.
fn grid_file(header: &str, line: impl Fn(usize, usize) -> String) -> String {
    let shuffled = |card: usize| card * 7919 % CARDS;
    let across = (0..CARDS).filter(|card| card % SIDE > 0).map(|card| (card - 1, card));
    let down = (SIDE..CARDS).map(|card| (card - SIDE, card));
    across.chain(down).fold(header.to_owned(), |file, (a, b)| file + &line(shuffled(a), shuffled(b)))
}

fn reading(c: &mut Criterion) {
    let pairs = grid_file("", |a, b| format!("{a} {b}\n"));
    let positions = || Board::read_edges(black_box(pairs.as_bytes())).unwrap().cards();
    c.bench_function("read/positions", |bencher| bencher.iter(|| assert_eq!(positions(), Some(CARDS))));

    let problem = format!("p edge {CARDS} {}\n", 2 * (CARDS - SIDE));
    for (name, file) in [
        ("read/numbers", pairs.clone()),
        ("read/weights", grid_file("", |a, b| format!("{a} {b} 2.5\n"))),
        ("read/words", grid_file("", |a, b| format!("n{a} n{b}\n"))),
        ("read/table", grid_file("source,target,weight\n", |a, b| format!("{a},{b},1\n"))),
        ("read/dimacs", grid_file(&problem, |a, b| format!("e {} {}\n", a + 1, b + 1))),
    ] {
        let cards = || Board::read_graph(black_box(file.as_bytes())).unwrap().cards();
        c.bench_function(name, |bencher| bencher.iter(|| assert_eq!(cards(), Some(CARDS))));
    }
}

fn censuses(c: &mut Criterion) {
    let solver = Solver::new().with_threads(1.try_into().unwrap());
    // The complete graph on 8 cards is won from the 70 deals with half of them face up, of 128 with that parity.
    let complete = || Census::new(Board::from_graph6(black_box("G~~~~{")).unwrap(), None).unwrap();
    let lost = || {
        let summaries = solver.census_boards((0..100).map(|_| complete()));
        summaries.map(|summary| summary.unwrap().lost_despite_parity.to_u128()).sum::<Option<u128>>()
    };
    c.bench_function("census/boards_of_8", |bencher| bencher.iter(|| assert_eq!(lost(), Some(100 * 58))));
}

fn all() {
    let mut c = Criterion::default().sample_size(20).configure_from_args();
    reading(&mut c);
    censuses(&mut c);
}

criterion_main!(all);
