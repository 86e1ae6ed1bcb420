#![no_main]

use flipdeck::{Board, Census, Solver};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Board::from_graph6(text) {
        Ok(board) => check(board),
        Err(error) => assert_plain(error),
    }
});

fn check(board: Board) {
    assert_eq!(Board::from_name(&board.to_string()).unwrap(), board);
    assert!(board.edges().unwrap().iter().all(|(a, b)| a < b), "a loop is no edge");
    if board.cards().unwrap() <= 6 {
        let (solver, census) = (Solver::new(), Census::new(board, None).unwrap());
        let counted = solver.census(&census.clone().with_orders()).unwrap();
        assert_eq!(solver.census_board(&census).unwrap().summary.winnable, counted.winnable);
    }
}
