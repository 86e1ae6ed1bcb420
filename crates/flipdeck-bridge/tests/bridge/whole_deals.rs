//! Draws of whole deals from the full pack.

use std::collections::HashMap;
use std::time::Duration;

use flipdeck_bridge::Seat::{East, North, South, West};
use flipdeck_bridge::{Budget, Deal, Error, Exhausted, Seat, Suit, Value};

use crate::model::RANKS;
use crate::{misfit, query};

fn draw(condition: &str, count: usize, budget: &Budget) -> Vec<Deal> {
    query(condition).deals(1, budget).unwrap().take(count).map(Result::unwrap).collect()
}

type Measure = fn(&Deal) -> u8;

/// Some are of what a condition reads, and some of the cards that it leaves to pools.
const MEASURES: [(&str, Measure); 6] = [
    ("hcp(north)", |deal| deal.hand(North).hcp()),
    ("hcp(west)", |deal| deal.hand(West).hcp()),
    ("spades(south)", |deal| deal.hand(South).length(Suit::Spades)),
    ("clubs(north)", |deal| deal.hand(North).length(Suit::Clubs)),
    ("hearts(east)", |deal| deal.hand(East).length(Suit::Hearts)),
    ("hascard(south, 2S)", |deal| deal.hand(South).cards().any(|card| card.to_string() == "2S").into()),
];

/// Compares the deals with the exact tables of a condition.
fn assert_uniform(deals: &[Deal], condition: &str) {
    for (statistic, measure) in MEASURES {
        let mut seen: HashMap<Value, f64> = HashMap::new();
        deals.iter().for_each(|deal| *seen.entry(Value::Number(measure(deal).into())).or_default() += 1.0);
        let rows = query(condition).table(&statistic.parse().unwrap(), &Budget::new()).unwrap();
        let mut cells = Vec::new();
        // Rare values go into one cell with those after them.
        let mut open = (0.0, 0.0);
        for row in rows {
            open.0 += seen.remove(&row.value()).unwrap_or(0.0);
            open.1 += row.odds().probability() * deals.len() as f64;
            if open.1 >= 10.0 {
                cells.push(std::mem::take(&mut open));
            }
        }
        assert!(seen.is_empty(), "{statistic} is {seen:?} for {condition}");
        let misfit = misfit(cells.into_iter());
        assert!(misfit < 4.5, "{misfit} for {statistic} of {condition}");
    }
}

#[test]
fn deals_agree_with_the_exact_tables() {
    for condition in [
        "hcp(north) + hcp(south) >= 25",
        "hcp(north) + hcp(south) >= 36",
        "spades(north) >= 7 and hcp(north) >= 17 and hcp(south) >= 15",
    ] {
        let deals = draw(condition, 8000, &Budget::new());
        assert!(
            deals
                .iter()
                .all(|deal| Seat::ALL.iter().map(|&seat| deal.hand(seat).cards().count()).eq([13; 4]))
        );
        assert_uniform(&deals, condition);
    }
}

/// It says only that North has four spades or more, but by way of every card of three seats.
fn too_large_to_count() -> String {
    let term =
        |rank| format!("(1 - hascard(east, {rank}S) - hascard(south, {rank}S) - hascard(west, {rank}S))");
    format!("{} >= 4", RANKS.chars().map(term).collect::<Vec<_>>().join(" + "))
}

#[test]
fn a_condition_that_is_too_large_to_count_is_dealt_from_a_weaker_one() {
    let rare = "hcp(north) + hcp(south) >= 38";
    let (whole, budget) =
        (format!("{rare} and {}", too_large_to_count()), Budget::new().with_memory_limit(1 << 30));
    assert_eq!(query(&whole).odds(&budget), Err(Exhausted::Memory.into()));
    assert_uniform(&draw(&whole, 4000, &budget), &format!("{rare} and spades(north) >= 4"));

    let impossible = query(&format!("hcp(north) + hcp(south) > 40 and {}", too_large_to_count()));
    assert_eq!(impossible.deals(1, &budget).unwrap().collect::<Vec<_>>(), [Err(Error::NoDeal)]);
}

#[test]
fn the_rarest_deal_is_found_and_an_impossible_one_is_refused() {
    let one = "spades(north) == 13 and hearts(east) == 13 and diamonds(south) == 13";
    let suits = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
    assert_eq!(draw(one, 1, &Budget::new())[0].to_string(), suits);
    let none = query(&format!("{one} and hcp(west) == 9"));
    assert_eq!(none.deals(1, &Budget::new()).unwrap().collect::<Vec<_>>(), [Err(Error::NoDeal)]);
}

#[test]
fn a_seed_gives_the_same_deals_on_any_threads() {
    let threads = |threads: usize| Budget::new().with_threads(threads.try_into().unwrap());
    for (condition, last) in [
        ("hcp(north) > hcp(south)", "N:QJ652.J962.A9.AK 943.Q84.JT875.43 T87.AKT.Q3.T9652 AK.753.K642.QJ87"),
        (
            "hcp(east) + hcp(west) > 36",
            "N:87642.653.952.52 AJ5.AK74.T74.KQ7 93.QT982.J83.T63 KQT.J.AKQ6.AJ984",
        ),
    ] {
        let deals = draw(condition, 3000, &threads(1));
        assert_eq!(draw(condition, 3000, &threads(3)), deals);
        assert_eq!(deals[2999].to_string(), last);
    }
}

#[test]
fn the_time_limit_ends_the_deals() {
    let budget = Budget::new().with_time_limit(Duration::from_millis(20));
    let last = query("hcp(north) > hcp(south)").deals(1, &budget).unwrap().last();
    assert_eq!(last, Some(Err(Exhausted::Time.into())));
}
