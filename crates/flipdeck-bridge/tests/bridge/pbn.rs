use std::io::{self, Read};

use flipdeck_bridge::{Budget, Condition, Dealer};

use crate::Random;

/// `<1>` and `<2>` stand for deals in which North alone is known, and the answers shorten those hands likewise.
fn read(file: &str) -> Vec<String> {
    let file = file.replace("<1>", "N:AK32.QJT4.9654.3 - - -").replace("<2>", "N:...AKQJT98765432 - - -");
    let shorten =
        |line: String| line.replace("N S:AK32 H:QJT4 D:9654 C:3", "<1>").replace("N C:AKQJT98765432", "<2>");
    crate::read(file.as_bytes()).into_iter().map(shorten).collect()
}

#[test]
fn hands_run_clockwise_and_unknown_ones_are_skipped() {
    assert_eq!(
        read("[Board \"9\"]\n[Deal \"W:AKQJT98765432... - ..AKQJT98765432. ...AKQJT98765432\"]"),
        ["9 W S:AKQJT98765432", "9 E D:AKQJT98765432", "9 S C:AKQJT98765432"]
    );
}

#[test]
fn tags_may_share_a_line_span_lines_and_come_in_any_order() {
    assert_eq!(read("[Deal\"<1>\"] [ Board  \"1\" ]"), ["1 <1>"]);
    assert_eq!(read("[\n Deal {why not}\n \"<1>\"\n]\n[board\n\"1\"]"), ["1 <1>"]);
    assert_eq!(read("[Deal \"N:AK32.QJT4.9654.3 -\n- -\"]"), ["- <1>"]);
}

#[test]
fn the_first_of_a_repeated_tag_wins() {
    assert_eq!(read("[Board \"1\"][Deal \"<1>\"][Board \"2\"][Deal \"<1>\"]"), ["1 <1>"]);
}

