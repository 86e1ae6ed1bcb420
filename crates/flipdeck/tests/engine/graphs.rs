//! graph6, lists of names, and a census of many graphs.

use flipdeck::formats::{name_in_list, read_moves};
use flipdeck::{Board, Cards, Census, Count, Deal, Filter, Solver};

use crate::model::{Model, table};
use crate::support::{Dice, every_text, threads};

pub(crate) fn names(board: &Board) -> Vec<String> {
    (0..).map_while(|position| board.name(position)).map(String::from).collect()
}

pub(crate) fn graph(text: &str) -> Board {
    Board::read_graph(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn six_bit_text(mut bits: Vec<bool>, fill: bool) -> String {
    bits.resize(bits.len().next_multiple_of(6), fill);
    bits.chunks(6)
        .map(|six| char::from(63 + six.iter().fold(0, |sum, &bit| 2 * sum + u8::from(bit))))
        .collect()
}

fn binary(number: usize, width: usize) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |place| number >> place & 1 == 1)
}

/// graph6 and sparse6, for edges that are sorted by their larger end.
fn encodings(cards: usize, edges: &[(usize, usize)]) -> [String; 2] {
    let size = if cards < 63 { binary(cards, 6).collect() } else { binary(63 << 18 | cards, 24).collect() };
    let size = six_bit_text(size, false);
    let matrix = (0..cards).flat_map(|b| (0..b).map(move |a| edges.contains(&(a, b)))).collect();
    let width = (0..).find(|width| 1 << width >= cards).unwrap();
    let (mut list, mut card) = (Vec::new(), 0);
    for &(a, b) in edges {
        list.push(b > card);
        if b > card + 1 {
            list.extend(binary(b, width).chain([false]));
        }
        list.extend(binary(a, width));
        card = b;
    }
    // Ones alone would read as an edge from the last card to itself.
    if cards == 1 << width && card + 2 == cards && list.len().next_multiple_of(6) - list.len() > width {
        list.push(false);
    }
    [size.clone() + &six_bit_text(matrix, false), format!(":{size}{}", six_bit_text(list, true))]
}

#[test]
fn graph6_and_sparse6_read_back() {
    let mut dice = Dice(6);
    for cards in (0..70).chain([2, 4, 8, 16].repeat(30)) {
        let rarity = 1 + dice.below(cards + 1);
        let pairs = (0..cards).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges: Vec<_> = pairs.filter(|_| dice.below(rarity) == 0).collect();
        let expected = Board::from_graph(cards, edges.clone()).unwrap();
        for text in encodings(cards, &edges) {
            let board = Board::from_name(&format!("graph6:{text}")).unwrap();
            assert_eq!((board.cards(), board.edges()), (Some(cards), expected.edges()), "{text}");
            assert_eq!(board.to_string(), format!("graph6:{text}"));
            assert_eq!(graph(&format!("{text}\r\n")), expected);
        }
    }
    // As nauty writes a path of four cards.
    for text in ["Ch", ">>graph6<<Ch", ":Cdv", ">>sparse6<<:Cdv"] {
        assert_eq!(Board::from_graph6(text).unwrap().edges().unwrap(), [(0, 1), (1, 2), (2, 3)]);
    }
    assert_eq!(Board::from_graph6(":AF").unwrap().edges().unwrap(), [], "a loop");
    for (text, cause) in [
        ("", "ends before its number of cards"),
        ("~?", "ends before its number of cards"),
        ("C", "has 1 characters after its size, not 0"),
        ("A~", "more edges than there are pairs"),
        ("C s", "column 2: ` ` is no character"),
        ("&Cs", "digraph6"),
        (";Cs", "incremental"),
        (":C~~", "goes past the last card"),
        (":~~~~~~~~", "a graph is limited to"),
    ] {
        let error = Board::from_graph6(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn lists_of_names_read_back() {
    let board = graph("from;to\nAl;Bo Li\nAl;(0, 1)\nAl;-1\nAl;\"#a\"\"\u{202e}b\"\nAl;Cy\nAl;Al Cy\nAl;[x]");
    let all = names(&board);
    let list = all.iter().map(|name| name_in_list(name)).collect::<Vec<_>>().join(" ");
    assert_eq!(list, r##"Al "Bo Li" "(0, 1)" "-1" "#a\"\u202eb" Cy "Al Cy" "[x]""##);
    assert_eq!(read_names(&list, &board).unwrap(), all);
    for list in ["Al,Bo Li,(0, 1),-1", "['Al', 'Bo Li', (0, 1), -1]", "# mine\nAl\nBo Li\n(0, 1) -1\n"] {
        assert_eq!(read_names(list, &board).unwrap(), all[..4], "{list}");
    }
    assert!(read_names("Cy,Al Cy", &board).unwrap_err().cause().contains("one name or several"));
    assert_eq!(
        read_names("Al\n \"Bo", &board).unwrap_err().to_string(),
        "line 2, column 2: this quote or bracket is not closed"
    );

    let mut cards = Cards::from(Deal::from_face_up(&board, [0, 0]).unwrap());
    assert!(all.iter().all(|name| cards.remove(name.as_str()).is_ok()) && cards.has_won());
}

#[test]
fn a_census_of_boards_agrees_with_the_rules() {
    let mut dice = Dice(8);
    let graphs: Vec<_> = (0..40).map(|index| (index % 10, dice.edges(index % 10, 2 + index / 6))).collect();
    let census_of = |(cards, edges): &(usize, Vec<_>)| {
        Census::new(Board::from_graph(*cards, edges.clone()).unwrap(), None).unwrap()
    };
    let found: Vec<_> = threads(3).census_boards(graphs.iter().map(census_of)).map(Result::unwrap).collect();
    assert_eq!(found.len(), graphs.len());
    for (graph, found) in graphs.iter().zip(found) {
        let (mut model, mut by_face_up) = (Model::new(graph.1.clone()), vec![0; graph.0 + 1]);
        for bits in every_text(graph.0 as u32, "01") {
            by_face_up[bits.matches('1').count()] += u128::from(!model.orders(&table(&bits), 1).is_empty());
        }
        assert_eq!(
            found.summary.winnable_by_face_up,
            by_face_up.into_iter().map(Count::from).collect::<Vec<_>>()
        );
        let lost = Solver::new().records(&census_of(graph), Filter::LostDespiteParity).unwrap().count();
        assert_eq!(found.lost_despite_parity, (lost as u128).into(), "{graph:?}");
    }
}

/// Small boards have their verdicts in a table, unless their orders are counted.
#[test]
fn the_verdicts_of_small_boards_agree_with_their_counts() {
    let mut dice = Dice(9);
    for cards in 10..=13 {
        let census = Census::new(Board::from_graph(cards, dice.edges(cards, 4)).unwrap(), None).unwrap();
        let shard = census.clone().with_shard("1/3".parse().unwrap());
        for census in [census, shard.clone()] {
            let [quick, counted] =
                [census.clone(), census.with_orders()].map(|one| Solver::new().census(&one).unwrap());
            assert_eq!(quick.winnable_by_face_up, counted.winnable_by_face_up);
        }
        assert!(Solver::new().census_board(&shard).is_err());
    }
}

/// The names in a list, as the moves that they are read as.
fn read_names(list: &str, board: &Board) -> Result<Vec<String>, flipdeck::SyntaxError> {
    let name = |card| match card {
        flipdeck::Move::Position(position) => board.name(position).unwrap().into_owned(),
        flipdeck::Move::Name(name) => name,
        other => panic!("{other:?}"),
    };
    Ok(read_moves(list, Some(board))?.into_iter().map(name).collect())
}
