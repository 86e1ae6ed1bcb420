//! What several fuzz targets share.

use flipdeck_bridge::{BridgeHand, Found, HandReader};

/// Reads a file of hands to its end. Every hand has to read back, and every message to be plain text.
pub fn read_hands(start: &str, rest: &[u8]) {
    for found in HandReader::new([start.as_bytes(), rest].concat().as_slice()) {
        match found {
            Ok(Found::Hand(record)) => {
                let text = record.hand().to_string();
                assert_eq!(text.parse::<BridgeHand>().unwrap().to_string(), text);
            }
            Ok(_) => {}
            Err(error) => assert_plain(error),
        }
    }
}

/// Echoed input may not reach a terminal as control characters.
pub fn assert_plain(message: impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}

/// A reader for each way to read a graph's file. The limit keeps a huge header from slowing the search.
pub fn board_readers() -> impl Iterator<Item = flipdeck::BoardReader> {
    let reader = flipdeck::BoardReader::new().with_memory_limit(1 << 20);
    flipdeck::GraphFormat::ALL.map(|format| reader.with_graph_format(format)).into_iter().chain([reader])
}
