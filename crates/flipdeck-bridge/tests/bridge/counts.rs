use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use flipdeck_bridge::{
    ALL_HANDS, Budget, Card, Condition, Dealer, Error, Exhausted, Measure, Row, Seat, Value, odds, table,
};

use crate::model::{self, choose};
use crate::{Random, count, rows};

fn rows_of(statistic: &str, given: &str) -> Result<Vec<Row>, Error> {
    table(&statistic.parse().unwrap(), Some(&given.parse().unwrap()), &Budget::new())
}

#[test]
fn known_conditions_have_their_counts() {
    for row in rows(include_str!("../data/odds.tsv")) {
        assert_eq!(count(row[0]).to_string(), row[1], "{}", row[0]);
    }
}

#[test]
fn every_table_sums_to_all_hands_and_agrees_with_the_odds() {
    assert_eq!(ALL_HANDS, choose(52, 13));
    for name in Measure::ALL.iter().map(|measure| measure.name()).chain(["pattern", "controls", "clubs"]) {
        let rows = table(&name.parse().unwrap(), None, &Budget::new()).unwrap();
        assert_eq!(rows.iter().map(|row| row.odds().hands()).sum::<u64>(), ALL_HANDS, "{name}");
        let row = rows[rows.len() / 3];
        let condition = match row.value() {
            Value::Pattern(pattern) => format!("shape(any {})", pattern.to_string().replace('-', "")),
            value => format!("{name} == {value}"),
        };
        assert_eq!(row.odds().hands(), count(&condition), "{condition}");
    }
}

#[test]
fn a_given_condition_is_the_whole_of_its_table() {
    let rows = rows_of("pattern", "balanced").unwrap();
    let shown: Vec<String> = rows.iter().map(|row| row.value().to_string()).collect();
    assert_eq!(shown, ["4-4-3-2", "5-3-3-2", "4-3-3-3"]);
    assert!(rows.iter().all(|row| row.odds().of() == count("balanced")));
    assert_eq!(rows_of("hcp", "hcp > 37"), Err(Error::Impossible));
    assert_eq!(rows_of("hcp(east)", "hcp(west) > 3"), Err(Error::TwoSeats(Seat::East, Seat::West)));
}

#[test]
fn conditions_on_many_single_cards_are_quick() {
    let held = |cards: &mut dyn Iterator<Item = Card>| {
        cards.map(|card| format!("hascard({card})")).collect::<Vec<_>>()
    };
    assert_eq!(count(&held(&mut Card::deck().step_by(4)).join(" and ")), 1);
    assert_eq!(count(&held(&mut Card::deck().step_by(2)).join(" or ")), ALL_HANDS - choose(26, 13));
    let sum = held(&mut Card::deck().step_by(2)).join(" + ");
    assert_eq!(count(&format!("{sum} == 5")), choose(26, 5) * choose(26, 8));
}

type Model = Box<dyn Fn(&[&str; 4]) -> i64>;

/// The cards of each suit that the random expressions ask about.
const TRACKED: [&str; 4] = ["AKQJT", "AKQJ", "AKQJ", "AKQJ2"];

fn random_term(random: &mut Random) -> (String, Model) {
    const NAMES: [&str; 12] = [
        "hcp",
        "ssp",
        "total_points",
        "losers",
        "controls",
        "aces",
        "kings",
        "queens",
        "jacks",
        "top3",
        "c13",
        "voids",
    ];
    let (suit, name) = (random.below(4), random.pick(&NAMES));
    let suit_name = ["spades", "hearts", "diamonds", "clubs"][suit];
    match random.below(7) {
        0 | 1 => {
            (name.into(), Box::new(move |hand| hand.iter().map(|held| model::measure(name, held)).sum()))
        }
        2 => (format!("{name}({suit_name})"), Box::new(move |hand| model::measure(name, hand[suit]))),
        3 => (suit_name.into(), Box::new(move |hand| hand[suit].len() as i64)),
        4 => {
            let rank = char::from(random.pick(TRACKED[suit].as_bytes()));
            (
                format!("hascard({rank}{})", &suit_name[..1]),
                Box::new(move |hand| hand[suit].contains(rank).into()),
            )
        }
        5 => ("shape(any 5xxx)".into(), Box::new(|hand| hand.iter().any(|held| held.len() == 5).into())),
        // Large numbers spread the terms over several words.
        _ => {
            let number = random.pick(&[1, 2, 3, 5, 9, 30_000]);
            (number.to_string(), Box::new(move |_| number))
        }
    }
}

fn random_expression(random: &mut Random, depth: usize) -> (String, Model) {
    if depth == 0 {
        return random_term(random);
    }
    let [(a, left), (b, right), (c, third)] = [0, 1, 2].map(|side| {
        let depth = if side == 0 { depth - 1 } else { random.below(depth) };
        random_expression(random, depth)
    });
    let op = random
        .pick(&["+", "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or", "?", "not"]);
    // `!= 0` makes yes or no of any value, and `0 +` a number.
    let text = match op {
        "?" => format!("({a} != 0 ? {b} : {c})"),
        "not" => format!("(not {a} != 0)"),
        "and" | "or" => format!("({a} != 0 {op} {b} != 0 {op} {c} != 0)"),
        _ => format!("((0 + {a}) {op} (0 + {b}))"),
    };
    let value = move |hand: &[&str; 4]| {
        let (a, b) = (left(hand), right(hand));
        match op {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" | "%" if b == 0 => 0,
            "/" => a / b,
            "%" => a % b,
            "<" => (a < b).into(),
            "<=" => (a <= b).into(),
            ">" => (a > b).into(),
            ">=" => (a >= b).into(),
            "==" => (a == b).into(),
            "!=" => (a != b).into(),
            "and" => (a != 0 && b != 0 && third(hand) != 0).into(),
            "or" => (a != 0 || b != 0 || third(hand) != 0).into(),
            "not" => (a == 0).into(),
            _ if a != 0 => b,
            _ => third(hand),
        }
    };
    (text, Box::new(value))
}

