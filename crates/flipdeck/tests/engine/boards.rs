use flipdeck::{Board, Census, Deal, Filter, Solver};

use crate::model::{Model, table};
use crate::support::{Dice, assert_as_modelled, board, deal_on, every_text, rows_of, threads};

#[test]
fn known_deals() {
    for row in rows_of(include_str!("../data/boards.tsv")) {
        let (deal, solver) = (deal_on(row[0], row[1]), threads(2));
        assert_eq!(solver.count(&deal).unwrap().to_string(), row[2], "{deal}");
        if row[3] != "-" {
            let analysis = solver.analyze(&deal).unwrap();
            assert_eq!(analysis.chance.unwrap().to_string(), row[3], "{deal}");
            assert!(row[4] == "-" || analysis.stranded.unwrap().to_string() == row[4], "{deal}");
        } else {
            let order = solver.solve(&deal).unwrap().unwrap();
            assert_eq!(Model::of(row[0], deal.len()).left_after(&table(row[1]), &order).to_string(), row[4]);
        }
    }
}

#[test]
fn named_boards_equal_the_model() {
    let (mut dice, solver) = (Dice(4), Solver::new());
    let rings = (3..=13).map(|cards| ("ring", cards));
    let small = [
        ("grid:1x5", 5),
        ("grid:5x1", 5),
        ("grid:2x2", 4),
        ("grid:2x5", 10),
        ("grid:4x3", 12),
        ("grid:3x5", 15),
    ];
    for (name, cards) in rings.chain(small).chain([
        ("grid:4x4", 16),
        ("cylinder:2x5", 10),
        ("cylinder:4x3", 12),
        ("hex:5x1", 5),
        ("hex:4x3", 12),
        ("hex:3x4", 12),
        ("king:1x5", 5),
        ("king:2x5", 10),
        ("king:4x3", 12),
        ("torus:3x3", 9),
        ("torus:3x4", 12),
        ("torus:4x4", 16),
    ]) {
        let mut model = Model::of(name, cards);
        for symbols in ["01", "0001", "0000111."].repeat(if cards > 14 { 8 } else { 40 }) {
            assert_as_modelled(&solver, &deal_on(name, &dice.text(cards, symbols)), &mut model);
        }
    }
}

#[test]
fn boards_that_fill_a_word_or_two_equal_the_model() {
    let (mut dice, solver) = (Dice(5), Solver::new());
    let lattices = [
        ("grid:8x8", 64),
        ("torus:8x8", 64),
        ("cylinder:8x8", 64),
        ("cylinder:16x8", 128),
        ("hex:8x16", 128),
        ("king:8x8", 64),
        ("grid:5x13", 65),
        ("grid:1x64", 64),
        ("grid:64x2", 128),
        ("torus:8x16", 128),
    ];
    for (name, cards) in
        lattices.into_iter().chain([("ring", 64), ("ring", 65), ("ring", 128), ("grid:1x128", 128)])
    {
        let (mut model, columns) = (Model::of(name, cards), board(name).columns().unwrap_or(cards));
        // Cards near the corners only, where the shifts wrap or must not.
        let near_end = |at: usize, side: usize, reach: usize| at < reach || side - at <= reach;
        let reach = if columns == cards { 5 } else { 2 };
        for _ in 0..12 {
            let kept = |(card, face)| {
                if near_end(card % columns, columns, reach) && near_end(card / columns, cards / columns, 2) {
                    face
                } else {
                    '.'
                }
            };
            let text: String = dice.text(cards, "00011111.").chars().enumerate().map(kept).collect();
            assert_as_modelled(&solver, &deal_on(name, &text), &mut model);
        }
    }
}

#[test]
fn random_graphs_equal_the_model() {
    let (mut dice, solver) = (Dice(6), Solver::new());
    for round in 0..400 {
        let cards = 1 + round % 10;
        let mut model = Model::new(dice.edges(cards, [1, 2, 3, 5, 8, 10][round / 10 % 6]));
        let board = Board::from_edges(model.edges()).unwrap();
        for symbols in ["01", "011", "0000111."].repeat(3) {
            assert_as_modelled(
                &solver,
                &Deal::parse(&dice.text(cards, symbols), Some(&board)).unwrap(),
                &mut model,
            );
        }
    }
}

#[test]
fn counts_that_outgrow_their_first_integer_are_exact() {
    // A star's leaves can go in any order once its centre has turned them up.
    for leaves in [36, 63, 127] {
        let board = Board::from_edges((1..=leaves).map(|leaf| (0, leaf))).unwrap();
        let deal = Deal::parse(&format!("1{}", "0".repeat(leaves)), Some(&board)).unwrap();
        let factorial = (1..=leaves).map(dashu_int::UBig::from).product::<dashu_int::UBig>();
        assert_eq!(Solver::new().count(&deal).unwrap().to_string(), factorial.to_string());
    }
}

#[test]
fn threads_change_no_figure() {
    for text in
        ["10110/01011/11010/00101/10011", "1011/0101/1101/0000/1001/0110", "011110/000000/000000/000000"]
    {
        let deal = text.parse().unwrap();
        assert_eq!(threads(1).analyze(&deal).unwrap(), threads(3).analyze(&deal).unwrap());
    }
    // As a graph the board has no squares rule, so this loss is found by exhaustion, in parallel.
    let graph = Board::from_edges(Model::of("grid:4x6", 24).edges()).unwrap();
    let deal = Deal::parse("011110000000000000011110", Some(&graph)).unwrap();
    let analysis = threads(3).analyze(&deal).unwrap();
    assert_eq!((analysis.winnable, analysis.stranded), (Some(false), Some(2)));
    assert_eq!(analysis, threads(1).analyze(&deal).unwrap());
}

