#![no_main]

use flipdeck::{Deal, Solver};
use flipdeck_fuzz::{assert_plain, board_readers};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for reader in board_readers() {
        match reader.read_edges(file) {
            Ok(board) if board.cards() > Some(128) => {}
            Ok(board) => {
                let deal = Deal::parse(&"1".repeat(board.cards().unwrap()), Some(&board)).unwrap();
                Solver::new().with_max_islands(200).analyze(&deal).unwrap();
            }
            Err(error) => assert_plain(error),
        }
    }
});
