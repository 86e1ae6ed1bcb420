//! Marks of single answers, and of tables of them.

use flipdeck::{AnswerTable, Board, Cards, Deal, IllegalMove, MarkedLine};

use crate::model::{Model, legal_moves, table};
use crate::support::{Dice, deal_on};

fn lines(answers: AnswerTable, file: impl AsRef<[u8]>) -> Vec<MarkedLine> {
    answers.check(file.as_ref()).map(Result::unwrap).collect()
}

/// Each line as its id, and the cards left or the fault.
fn brief(answers: AnswerTable, file: impl AsRef<[u8]>) -> Vec<String> {
    let outcome = |line: MarkedLine| {
        line.mark.map_or_else(|fault| fault.to_string(), |mark| format!("{} left", mark.left))
    };
    lines(answers, file)
        .into_iter()
        .map(|line| format!("{}: {}", line.id.clone().unwrap_or_default(), outcome(line)))
        .collect()
}

fn by_name() -> AnswerTable {
    AnswerTable::new().with_id("name")
}

#[test]
fn marks_follow_the_model() {
    let mut dice = Dice(16);
    for (name, len) in [("row", 1), ("row", 6), ("row", 70), ("ring", 5), ("grid:2x3", 6), ("torus:3x3", 9)] {
        let (model, mut file, mut expected) =
            (Model::of(name, len), "deal,board,moves\n".to_owned(), Vec::new());
        for _ in 0..150 {
            let text = dice.text(len, "00111.");
            let (mut now, mut moves, mut illegal) = (table(&text), Vec::new(), None);
            while illegal.is_none() && dice.below(2 * len) > 0 {
                let legal = legal_moves(&now);
                let card = match legal.len() {
                    0 if dice.below(4) > 0 => break,
                    count if count > 0 && dice.below(2 * len) > 0 => legal[dice.below(count)],
                    _ => dice.below(len + 1),
                };
                match now.get(card) {
                    Some(Some(true)) => now = model.play(&now, card),
                    Some(Some(false)) => illegal = Some((moves.len(), IllegalMove::FaceDown(card))),
                    Some(None) => illegal = Some((moves.len(), IllegalMove::Removed(card))),
                    None => illegal = Some((moves.len(), IllegalMove::NoSuchPosition(card))),
                }
                moves.push(card);
            }
            let mut cards = Cards::from(deal_on(name, &text));
            let (mark, left) = (cards.check(moves.iter().copied()), now.iter().flatten().count());
            assert_eq!(cards.legal_moves(), legal_moves(&now));
            assert_eq!((mark.won, &mark.illegal_move), (left == 0 && illegal.is_none(), &illegal));
            assert_eq!((mark.left, mark.stuck), (left, left > 0 && legal_moves(&now).is_empty()));
            file += &format!("b{text},{name},\"{moves:?}\"\n");
            expected.push(mark);
        }
        assert_eq!(
            Vec::from_iter(lines(AnswerTable::new(), file).into_iter().map(|line| line.mark.unwrap())),
            expected
        );
    }
}

#[test]
fn tables_read_alike_however_they_were_saved() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let files: [Vec<u8>; 7] = [
        "name,deal,moves\nZoë,ah 3S kc,3s AH kc\nBo,b010,\n".into(),
        b"Cla\xdf 7b\r\n\r\nMoves;Name;Deal\r\n1, 0, 2;Zo\xc3\xab;010\r\n;;\r\n;Bo;010\r\n".into(),
        utf16("\u{feff}name\tdeal\tmoves\nZoë\t=\"010\"\t1;0;2\nBo\t010\n"),
        "\"Timestamp\",\"Name\",\"Deal\",\"Moves\"\n\"1/2 9:00\",\"Zoë\",\"010\",\"1 # first\n0\n2\"\n\"\",\"Bo\",\"010\",\"\"".into(),
        "name,deal,moves\nZoë,010,1 → 0 → 2\nname,deal,moves\nBo,010 # again,  \n".into(),
        r#"{"name":"Zoë","deal":[0,1,0],"moves":[1,0,2]}
           {"name":"Bo","deal":"010","moves":null}"#.into(),
        r#"{"moves":"1 0 2","deal":"010","name":"Zoë"}
           {"name":"Bo","deal":"010","moves":NaN}"#.into(),
    ];
    for file in files {
        assert_eq!(
            brief(by_name(), &file),
            ["Zoë: 0 left", "Bo: 3 left"],
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let file = "name,deal,moves\nA,010,1 x\nB,,1\nC,1.0E+20,1\nD,#N/A,1\nE,010,1,0,2\nF,010,1 0 2\n";
    let starts = [
        "A: line 2, column 9: `x` is neither",
        "B: line 3, column 1: this line has no `deal`",
        "C: line 4, column 3: a spreadsheet turned",
        "D: line 5, column 3: `#N/A` is a spreadsheet's",
        ": line 6, column 9: the row has more cells",
        "F: 0 left",
    ];
    let found = brief(by_name(), file);
    assert!(
        found.len() == 6 && found.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{found:#?}"
    );
    let found = brief(by_name(), "{\"deal\":10,\"moves\":[0]}\n{\"deal\":\"10\"}\n");
    assert!(
        brief(by_name(), "name,deal,moves\nA,010,#1 #0 #2\n")[0]
            .contains("column 7: this could be a move or a comment")
    );
    assert!(found[0].contains("is a number") && found[1].contains("no text under `moves`"), "{found:#?}");
}

#[test]
fn a_missing_column_is_said_once() {
    for (file, column) in [
        ("name,moves\nA,1\n", "`deal`"),
        ("deal,moves\n1,0\n", "`name`"),
        ("name,deal\nA,1\n", "`moves`"),
        ("010\n1 0\n", "`moves`"),
    ] {
        let results = Vec::from_iter(by_name().check(file.as_bytes()));
        assert!(matches!(&results[..], [Err(error)] if error.to_string().contains(column)), "{results:?}");
    }
    assert_eq!(lines(by_name(), "# nothing yet\n"), []);
}

#[test]
fn one_deal_serves_every_line() {
    let answers = by_name().with_deal("ah 3S kc".parse().unwrap());
    let found = brief(answers, "name,moves,deal\nA,3S ah kc\nB,3S,b010\nC,0,b100\n");
    assert_eq!(
        found,
        ["A: 0 left", "B: 2 left", "C: line 4, column 5: this is not the deal that was given for all lines"]
    );

    let graph = Board::read_graph("1 2\n2 3\n".as_bytes()).unwrap();
    let answers = AnswerTable::new().with_deal(Deal::from_face_up(&graph, [1]).unwrap());
    assert_eq!(brief(answers.clone().with_names(), "moves\n2 1 3\n"), [": 0 left"]);
    assert_eq!(brief(answers, "moves\n2 1 3\n"), [": 3 left"]);
}
