#![no_main]

use flipdeck::formats::{name_in_list, read_moves};
use flipdeck::{Board, Move};
use flipdeck_fuzz::{assert_plain, board_readers};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for reader in board_readers() {
        match reader.read_graph(file) {
            Ok(board) => check(&board, &String::from_utf8_lossy(file)),
            Err(error) => assert_plain(error),
        }
    }
});

fn check(board: &Board, text: &str) {
    if let Err(error) = read_moves(text, Some(board)) {
        assert_plain(error);
    }
    let names: Vec<_> = (0..1000).map_while(|position| board.name(position)).collect();
    assert!(!board.has_names() || names.len() == board.cards().unwrap().min(1000));
    for (position, name) in names.iter().enumerate() {
        assert_eq!(board.position(name), Some(position));
    }
    let list = names.iter().map(|name| name_in_list(name)).collect::<Vec<_>>().join(",");
    assert_plain(&list);
    assert_eq!(read_moves(&list, Some(board)).unwrap(), Vec::from_iter((0..names.len()).map(Move::Position)));
}
