//! Graphs with names, `--up`, and a census of many graphs.

use serde_json::json;
use tempfile::NamedTempFile;

use crate::support::{Run, line, run, words};

struct GraphFile(NamedTempFile);

impl GraphFile {
    fn new(text: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Self(file)
    }

    fn run(&self, family: &str, command: &str, input: &str) -> Run {
        let board = format!("--board={family}:{}", self.0.path().display());
        run(&[words(command), vec![&board]].concat(), input)
    }
}

#[test]
fn names_are_printed_and_read() {
    let star = GraphFile::new("10 30\n20 30\n30 40\n");
    let out = |command| star.run("graph", command, "").out;
    assert_eq!(out("solve --up 30 --positions"), "2 0 1 3\n");
    assert_eq!(out("solve --up 30 --names"), "30 10 20 40\n");
    assert_eq!(
        out("list --up 30 --names --skip 5 --format json"),
        "{\"moves\":[\"30\",\"40\",\"20\",\"10\"],\"names\":true}\n"
    );
    assert_eq!(out("check --up 30 --names --moves 30,40,10,20"), "won\n");
    assert_eq!(out("check 0010 --names --moves 2"), "illegal move at index 0: `2` is not in the deal\n");
    assert!(out("analyze --up 30 --names").contains("islands    [10 20 30 40]"));
    assert!(out("analyze --up 30 --names --format csv").contains("\nb0010,30,true,6,"));
    let analysis = &star.run("graph", "analyze --up 30 --names --format json", "").json()[0];
    assert_eq!((&analysis["moves"][0]["position"], &analysis["stranded"]), (&json!("30"), &json!(0)));
    assert_eq!(analysis["best_line"], json!(["30", "10", "20", "40"]));
    let verdict = &star.run("graph", "analyze --verdict --up 10,30 --names --format json", "").json()[0];
    assert_eq!(verdict["proof"]["cards"], json!(["10", "20", "30", "40"]));
    let steps = out("solve --up 30 --names --steps");
    assert!(
        steps.contains("card       10 20 30 40\n") && steps.contains("remove 30   1  1  .  1\n"),
        "{steps}"
    );
}

#[test]
fn any_name_survives_a_pipe() {
    let star = GraphFile::new("from;to\n=Al;Bo Li\n=Al;(0, 1)\n=Al;\"#a\"\"b\"\n=Al;7\n=Al;\u{1b}[2J\n");
    for format in ["text", "json", "csv"] {
        for printer in ["solve", "list --limit 1"] {
            let order = star.run("graph", &format!("{printer} --up =Al --names --format {format}"), "").out;
            assert!(
                order.contains("Bo Li") && !order.contains('\u{1b}') && !order.contains("\n="),
                "{order}"
            );
            assert_eq!(star.run("graph", "check --up =Al --names --moves -", &order).out, "won\n", "{order}");
        }
    }
}

#[test]
fn up_lists_the_face_up_cards() {
    let deal = |options: &str| line(&format!("count --format json {options}"), "").json()[0]["deal"].clone();
    assert_eq!(deal("--board grid:2x3 --up 5,1"), "010/001");
    assert_eq!(deal("--board graph6:Cs --up all"), "1111");
    assert_eq!(deal("--board grid:1x2 --up="), "00");
    for (options, message) in [
        ("--up 1", "--up: it needs a --board that has a size"),
        ("--up all --board ring", "--up: it needs a --board that has a size"),
        ("--up 4 --board grid:2x2", "--up: there is no position 4"),
        ("--up -1 --board grid:2x2", "--up: `-1` is not a position"),
        ("--up 1 10/00", "cannot be used with"),
    ] {
        let run = line(&format!("solve {options}"), "");
        assert!(run.code == 2 && run.err.contains(message), "{run:?}");
    }
    assert!(GraphFile::new("1 2").run("graph", "solve --up 0", "").err.contains("has no card `0`"));
}

#[test]
fn a_file_that_counts_from_1_gets_no_card_0_unasked() {
    let star = GraphFile::new("1 2\n1 3\n1 4\n");
    for command in ["census", "solve --up 1", "deal --bits"] {
        let run = star.run("edges", command, "");
        assert!(
            run.code == 2 && run.err.contains("no edge has card 0") && run.err.contains("`graph:`"),
            "{run:?}"
        );
    }
    assert_eq!(star.run("graph", "count --up 1", "").out, "6\n");
    assert_eq!(star.run("edges", "count 11000", "").out, "30\n");
    assert_eq!(star.run("edges", "census --cards 5 --format json", "").json()[0]["cards"], 5);
}

#[test]
fn each_graph_gets_its_summary_in_order() {
    let graphs = ">>graph6<<Cs\r\n# the rest\nC~\nCx?\n:Cdv\n";
    let text = line("census --boards -", graphs);
    assert_eq!(
        text.out,
        "graph6:Cs cards 4 deals 16 winnable 8 lost_despite_parity 0\n\
         graph6:C~ cards 4 deals 16 winnable 6 lost_despite_parity 2\n\
         invalid\n\
         graph6::Cdv cards 4 deals 16 winnable 8 lost_despite_parity 0\n"
    );
    assert!(text.code == 2 && text.err.contains("line 4, column 1: graph6 for 4 cards"), "{text:?}");

    for options in ["", " --orders --chance"] {
        let many = |format: &str| line(&format!("census --boards - --format {format}{options}"), "C~\n").out;
        let one =
            |format: &str| line(&format!("census --board graph6:C~ --format {format}{options}"), "").out;
        assert_eq!(many("json"), one("json"));
        let csv = one("csv");
        let (header, row) = csv.trim_end().split_once('\n').unwrap();
        let (bounds, blank) =
            if options.is_empty() { (",winnable_at_least,winnable_at_most", ",,") } else { ("", "") };
        assert_eq!(many("csv"), format!("{header}{bounds}\n{row}{blank}\n"));
        assert_eq!(line(&format!("census --boards - --format json{options}"), many("csv")).out, many("json"));
    }
}

#[test]
fn a_graph_that_is_too_hard_or_too_large_costs_only_itself() {
    let empty = |size: &str, pairs: usize| format!("{size}{}", "?".repeat(pairs.div_ceil(6)));
    let run = line(
        "census --boards - --engine search --time-limit 0.2 --format json",
        format!("{}\n@\n", empty("q", 50 * 49 / 2)),
    );
    let found = run.json();
    assert_eq!((run.code, &found[0]["cards"], &found[0]["winnable"]), (3, &json!(50), &json!(null)));
    assert_eq!(found[1]["winnable"], "1");
    let run = line("census --boards - --orders", format!("{}\n", empty("~?@@", 65 * 64 / 2)));
    assert!(run.out == "invalid\n" && run.err.contains("limited to 64 cards"), "{run:?}");
}
