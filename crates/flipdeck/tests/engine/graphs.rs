//! The formats of graphs.

use std::io::{self, Read};

use flipdeck::internal::{name_in_list, read_names};
use flipdeck::{Board, Cards, Census, Count, Deal, Filter, Solver};

use crate::model::{Model, table};
use crate::support::{Dice, every_text, threads};

const STAR: [(usize, usize); 3] = [(0, 1), (0, 2), (0, 3)];

fn names(board: &Board) -> Vec<String> {
    (0..).map_while(|position| board.name(position)).map(String::from).collect()
}

fn graph(text: &str) -> Board {
    Board::read_graph(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// A star, as each tool writes it.
const NUMBERED: [&str; 27] = [
    "0 1\n0 2\n0 3",
    "# a star\r\n0 1 {}\r\n\r\n2\t0 {'weight': 2} # last\r\n1 0\r\n0 3\r\n",
    "0 1 {'tags': 'p,a,b,q'}\n0 2 {'tags': 'p,source,target,q'}\n0 3 {'c': '#f00', 's': \"}'\", 'd': {1: (2, 3)}}",
    "0,1,{'a': 1, 'b': 2}\n0,2,\"{'a': 1, 'b': 2}\"\n0,3,{}",
    "0 1 2.5\n0 2 1.0\n0 3 0.5",
    "0 1 2.0\n0 2 1\n0 3 -4",
    "0 1 7\n0 2 1\n0 3 5",
    "0.000e+00 1.000e+00\n0.0 2.0\n0 3.0\n",
    "0.0e+00 1.0e+00 1.0e+00\n0.0e+00 2.0e+00 2.5e+00\n0.0e+00 3.0e+00 1.0e+00",
    "(0, 1)\n(0, 2)\n(0, 3)",
    "\u{feff}Source,Target\n0,1\n\"0\",\"2\"\n,\nSource,Target\n0,3",
    "source,target,weight\n0,1,5\n#1,2,5\n0,2,5\n0,3,5\n",
    "sep=;\nMy graph;\n\ntarget;source\n1;0\n2;0\n3;0\n",
    "Flights from A to B\nfrom to\n0 1\n0 2\n0 3",
    ",label,Source,Target,Weight\n0,\"a, #b\",0,1,2.5\n,,,,\n# left out\n1,,0,2\n2,\"two\nlines\",0,3,",
    "source,target,\"a\nnote\"\n0,1,x\n0,2,y\n0,3,z",
    "src,dst\n0,1\n0,2\n0,3",
    "left\tright\n0\t1\n0\t2\n0\t3",
    "My graph\nleft,right,weight\n0,1,4\n0,2,5\n0,3,6",
    "id,p,q,kind\n7,0,1,road\n8,0,2,rail\n9,0,3,road",
    ",0,1\n0,0,1\n1,0,2\n2,0,3",
    ",0,1\n,0,2\n,0,3",
    "\"\",\"V1\",\"V2\"\n\"1\",0,1\n\"2\",0,2\n\"3\",0,3",
    "\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 0 2\n\"3\" 0 3",
    "\"from\",\"to\",\"weight\"\n\"1\",0,1,9\n\"2\",0,2,9\n\"3\",0,3,9",
    "from  to  weight\n   0   1       2\n   0   2       2\n   0   3       2",
    "edge ID,source,target\n0,0,1\n1,0,2\n2,0,3",
];

#[test]
fn numbered_edges_read_as_their_tools_write_them() {
    let expected = Board::from_edges(STAR).unwrap();
    let loose = [
        "0 1 red\n0 2 red 3\n0 3 2.5 blue",
        "u v\n0,1\n\"0\";\"2\"\n[0 | 3]",
        "(a, b)\n(0, 1)\n(0, 2)\n(0, 3)",
    ];
    for text in NUMBERED.iter().chain(&loose) {
        let board = Board::read_edges(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(board, expected, "{text}");
    }
    for text in NUMBERED {
        let board = graph(text);
        assert_eq!(
            (board.edges(), names(&board).join(" ")),
            (expected.edges(), "0 1 2 3".to_owned()),
            "{text}"
        );
    }
    assert!(Deal::parse("101", Some(&expected)).unwrap_err().cause().contains("an edge to position 3"));
}

#[test]
fn no_edge_is_dropped_in_silence() {
    for (text, message) in [
        ("0 1\n2 2", "line 2, column 1: position 2 cannot be its own neighbour"),
        ("0 1\n\n 2", "line 3, column 2: an edge needs two positions"),
        ("0 -1", "line 1, column 3: `-1` is not a position"),
        ("0 1.5", "line 1, column 3: `1.5` is not a position"),
        ("O 1\n0 2", "line 1, column 1: `O` is not a position"),
        ("Al Bo\nBo Cy\n1 2", "line 1, column 1: `Al` is not a position"),
        ("title\n0 1\nsource target", "line 1, column 1: `title` is not a position"),
        ("0 1\nsource target", "line 2, column 1: `source` is not a position"),
        ("0 1\n#REF!,2", "line 2, column 1: `#REF!` is a spreadsheet's mark"),
        ("0 1 {}, 0 2 {}, 0 3 {}", "line 1, column 9: `0` follows the attributes of an edge"),
        ("0 1 {, 0 2", "line 1, column 5: this brace is never closed"),
        ("0 1 0 2 0 3", "line 1, column 5: an edge is two cards, but `0` follows"),
        ("0 1 2.5 0 2 1.5", "line 1, column 9: an edge is two cards"),
        // Lists of neighbours, numbered rows and matrices.
        ("0 1 2", "line 1, column 5: an edge is two cards"),
        ("0 1 2\n1 3 4\n2 5 6", "line 1, column 5: an edge is two cards"),
        ("0,1,2\n1,2,3\n2,3,1", "line 1, column 5: an edge is two cards"),
        ("0 1 0\n1 0 1\n0 1 0", "line 1, column 5: an edge is two cards"),
        ("0.0 1.0 1.0 1.0", "line 1, column 9: an edge is two cards"),
        ("from to weight\n1 0 1 5", "line 2, column 7: the row has more cells than the header"),
        ("year,p,q\n7,0,1\n7,0,2", "line 1, column 1: this header does not say where the edges are"),
        ("source,target,weight\n0,,1", "line 2, column 3: an edge needs two positions"),
        ("source,target,note\n0,1,\"a\n0,2,b", "line 2, column 5: this quote is never closed"),
        ("id,source,target\n#1,0,1\n2,1,2", "line 2, column 1: this could be a comment or a row"),
        ("c a star\np edge 2 1\ne 1 2", "line 2, column 1: this is DIMACS, which `graph:` reads"),
        ("Cs\n", "line 1, column 1: this is graph6, which `graph:` reads"),
        ("0 2000000", "line 1, column 1: a graph is limited to"),
    ] {
        let error = Board::read_edges(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn a_doubtful_reading_has_a_note() {
    let note = |board: Board| board.notes().join("\n");
    let edges = |text: &str| note(Board::read_edges(text.as_bytes()).unwrap());
    assert!(edges("1 2\n1 3").starts_with("card 0 has no neighbours"));
    assert!(edges("0 1 7\n0 2 5").contains("was read as a weight"));
    assert!(edges("source,target\n").contains("has no edges"));
    assert!(note(graph("person friend\nAl Bo\nBo Cy")).contains("the first line was read as an edge"));
    assert!(note(graph("s t\n1 2")).starts_with("line 1 was read as a header"));
    assert!(note(graph("p edge 3 4\ne 1 2\ne 2 3")).contains("both directions"));
    assert_eq!([edges("0 1 2.5\n1 2 3"), note(graph("1 2\n3 4")), note(graph("a b\nb c"))], ["", "", ""]);
}

#[test]
fn words_take_their_positions_as_they_come() {
    for (text, expected) in [
        ("b a\nb c\nd b", "b|a|c|d"),
        ("a b\na u\na v", "a|b|u|v"),
        ("v1 v2\nv1 v3\nv1 v4", "v1|v2|v3|v4"),
        ("Zoë a\nZoe\u{308} A\nb Zoë", "Zoë|a|A|b"),
        ("7 5\n7 x\n7 05", "7|5|x|05"),
        ("b a {}\nb c {'w': 1} # last\nb d 2.5", "b|a|c|d"),
        ("C# F#\nC# C++ 3\nC# \"#1\"", "C#|F#|C++|#1"),
        ("Zoë Li,Al\nZoë Li ,\"Bo, Jr\"\nZoë Li,Room #2", "Zoë Li|Al|Bo, Jr|Room #2"),
        ("b;a;2,5\nb;c;1\nb;d;1", "b|a|c|d"),
        ("('b', 'a')\n('b', 'c'),\n('b', 'd')", "b|a|c|d"),
        ("(0, 0) (0, 1) {}\n(0, 0) (1, 0) {}\n(0, 0) ('a', 1) {}", "(0, 0)|(0, 1)|(1, 0)|('a', 1)"),
        ("(0, 0),(0, 1)\n(0, 0),(1, 0)\n(0, 0),(1, 1)", "(0, 0)|(0, 1)|(1, 0)|(1, 1)"),
        ("Friends\nkind,from,to\nx,b,a\ny,b,from\nz,b,to", "b|a|from|to"),
        ("source a\nsource b\nsource c", "source|a|b|c"),
        ("\"from\", \"to\"\n\"b\", \"a\"\n\"c\", \"b\"\n\"d\", \"b\"", "b|a|c|d"),
        ("V1,V2\nb,a\nb,c\nb,d", "b|a|c|d"),
        ("person,friend,years\nb,a,1\nb,c,2\nb,d,3", "b|a|c|d"),
        (",0,1\n0,b,a\n1,b,c\n2,b,d", "b|a|c|d"),
        (",p,q\n0,b,a\n1,b,c\n2,b,d", "b|a|c|d"),
        ("\"V1\" \"V2\"\n\"1\" \"b b\" \"a\"\n\"2\" \"b b\" \"c\"\n\"3\" \"b b\" \"d\"", "b b|a|c|d"),
    ] {
        let board = graph(text);
        assert_eq!(
            (names(&board).join("|"), board.edges().unwrap()),
            (expected.to_owned(), STAR.into()),
            "{text}"
        );
    }
    assert_ne!(graph("a b\nb c"), graph("c b\nb a"));
}

#[test]
fn whole_numbers_take_their_positions_in_ascending_order() {
    for (text, expected) in [
        ("30 10\n10 200\n10 20", "10 20 30 200"),
        ("3.0 1\n1.0 2\n1e+05 1", "1 2 3 100000"),
        ("-5 3\n-5 12345678901234567890\n-5 20000000", "-5 3 20000000 12345678901234567890"),
        ("10 00\n00 01\n11 00", "00 01 10 11"),
        ("c DIMACS\n\np edge 4 3\nn 1 5\ne 1 2\nc more\ne 3 1\ne\t1  4 9", "1 2 3 4"),
        ("p tw 4 3\n1 2\n1 3\n4 1\n", "1 2 3 4"),
        ("p sp 4 6\na 1 2 7\na 2 1 7\na 1 3 7\na 3 1 7\na 1 4 7\na 4 1 7", "1 2 3 4"),
    ] {
        let board = graph(text);
        assert_eq!(
            (names(&board).join(" "), board.edges().unwrap()),
            (expected.to_owned(), STAR.into()),
            "{text}"
        );
        assert_eq!(board.position(expected.rsplit(' ').next().unwrap()), Some(3));
    }
    let with_lone_cards = graph("p edge 5 1\ne 2 3");
    assert_eq!((with_lone_cards.cards(), with_lone_cards.position("0")), (Some(5), None));
    assert!(
        Deal::parse("111111", Some(&with_lone_cards)).unwrap_err().cause().contains("holds 5 cards, not 6")
    );
}

#[test]
fn a_named_graph_is_refused_where_it_is_unclear() {
    for (text, message) in [
        ("a b\nb b", "line 2, column 1: `b` cannot be its own neighbour"),
        ("1 2\n1 1.0", "`1` cannot be its own neighbour"),
        ("a b c\nb d e", "line 1, column 5: an edge is two names, but `c` follows"),
        ("Jean Valjean Cosette {}", "line 1, column 14: an edge is two names"),
        ("a,b\nb c", "line 2, column 1: an edge needs two names, and this line has one"),
        ("a b\n0 -- 1", "line 2, column 3: `--` looks like an arrow"),
        ("a #b\n#b c", "line 1, column 3: `#b` could be a name or a comment"),
        ("go from\nfrom to\nto be", "line 2, column 1: this could be the header or an edge"),
        ("source,target\nBo, Jr,Al", "line 2, column 8: the row has more cells than the header"),
        ("source,target\nBo,", "line 2, column 4: an edge needs two names, and this cell is empty"),
        (
            "source,target\nsource,a\nsource,target",
            "line 1, column 1: a later row could be this header again",
        ),
        ("p edge 3 3\ne 1 2", "the `p` line gives 3 edges, but the file lists 1"),
        ("p edge 3 1\ne 0 1", "line 2, column 1: there is no card 0"),
        ("p edge 3 1\ne 1 2\np edge 3 1", "line 3, column 1: `p edge 3 1` is not an edge"),
        ("p cnf 3 1\n1 2 0", "line 1, column 3: a problem of the kind `cnf` is no graph"),
        ("p edge 2000001 0", "line 1, column 8: a graph is limited to"),
        ("p edge 9 20000001", "line 1, column 10: a graph is limited to 10,000,000 edges"),
        ("Cs\nC~\n", "line 2, column 1: a board is one graph"),
        ("Css", "line 1, column 1: graph6 for 4 cards has 1 characters"),
    ] {
        let error = Board::read_graph(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
    let late_second = format!("Cs\n{}C~", "\n".repeat(20_000));
    assert!(
        Board::read_graph(late_second.as_bytes()).unwrap_err().to_string().contains("a board is one graph")
    );
    assert!(Board::read_graph("a ".repeat(1 << 16).as_bytes()).unwrap_err().to_string().contains("too long"));
    let broken = b"Cs\n".chain(io::repeat(b'x').take(flipdeck_text::MAX_LINE_BYTES as u64 + 1));
    assert!(Board::read_graph(broken).is_err());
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
    for (text, cause) in [
        ("", "ends before its number of cards"),
        ("~?", "ends before its number of cards"),
        ("C", "has 1 characters after its size, not 0"),
        ("A~", "more edges than there are pairs"),
        ("C s", "column 2: ` ` is no character"),
        ("&Cs", "digraph6"),
        (";Cs", "incremental"),
        (":AF", "its own neighbour"),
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

#[test]
fn many_names_keep_their_edges() {
    let mut dice = Dice(10);
    let edges = dice.edges(100, 3);
    // Small numbers, numbers too large for a table of bits, words, and a word after many numbers.
    let namings: [fn(usize) -> String; 4] = [
        |card| (card * 7919 % 1009).to_string(),
        |card| (card * 9_000_001).to_string(),
        |card| format!("a-rather-long-name-for-card-{card}"),
        |card| if card == 99 { "last".to_owned() } else { card.to_string() },
    ];
    for name in namings {
        let board =
            graph(&edges.iter().map(|&(a, b)| format!("{} {} 2.5\n", name(a), name(b))).collect::<String>());
        let position = |card| board.position(&name(card)).unwrap();
        let expected = Board::from_edges(edges.iter().map(|&(a, b)| (position(a), position(b)))).unwrap();
        assert_eq!((board.cards(), board.edges()), (Some(100), expected.edges()));
    }
}

#[test]
fn a_graph_may_have_two_million_names() {
    let matching: String = (1..=1_000_000).map(|pair| format!("{} {}\n", 2 * pair, 2 * pair + 1)).collect();
    assert_eq!(graph(&matching).cards(), Some(2_000_000));
    let error = Board::read_graph(matching.as_bytes().chain(&b"1 2"[..])).unwrap_err();
    assert_eq!(error.to_string(), "line 1000001, column 1: a graph is limited to 2,000,000 cards");
}
