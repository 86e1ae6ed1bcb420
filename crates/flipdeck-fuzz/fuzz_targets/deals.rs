#![no_main]

use flipdeck::formats::DealFile;
use flipdeck::{Board, Cards, Deal, Solver};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [None, Some(Board::ring()), Board::torus(3, 3).ok()].map(DealFile::new) {
        for deal in file.entries(bytes).read_each(|entry| file.deal(&entry?)).flatten() {
            match deal {
                Ok(deal) => check(&deal),
                Err(error) => assert_plain(error),
            }
        }
    }
});

fn check(deal: &Deal) {
    for text in [deal.to_string(), deal.to_names()] {
        assert_eq!(Deal::parse(&text, Some(deal.board())).unwrap().to_string(), deal.to_string());
    }
    if !deal.board().shows_in_deals() {
        assert_eq!(deal.to_text().parse::<Deal>().unwrap().board(), deal.board());
    }
    if let Ok(Some(order)) = Solver::new().with_max_islands(500).solve(deal) {
        let mut cards = Cards::from(deal.clone());
        assert!(order.into_iter().all(|position| cards.remove(position).is_ok()) && cards.has_won());
    }
}
