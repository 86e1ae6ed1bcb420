#![no_main]

use flipdeck::{Board, Dealer, Picture, Solver};
use flipdeck_fuzz::assert_plain;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for board in [None, Some(Board::ring()), Board::torus(3, 3).ok()] {
        match Dealer::from_shape(text, board.as_ref()) {
            Ok(dealer) if dealer.shape().len() <= 200 => check(&dealer.only_winnable()),
            Ok(_) => {}
            Err(error) => assert_plain(error),
        }
    }
});

fn check(dealer: &Dealer) {
    let solver = Solver::new();
    let deal = solver.deals(dealer, 1).unwrap().next().unwrap().unwrap();
    assert_eq!(deal.to_string().replace('0', "1"), dealer.shape().to_string());
    let order = solver.solve(&deal).unwrap().unwrap();
    assert_eq!(Picture::solution(&deal, &order).unwrap().to_svg().matches("data-turn").count(), order.len());
}
