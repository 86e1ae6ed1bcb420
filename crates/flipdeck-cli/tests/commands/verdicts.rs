use serde_json::json;

use crate::support::line;

#[test]
fn a_large_board_is_dealt_solved_and_checked() {
    let deal = line("deal --board torus:60x70 --winnable --bits --seed 3", "").out;
    let moves = line("solve --board torus:60x70", &deal).out;
    assert_eq!(moves.split(' ').count(), 4200);
    assert_eq!(line(&format!("check --board torus:60x70 {} --moves -", deal.trim()), moves).out, "won\n");
    let refusal = line("analyze --board torus:100x102 --up all", "");
    assert!(
        refusal.code == 2 && refusal.err.contains("past the verdict, is limited to 10,000 cards"),
        "{refusal:?}"
    );
}

#[test]
fn a_verdict_has_its_proof_in_every_format() {
    let deals = "010\n1.11\n";
    let json = line("analyze --verdict --format json", deals).json();
    assert_eq!((&json[0]["winnable"], &json[0]["proof"]), (&json!(true), &json!(null)));
    assert_eq!(json[1]["proof"], json!({ "rule": "parity", "cards": [2, 3] }));
    assert_eq!(line("analyze --format json", deals).json()[1]["proof"], json[1]["proof"]);
    let by_name = line("analyze --verdict --names --format json", "AH >< 2C 3C").json();
    assert_eq!(by_name[0]["proof"]["cards"], json!(["2C", "3C"]));
    let csv = line("analyze --verdict --format csv", deals).out;
    assert!(
        csv.starts_with("deal,winnable,reason,rule,board\nb010,true,") && csv.ends_with(",parity,row\n"),
        "{csv}"
    );
    assert_eq!(line("analyze --verdict", deals).out.lines().count(), 2);

    let unknown =
        line(&format!("analyze --verdict --format json --board grid:99x100 --time-limit 0 {:0<9900}", 1), "");
    assert_eq!((unknown.code, &unknown.json()[0]["winnable"]), (3, &json!(null)));
}

#[test]
fn an_answer_that_rests_on_chance_says_so() {
    // The complete graph on 40 cards, which is won with 20 of them face up.
    let complete = format!("graph6:g{}", "~".repeat(130));
    for (up, rests_on_chance) in [(20, false), (21, false), (22, true)] {
        for command in ["solve", "list --limit 0", "analyze --verdict"] {
            let run = line(&format!("{command} --board {complete} {:0<40}", "1".repeat(up)), "");
            assert!(run.code < 2 && run.err.contains("below 2^-128") == rests_on_chance, "{run:?}");
        }
    }
}
