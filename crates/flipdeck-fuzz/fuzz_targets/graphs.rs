#![no_main]

use flipdeck::Board;
use flipdeck::internal::{name_in_list, read_names};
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
    if let Err(error) = read_names(text, board) {
        assert_plain(error);
    }
    let names: Vec<_> = (0..1000).map_while(|position| board.name(position)).collect();
    assert!(!board.has_names() || names.len() == board.cards().unwrap().min(1000));
    for (position, name) in names.iter().enumerate() {
        assert_eq!(board.position(name), Some(position));
    }
    let list = names.iter().map(|name| name_in_list(name)).collect::<Vec<_>>().join(",");
    assert_plain(&list);
    assert_eq!(read_names(&list, board).unwrap(), names);
}
