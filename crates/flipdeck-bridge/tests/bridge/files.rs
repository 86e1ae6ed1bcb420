//! What holds for every format.

use std::io::{self, Read};

use flipdeck_bridge::{Encoding, HandReader};

use crate::{Random, read};

const HAND: &str = "S:AK32 H:QJT4 D:9654 C:3";

const SAMPLES: [&str; 8] = [
    "# mine\nAK32.QJT4.9654.3\n\n♠AK32 ♥QJT4 ♦9654 ♣3 # again\n",
    "Club night\nid;Hand\n1;AK32.QJT4.9654.3\n2;\"AK32 QJT4 9654 3\"\n",
    "{\"hand\":\"AK32.QJT4.9654.3\"}\n{\"hand\":\"S:AK32 H:QJT4 D:9654 C:3\"}\n",
    "N:AK32.QJT4.9654.3 - - -\nw AK32.QJT4.9654.3\n",
    "id;Deal\n1;N:AK32.QJT4.9654.3 - - -\n2;\"E:- AK32.QJT4.9654.3 - -\"\n",
    "{\"deal\":\"N:AK32.QJT4.9654.3 - - -\"}\n{\"deal\":\"S:AK32.QJT4.9654.3 - - -\"}\n",
    "% PBN\n[Board \"é\"] {a\n\n}\n[Deal \"N:AK32.QJT4.9654.3 - - -\"] ; b\n\n[Deal \"#\"]\n",
    "pn|é|md|1SAK32HQJT4D9654C3,,,|ah|1|\nqx|2|md|2,SAK32HQJT4D9654C3|\n",
];

/// Hands on a byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for sample in SAMPLES {
        let expected = read(sample.as_bytes());
        assert!(expected.len() == 2 && expected.iter().all(|line| line.ends_with(HAND)), "{expected:?}");
        let utf16: Vec<u8> = format!("\u{feff}{sample}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            sample.to_owned(),
            sample.replace('\n', "\r\n"),
            sample.replace('\n', "\r"),
            sample.replace('\n', " \u{a0}\n"),
            format!("\u{feff}\n\n{}", sample.trim_end()),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(read(&bytes[..]), expected, "{sample}");
            assert_eq!(read(Trickle(&bytes)), expected, "{sample}");
        }
    }
}

#[test]
fn a_bad_line_keeps_its_place() {
    let file = "['AS', 'KS']\nAK32.QJT4.9654.3\n  AK32.QJT4.9654.33\nAK32.QJT4.9654.3";
    let errors = [
        "line 1, column 1: a hand has 13 cards, but this has 2",
        "line 3, column 19: the card 3C appears twice",
    ];
    assert_eq!(read(file.as_bytes()), [errors[0], HAND, errors[1], HAND]);
}

#[test]
fn one_odd_line_does_not_decide_the_format() {
    for line in ["[AK32", "{AS KS", "{'AS', 'KS'}", "[Deal 1]"] {
        assert!(read(line.as_bytes())[0].starts_with("line 1, column "), "{line}");
        assert_eq!(read(format!("{line}\n{HAND}").as_bytes())[1..], [HAND], "{line}");
    }
    for line in ["; S:AK32 H:QJT4 D:9654 C:3", "{\"Bridge\": a game}", "[Event\n\"Pairs\"]"] {
        let file = format!("{line}\n[Deal \"N:AK32.QJT4.9654.3 - - -\"]");
        assert_eq!(read(file.as_bytes()), [format!("- N {HAND}")], "{line}");
    }
}

#[test]
fn hands_come_before_the_file_ends() {
    for game in ["AK32.QJT4.9654.3\n", "[Deal \"N:AK32.QJT4.9654.3 - - -\"]\n\n", "md|1SAK32HQJT4D9654C3|\n"]
    {
        let games = game.repeat(3);
        let mut reader = HandReader::new(games.as_bytes().chain(io::repeat(b'\n')));
        assert!(matches!([reader.next(), reader.next_ready()], [Some(Ok(_)), Some(Ok(_))]), "{game}");
    }
}

