//! Holds the search to ceilings on the islands that it visits. Unlike times, those are the same on every machine.

use flipdeck::{Board, Deal, Dealer, Engine, Monitor, Solver};

fn islands(work: impl FnOnce(&Solver)) -> u64 {
    let monitor = Monitor::new();
    work(
        &Solver::new()
            .with_engine(Engine::Search)
            .with_threads(1.try_into().unwrap())
            .with_monitor(monitor.clone()),
    );
    monitor.islands()
}

#[track_caller]
fn assert_at_most(ceiling: u64, visited: u64) {
    // A figure far below its ceiling means that the ceiling no longer guards anything.
    assert!(visited <= ceiling && visited > ceiling / 2, "{visited} islands, against a ceiling of {ceiling}");
}

#[test]
fn counting() {
    let cases = [
        ("010111111111100100101000100110111000101111001001011011000011000", 490),
        ("1011/0101/1101/0000", 2250),
        ("11111/11111/11111/11111/11111", 52_000),
        ("10110/01011/11010/00101/10010/01100", 1_900_000),
    ];
    for (deal, ceiling) in cases {
        assert_at_most(
            ceiling,
            islands(|solver| assert!(!solver.count(&deal.parse().unwrap()).unwrap().is_zero())),
        );
    }
}

#[test]
fn refuting() {
    for (side, ceiling) in [(6, 110), (8, 110), (10, 120)] {
        let edge = format!("0{}0", "1".repeat(side - 2));
        let text = format!("{edge}{}{edge}", "0".repeat(side * (side - 2)));
        let deal = Deal::parse(&text, Some(&Board::grid(side, side).unwrap())).unwrap();
        assert_at_most(ceiling, islands(|solver| assert_eq!(solver.solve(&deal).unwrap(), None)));
    }
}

#[test]
fn solving_random_grids() {
    let dealer = Dealer::new(Board::grid(11, 11).unwrap(), None).unwrap();
    let deals = Solver::new().deals(&dealer, 1).unwrap().take(1000);
    assert_at_most(
        60_000,
        islands(|solver| deals.for_each(|deal| _ = solver.solve(&deal.unwrap()).unwrap())),
    );
}
