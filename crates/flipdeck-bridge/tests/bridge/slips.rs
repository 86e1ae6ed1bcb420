//! Conditions that say something else than was meant.

use std::num::NonZeroU64;

use flipdeck_bridge::{Budget, Condition, Error, Script, Statistic};

use crate::count;

/// What a message tells the user to write.
fn advice(message: &str) -> &str {
    let (_, rest) = message.split_once("write `").unwrap_or_else(|| panic!("no advice in: {message}"));
    rest.split('`').next().unwrap()
}

fn probability(script: &Script) -> f64 {
    script.query().odds(&Budget::new()).unwrap().probability()
}

#[test]
fn a_slip_is_refused_with_the_spelling_that_was_meant() {
    for (text, meant) in [
        ("4333", "shape(any 4333)"),
        ("hcp > 11 and 5332", "shape(any 5332)"),
        ("5-4-3-1", "shape(any 5431)"),
        ("15", "hcp == 15"),
        ("voids", "voids > 0"),
        ("balanced and not aces", "aces > 0"),
        ("(aces ? hcp : ltc) > 9", "aces > 0"),
        ("balanced ? hcp > 9 : aces", "(balanced ? hcp > 9 : aces) > 0"),
        ("spades == 5 or 6", "spades == 5 or spades == 6"),
        ("voids == 0 or 1", "voids == 0 or voids == 1"),
        ("spades != 5 or 6", "spades != 5 and spades != 6"),
        ("hcp ≥ 15 and 17", "hcp ≥ 15 and hcp <= 17"),
        ("spades == (5 or 6)", "spades == 5 or spades == 6"),
        ("spades == 5/6", "spades == 5 or spades == 6"),
        ("spades or hearts >= 5", "spades >= 5 or hearts >= 5"),
        ("(spades and hearts) >= 4", "spades >= 4 and hearts >= 4"),
        ("15-17 and balanced", "15 <= hcp <= 17"),
        ("hcp == 15-17", "15 <= hcp <= 17"),
        ("hcp == (15 – 17)", "15 <= hcp <= 17"),
        ("spades == 5 - 4", "4 <= spades <= 5"),
        ("hcp + ssp >= 9-6", "6 <= hcp + ssp <= 9"),
        ("hcp != 6-9", "not (6 <= hcp <= 9)"),
        ("hcp >= 15 <= 17", "hcp >= 15 and hcp <= 17"),
        ("hcp <= 17 <= 15", "hcp <= 17 and hcp <= 15"),
        ("15 >= hcp <= 17", "15 <= hcp <= 17"),
        ("17 <= hcp <= 15", "15 <= hcp <= 17"),
        ("spades > hearts < clubs", "spades > hearts and hearts < clubs"),
        ("spades == hearts == 4", "spades == hearts and hearts == 4"),
        ("spades == hearts >= 4", "spades == hearts and hearts >= 4"),
        ("spades > hearts == 1", "spades > hearts and hearts == 1"),
        ("(spades == hearts) == 4", "(spades == hearts) and hearts == 4"),
        ("hascard(AS) > 1", "hascard(AS)"),
        ("!hcp > 10", "not (hcp > 10)"),
        ("!spades == 1", "not (spades == 1)"),
        ("long = spades  condition long and balanced", "long > 0"),
    ] {
        let message = text.parse::<Condition>().expect_err(text).to_string();
        assert_eq!(advice(&message), meant, "{text}: {message}");
        assert!(format!("long = spades condition {meant}").parse::<Condition>().is_ok(), "{meant}");
    }
}

#[test]
fn a_yes_or_no_still_counts_as_1_or_0() {
    for (text, same) in [
        ("hascard(AS) + hascard(KS) == 2", "top2(spades) == 2"),
        ("hascard(AS) == 1", "aces(spades) > 0"),
        ("aces > hascard(AS)", "aces - aces(spades) > 0"),
        ("hcp > 10 == 0", "hcp <= 10"),
        ("spades > 4 == hearts > 4", "spades > 4 and hearts > 4 or spades < 5 and hearts < 5"),
        ("balanced ? hcp > 9 : 0", "balanced and hcp > 9"),
        ("strict = 1 condition strict and balanced", "balanced"),
        ("hcp >= 26 - 15", "hcp > 10"),
        ("hcp == 40 - 30 - aces", "hcp + aces == 10"),
        ("17 >= hcp >= 15", "14 < hcp < 18"),
    ] {
        assert_eq!(count(text), count(same), "{text}");
    }
}