/// Every choice of tracked cards in a suit, filled up with `x`, and how many holdings it stands for.
fn holdings(tracked: &str, length: usize) -> Vec<(String, u64)> {
    let choices = (0..1 << tracked.len()).map(|bits| model::subset(tracked, bits));
    let filled = choices.filter(|cards| cards.len() <= length).map(|cards| {
        let small = length - cards.len();
        (cards + &"x".repeat(small), choose(13 - tracked.len() as u64, small as u64))
    });
    filled.filter(|&(_, ways)| ways > 0).collect()
}

#[test]
fn random_tables_equal_those_of_the_model() {
    const LARGE: u64 = 1 << 40;

    let shapes =
        [[5, 0, 7, 1], [1, 2, 1, 9], [2, 5, 0, 6], [9, 1, 3, 0], [0, 3, 5, 5], [6, 1, 1, 5], [0, 9, 2, 2]];
    let (mut random, mut varied) = (Random(1), 0);
    for round in 0..150 {
        let (given, meets) = random_expression(&mut random, round % 3);
        let (statistic, value) = random_expression(&mut random, 1 + round % 4);
        let chosen = [shapes[round % 7], shapes[(round + 1 + random.below(6)) % 7]];
        let mut expected = BTreeMap::new();
        for shape in chosen {
            let [s, h, d, c] = [0, 1, 2, 3].map(|suit| holdings(TRACKED[suit], shape[suit]));
            for (s, h) in s.iter().flat_map(|s| h.iter().map(move |h| (s, h))) {
                for (d, c) in d.iter().flat_map(|d| c.iter().map(move |c| (d, c))) {
                    let hand = [&s.0, &h.0, &d.0, &c.0].map(String::as_str);
                    if meets(&hand) != 0 {
                        *expected.entry(Value::Number(value(&hand))).or_insert(0) += s.1 * h.1 * d.1 * c.1;
                    }
                }
            }
        }
        let [one, other] = chosen.map(|shape| shape.map(|length| length.to_string()).concat());
        let given = format!("shape({one} + {other}) and {given} != 0");
        let rows = rows_of(&statistic, &given).unwrap_or_default();
        let found: BTreeMap<Value, u64> = rows.iter().map(|row| (row.value(), row.odds().hands())).collect();
        assert_eq!(found, expected, "{statistic} given {given}");
        // Beside two sums of over 40 bits each, the terms do not fit one word.
        let wide = format!("{given} and (aces * {LARGE} + 1) % 2 == (kings * {LARGE} + 1) % 2");
        assert_eq!(rows_of(&statistic, &wide).unwrap_or_default(), rows, "{statistic} given {wide}");
        varied += usize::from(found.len() > 1);
    }
    assert!(varied > 50, "{varied}");
}

#[test]
fn terms_that_fill_several_words_count_the_same() {
    let wide =
        "hcp * 1000000000000 > controls * 3000000000000 and jacks * 1000000000000 < queens * 1000000000000";
    assert_eq!(count(wide), count("hcp > controls * 3 and jacks < queens"));
    assert_eq!(count("hcp * 1000000000000 > 20000000000000 and c13 * 1000000000000 > 0"), count("hcp > 20"));
    let given = |text: &str| {
        rows_of("total_points - 2 * hcp(hearts)", &format!("{text} and top5(clubs) > 1")).unwrap()
    };
    assert_eq!(given(wide), given("hcp > controls * 3 and jacks < queens"));
}

/// Tells every hand from every other, so that no budget suffices.
fn hopeless() -> Condition {
    let weighted = Card::deck().enumerate().map(|(at, card)| format!("{} * hascard({card})", 1u64 << at));
    format!("({}) % 1001 == 7", weighted.collect::<Vec<_>>().join(" + ")).parse().unwrap()
}

#[test]
fn a_spent_budget_is_its_own_error() {
    let memory = Budget::new().with_memory_limit(4 << 20);
    assert_eq!(odds(&hopeless(), &memory), Err(Exhausted::Memory.into()));
    assert_eq!(Dealer::new(&hopeless(), &memory).unwrap_err(), Exhausted::Memory.into());
    assert_eq!(table(&"hcp".parse().unwrap(), Some(&hopeless()), &memory), Err(Exhausted::Memory.into()));
    assert_eq!(odds(&"hcp == 37".parse().unwrap(), &memory).unwrap().hands(), 4);

    let time = Budget::new().with_time_limit(Duration::from_millis(50));
    assert_eq!(odds(&hopeless(), &time), Err(Exhausted::Time.into()));

    let flag = Arc::new(AtomicBool::new(false));
    let budget = Budget::new().with_cancel_flag(flag.clone());
    let worker = std::thread::spawn(move || odds(&hopeless(), &budget));
    std::thread::sleep(Duration::from_millis(20));
    flag.store(true, Ordering::Relaxed);
    assert_eq!(worker.join().unwrap(), Err(Exhausted::Cancelled.into()));
}
