use std::collections::HashSet;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use flipdeck::{Board, Census, Count, Engine, Filter, Record, Shard, ShardFormat, Solver, Stats, Summary};
use serde_json::{Value, json};

use crate::model::{Model, table};
use crate::support::{Dice, assert_close, board, engines, every_text, rows_of, threads};

fn row(cards: usize) -> Census {
    Census::new(Board::row(), Some(cards)).unwrap()
}

fn records(solver: &Solver, census: &Census) -> Vec<Record> {
    solver.records(census, Filter::All).unwrap().map(Result::unwrap).collect()
}

/// The keys that do not depend on the engine.
fn figures(summary: &Summary) -> Value {
    let mut figures = json!(summary);
    (figures["engine"], figures["checksum"]) = (Value::Null, Value::Null);
    figures
}

fn assert_sums_up(summary: &Summary, records: &[Record]) {
    let won: Vec<_> = records.iter().filter(|record| record.winnable).collect();
    let tally = |len: usize, bin: &dyn Fn(&Record) -> usize| {
        (0..len)
            .map(|index| Count::from(won.iter().filter(|record| bin(record) == index).count() as u128))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [&summary.deals, &summary.winnable],
        [&(records.len() as u128).into(), &(won.len() as u128).into()]
    );
    assert_eq!(
        summary.winnable_by_face_up,
        tally(summary.cards + 1, &|record| record.deal.to_string().matches('1').count())
    );
    if let Some(orders) = &summary.orders {
        let big = |record: &Record| UBig::from_le_bytes(&record.orders.as_ref().unwrap().to_le_bytes());
        let max = records.iter().map(big).max().unwrap_or_default();
        assert_eq!(orders.orders_total.to_string(), records.iter().map(big).sum::<UBig>().to_string());
        assert_eq!(orders.orders_max.to_string(), max.to_string());
        assert_eq!(
            orders.orders_odd,
            (won.iter().filter(|record| big(record).bit(0)).count() as u128).into()
        );
        assert_eq!(orders.histogram, tally(max.bit_len() + 1, &|record| big(record).bit_len()));
        assert_eq!(summary.extremes.is_none(), summary.board == "row");
        if let Some(extremes) = &summary.extremes {
            let min = won.iter().map(|record| big(record)).min();
            let first_with = |orders: Option<&UBig>| {
                won.iter()
                    .filter(|record| Some(&big(record)) == orders)
                    .map(|record| record.deal.to_string())
                    .min()
            };
            assert_eq!(extremes.orders_min.as_ref().map(Count::to_string), min.as_ref().map(UBig::to_string));
            assert_eq!(extremes.orders_min_deal, first_with(min.as_ref()));
            assert_eq!(extremes.orders_max_deal, first_with(Some(&max)));
        }
    }
    if let Some(chance) = summary.chance.as_ref().filter(|_| !won.is_empty()) {
        let rank = |record: &&Record| (record.chance.unwrap().to_f64().to_bits(), record.deal.to_string());
        let (hardest, expected) =
            (chance.hardest.as_ref().unwrap(), won.iter().copied().min_by_key(rank).unwrap());
        assert_eq!((&hardest.deal, Some(hardest.chance)), (&expected.deal.to_string(), expected.chance));
        let sum: f64 = won.iter().map(|record| record.chance.unwrap().to_f64()).sum();
        assert_close(chance.chance_mean, sum / won.len() as f64, "the mean");
    }
}

#[test]
fn known_censuses_of_rows() {
    for known in rows_of(include_str!("../data/row-census.tsv")).filter(|known| known[4] != "-") {
        let cards = known[0].parse().unwrap();
        for solver in engines().iter().take(if cards <= 24 { 2 } else { 1 }) {
            let summary =
                solver.census(&if cards <= 24 { row(cards).with_chance() } else { row(cards) }).unwrap();
            let orders = summary.orders.unwrap();
            assert_eq!(
                [summary.winnable, orders.orders_total, orders.orders_max, orders.orders_odd]
                    .map(|n| n.to_string()),
                known[1..5]
            );
            assert_eq!(summary.winnable_by_face_up, Stats::of_row(cards).unwrap().winnable_by_face_up);
            summary.chance.inspect(|chance| assert_eq!(chance.chance_mean.unwrap().to_string(), known[5]));
        }
    }
}

#[test]
fn known_censuses_of_boards() {
    for known in rows_of(include_str!("../data/board-census.tsv")) {
        let census = Census::new(board(known[0]), known[1].parse().ok()).unwrap();
        assert_eq!(threads(2).census(&census).unwrap().winnable.to_string(), known[2], "{}", known[0]);
    }
}

#[test]
fn the_kernel_equals_the_search_on_every_key() {
    let [formula, search] = engines();
    for cards in (0..=22).chain([26]) {
        let census = if cards <= 22 { row(cards).with_chance() } else { row(cards) };
        assert_eq!(figures(&formula.census(&census).unwrap()), figures(&search.census(&census).unwrap()));
    }
}

#[test]
fn a_small_memory_limit_changes_no_digit() {
    let (census, search) = (row(17).with_chance(), Solver::new().with_engine(Engine::Search));
    assert_eq!(
        search.census(&census).unwrap(),
        search.clone().with_memory_limit(4096).census(&census).unwrap()
    );
}