#[test]
fn a_statistic_may_be_a_number_but_hold_no_slip() {
    assert!(["hcp", "balanced", "4333"].iter().all(|text| text.parse::<Statistic>().is_ok()));
    assert!(["spades or hearts", "hcp == 15-17"].iter().all(|text| text.parse::<Statistic>().is_err()));
}

#[test]
fn a_slip_in_a_script_is_refused_or_read_as_dealer_reads_it() {
    for (text, meant, in_dealer) in [
        ("15 <= hcp(north) <= 17", "15 <= hcp(north) and hcp(north) <= 17", "1"),
        ("hcp(north) >= 15 <= 17", "hcp(north) >= 15 and hcp(north) <= 17", "1"),
        ("2 >= aces(east) >= 1", "2 >= aces(east) and aces(east) >= 1", "aces(east) < 3"),
        ("not hcp(north) > 10", "not (hcp(north) > 10)", "0"),
        ("not aces(north) == 1", "not (aces(north) == 1)", "aces(north) == 0"),
        ("hcp(east) == 15-17", "hcp(east) >= 15 and hcp(east) <= 17", "0"),
        ("spades(east) == 5 or 6", "spades(east) == 5 or spades(east) == 6", "1"),
        ("aces(east) == 0 or 1", "aces(east) == 0 or aces(east) == 1", "1"),
        ("condition 4333", "shape(north, any 4333)", "1"),
        ("hascard(west, AS) == 2", "hascard(west, AS)", "0"),
        ("nt = 15 <= hcp(east) <= 17\ngood = nt\ncondition good", "15 <= hcp(east) and hcp(east) <= 17", "1"),
    ] {
        let message = text.parse::<Script>().expect_err(text).to_string();
        assert!(advice(&message) == meant && message.contains("--as-dealer"), "{text}: {message}");
        assert!(meant.parse::<Script>().is_ok(), "{meant}");
        let as_dealer = Script::read_as_dealer(text.as_bytes()).unwrap();
        assert_eq!(probability(&as_dealer), probability(&in_dealer.parse().unwrap()), "{text}");
    }
}

#[test]
fn a_script_keeps_the_idioms_of_c_and_may_have_a_slip_that_it_does_not_use() {
    for (text, same) in [
        ("aces(north) and not kings(north)", "aces(north) > 0 and kings(north) == 0"),
        ("not aces(north) == 0", "aces(north) > 0"),
        ("(aces(north) > 1) == 1", "aces(north) > 1"),
        ("unused = 1 < 2 < 3\ncondition aces(north) > 1 and 1", "aces(north) > 1"),
    ] {
        assert_eq!(probability(&text.parse().unwrap()), probability(&same.parse().unwrap()), "{text}");
    }
}

#[test]
fn a_condition_that_is_dropped_or_forgotten_is_refused() {
    for (text, message) in [
        (
            "hcp(north) > 9\nspades(north) > 4",
            "line 2, column 1: this second condition would replace the first",
        ),
        ("nt = hcp(north) >= 15 produce 3", "add `condition nt`"),
        ("# nothing", "the script is empty"),
    ] {
        assert!(text.parse::<Script>().unwrap_err().to_string().contains(message), "{text}");
        assert!(Script::parse_as_dealer(text).is_ok(), "{text}");
    }
}

#[test]
fn a_script_without_a_condition_has_deals_but_no_odds() {
    for text in ["nt = hcp(north) >= 15\naction printall", "predeal north SA", "produce 3"] {
        let (script, budget) = (text.parse::<Script>().unwrap(), Budget::new());
        assert_eq!(script.query().odds(&budget), Err(Error::NoCondition));
        assert_eq!(script.query().estimate(NonZeroU64::MIN, 1, &budget), Err(Error::NoCondition));
        assert!(script.query().deals(1, &budget).unwrap().next().unwrap().is_ok());
    }
}
