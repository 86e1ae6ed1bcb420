//! Reads pictures back from their SVG, by what is drawn, and compares them with the answers.

use std::collections::BTreeSet;

use flipdeck::{Board, Deal, Dealer, Picture, Solver};
use roxmltree::{Document, Node};

use crate::model::{Model, Table, table};
use crate::support::{Dice, board, deal_on, every_text};

#[derive(Debug)]
struct Drawn {
    face: Option<bool>,
    playing_card: Option<String>,
    turn: Option<usize>,
    mark: Option<String>,
    /// The label, and the note below it.
    words: Vec<String>,
    /// On the page.
    centre: [f64; 2],
}

struct Frame {
    cards: Vec<Drawn>,
    /// The cards at the two ends of each line.
    links: BTreeSet<(usize, usize)>,
    squares: usize,
}

impl Frame {
    fn table(&self) -> Table {
        self.cards.iter().map(|card| card.face).collect()
    }

    fn marked(&self, mark: &str) -> Vec<usize> {
        (0..self.cards.len()).filter(|&card| self.cards[card].mark.as_deref() == Some(mark)).collect()
    }
}

fn numbers(text: &str) -> Vec<f64> {
    text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '-')
        .filter_map(|word| word.parse().ok())
        .collect()
}

fn shift(node: Node) -> [f64; 2] {
    numbers(node.attribute("transform").unwrap()).try_into().unwrap()
}

/// Also holds each attribute to what is drawn.
fn read_card(node: Node, origin: [f64; 2]) -> Drawn {
    let used =
        node.descendants().filter_map(|child| child.attribute(("http://www.w3.org/1999/xlink", "href")));
    let symbols = Vec::from_iter(used.map(|href| href.strip_prefix("#fd-").unwrap()));
    let texts = |parent: Node| {
        Vec::from_iter(
            parent
                .children()
                .filter(|child| child.has_tag_name("text"))
                .map(|text| text.text().unwrap().to_owned()),
        )
    };
    let (face, mut words) =
        (["down", "up"].iter().position(|face| symbols.contains(face)).map(|index| index == 1), texts(node));
    let turn = symbols.iter().any(|symbol| symbol.ends_with("turn")).then(|| words.remove(0));
    let suit = symbols.iter().find(|symbol| symbol.len() == 1);
    let playing_card = suit
        .map(|suit| texts(node.children().find(|child| child.has_tag_name("g")).unwrap())[0].clone() + suit);
    let mark = symbols.iter().copied().find(|symbol| ["safe", "loses", "unknown", "lost"].contains(symbol));
    let face_name = face.map_or("removed", |is_up| if is_up { "up" } else { "down" });
    let attributes = ["data-face", "data-card", "data-turn", "data-mark"].map(|name| node.attribute(name));
    assert_eq!(attributes, [Some(face_name), playing_card.as_deref(), turn.as_deref(), mark]);
    let ([x, y], turn) = (shift(node), turn.map(|turn| turn.parse().unwrap()));
    Drawn {
        face,
        playing_card,
        turn,
        mark: mark.map(str::to_owned),
        words,
        centre: [origin[0] + x, origin[1] + y],
    }
}

fn read_frame(node: Node) -> Frame {
    let elements = Vec::from_iter(node.children().filter(|child| child.has_attribute("data-position")));
    assert!(
        elements
            .iter()
            .zip(0..)
            .all(|(card, position)| card.attribute("data-position") == Some(&position.to_string()))
    );
    let card_at = |point: &[f64]| {
        elements.iter().position(|&card| (0..2).all(|axis| (shift(card)[axis] - point[axis]).abs() <= 1.0))
    };
    let path = node
        .children()
        .find(|child| child.has_attribute("data-links"))
        .map_or("", |path| path.attribute("d").unwrap());
    let ends = |points: Vec<f64>| card_at(&points[..2]).zip(card_at(&points[points.len() - 2..]));
    Frame {
        cards: elements.iter().map(|&card| read_card(card, shift(node))).collect(),
        links: path
            .split('M')
            .skip(1)
            .map(numbers)
            .filter_map(ends)
            .map(|(a, b)| (a.min(b), a.max(b)))
            .collect(),
        squares: node.children().filter(|child| child.has_attribute("data-square")).count(),
    }
}

/// Also checks that every card with its label is on the page, and clear of the others.
fn read(picture: &Picture) -> Vec<Frame> {
    let svg = picture.to_svg();
    let document = Document::parse(&svg).unwrap();
    let frames = Vec::from_iter(
        document.descendants().filter(|node| node.has_attribute("data-frame")).map(read_frame),
    );
    let size = numbers(document.root_element().attribute("viewBox").unwrap());
    let room = |card: &Drawn| {
        let beside = card.words.iter().map(|words| 2.5 * words.chars().count() as f64).fold(26.0, f64::max);
        let [x, y] = card.centre;
        [x - beside, x + beside, y - 38.0, y + 33.0 + 14.0 * card.words.len() as f64]
    };
    let rooms = Vec::from_iter(frames.iter().flat_map(|frame| &frame.cards).map(room));
    for (index, a) in rooms.iter().enumerate() {
        assert!(a[0] > 0.0 && a[1] < size[2] && a[2] > 0.0 && a[3] < size[3], "{a:?} is cut off");
        assert!(
            rooms[..index].iter().all(|b| a[1] <= b[0] || b[1] <= a[0] || a[3] <= b[2] || b[3] <= a[2]),
            "{a:?} overlaps"
        );
    }
    frames
}

