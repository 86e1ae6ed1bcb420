use serde_json::json;

use crate::support::{HARD, line};

const STRIP: &str = "111101010000/011001011101/111101011111";

#[test]
fn a_count_names_the_engine_that_made_it() {
    let answers = line("count --format json", format!("{STRIP}\n10/01\n010\n")).json();
    let engines: Vec<_> = answers.iter().map(|answer| &answer["engine"]).collect();
    assert_eq!(engines, ["treewidth", "search", "formula"]);
    assert_eq!(answers[0]["orders"], "15119437722345410290982609966577");
    assert_eq!(
        line("count 010 --engine treewidth --format csv", "").out,
        "deal,orders,engine,board\nb010,2,treewidth,row\n"
    );
}

#[test]
fn a_census_names_its_own_engine() {
    for (board, engine) in
        [("grid:2x3", "structure"), ("grid:2x3 --shard 0/2", "search"), ("row --cards 6", "formula")]
    {
        let census = line(&format!("census --board {board} --engine treewidth --format json"), "");
        assert_eq!(census.json()[0]["engine"], engine);
    }
}

#[test]
fn an_unknown_count_points_to_estimate() {
    let run = line(&format!("count {HARD} --engine treewidth --format json"), "");
    assert_eq!(
        (run.code, &run.json()[0]),
        (3, &json!({"deal": HARD, "orders": null, "engine": "treewidth", "board": "grid:8x8"}))
    );
    assert!(run.err.contains("`flipdeck estimate`"), "{run:?}");
}

#[test]
fn an_estimate_shows_its_interval_and_its_seed() {
    let fresh = line(&format!("estimate {HARD} --error 20%"), "");
    let (sentence, seed) = fresh.out.trim_end().split_once(", seed ").unwrap();
    assert!(
        fresh.code == 0 && sentence.starts_with("about ") && sentence.contains(" orders (95 %: "),
        "{fresh:?}"
    );
    assert_eq!(line(&format!("estimate {HARD} --error 20 --seed {seed} --threads 1"), "").out, fresh.out);
}

#[test]
fn estimates_of_a_batch_say_which_are_exact() {
    let answers =
        line("estimate --of chance --error 20 --seed 3 --format json", format!("{HARD}\n010\n11\n")).json();
    let figures = [&answers[0]["interval"][0], &answers[0]["log10"], &answers[0]["interval"][1]];
    assert!(answers[0]["exact"] == false && figures.map(|figure| figure.as_f64().unwrap()).is_sorted());
    let record = |deal, log10, interval| json!({"deal": deal, "of": "chance", "seed": "3", "log10": log10, "interval": interval, "exact": true, "board": "row"});
    assert_eq!(answers[1..], [record("010", Some(0.0), Some([0.0; 2])), record("11", None, None)]);
}

#[test]
fn at_a_time_limit_an_estimate_prints_what_it_has() {
    let run = line(&format!("estimate {HARD} --of chance --error 0.0001 --time-limit 2"), "");
    assert!(run.code == 3 && run.out.starts_with("about ") && run.err.contains("time limit"), "{run:?}");
    let run = line(&format!("estimate {HARD} --time-limit 0"), "");
    assert_eq!((run.code, &*run.out), (3, "unknown\n"));
}

#[test]
fn an_error_that_is_no_percentage_is_refused() {
    for error in ["0", "-5", "101", "nan", "five"] {
        let run = line(&format!("estimate 010 --error {error}"), "");
        assert!(run.code == 2 && run.err.contains("write a percentage"), "{run:?}");
    }
}
