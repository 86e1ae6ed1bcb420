use std::collections::HashMap;
use std::time::Duration;

use flipdeck::{Board, Deal, Dealer, Difficulty, Error, Monitor, Resource, Solver};

use crate::support::{board, threads};

fn draw(dealer: &Dealer, seed: u64, count: usize) -> Vec<Deal> {
    threads(2).deals(dealer, seed).unwrap().take(count).map(Result::unwrap).collect()
}

fn dealer(name: &str, cards: usize) -> Dealer {
    Dealer::new(board(name), Some(cards)).unwrap()
}

/// Users share seeds, so these stay the same in every version.
#[test]
fn the_seeds_of_plain_deals_are_pinned() {
    assert_eq!(draw(&dealer("row", 7), 1, 2)[1].to_names(), "5d 3d AH QS 6s as AD");
}

#[test]
fn dealing_obeys_the_time_limit_and_the_monitor() {
    let (hurried, monitor) = (threads(1).with_time_limit(Duration::ZERO), Monitor::new());
    let watched = threads(1).with_monitor(monitor.clone());
    let dealers =
        [dealer("row", 9), dealer("ring", 9).only_winnable(), dealer("grid:3x3", 9).only_winnable()];
    let mut supplies = dealers.each_ref().map(|dealer| watched.deals(dealer, 1).unwrap());
    monitor.cancel();
    for (dealer, supply) in dealers.iter().zip(&mut supplies) {
        let first = hurried.deals(dealer, 1).and_then(|mut deals| deals.next().unwrap());
        assert!(matches!(first, Err(Error::Unknown(Resource::Time))));
        assert!(matches!(supply.next(), Some(Err(Error::Cancelled))));
    }
}

#[test]
fn named_deals_read_back_and_have_the_faces_of_their_bits() {
    for (name, cards) in [("row", 0), ("row", 52), ("row", 53), ("grid:4x13", 52)] {
        for (named, bits) in
            draw(&dealer(name, cards), 9, 20).iter().zip(draw(&dealer(name, cards).without_names(), 9, 20))
        {
            assert_eq!(named.to_names().parse::<Deal>().unwrap().to_names(), named.to_names());
            assert_eq!(named.to_string(), bits.to_string());
            assert!((0..cards).all(|position| named.name(position).is_some() == (cards <= 52)));
        }
    }
}

#[test]
fn winnable_deals_are_uniform() {
    let triangle_and_loose_cards = Board::from_edges([(0, 2), (2, 5), (5, 0), (1, 3)]).unwrap();
    let bow_tie = Board::from_edges([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)]).unwrap();
    for (board, cards, winnable) in [
        (Board::row(), 5, 16),
        (Board::ring(), 4, 7),
        (board("grid:2x2"), 4, 7),
        (bow_tie, 5, 9),
        (triangle_and_loose_cards.clone(), 40, 6),
        (triangle_and_loose_cards, 140, 6),
    ] {
        let mut seen = HashMap::new();
        for deal in
            draw(&Dealer::new(board, Some(cards)).unwrap().without_names().only_winnable(), 1, 400 * winnable)
        {
            *seen.entry(deal).or_insert(0) += 1;
        }
        assert_eq!(seen.len(), winnable);
        assert!(
            seen.iter()
                .all(|(deal, times)| Solver::new().is_winnable(deal).unwrap() && (320..480).contains(times))
        );
    }
}

#[test]
fn difficulties_are_ordered_by_chance() {
    let chances = |difficulty| {
        let deals = draw(&dealer("grid:3x4", 12).with_difficulty(difficulty), 1, 40);
        let mut chances: Vec<_> =
            deals.iter().map(|deal| Solver::new().analyze(deal).unwrap().chance.unwrap().to_f64()).collect();
        chances.sort_by(f64::total_cmp);
        (chances[0], chances[39])
    };
    let [hard, medium, easy] = [Difficulty::Hard, Difficulty::Medium, Difficulty::Easy].map(chances);
    assert!(0.0 < hard.0 && hard.1 < medium.0 && medium.1 < easy.0);

    let refusal = |name, cards| {
        Solver::new()
            .deals(&dealer(name, cards).with_difficulty(Difficulty::Hard), 1)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal("row", 2), "no 2-card row deal is hard; use more cards");
    assert!(
        refusal("grid:5x13", 65).contains("limited to 64 cards")
            && refusal("row", 129).contains("limited to 128")
    );
}
