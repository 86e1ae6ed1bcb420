//! The census of the winnable deals by structure.

use serde_json::json;

use crate::support::line;

#[test]
fn a_limit_leaves_proved_bounds_and_the_same_command_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let census =
        format!("census --board torus:7x7 --format json --checkpoint {}/saved", folder.path().display());
    let stopped = line(&format!("{census} --time-limit 0"), "");
    let bounds = &stopped.json()[0];
    assert_eq!(
        (stopped.code, &bounds["winnable"], &bounds["engine"]),
        (3, &json!(null), &json!("structure"))
    );
    assert_eq!([&bounds["winnable_at_least"], &bounds["winnable_at_most"]], ["1", "281474976710656"]);
    for _ in 0..2 {
        let summary = &line(&census, "").json()[0];
        assert_eq!([&summary["winnable"], &summary["lost_despite_parity"]], ["281474976710607", "49"]);
    }
    assert!(line("census --board torus:7x7 --time-limit 0", "").out.starts_with("unknown\ndeals "));
}

#[test]
fn families_in_each_format() {
    let families =
        |format: &str| line(&format!("census --shape 1111./11111 --families --format {format}"), "");
    assert_eq!(families("text").out, "board  grid:2x5\ndeals  4\nrule   squares\n0 a a 0 .\n0 b b 0 .\n\n");
    assert_eq!(
        families("csv").out,
        "cards,base,flips,deals,rule,error_log2,board\n0 1 2 3 5 6 7 8,b00000000,1+2 6+7,4,squares,,grid:2x5\n"
    );
    assert_eq!(families("json").json()[0]["flips"], json!([[1, 2], [6, 7]]));
    assert_eq!(line("census --board grid:4x4 --families --orders", "").code, 2);
    assert_eq!(line("census --board grid:4x4 --families --engine search", "").code, 2);
}

#[test]
fn many_boards_go_with_records_families_and_samples_under_one_header() {
    let boards = "C~\nnot a graph\nC]\n";
    let rows = |options: &str| {
        let run = line(&format!("census --boards - {options} --format csv"), boards);
        assert_eq!(run.code, 2, "{run:?}");
        let commas = Vec::from_iter(run.out.lines().map(|row| row.matches(',').count()));
        assert!(commas.iter().all(|&count| count == commas[0]), "{run:?}");
        commas.len() - 2
    };
    assert_eq!(rows("--each"), 32);
    assert_eq!(rows("--each --only lost-despite-parity"), 3);
    assert_eq!(rows("--families"), 3);
    assert_eq!(rows("--sample 5 --each"), 10);
    assert_eq!(rows("--sample 5 --chance --orders"), 2);
    let alone = line("census --board graph6:C] --sample 500 --seed 3 --format json", "").json();
    assert_eq!(line("census --boards - --sample 500 --seed 3 --format json", "C~\nC]\n").json()[1], alone[0]);
    assert_ne!(alone[0]["lost_despite_parity"], "0");
}

#[test]
fn a_shard_says_so_if_the_whole_would_end_sooner() {
    let is_told =
        |options: &str| line(&format!("census {options} --time-limit 0.01"), "").err.contains("ends sooner");
    assert!(is_told("--board grid:6x6 --shard 0/4"));
    assert!(
        !is_told("--board grid:6x6 --shard 0/4 --engine search") && !is_told("--board grid:3x3 --shard 0/4")
    );
}
