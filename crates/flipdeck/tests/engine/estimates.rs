//! Estimates, against exact figures. The engine's own tests check how often the intervals hold.

use std::time::Duration;

use flipdeck::{Deal, Error, Quantity, Resource};

use crate::support::{deal_on, threads};

fn all_up(side: usize) -> Deal {
    deal_on(&format!("grid:{side}x{side}"), &"1".repeat(side * side))
}

#[test]
fn an_estimate_is_as_close_as_asked_and_says_what_it_is() {
    let deal: Deal = "10110/01011/11010/00101/10010/01100".parse().unwrap();
    let estimate = threads(2).estimate(&deal, Quantity::Orders, 2.0, 1).unwrap();
    let (log10, [low, high]) = estimate.log10.zip(estimate.interval).unwrap();
    assert!((low..high).contains(&314_797_709_570_600_929_516_921f64.log10()));
    assert!((log10 - low).max(high - log10) <= 1.02f64.log10());
    assert!(!estimate.is_exact() && estimate.to_string().starts_with("about 3.1"), "{estimate}");
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads() {
    for of in [Quantity::Orders, Quantity::Chance] {
        let estimate = |count, seed| threads(count).estimate(&all_up(7), of, 10.0, seed).unwrap();
        assert_eq!(estimate(1, 7), estimate(3, 7));
        assert_ne!(estimate(1, 7), estimate(1, 8));
    }
}

#[test]
fn easy_and_lost_deals_are_exact() {
    let cases = [
        ("0100110", Quantity::Orders, "exactly 78 orders", Some(78f64)),
        ("0100110", Quantity::Chance, "exactly 0.518518518519 chance of a win at random", Some(14.0 / 27.0)),
        ("100/000/000", Quantity::Orders, "exactly 144 orders", Some(144.0)),
        ("1./.1", Quantity::Orders, "exactly 2 orders", Some(2.0)),
        ("10/00", Quantity::Orders, "exactly 0 orders", None),
    ];
    for (deal, of, text, value) in cases {
        let estimate = threads(1).estimate(&deal.parse().unwrap(), of, 5.0, 1).unwrap();
        assert!(estimate.is_exact() && estimate.to_string() == text, "{estimate}");
        assert_eq!(estimate.interval, estimate.log10.map(|log10| [log10; 2]));
        assert_eq!(estimate.log10.map(|log10| log10 as f32), value.map(|value| value.log10() as f32));
    }
}

#[test]
fn islands_multiply_and_interleave() {
    let rows = ["11111.11111.1", "11111.11111..", "11111.11111.1", "11111.11111..", "11111.11111.."];
    let deal = rows.join("/").parse().unwrap();
    let estimate = threads(2).estimate(&deal, Quantity::Orders, 3.0, 1).unwrap();
    let (exact, [low, high]) =
        (threads(2).count(&deal).unwrap().to_f64().log10(), estimate.interval.unwrap());
    assert!(!estimate.is_exact() && (low..high).contains(&exact) && high - low <= 2.0 * 1.03f64.log10());
}

#[test]
fn a_spent_budget_leaves_the_interval_so_far() {
    let solver = threads(2).with_time_limit(Duration::from_millis(1500));
    let estimate = solver.estimate(&all_up(8), Quantity::Chance, 0.0001, 1).unwrap();
    assert_eq!((estimate.spent, estimate.is_exact()), (Some(Resource::Time), false));
    let at_once = threads(2).with_time_limit(Duration::ZERO).estimate(&all_up(8), Quantity::Orders, 5.0, 1);
    assert!(matches!(at_once, Err(Error::Unknown(Resource::Time))));
}

#[test]
fn bad_requests_are_refused() {
    for error in [0.0, -1.0, 101.0, f64::NAN] {
        assert!(matches!(
            threads(1).estimate(&all_up(2), Quantity::Orders, error, 1),
            Err(Error::Invalid(_))
        ));
    }
    let refusal = threads(1).estimate(&all_up(33), Quantity::Orders, 5.0, 1).unwrap_err().to_string();
    assert_eq!(refusal, "estimate is limited to 1,024 cards; this has 1,089");
}
