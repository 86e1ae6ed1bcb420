#![no_main]

use std::sync::LazyLock;

use flipdeck::{Board, Census, Solver, Summary};
use flipdeck_fuzz::assert_plain;

static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().with_threads(1.try_into().unwrap()));

/// A census for each format, with its result.
static CENSUSES: LazyLock<[(Census, Summary); 2]> = LazyLock::new(|| {
    let row = |cards| Census::new(Board::row(), Some(cards)).unwrap();
    [row(5).with_chance(), row(9)].map(|census| (census.clone(), SOLVER.census(&census).unwrap()))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for (census, expected) in CENSUSES.iter() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        match SOLVER.census(&census.clone().with_checkpoint(file.path())) {
            Ok(summary) => assert_eq!(summary, *expected),
            Err(error) => {
                assert_plain(error);
                assert_eq!(std::fs::read(&file).unwrap(), bytes);
            }
        }
    }
});
