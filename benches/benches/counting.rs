//! The paths that count past the plain search, and the estimates, on one thread. Each asserts its answer.

use std::hint::black_box;

use criterion::{Criterion, criterion_main};
use flipdeck::{Board, Cards, Count, Deal, Engine, Quantity, Solver};

fn all_up(rows: usize, columns: usize) -> Deal {
    Deal::parse(&"1".repeat(rows * columns), Some(&Board::grid(rows, columns).unwrap())).unwrap()
}

fn on_edges(edges: impl Iterator<Item = (usize, usize)>, faces: &str) -> Deal {
    Deal::parse(faces, Some(&Board::from_edges(edges).unwrap())).unwrap()
}

fn counts(c: &mut Criterion, solver: &Solver) {
    let known = |digits: &str| digits.parse::<Count>().unwrap();
    let of_row = |text: &str| solver.count(&text.parse().unwrap()).unwrap();
    let (row, tree) = (format!("{}1", "01".repeat(150)), || (1..301).map(|card| (card, (card - 1) / 2)));
    let grid: Deal = "1011/0101/1101/0010/0110/1000".parse().unwrap();
    let complete = (0..40).flat_map(|a| (0..a).map(move |b| (a, b)));

    let counts = [
        (
            "treewidth/grid_3x12",
            Engine::Treewidth,
            "111101010000/011001011101/111101011111".parse().unwrap(),
            known("15119437722345410290982609966577"),
        ),
        (
            "treewidth/grid_4x10",
            Engine::Treewidth,
            "0001011001/1101001101/0010100001/0111000000".parse().unwrap(),
            known("168075512676686289269099462442810451"),
        ),
        (
            "treewidth/path_301",
            Engine::Treewidth,
            on_edges((1..301).map(|card| (card - 1, card)), &row),
            of_row(&row),
        ),
        (
            "treewidth/binary_tree_301",
            Engine::Treewidth,
            on_edges(tree(), &format!("1{}", "0".repeat(300))),
            // Played backwards, those orders win the deal that is all face up.
            solver.count(&on_edges(tree(), &"1".repeat(301))).unwrap(),
        ),
        (
            "search/twins_complete_40",
            Engine::Search,
            on_edges(complete, &"10".repeat(20)),
            (1..=20).product::<u128>().pow(2).into(),
        ),
        (
            "search/random_grid_6x4",
            Engine::Search,
            grid.clone(),
            solver.clone().with_engine(Engine::Treewidth).count(&grid).unwrap(),
        ),
    ];
    for (name, engine, deal, orders) in counts {
        assert!(!orders.is_zero(), "{name} is lost");
        let solver = solver.clone().with_engine(engine);
        c.bench_function(name, |bencher| {
            bencher.iter(|| assert_eq!(solver.count(black_box(&deal)).unwrap(), orders))
        });
    }
}

/// What needs the count after each move, on boards that go to the decomposition.
fn moves(c: &mut Criterion, solver: &Solver) {
    let solver = solver.clone().with_engine(Engine::Treewidth);
    let strip = all_up(2, 12);
    let orders_of_moves = || {
        let moves = solver.analyze(black_box(&strip)).unwrap().moves;
        moves.into_iter().map(|one| one.orders?.to_u128()).sum::<Option<u128>>()
    };
    c.bench_function("analyze/strip_2x12", |bencher| {
        bencher.iter(|| assert_eq!(orders_of_moves(), Some(26_789_254_529_024)))
    });

    let by_search = solver.clone().with_engine(Engine::Search);
    let far_order = |solver: &Solver| {
        let mut orders = solver.solutions(black_box(&strip)).unwrap();
        orders.skip_orders(&1_000_000_000.into()).unwrap();
        orders.next().unwrap().unwrap()
    };
    let expected = far_order(&by_search);
    c.bench_function("list/skip_2x12", |bencher| bencher.iter(|| assert_eq!(far_order(&solver), expected)));

    let tree = on_edges((1..151).map(|card| (card, (card - 1) / 2)), &"1".repeat(151));
    c.bench_function("list/random_tree_151", |bencher| {
        bencher.iter(|| {
            let order = solver.random_solutions(black_box(&tree), 1).unwrap().next().unwrap().unwrap();
            let mut cards = Cards::from(tree.clone());
            assert!(order.into_iter().all(|card| cards.remove(card).is_ok()) && cards.has_won());
        })
    });
}

fn estimates(c: &mut Criterion, solver: &Solver) {
    let square = all_up(5, 5);
    let chance = solver.analyze(&square).unwrap().chance.unwrap().to_f64();
    let estimates = [
        ("estimate/orders_6x6", all_up(6, 6), Quantity::Orders, 5.320_210_192_6e32),
        ("estimate/chance_5x5", square, Quantity::Chance, chance),
    ];
    for (name, deal, of, exact) in estimates {
        // Twice the error that is asked for is four standard errors.
        let miss = || solver.estimate(black_box(&deal), of, 5.0, 1).unwrap().log10.unwrap() - exact.log10();
        c.bench_function(name, |bencher| bencher.iter(|| assert!(miss().abs() < 1.1f64.log10())));
    }
}

fn all() {
    let mut c = Criterion::default().sample_size(20).configure_from_args();
    let solver = Solver::new().with_threads(1.try_into().unwrap());
    [counts, moves, estimates].iter().for_each(|group| group(&mut c, &solver));
}

criterion_main!(all);
