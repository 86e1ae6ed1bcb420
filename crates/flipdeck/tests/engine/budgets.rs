use std::time::Duration;

use flipdeck::{Board, Census, Deal, Engine, Error, Monitor, Resource, Solver, Stats};

use crate::support::{board, deal_on, threads};

fn too_hard_to_count() -> Deal {
    deal_on("grid:8x8", &"1".repeat(64))
}

#[test]
fn a_spent_budget_is_unknown() {
    // A leaf on each card of a complete graph keeps it lost, and leaves it without twins.
    let pairs = (0..60).flat_map(|a| (0..a).chain([a + 60]).map(move |b| (a, b)));
    let board = Board::from_edges(pairs).unwrap();
    let too_hard_to_refute = Deal::parse(&format!("{:0<120}", "1".repeat(32)), Some(&board)).unwrap();
    let limited = [
        (threads(2).with_time_limit(Duration::from_millis(50)), Resource::Time),
        (threads(2).with_memory_limit(3 << 20), Resource::Memory),
        (threads(1).with_memory_limit(1), Resource::Memory),
        (threads(2).with_max_islands(5000), Resource::Islands),
    ];
    for (solver, resource) in limited {
        assert!(
            matches!(solver.count(&too_hard_to_count()), Err(Error::Unknown(spent)) if spent == resource)
        );
        let solver = solver.with_engine(Engine::Search);
        assert!(matches!(solver.solve(&too_hard_to_refute), Err(Error::Unknown(spent)) if spent == resource));
        let analysis = solver.analyze(&too_hard_to_refute).unwrap();
        assert_eq!((analysis.winnable, analysis.orders, analysis.spent), (None, None, Some(resource)));
    }
}

#[test]
fn an_analysis_keeps_what_it_has() {
    let mut stages = Vec::new();
    let solver = Solver::new().with_memory_limit(2 << 20);
    let analysis = solver.analyze_with(&too_hard_to_count(), |so_far| stages.push(so_far.winnable)).unwrap();
    assert_eq!((stages[0], analysis.stranded, analysis.spent), (Some(true), Some(0), Some(Resource::Memory)));
    assert_eq!((analysis.orders, analysis.chance), (None, None));
    assert!(analysis.moves.iter().all(|option| option.wins.is_some()));
}

#[test]
fn the_memo_stays_within_the_limit_and_uses_most_of_it() {
    let monitor = Monitor::new();
    let solver = threads(2).with_memory_limit(21 << 20).with_monitor(monitor.clone());
    assert!(solver.count(&too_hard_to_count()).is_err());
    assert!((18 << 20..=21 << 20).contains(&monitor.peak_memory()), "{}", monitor.peak_memory());
}

#[test]
fn questions_side_by_side_each_get_the_whole_memory_limit() {
    let (deal, monitor) = ("01000/00000/00000/00000/00000".parse().unwrap(), Monitor::new());
    let orders = threads(1).with_monitor(monitor.clone()).count(&deal).unwrap();
    let solver = threads(4).with_memory_limit(monitor.peak_memory() * 5 / 4);
    assert_eq!(solver.batch(&[(); 8], |solver, ()| solver.count(&deal).ok()).unwrap(), vec![Some(orders); 8]);
}

#[test]
fn a_monitor_stops_every_long_job() {
    let monitor = Monitor::new();
    let solver = threads(2).with_monitor(monitor.clone());
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| solver.count(&too_hard_to_count()));
        while monitor.islands() == 0 {
            std::thread::yield_now();
        }
        monitor.cancel();
        assert!(matches!(counting.join().unwrap(), Err(Error::Cancelled)));
    });
    assert!(matches!(solver.census(&Census::new(Board::row(), Some(60)).unwrap()), Err(Error::Cancelled)));
    assert!(matches!(solver.sample(&board("ring"), Some(9), 1 << 40, 0), Err(Error::Cancelled)));
    assert!(matches!(solver.count(&"1".repeat(9999).parse().unwrap()), Err(Error::Cancelled)));
    assert!(matches!(solver.odd_counts(&Stats::of_row(63).unwrap()), Err(Error::Cancelled)));
    assert!(matches!(solver.analyze(&too_hard_to_count()), Err(Error::Cancelled)));
}

#[test]
fn a_refusal_names_its_limit() {
    let (solver, row) = (Solver::new(), |cards: usize| "1".repeat(cards).parse::<Deal>());
    let refusals = [
        (row(10_000_001).unwrap_err().to_string(), "10,000,000"),
        (solver.count(&row(10_001).unwrap()).unwrap_err().to_string(), "10,000 cards"),
        (solver.analyze(&row(10_001).unwrap()).unwrap_err().to_string(), "10,000 cards"),
        (solver.solutions(&row(10_001).unwrap()).err().unwrap().to_string(), "10,000 cards"),
        (
            solver.clone().with_engine(Engine::Search).analyze(&row(129).unwrap()).unwrap_err().to_string(),
            "128",
        ),
        (Deal::parse(&"1".repeat(10_000_001), Some(&Board::ring())).unwrap_err().to_string(), "10,000,000"),
        (Board::cylinder(2000, 1001).unwrap_err().to_string(), "2,000,000"),
        (Stats::of_row(129).unwrap_err().to_string(), "128"),
        (Board::from_name("grid:99999999999999999999999x9").unwrap_err().to_string(), "2,000,000"),
        (Census::new(Board::row(), Some(65)).unwrap_err().to_string(), "64"),
        (Census::new(board("grid:64x65"), None).unwrap_err().to_string(), "4,096"),
    ];
    for (message, limit) in refusals {
        assert!(message.contains("limited to") && message.contains(limit), "{message}");
    }
}