#[test]
fn a_grid_with_one_corner_up_is_winnable_exactly_when_a_side_is_odd() {
    for (rows, columns) in (1..=11).flat_map(|rows| (1..=11).map(move |columns| (rows, columns))) {
        let (name, text) = (format!("grid:{rows}x{columns}"), format!("1{}", "0".repeat(rows * columns - 1)));
        let order = Solver::new().solve(&deal_on(&name, &text)).unwrap();
        assert_eq!(order.is_some(), rows % 2 == 1 || columns % 2 == 1, "{name}");
        order.inspect(|order| assert_eq!(Model::of(&name, text.len()).left_after(&table(&text), order), 0));
    }
}

#[test]
fn a_ring_is_winnable_exactly_when_its_face_up_cards_are_even_and_not_none() {
    let solver = Solver::new();
    for text in (3..=16).flat_map(|cards| every_text(cards, "01")) {
        let up = text.matches('1').count();
        assert_eq!(solver.is_winnable(&deal_on("ring", &text)).unwrap(), up > 0 && up % 2 == 0, "{text}");
    }
}

/// Face down but for some of the pairs that tile the sides between the corners.
fn paired_sides(rows: usize, columns: usize, mut is_up: impl FnMut() -> bool) -> String {
    let mut faces = vec!['0'; rows * columns];
    let across = [0, (rows - 1) * columns].map(|start| (start, 1, columns));
    for (start, step, len) in across.into_iter().chain([0, columns - 1].map(|start| (start, columns, rows))) {
        for at in (1..len - 1).step_by(2).filter(|_| is_up()) {
            (faces[start + at * step], faces[start + (at + 1) * step]) = ('1', '1');
        }
    }
    faces.into_iter().collect()
}

#[test]
fn the_squares_rule_refutes_large_deals_within_a_few_islands() {
    let (mut dice, solver) = (Dice(7), Solver::new().with_max_islands(2000));
    for (rows, columns) in [(6, 6), (8, 8), (10, 10), (8, 16)].repeat(25) {
        let deal =
            deal_on(&format!("grid:{rows}x{columns}"), &paired_sides(rows, columns, || dice.below(2) == 1));
        assert_eq!(solver.solve(&deal).unwrap(), None, "{deal}");
    }
}

/// A few deals in 100,000 lead the search into a large lost island that no rule refutes.
#[test]
fn no_random_deal_of_a_large_grid_is_hard_to_solve() {
    let solver = Solver::new().with_max_islands(50_000);
    let dealer = flipdeck::Dealer::new(board("grid:8x16"), None).unwrap().without_names();
    let model = Model::of("grid:8x16", 128);
    for (index, deal) in solver.deals(&dealer, 1).unwrap().take(30_000).map(Result::unwrap).enumerate() {
        let order = solver.solve(&deal).unwrap();
        assert!(order.as_ref().is_none_or(|order| order.len() == 128), "{deal}");
        order
            .filter(|_| index % 100 == 0)
            .inspect(|order| assert_eq!(model.left_after(&table(&deal.to_string()), order), 0));
    }
}

#[test]
fn the_lost_even_deals_of_the_4x4_grid_are_those_with_paired_sides() {
    let census = Census::new(board("grid:4x4"), None).unwrap();
    let records = Solver::new().records(&census, Filter::LostDespiteParity).unwrap();
    let lost: Vec<_> = records.map(|record| record.unwrap().deal.to_string().replace('/', "")).collect();
    let with_pairs = |choice: String| {
        let mut choice = choice.chars();
        paired_sides(4, 4, || choice.next() == Some('1'))
    };
    let mut expected: Vec<_> = every_text(4, "01").map(with_pairs).collect();
    expected.sort();
    assert_eq!(lost, expected);
}

#[test]
fn the_slow_rules_refute_no_winnable_deal() {
    let (mut dice, solver, mut reasons) = (Dice(8), Solver::new(), [0, 0]);
    for (name, cards) in
        [("grid:4x4", 16), ("grid:3x5", 15), ("torus:4x4", 16), ("torus:3x4", 12), ("grid:2x8", 16)]
    {
        let mut model = Model::of(name, cards);
        for symbols in ["000000001", "0000000000001.", "00000000000011."].repeat(500) {
            let text = dice.text(cards, symbols);
            let reason = solver.analyze(&deal_on(name, &text)).unwrap().reason.unwrap();
            for (seen, rule) in reasons.iter_mut().zip(["squares rule", "block each other"]) {
                if reason.contains(rule) {
                    *seen += 1;
                    assert_eq!(model.figures(&table(&text)).orders, 0, "{text} on {name}: {reason}");
                }
            }
        }
    }
    assert!(reasons.iter().all(|&seen| seen >= 5), "{reasons:?}");
}

#[test]
fn a_reason_names_the_lost_island() {
    let reason = |text: &str| Solver::new().analyze(&text.parse().unwrap()).unwrap().reason.unwrap();
    assert_eq!(reason("1.0"), "the card at 2 is face down and has no neighbour left to flip it");
    assert_eq!(reason("010.00"), "the island at 4-5 is lost: it has no face-up card");
    assert!(reason("1.0110").starts_with("the island at 2-5 is lost: it has 2 face-up cards"));
    assert!(reason("10/00").contains("face-down cards (3) and pairs of neighbours (4)"));
    assert!(reason("0110/0110").contains("no card can go last"));
    assert!(reason("0110/0000").contains("squares rule"));
}
