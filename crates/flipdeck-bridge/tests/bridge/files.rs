//! What holds for every format.

use std::io::{self, Read};

use flipdeck_bridge::HandReader;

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
            assert!(is_hand || line.contains(", column "), "{line} from {}", String::from_utf8_lossy(&bytes));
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