#[test]
fn another_deal_starts_a_game_without_a_blank_line() {
    for (file, found) in [
        (r#"[Deal "<1>"][Deal "<2>"][Deal "<2>"][Deal "<1>"]"#, &["- <1>", "- <2>", "- <1>"][..]),
        (r#"[Board "1"][Deal "<1>"][Board "2"][Deal "<2>"][Deal "<1>"]"#, &["1 <1>", "2 <2>", "- <1>"]),
        (r#"[Deal "<1>"][Board "1"][Board "9"][Deal "<2>"][Board "2"]"#, &["1 <1>", "2 <2>"]),
        (r#"[Board "1"][Deal "<1>"][Board "2"][Board "3"][Deal "<2>"]"#, &["1 <1>", "3 <2>"]),
        (r#"[Deal "?"][Deal "<2>"]"#, &["- <2>"]),
    ] {
        assert_eq!(read(file), found, "{file}");
        assert_eq!(read(&file.replace(']', "]\n")), found, "{file}");
    }
}

#[test]
fn a_deal_outside_a_deal_tag_is_an_error() {
    for text in [
        "<2>",
        "Deal \"<2>\"]",
        "[Dael \"<2>\"]",
        "[Event \"Pairs] [Deal \"<2>\"]",
        "pn|a,b,c,d|md|1SAK32HQJT4D9654C3,,,|",
    ] {
        let found = read(&format!("[Deal \"<1>\"]\n\n{text}\n\n[Deal \"<1>\"]"));
        assert!(found.len() == 3 && found[1].starts_with("line 3, column "), "{text}: {found:?}");
    }
    assert_eq!(read("[Deal \"<1>\"]\n[Before \"<2>\"]\nHe held AK32.QJT4.9654.3 and passed."), ["- <1>"]);
}

#[test]
fn a_blank_line_ends_a_game_except_in_braces() {
    assert_eq!(read("[Board \"1\"]\n \t\n[Deal \"<1>\"]"), ["- <1>"]);
    assert_eq!(read("[Board \"1\"]\n{\n\n[Deal \"<2>\"]\n\n}\n[Deal \"<1>\"]"), ["1 <1>"]);
}

#[test]
fn comments_and_strings_are_inert_inside_each_other() {
    for text in [
        "; [Deal \"<2>\"]",
        "; {",
        "{ ; }",
        "{ { }",
        "{ \" }",
        "% [Deal \"<2>\"] {",
        "{\n% }",
        " % {\n[Deal \"<2>\"] }",
        "[Event \"{ ; [Deal \\\"<2>\\\"]\"]",
        "[Event \"ends in \\\\\"] {\n[Deal \"<2>\"]}",
        "[ScoreTable \"Names\"]\n1 \"A {B; C\" 50",
        "[Event \"never closed",
    ] {
        assert_eq!(read(&format!("[Board \"1\"]\n{text}\n[Deal \"<1>\"]")), ["1 <1>"], "{text}");
    }
    assert_eq!(read(r#"[Board "a\"b\\c\d"][Deal "<1>"]"#), [r#"a"b\c\d <1>"#]);
}

#[test]
fn values_are_inherited() {
    let file = "[Board \"1\"][Deal \"<1>\"]\n\n[Board \"#\"][Deal \"#\"]\n\n[Event \"\"]\n\n\
                [Board \"##7\"][Deal \"##<2>\"]\n\n{no game}\n\n[Event \"\"]\n\n[Deal \"<1>\"]\n\n[Event \"\"]";
    assert_eq!(read(file), ["1 <1>", "1 <1>", "7 <2>", "7 <2>", "7 <1>"]);
    assert_eq!(
        read("[Deal \"#\"]"),
        ["line 1, column 8: `#` repeats the value of an earlier game, but there is none"]
    );
}

#[test]
fn what_real_files_hold_is_read() {
    let file = "Sent by mail:\n\n{AK32.QJT4.9654.3\n}\n[Board \"?\"][Deal \"?\"]\n\n[Deal \"\"]\n\n[Board \"3\"]\n\n\
                [Board \"?\"][Deal \"n:SAK32.HQJ104.D9654.C3 ... - ?\"]\n\nBest wishes :-{ [see \"above\"";
    assert_eq!(read(file), ["- <1>"]);
    assert!(read("% PBN 2.1\n{ no game }\n").is_empty());
}

#[test]
fn an_end_position_is_skipped_with_a_note() {
    assert_eq!(
        read("[Deal \"N:AK... .AK.. ..AK. ...AK\"]"),
        ["note: line 1, column 8: skipped an end position, whose hands have fewer than 13 cards"]
    );
}

#[test]
fn a_bad_game_costs_only_itself() {
    for (tag, message) in [
        ("[Deal \"<1>\"]", ""),
        (
            "[Deal \"N:AK32.QJT4.9654.3 - - ...AKQJT98765432\"]",
            "column 31: the card 3C is held by both North and West",
        ),
        ("[Deal \"N:AK32.QJT4.9654.3 ...AKQ - -\"]", "column 27: East: a hand has 13 cards, but this has 3"),
        ("[Deal \"S:AK32.QJT4.9654.Z - - -\"]", "column 25: South: `Z` is no rank or suit"),
        ("[Deal \"S:AK33.QJT4.9654.3 - - -\"]", "column 13: South: the card 3S appears twice"),
        ("[Deal \"N:AK32.QJT4.9654.3 - -\"]", "column 8: a deal has four hands, but this has 3"),
        ("[Deal \"AK32.QJT4.9654.3 - - -\"]", "column 8: a deal starts with the seat"),
        ("[Deal “<1>”]", "column 2: the value of the Deal tag must stand in straight quotes"),
        ("[Deal \"<1>]\n[Result \"\"]", "column 8: the value of the Deal tag has no closing quote"),
    ] {
        let found = read(&format!("[Deal \"<2>\"]\n\n{tag}\n\n[Deal \"<2>\"]"));
        let expected = if message.is_empty() { "- <1>".to_owned() } else { format!("line 3, {message}") };
        assert!(found[1].starts_with(&expected), "{found:?}");
        assert_eq!([&found[..1], &found[2..]].concat(), ["- <2>", "- <2>"]);
    }
}

#[test]
fn an_open_brace_that_hides_deals_is_reported() {
    assert_eq!(
        read("[Deal \"<1>\"] { oops\n\n[Deal \"<2>\"]"),
        [
            "- <1>",
            "line 1, column 35: this `{` is never closed, so the deals after it were taken for a comment"
        ]
    );
}

#[test]
fn a_comment_that_ran_on_to_the_next_one_is_an_error() {
    let found = read("{ oops\n\n[ deal\t\"<2>\"]\n\n{ fine }\n[Deal \"<1>\"]");
    assert!(found[0].starts_with("line 1, column 1: the deals in this comment were not read"), "{found:?}");
    assert_eq!(found[1..], ["- <1>"]);
}

#[test]
fn a_word_in_brackets_is_no_tag() {
    assert_eq!(read("[Deal 1]\n[Board 7]\n[Deal \"<1>\"]\n\nA fine [deal], that."), ["- <1>"]);
}

/// Lines of a comment without end.
struct Chatter;

impl Read for Chatter {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        buffer.fill(b'a');
        buffer.iter_mut().step_by(4096).for_each(|byte| *byte = b'\n');
        Ok(buffer.len())
    }
}

#[test]
fn an_overlong_game_is_skipped_and_an_endless_one_stops() {
    let refusal = "line 1, column 1: the game is longer than the limit of 64 MiB; a blank line ends a game";
    let start = &b"[Deal \"N:AK32.QJT4.9654.3 - - -\"] {"[..];
    let long = start.chain(Chatter.take(64 << 20)).chain(&b"}\n\n[Deal \"E:...AKQJT98765432 - - -\"]"[..]);
    assert_eq!(crate::read(long), [refusal, "- E C:AKQJT98765432"]);
    assert_eq!(
        crate::read(start.chain(Chatter)),
        [refusal, "the game on line 1 has no end in 256 MiB, so the rest was not read"]
    );
}

/// A space before each line and after the colon keeps the reader off its paths for exported files.
#[test]
fn exported_games_read_as_loosely_written_ones_also_when_damaged() {
    let dealer = Dealer::new(&Condition::default(), &Budget::new()).unwrap();
    let mut random = Random(4);
    for (board, deal) in (1..2000).zip(dealer.deals(9)) {
        let mut game = deal.pbn(board).to_string();
        let at = game.find(':').unwrap() + 1 + random.below(67);
        game.replace_range(at..=at, random.pick(&["A", "2", "t", ".", " ", "x", "-", "\\"]));
        let loose = game.replace(':', ":  ").replace("\n[", "\n [");
        let without_column =
            |line: String| line.split_once(": ").map_or(line.clone(), |(_, cause)| cause.to_owned());
        let [fast, plain] =
            [game, loose].map(|text| read(&text).into_iter().map(without_column).collect::<Vec<_>>());
        assert_eq!(fast, plain);
    }
}
