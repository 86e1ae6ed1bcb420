use std::collections::HashMap;

use flipdeck::{Board, Deal, Dealer, Difficulty, Solver};

use crate::support::{board, threads};

fn draw(dealer: &Dealer, seed: u64, count: usize) -> Vec<Deal> {
    threads(2).deals(dealer, seed).unwrap().take(count).map(Result::unwrap).collect()
}

fn dealer(name: &str, cards: usize) -> Dealer {
    Dealer::new(board(name), Some(cards)).unwrap()
}

/// Users share seeds, so these may never change.
#[test]
fn seeds_are_pinned() {
    let second = |dealer: Dealer, seed| draw(&dealer, seed, 2).remove(1);
    assert_eq!(second(dealer("row", 7), 1).to_names(), "5d 3d AH QS 6s as AD");
    assert_eq!(
        second(dealer("row", 70).without_names().only_winnable(), u64::MAX).to_string(),
        "0111111100010010001010110000101100011001001010001010011101110111101111"
    );
    assert_eq!(second(dealer("grid:4x4", 16).only_winnable(), 2).to_string(), "0100/0100/1101/0001");
    assert_eq!(
        second(dealer("row", 20).with_difficulty(Difficulty::Hard), 3).to_string(),
        "11100111110101001101"
    );
    assert_eq!(second(dealer("ring", 12).with_difficulty(Difficulty::Easy), 4).to_string(), "010000011100");
    let order = Solver::new().random_solutions(&"1111111".parse().unwrap(), 5).unwrap().next();
    assert_eq!(format!("{:?}", order.unwrap().unwrap()), "[2, 4, 6, 5, 0, 1, 3]");
    assert_eq!(Solver::new().sample(&board("grid:5x5"), None, 1000, 6).unwrap().winnable.to_string(), "488");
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
    for (board, cards, winnable) in
        [(Board::row(), 5, 16), (board("grid:2x2"), 4, 7), (triangle_and_loose_cards, 40, 6)]
    {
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