#[test]
fn damaged_files_give_whole_hands_or_placed_errors() {
    let mut random = Random(2);
    for _ in 0..3000 {
        let mut bytes = random.pick(&SAMPLES).as_bytes().to_vec();
        for _ in 0..=random.below(4) {
            let at = 2 + random.below(bytes.len() - 2);
            match random.below(3) {
                0 => drop(bytes.remove(at)),
                _ => bytes.insert(at, random.pick(b"\n\n\"\\{}[];%#|,.:- xAS1\xe2\0")),
            }
        }
        for line in read(&bytes[..]) {
            let cards = line.rsplit_once("S:").map(|(_, hand)| format!("S:{hand}"));
            let is_hand = cards.is_some_and(|cards| cards.parse::<flipdeck_bridge::BridgeHand>().is_ok());
            let is_error = line.contains(", column ") || line.starts_with("this is not text");
            assert!(is_hand || is_error, "{line} from {}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_deal_may_stand_on_a_line_of_its_own() {
    let suits = "AKQJT98765432";
    let [n, e, s, w] = [0, 1, 2, 3].map(|at| format!("{}{suits}{}", ".".repeat(at), ".".repeat(3 - at)));
    let expected = ["N S", "E H", "S D", "W C"].map(|start| format!("- {start}:{suits}"));
    let closing = "Generated 1 hands\nProduced 1 hands\nInitial random seed 1\nTime needed    0.000 sec\n";
    for file in [
        format!("N:{n} {e} {s} {w}"),
        format!("n : {n}.\t{e} {s} {w} # a stray dot"),
        format!("n {n} e {e} s {s} w {w} \n{closing}"),
        format!("n {n} e {e} s {s} w {w} -7\n"),
        format!("n {n}\ne {e}\ns {s}\nw {w}\n{closing}"),
    ] {
        assert_eq!(read(file.as_bytes()), expected, "{file}");
    }
    for (line, error) in [
        (format!("n {n} e {n}"), "line 1, column 22: the card AS is held by both North and East"),
        (format!("n {n} n {e}"), "line 1, column 20: North has two hands"),
        (format!("n {n} {e}"), "line 1, column 20: expected a seat"),
        (format!("N:{n} {e} {s}"), "line 1, column 1: a deal has four hands, but this has 3"),
    ] {
        let found = read(line.as_bytes());
        assert!(found.len() == 1 && found[0].starts_with(error), "{found:?}");
    }
    let both = format!("deal,hand\nN:{n} {e} {s} {w},{e}\n");
    assert_eq!(read(both.as_bytes()), [format!("H:{suits}")]);
}

#[test]
fn a_stray_dot_is_dropped_where_that_leaves_no_doubt() {
    for line in ["AK32.QJT4.9654.3.", ".AK32.QJT4.9654.3", "AK32..QJT4.9654.3"] {
        assert_eq!(read(line.as_bytes()), [HAND], "{line}");
    }
    assert_eq!(read(&b"AK32.QJT4.96543.."[..]), ["S:AK32 H:QJT4 D:96543"]);
    for line in [".AK32.QJT4.96543.", "AK32..QJT4.96543.", "AK32.QJT4.9654.3.."] {
        assert!(read(line.as_bytes())[0].contains("four holdings"), "{line}");
    }
}

#[test]
fn text_that_cannot_be_decoded_is_refused_where_it_is_used() {
    let file = |text: &str| {
        let text = text.replace("<pbn>", "N:AK32.QJT4.9654.3 - - -").replace("<lin>", "1SAK32HQJT4D9654C3");
        text.chars().map(|symbol| symbol as u8).collect::<Vec<u8>>()
    };
    let western: Encoding = "windows-1252".parse().unwrap();
    for (text, place, meant) in [
        ("[Board \"Donné\"]\r\n[Deal \"<pbn>\"]\r\n\x1a", "line 1, column 13", "Donné N"),
        ("[Board \"1\"]\n[Deal \"<pbn>\u{a0}\"]", "line 2, column 32", "1 N"),
        ("md|<lin>|ah|Donné|", "line 1, column 30", "Donné S"),
        ("qx|é|md|<lin>|", "line 1, column 4", "é S"),
        ("md|<lin>\u{a0}|", "line 1, column 22", "- S"),
    ] {
        let found = read(&file(text)[..]);
        assert!(
            found.len() == 1 && found[0].starts_with(place) && found[0].contains("--encoding"),
            "{found:?}"
        );
        assert_eq!(read(western.decode(&file(text)[..])), [format!("{meant} {HAND}")]);
    }
    for (text, meant) in [
        ("[Event \"é\"] {é}\n[Board\u{a0}\"1\"][Deal \"<pbn>\"] ; é", "1 N"),
        ("pn|é|qx|é|\u{a0}md|<lin>|ah|1|nt|é|", "1 S"),
    ] {
        assert_eq!(read(&file(text)[..]), [format!("{meant} {HAND}")], "{text}");
    }
}

#[test]
fn a_table_may_have_a_column_for_each_suit_in_any_order() {
    for file in [
        "clubs,diamonds,hearts,spades\n3,9654,QJT4,AK32\n",
        "Club night\nid;H;S;C;D\n7;Q J 10 4;AK32;3;9654\n",
        "♦\t♣\t♠\t♥\n9654\t3\tAK32\tQJT4\n",
        "clubs,diamonds,hearts,spades,hand\n1,4,4,4,AK32.QJT4.9654.3\n",
    ] {
        assert_eq!(read(file.as_bytes()), [HAND], "{file}");
    }
    let rows =
        "clubs,diamonds,hearts,spades\nAK32,QJT4,96543,\n,-,AK32,QJT987654\nAK32,QJT4,9654,H3\nA,K,Q,J\n";
    let expected = [
        "H:96543 D:QJT4 C:AK32",
        "S:QJT987654 H:AK32",
        "line 4, column 16: expected the ranks of one suit, such as AK32, or `-` for a void",
        "line 5, column 1: a hand has 13 cards, but this has 4",
    ];
    assert_eq!(read(rows.as_bytes()), expected);
}

#[test]
fn no_hand_is_read_below_suits_in_another_order() {
    for header in ["clubs diamonds hearts spades", "C/D/H/S", "club,diamonds,H,♠", "My hands (♣ ♦ ♥ ♠)"]
    {
        let found = read(format!("{header}\nAK32 QJT4 9654 3\n").as_bytes());
        assert!(found.len() == 1 && found[0].contains("this header has another order"), "{found:?}");
    }
    assert_eq!(read(format!("C 3 D 9654 H QJT4 S AK33\n{HAND}").as_bytes())[1..], [HAND]);
}