fn winnable(board: Board, cards: usize) -> Deal {
    Solver::new()
        .deals(&Dealer::new(board, Some(cards)).unwrap().only_winnable(), 16)
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
}

/// A winnable deal of each kind of board, with its model.
fn deals() -> Vec<(Deal, Model)> {
    let named = [
        ("row", 1),
        ("row", 7),
        ("row", 52),
        ("ring", 3),
        ("ring", 14),
        ("ring", 41),
        ("grid:3x4", 12),
        ("cylinder:2x5", 10),
        ("king:3x4", 12),
        ("hex:3x4", 12),
        ("torus:3x3", 9),
    ];
    let mut deals =
        Vec::from_iter(named.map(|(name, cards)| (winnable(board(name), cards), Model::of(name, cards))));
    deals.push((deal_on("grid:3x3", "1.0/000/0.."), Model::of("grid:3x3", 9)));
    let mut dice = Dice(16);
    let star = Vec::from_iter((1..40).map(|leaf| (0, leaf)));
    for (cards, edges) in [
        (9, dice.edges(9, 3)),
        (8, dice.edges(8, 9)),
        (14, dice.edges(14, 1)),
        (30, dice.edges(30, 2)),
        (40, star),
    ] {
        deals.push((winnable(Board::from_graph(cards, edges.clone()).unwrap(), cards), Model::new(edges)));
    }
    deals
}

#[test]
fn a_solution_reads_back() {
    for (deal, model) in deals() {
        let order = Solver::new().solve(&deal).unwrap().unwrap();
        let [frame] = &read(&Picture::solution(&deal, &order).unwrap())[..] else { panic!("one frame") };
        assert_eq!(frame.table(), table(&deal.to_string()));
        for (position, card) in frame.cards.iter().enumerate() {
            assert_eq!(card.turn, order.iter().position(|&card| card == position).map(|index| index + 1));
            let shown = deal.name(position).filter(|_| card.face == Some(true));
            assert_eq!(card.playing_card, shown.map(|card| card.to_string()));
            assert_eq!(card.words, Vec::from_iter(card.face.map(|_| position.to_string())));
        }
        if deal.board().columns().is_none() {
            assert_eq!(
                frame.links,
                model.edges().into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect(),
                "{deal}"
            );
        }
    }
}

#[test]
fn each_step_has_its_table_and_its_move() {
    for (deal, model) in deals().into_iter().filter(|(deal, _)| deal.len() < 20) {
        let order = Solver::new().solve(&deal).unwrap().unwrap();
        let (picture, mut now) = (Picture::steps(&deal, &order).unwrap(), table(&deal.to_string()));
        let (frames, svg) = (read(&picture), picture.to_svg());
        assert_eq!(frames.len(), order.len());
        for ((frame, &card), turn) in frames.iter().zip(&order).zip(1..) {
            assert_eq!(frame.table(), now);
            let turns =
                frame.cards.iter().enumerate().filter_map(|(position, card)| Some((position, card.turn?)));
            assert_eq!(Vec::from_iter(turns), [(card, turn)]);
            assert!(frame.links.iter().all(|&(a, b)| now[a].is_some() && now[b].is_some()));
            assert!(svg.contains(&format!(">Move {turn}: remove {card}<")));
            now = model.play(&now, card);
        }
    }
}

#[test]
fn an_analysis_marks_each_move_and_its_chance() {
    for (deal, mut model) in deals().into_iter().filter(|(deal, _)| deal.len() < 13) {
        let frame =
            read(&Picture::analysis(&deal, &Solver::new().analyze(&deal).unwrap()).unwrap()).remove(0);
        let start = frame.table();
        for (position, card) in frame.cards.iter().enumerate() {
            let chance =
                (card.face == Some(true)).then(|| model.figures(&model.play(&start, position)).chance);
            assert_eq!(
                card.mark.as_deref(),
                chance.map(|chance| if chance > 0.0 { "safe" } else { "loses" })
            );
            let shown =
                card.words.get(1).map(|note| note.strip_suffix('%').unwrap().parse::<f64>().unwrap() / 100.0);
            assert!(
                (shown.unwrap_or(0.0) - chance.unwrap_or(0.0)).abs() <= 0.05 * chance.unwrap_or(0.0),
                "{card:?}"
            );
        }
    }
}

