#![no_main]

use flipdeck::internal::{deal_entries, deal_of_entry};
use flipdeck::{Board, Cards, Deal, Solver};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut entries = deal_entries(file);
    while let Ok(Some(chunk)) = entries.next_chunk() {
        for entry in chunk.iter().flatten() {
            assert!(entry.extra(0).is_none_or(|board| board.line() == entry.line()));
            for board in [None, Some(Board::ring()), Board::torus(3, 3).ok()] {
                match deal_of_entry(&entry, board.as_ref()) {
                    Ok(deal) => check(&deal),
                    Err(error) => assert_plain(error),
                }
            }
        }
    }
});

fn check(deal: &Deal) {
    for text in [deal.to_string(), deal.to_names()] {
        assert_eq!(Deal::parse(&text, Some(deal.board())).unwrap().to_string(), deal.to_string());
    }
    if let Ok(Some(order)) = Solver::new().with_max_islands(500).solve(deal) {
        let mut cards = Cards::from(deal.clone());
        assert!(order.into_iter().all(|position| cards.remove(position).is_ok()) && cards.has_won());
    }
}
