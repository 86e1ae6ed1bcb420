//! Shards and checkpoints. The files in `data/format-1` were written by the first release, and have to open in
//! every later one.

use std::fs;
use std::time::Duration;

use flipdeck::{Board, Census, Engine, Error, Shard, ShardFormat, Solver, Summary};
use serde_json::json;

use crate::support::{board, engines};

fn shard(name: &str, cards: usize, part: &str) -> Summary {
    Solver::new()
        .census(&Census::new(board(name), Some(cards)).unwrap().with_shard(part.parse().unwrap()))
        .unwrap()
}

fn refusal(shards: &[Summary]) -> String {
    Summary::merge(shards.iter().zip('a'..).map(|(shard, name)| (name.to_string(), shard.clone())))
        .unwrap_err()
        .to_string()
}

#[test]
fn merge_names_what_is_wrong() {
    let first = shard("row", 9, "0/3");
    let with = |other: Summary| refusal(&[first.clone(), other]);
    assert_eq!(refusal(std::slice::from_ref(&first)), "missing 2 of 3 parts: 1/3, 2/3");
    assert_eq!(with(first.clone()), "part 0/3 is repeated: in a and in b");
    assert_eq!(with(shard("row", 9, "1/4")), "b is part 1/4, but a is one of 3 parts");
    assert_eq!(with(shard("row", 8, "1/3")), "b is from a census of 8 cards, not one of 9 cards as a is");
    assert!(with(shard("ring", 9, "1/3")).contains("on ring, not one on row"));
    assert!(refusal(&[shard("row", 64, "1/72057594037927936")]).starts_with("missing 72057594037927935 of"));

    let on_graph = |edge, part| {
        let census = Census::new(Board::from_edges([edge]).unwrap(), Some(4)).unwrap();
        Solver::new().census(&census.with_shard(Shard::new(part, 2).unwrap())).unwrap()
    };
    assert!(refusal(&[on_graph((0, 1), 0), on_graph((0, 2), 1)]).contains("on the graph"));
    for text in ["3/3", "0/0", "1", "-1/2", "0/72057594037927937"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

/// Every shorter version of a file, and every version with one digit or letter changed.
fn damaged(text: &str) -> impl Iterator<Item = String> {
    let cut = (0..text.trim_end().len()).map(|len| text[..len].to_owned());
    // Earlier versions wrote neither key, so a file is whole without them.
    let names =
        ["lost_despite_parity", "error_log2"].map(|key| text.find(key).map_or(0..0, |at| at..at + key.len()));
    let changed = text.char_indices().filter(move |(at, symbol)| {
        symbol.is_ascii_alphanumeric() && !names.iter().any(|name| name.contains(at))
    });
    cut.chain(changed.map(|(at, symbol)| {
        format!("{}{}{}", &text[..at], if symbol == '1' { '2' } else { '1' }, &text[at + 1..])
    }))
}

#[test]
fn no_damaged_shard_is_read() {
    let census = Census::new(board("grid:2x3"), None).unwrap().with_orders().with_chance();
    let summary = Solver::new().census(&census.with_shard("0/2".parse().unwrap())).unwrap();
    for text in damaged(&json!(summary).to_string()) {
        assert!(Summary::read(text.as_bytes()).is_err(), "{text}");
    }
    let reformatted = serde_json::to_string_pretty(&json!(summary)).unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{reformatted}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Summary::read(&utf16[..]).unwrap(), [summary]);
    assert!(Summary::read(&b"{\"format\": 3}"[..]).unwrap_err().to_string().contains("has format 3"));
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let census = |cards| Census::new(Board::row(), Some(cards)).unwrap().with_checkpoint(&path);
    let [formula, search] = engines();
    let whole = formula.census(&census(5)).unwrap();
    let good = fs::read_to_string(&path).unwrap();
    assert_eq!(formula.census(&census(5)).unwrap(), whole);
    assert!(Summary::read(good.as_bytes()).unwrap_err().to_string().contains("is a checkpoint"));
    let sample = br#"{"format":1,"sampled":10,"winnable":"4"}"#;
    assert!(Summary::read(&sample[..]).unwrap_err().to_string().contains("is a sample"));

    let others = [census(6), census(5).with_chance(), census(5).with_shard("0/2".parse().unwrap())];
    for (solver, census) in others.iter().map(|census| (&formula, census)).chain([(&search, &census(5))]) {
        assert!(solver.census(census).unwrap_err().to_string().contains("this checkpoint belongs to"));
        assert_eq!(fs::read_to_string(&path).unwrap(), good);
    }
    for text in damaged(&good).chain([json!(whole).to_string(), "my notes".to_owned()]) {
        fs::write(&path, &text).unwrap();
        assert!(matches!(formula.census(&census(5)), Err(Error::File { .. })), "{text}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    assert!(formula.census(&census(5).with_checkpoint(folder.path().join("absent/saved"))).is_err());
}

#[test]
fn a_census_that_is_stopped_again_and_again_ends_with_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let census = Census::new(board("grid:2x7"), None).unwrap().with_orders().with_chance();
    for engine in [Engine::Search, Engine::Structure] {
        let (saved, mut stops) = (census.clone().with_checkpoint(folder.path().join(engine.to_string())), 0);
        let solver = Solver::new().with_engine(engine);
        let resumed = loop {
            match solver.clone().with_time_limit(Duration::from_micros(100 * stops * stops)).census(&saved) {
                Err(Error::Unknown(_)) => stops += 1,
                result => break result.unwrap(),
            }
        };
        assert!(stops > 0);
        assert_eq!(resumed, solver.census(&census).unwrap());
    }
}

#[test]
fn stored_shards_merge_with_new_ones() {
    let stored = Summary::read(&include_bytes!("../data/format-1/shards.jsonl")[..]).unwrap();
    assert_eq!(stored.len(), 6);
    for old in stored {
        let board = Board::from_name(&old.board)
            .or_else(|_| Board::from_edges([(0, 1), (1, 2), (2, 0), (2, 3), (4, 5)]));
        let census = Census::new(board.unwrap(), Some(old.cards)).unwrap();
        let census = if old.chance.is_some() { census.with_orders().with_chance() } else { census };
        let mut new = json!(
            Solver::new()
                .census(&census.with_shard(old.shard.unwrap()).with_shard_format(ShardFormat::One))
                .unwrap()
        );
        if old.board.starts_with("edges:") {
            assert_eq!(new.as_object_mut().unwrap().remove("islands"), Some(json!(2)));
            (new["board"], new["checksum"]) = (json!(old.board), json!(old)["checksum"].clone());
        }
        let later_keys = ["orders_min", "orders_min_deal", "orders_max_deal", "extremes_checksum"];
        new.as_object_mut().unwrap().retain(|key, _| !later_keys.contains(&key.as_str()));
        assert_eq!(new, json!(old));
    }
}

#[test]
fn a_stored_checkpoint_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, census) = (folder.path().join("saved"), Census::new(Board::row(), Some(29)).unwrap());
    fs::write(&path, include_str!("../data/format-1/checkpoint.json")).unwrap();
    assert_eq!(
        Solver::new().census(&census.clone().with_checkpoint(path)).unwrap(),
        Solver::new().census(&census).unwrap()
    );
}