#[test]
fn a_loss_shows_the_cards_of_its_proof() {
    let mut rules = BTreeSet::new();
    let two_squares =
        every_text(7, "01").map(|faces| format!("{}./{}/.{}", &faces[..2], &faces[2..5], &faces[5..]));
    for text in two_squares.chain(["1.0110".to_owned(), "0110/0000/0000/0000".to_owned()]) {
        let deal: Deal = text.parse().unwrap();
        let verdict = Solver::new().verdict(&deal).unwrap();
        let Some(proof) = &verdict.proof else { continue };
        let frame = read(&Picture::verdict(&deal, &verdict).unwrap()).remove(0);
        assert_eq!(
            (frame.marked("lost"), frame.squares),
            (proof.cards.clone(), proof.squares.as_ref().map_or(0, Vec::len))
        );
        if let Some(face_up) = &proof.face_up {
            let counts_as_up = |&card: &usize| {
                frame.cards[card]
                    .words
                    .get(1)
                    .map_or(frame.cards[card].face == Some(true), |note| note == "as up")
            };
            assert_eq!(&Vec::from_iter(proof.cards.iter().copied().filter(counts_as_up)), face_up);
        }
        rules.insert(proof.rule.to_string());
    }
    assert!(
        ["parity", "first-card", "squares", "blocks"].iter().all(|rule| rules.contains(*rule)),
        "{rules:?}"
    );
}

#[test]
fn a_sheet_has_each_deal_in_turn() {
    let deals = Vec::from_iter(deals().into_iter().map(|(deal, _)| deal).take(12));
    let frames = read(&Picture::sheet(deals.iter().map(|deal| Picture::deal(deal).unwrap())).unwrap());
    assert_eq!(
        Vec::from_iter(frames.iter().map(Frame::table)),
        Vec::from_iter(deals.iter().map(|deal| table(&deal.to_string())))
    );
    assert!(read(&Picture::sheet([]).unwrap()).is_empty());
    for empty in ["", "..."] {
        assert_eq!(read(&Picture::steps(&empty.parse().unwrap(), &[]).unwrap()).len(), 1);
    }
}

#[test]
fn a_large_graph_keeps_its_neighbours_near_and_fits_a_page() {
    for name in ["grid:26x26", "grid:2x60"] {
        let cards = board(name).cards().unwrap();
        let edges = Model::of(name, cards).edges();
        let deal = Deal::from_face_up(&Board::from_edges(edges.clone()).unwrap(), []).unwrap();
        let drawn = read(&Picture::deal(&deal).unwrap()).remove(0).cards;
        let apart = |a: usize, b: usize| {
            (drawn[a].centre[0] - drawn[b].centre[0]).hypot(drawn[a].centre[1] - drawn[b].centre[1])
        };
        assert!(edges.iter().all(|&(a, b)| apart(a, b) < 300.0), "{name}");
        assert!((0..cards).all(|card| apart(0, card) < 300.0 * (cards as f64).sqrt()), "{name}");
    }
}

#[test]
fn names_stay_text() {
    let file = "source,target\n<script>x</script>,a&b\na&b,\"\"\"]]>\"\nbell\u{7}\u{ffff},a&b\n";
    let deal = Deal::from_face_up(&Board::read_graph(file.as_bytes()).unwrap(), [0]).unwrap();
    let labels = |picture| {
        Vec::from_iter(read(&picture).remove(0).cards.into_iter().map(|mut card| card.words.remove(0)))
    };
    let picture = Picture::deal(&deal).unwrap().with_note("<!--");
    assert_eq!(
        labels(picture.clone().with_names()),
        ["<script>x</script>", "a&b", "\"]]>", r"bell\u{7}\u{ffff}"]
    );
    assert_eq!(labels(picture.clone())[1], "1: a&b");
    assert_eq!(labels(picture.with_names().with_labels(vec!["w".repeat(99)]))[0], "w".repeat(23) + "…");
}

#[test]
fn the_largest_picture_is_small_and_larger_ones_are_refused() {
    let deal = winnable(board("grid:50x52"), 2600);
    let order = Solver::new().solve(&deal).unwrap().unwrap();
    let picture = Picture::solution(&deal, &order).unwrap();
    assert!(picture.to_svg().len() < 1_000_000);
    assert_eq!(read(&picture)[0].cards[order[2599]].turn, Some(2600));

    let refusal = |picture: Result<Picture, flipdeck::Error>| picture.unwrap_err().to_string();
    assert!(refusal(Picture::deal(&"1".repeat(2601).parse().unwrap())).contains("limited to 2,600 cards"));
    assert!(refusal(Picture::steps(&deal, &order)).contains("limited to 100,000 cards"));
    let (short, long) = ("10".parse().unwrap(), "001".parse().unwrap());
    assert_eq!(
        refusal(Picture::solution(&short, &[0, 0])),
        "move 2 is illegal: the card at position 0 is already removed"
    );
    assert!(
        refusal(Picture::analysis(&short, &Solver::new().analyze(&long).unwrap())).contains("another deal")
    );
}
