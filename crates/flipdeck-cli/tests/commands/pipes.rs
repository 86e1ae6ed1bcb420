//! Our own output is our input.

use crate::support::line;

const FORMATS: [&str; 3] = ["text", "json", "csv"];

#[test]
fn printed_orders_are_checked() {
    for format in FORMATS {
        for (deal, printer) in [
            ("0100110", "solve"),
            ("100/000/000", "solve"),
            ("ah,3S,**", "solve --names"),
            ("0100110", "list --skip 77"),
            ("ah,3S,kc", "list --names --random 1"),
        ] {
            let order = line(&format!("{printer} {deal} --format {format}"), "").out;
            let run = line(&format!("check {deal} --moves -"), &order);
            assert_eq!((run.code, run.out.as_str()), (0, "won\n"), "{order}");
        }
        for printer in [format!("solve 11 --format {format}"), "list 11 --format csv".to_owned()] {
            let run = line("check 11 --moves -", line(&printer, "").out);
            assert!(run.code == 2 && run.out.is_empty() && run.err.contains("moves"), "{run:?}");
        }
    }
}

#[test]
fn each_record_is_an_order_of_its_own() {
    for format in ["json", "csv"] {
        let orders = line(&format!("list 010 --format {format}"), "").out;
        assert_eq!(line("check 010 --moves -", &orders).out, "won\nwon\n");
        let utf16: Vec<u8> = format!("\u{feff}{orders}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(line("check 010 --moves -", utf16).out, "won\nwon\n");
    }
    let run = line("check 010 --moves -", "moves\n1 0\n1 0 2\n");
    assert_eq!((run.code, run.out.as_str()), (1, "unfinished: 1 card left\nwon\n"));
    assert_eq!(line("check 010 --moves -", "sep=;\nMy games\ndeal;moves\nb010;1 0 2\n").out, "won\n");
    assert_eq!(line(r#"check --moves {"moves":[1,0,2]}"#, "010\n").out, "won\n");
    assert!(line("check --moves moves\n0\n1", "1\n").err.contains("one order for all its deals"));
}

#[test]
fn printed_deals_are_read() {
    for board in ["row", "grid:2x3", "ring"] {
        let count = format!("count --board {board}");
        for printer in
            ["deal --seed 1 --count 9", "deal --seed 1 --count 9 --bits", "census --each --orders --chance"]
        {
            let printed = FORMATS
                .map(|format| line(&format!("{printer} --cards 6 --board {board} --format {format}"), ""));
            let deals: String =
                printed[1].json().iter().map(|record| format!("{}\n", record["deal"])).collect();
            let expected = line(&count, &deals).out;
            assert!(expected.lines().count() >= 9 && !expected.contains("invalid"));
            printed.iter().for_each(|run| assert_eq!(line(&count, &run.out).out, expected, "{printer}"));
        }
    }
}

#[test]
fn answers_carry_their_deals() {
    for format in ["json", "csv"] {
        for printer in ["solve", "count", "list --limit 1"] {
            let answers = line(&format!("{printer} --format {format}"), "010\n1.1\n1/0\n").out;
            assert_eq!(line("count", answers).out, "2\n2\n1\n", "{printer}");
        }
    }
    assert_eq!(line("count", line("analyze 010 --format json", "").out).out, "2\n");
}