fn small_boards() -> Vec<(Board, usize, Model)> {
    let rows = (0..=9).map(|cards| ("row", cards));
    let others = [
        ("ring", 3),
        ("ring", 8),
        ("ring", 9),
        ("grid:1x1", 1),
        ("grid:1x4", 4),
        ("grid:2x2", 4),
        ("grid:3x3", 9),
        ("grid:5x2", 10),
        ("torus:3x3", 9),
        ("cylinder:3x3", 9),
        ("cylinder:2x5", 10),
        ("hex:3x3", 9),
        ("hex:2x5", 10),
        ("king:3x3", 9),
        ("king:2x5", 10),
        ("torus:3x4", 12),
    ];
    let named = rows.chain(others).map(|(name, cards)| (board(name), cards, Model::of(name, cards)));
    let graphs = [1, 3, 6, 10].map(|tenths| Dice(11).edges(8, tenths));
    named
        .chain(graphs.map(|edges| (Board::from_edges(edges.clone()).unwrap(), 8, Model::new(edges))))
        .collect()
}

#[test]
fn records_equal_the_model_and_orders_sum_to_a_factorial() {
    for (board, cards, mut model) in small_boards() {
        let (census, solver) =
            (Census::new(board, Some(cards)).unwrap().with_orders().with_chance(), threads(2));
        let (summary, records) = (solver.census(&census).unwrap(), records(&solver, &census));
        assert_sums_up(&summary, &records);
        assert_eq!(summary.orders.unwrap().orders_total, (1..=cards as u128).product::<u128>().into());
        for (record, text) in records.iter().zip(every_text(cards as u32, "01")) {
            let expected = model.figures(&table(&text));
            assert_eq!(record.deal.to_string().replace('/', ""), text);
            assert_eq!(
                (record.winnable, &record.orders),
                (expected.orders > 0, &Some(expected.orders.into())),
                "{text}"
            );
            assert_close(record.chance, expected.chance, &text);
        }
        for (filter, wins) in [(Filter::Winnable, true), (Filter::Lost, false)] {
            let kept = records.iter().filter(|record| record.winnable == wins).cloned();
            assert!(solver.records(&census, filter).unwrap().map(Result::unwrap).eq(kept));
        }
    }
}

fn merged(
    solver: &Solver,
    census: &Census,
    parts: u64,
    mut inspect: impl FnMut(&Census, &Summary),
) -> Summary {
    let part = |index| {
        let census = census.clone().with_shard(Shard::new(index, parts).unwrap());
        let summary = solver.census(&census).unwrap();
        inspect(&census, &summary);
        (index.to_string(), Summary::read(json!(summary).to_string().as_bytes()).unwrap().remove(0))
    };
    Summary::merge((0..parts).rev().map(part)).unwrap()
}

#[test]
fn shards_are_disjoint_cover_every_deal_and_merge_to_the_whole() {
    let solver = threads(2);
    for (board, cards, _) in small_boards() {
        let census = Census::new(board, Some(cards)).unwrap().with_orders().with_chance();
        for parts in [1, 3, 37] {
            let mut seen = HashSet::new();
            let whole = merged(&solver, &census, parts, |census, summary| {
                let records = records(&solver, census);
                assert_sums_up(summary, &records);
                assert!(records.into_iter().all(|record| seen.insert(record.deal)));
            });
            let visit = solver.clone().with_engine(whole.engine);
            assert_eq!((seen.len(), whole), (1 << cards, visit.census(&census).unwrap()));
        }
    }
    for (census, parts) in [(row(27), 7), (row(28), 100), (row(19).with_chance(), 11)] {
        assert_eq!(merged(&solver, &census, parts, |_, _| {}), solver.census(&census).unwrap());
    }
}

#[test]
fn small_shards_of_long_rows_equal_count_deal_by_deal() {
    let (mut dice, [formula, search]) = (Dice(12), engines());
    // Each size at which the kernel takes another limb or the search another integer, and the size before it.
    for cards in [20, 21, 24, 25, 32, 33, 35, 38, 39, 42, 43, 52, 53, 61, 62, 64] {
        let parts = (1 << (cards - 13)) + 1;
        for index in [0, dice.below(parts), parts - 1] {
            let census = row(cards)
                .with_shard(Shard::new(index as u64, parts as u64).unwrap())
                .with_shard_format(ShardFormat::One);
            let records = records(&formula, &census);
            assert_sums_up(&formula.census(&census).unwrap(), &records);
            for record in records.iter().step_by(7) {
                assert_eq!(record.orders, formula.count(&record.deal).ok());
            }
        }
        let parts = 1 << (cards - 6).min(56);
        let census =
            row(cards).with_chance().with_shard(Shard::new(dice.below(parts) as u64, parts as u64).unwrap());
        assert_eq!(records(&formula, &census), records(&search, &census));
        assert_sums_up(&search.census(&census).unwrap(), &records(&formula, &census));
        for record in records(&formula, &census).into_iter().step_by(29) {
            let analysis = search.analyze(&record.deal).unwrap();
            assert_eq!(record.orders, analysis.orders);
            assert_close(record.chance, analysis.chance.unwrap().to_f64(), "a long row");
        }
    }
}
