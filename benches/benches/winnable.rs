//! The methods that count the winnable deals of a board, on one thread. Each asserts its answer.

use std::hint::black_box;

use criterion::{Criterion, criterion_main};
use flipdeck::{Board, Census, Solver};

fn ring_of_triangles(triangles: usize) -> Board {
    let sides = |card: usize| [(card, card + 1), (card, card + 2), (card + 1, card + 2)];
    let edges = (0..2 * triangles).step_by(2).flat_map(sides);
    Board::from_edges(edges.map(|(a, b)| (a, b % (2 * triangles)))).unwrap()
}

fn winnable() {
    let mut c = Criterion::default().sample_size(20).configure_from_args();
    let solver = Solver::new().with_threads(1.try_into().unwrap());
    let complete = Board::from_edges((0..28).flat_map(|a| (0..a).map(move |b| (a, b)))).unwrap();
    let tree = Board::from_edges((1..64).map(|card| (card, card * 7919 % 1009 % card))).unwrap();
    let boards = [
        ("winnable/families_grid_8x8", Board::grid(8, 8).unwrap(), (1 << 63) - 4096),
        ("winnable/families_torus_7x7", Board::torus(7, 7).unwrap(), (1 << 48) - 49),
        ("winnable/frontier_50_triangles", ring_of_triangles(50), 717_897_987_128_902_635_348_937),
        ("winnable/twins_complete_28", complete, 40_116_600),
        ("winnable/table_torus_3x3", Board::torus(3, 3).unwrap(), 241),
        ("winnable/blocks_tree_64", tree, 1 << 63),
    ];
    for (name, board, winnable) in boards {
        let census = Census::new(board, None).unwrap();
        c.bench_function(name, |b| {
            b.iter(|| {
                assert_eq!(solver.census(black_box(&census)).unwrap().winnable.to_u128(), Some(winnable))
            });
        });
    }
}

criterion_main!(winnable);
