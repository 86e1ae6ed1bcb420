//! The census of rows in shard format 2, and the figures of rows that need no census.

use flipdeck::{Board, Census, Engine, Error, Hardest, Shard, ShardFormat, Solver, Stats, Summary};
use serde_json::json;

use crate::support::{board, threads};

fn row(cards: usize) -> Census {
    Census::new(Board::row(), Some(cards)).unwrap()
}

fn part(cards: usize, index: u64, parts: u64, format: ShardFormat) -> (String, Summary) {
    let census = row(cards).with_shard(Shard::new(index, parts).unwrap()).with_shard_format(format);
    let stored = json!(threads(2).census(&census).unwrap()).to_string();
    (format!("{index}.json"), Summary::read(stored.as_bytes()).unwrap().remove(0))
}

#[test]
fn the_blocks_equal_the_kernel_on_every_key() {
    for cards in 0..=29 {
        let by_kernel = threads(2).census(&row(cards).with_shard_format(ShardFormat::One)).unwrap();
        assert_eq!(threads(2).census(&row(cards)).unwrap(), by_kernel);
    }
}

#[test]
fn neither_threads_nor_memory_change_a_digit() {
    assert_eq!(
        threads(1).with_memory_limit(0).census(&row(36)).unwrap(),
        threads(3).census(&row(36)).unwrap()
    );
}

#[test]
fn shards_merge_to_the_whole() {
    for (cards, parts) in [(0, 2), (1, 3), (2, 1), (9, 40), (22, 7), (33, 100)] {
        let shards: Vec<_> = (0..parts).map(|index| part(cards, index, parts, ShardFormat::Two)).collect();
        assert!(shards.iter().all(|(_, shard)| shard.format == 2));
        assert_eq!(Summary::merge(shards).unwrap(), threads(2).census(&row(cards)).unwrap());
    }
}

#[test]
fn a_mixture_of_formats_is_refused_by_name() {
    let refusal =
        Summary::merge([part(20, 0, 2, ShardFormat::One), part(20, 1, 2, ShardFormat::Two)]).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "1.json is from a census in shard format 2, not one in shard format 1 as 0.json is"
    );
}

#[test]
fn format_2_is_refused_where_it_does_not_apply() {
    let ring = Census::new(board("ring"), Some(9)).unwrap();
    let search = Solver::new().with_engine(Engine::Search);
    for (solver, census, cause) in [
        (threads(1), ring, "rows only"),
        (threads(1), row(9).with_chance(), "chances"),
        (search, row(9), "formula"),
    ] {
        let refusal = solver.census(&census.with_shard_format(ShardFormat::Two)).unwrap_err();
        assert!(matches!(&refusal, Error::Invalid(text) if text.contains(cause)), "{refusal}");
    }
}

#[test]
fn stored_shards_of_format_2_keep_their_deals() {
    for stored in Summary::read(&include_bytes!("../data/format-2/shards.jsonl")[..]).unwrap() {
        let shard = stored.shard.unwrap();
        assert_eq!(part(stored.cards, shard.index(), shard.parts(), ShardFormat::Two).1, stored);
    }
}

#[test]
fn a_checkpoint_resumes_in_its_own_format_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    let (half_done, census) =
        (include_str!("../data/format-2/checkpoint.json"), row(36).with_checkpoint(&file));
    std::fs::write(&file, half_done).unwrap();
    let refusal = threads(2).census(&census.clone().with_shard_format(ShardFormat::One)).unwrap_err();
    assert!(refusal.to_string().contains("belongs to a census in shard format 2"), "{refusal}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), half_done);
    assert_eq!(threads(2).census(&census).unwrap(), threads(2).census(&row(36)).unwrap());
    assert!(std::fs::read_to_string(&file).unwrap().starts_with(r#"{"format":2,"#));

    // Nothing but the checksum of the census inside covers the format.
    std::fs::write(&file, half_done.replacen(r#""format":2"#, r#""format":1"#, 1)).unwrap();
    assert!(threads(2).census(&census).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn the_hardest_row_is_that_of_the_census_and_is_proved_at_every_length() {
    for cards in 0..=20 {
        let census = threads(2).census(&row(cards).with_chance()).unwrap();
        assert_eq!(Hardest::of_row(cards).ok(), census.chance.unwrap().hardest, "{cards} cards");
    }
    // From the census, which takes minutes at this length.
    assert_eq!(Hardest::of_row(31).unwrap().chance.to_string(), "5.91346045851e-05");
    for cards in [33, 52, 127, 128] {
        let hardest = Hardest::of_row(cards).unwrap();
        let analysis = threads(1).analyze(&hardest.deal.parse().unwrap()).unwrap();
        assert_eq!(analysis.chance, Some(hardest.chance));
    }
}

#[test]
fn the_odd_counts_are_those_of_the_census_and_the_published_shares() {
    let odd = |cards: usize| Stats::of_row(cards).unwrap().odd_counts();
    for cards in 0..=31 {
        let census = threads(2).census(&row(cards)).unwrap();
        assert_eq!(odd(cards).unwrap().orders_odd, census.orders.unwrap().orders_odd, "{cards} cards");
    }
    let shares = [64, 96, 52, 60, 62].map(|cards| odd(cards).unwrap().odd_share);
    assert_eq!(shares, ["1/1", "1/2", "1/2", "29/64", "3991/8192"]);
    // No source has this one. A second program, which enumerates all submasks but those of three ones, agrees.
    assert_eq!(odd(63).unwrap().odd_share, "33331199/67108864");
    assert!(odd(127).is_err());
}

#[test]
fn a_shard_takes_format_2_where_that_applies_and_its_checkpoint_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let shard = row(24).with_shard(Shard::new(1, 3).unwrap());
    let format = |census: &Census| threads(2).census(census).unwrap().format;
    assert_eq!(
        (format(&shard), format(&row(12).with_chance().with_shard(Shard::new(1, 3).unwrap()))),
        (2, 1)
    );
    let saved = shard.with_checkpoint(folder.path().join("saved"));
    assert_eq!(format(&saved.clone().with_shard_format(ShardFormat::One)), 1);
    assert_eq!((format(&saved), threads(2).shard_format(&saved).unwrap()), (1, ShardFormat::One));
}
