#![no_main]

use flipdeck::formats::OrderFile;
use flipdeck::{Cards, MoveReader};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut cards = Cards::new(["ah", "3S", "kc", "4h", "3D", "10H", "8d"]).unwrap();
    for marked in OrderFile::new(false).check(file, cards.deal()).into_iter().flatten() {
        match marked {
            Ok((mark, _)) => assert_eq!(mark.won, mark.left == 0 && mark.illegal_move.is_none()),
            Err(error) => assert_plain(error),
        }
    }
    for card in MoveReader::new(file) {
        let before = cards.clone();
        match card.map(|card| cards.remove(card).err()) {
            Ok(None) => assert_eq!(cards.remaining() + 1, before.remaining()),
            Ok(Some(_)) => assert_eq!(cards, before),
            Err(error) => assert_plain(error),
        }
    }
});
