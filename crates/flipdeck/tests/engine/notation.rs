use flipdeck::{Board, Deal, Move, MoveReader};

use crate::support::{Dice, board, deal_on};

#[test]
fn every_way_to_write_a_deal_reads_the_same() {
    let row = [
        "b0100110",
        " 0100110\u{a0}",
        "0 1 0 0 1 1 0",
        "0,1,0,0,1,1,0",
        ",,0,\t1,0,0,1,1,0,,",
        "[0, 1, 0,\n\t\t0, 1, 1, 0]",
        "[0, 1, 0, 0, 1, 1, 0]",
        "[0, 1, 0,\n 0, 1, 1, 0]",
        "\n0100110\n",
        "'0100110'",
        "b'0100110'",
        "ah 3S kc 4h 3D 10H 8d",
        "['ah', '3S', 'kc', '4h', '3D', 'TH', '8d']",
        "** 3S ** ** ^^ 10H **",
    ];
    let grid = [
        "10./011",
        "10./011/",
        "1 0 . / 0 1 1",
        "10. / 011",
        "10./\n011",
        "b10./011",
        "[[1, 0, .], [0, 1, 1]]",
        "AS kd >< / ** ^^ 2C",
    ];
    for (texts, bits, name) in
        [(&row[..], "0100110", "row"), (&grid[..], "10./011", "grid:2x3"), (&["", "[]", "b"][..], "", "row")]
    {
        for text in texts {
            let deal: Deal = text.parse().unwrap();
            assert_eq!((deal.to_string(), deal.board()), (bits.to_owned(), &board(name)), "{text}");
        }
    }
    assert_eq!(deal_on("grid:2x3", "10.011").to_string(), "10./011");
}

#[test]
fn a_fault_has_a_column_and_a_cause() {
    let faults = [
        ("row", "01x0", 3, "`x` is not 1 (face up)"),
        ("row", "0é2", 2, "`é` is not"),
        ("row", "01\u{1b}0", 3, "`\\u{1b}`"),
        ("row", "0100 110", 6, "one deal or several"),
        ("row", "1,,1", 3, "this cell is empty"),
        ("row", "1\t0\t\t1", 5, "this cell is empty"),
        ("row", r#""AH", "", "3s""#, 6, "this cell is empty"),
        ("row", "0 1 10", 5, "one deal or several"),
        ("row", "[0,1] [1]", 8, "one deal or several"),
        ("row", "1.00110E+20", 1, "spreadsheet"),
        ("row", "1,0011E+20", 1, "spreadsheet"),
        ("row", "ah 3S AH", 7, "AH is in the deal twice"),
        ("row", "10h TH", 5, "10H is in the deal twice"),
        ("row", "3S Ah", 4, "write AH for face up or ah for face down"),
        ("row", "3♠", 1, "write 3S for face up or 3s for face down"),
        ("row", "3♠\u{fe0f}", 1, "write 3S for face up or 3s for face down"),
        ("row", "♠3", 1, "`♠3` is not a card"),
        ("row", "11H", 1, "`11H` is not a card"),
        ("row", " [[0, 1, 0]", 2, "never closed"),
        ("row", "0, 1]", 5, "closes nothing"),
        ("", "1 0\n0 1", 4, "could be a row, a grid or several deals"),
        ("", "^^ **\r\n** ^^", 6, "could be a row, a grid or several deals"),
        ("row", "1H 2S", 1, "`1H` is not a card"),
        ("row", "AS 1", 4, "`1` is not a card"),
        ("row", "10/01", 3, "the board is row"),
        ("ring", "11", 1, "3 cards or more"),
        ("grid:2x3", "10/01/11", 3, "the rows of grid:2x3 have 3"),
        ("grid:2x3", "10101", 1, "holds 6 cards, not 5"),
        ("", "10/011", 7, "this row has 3 cards, but the first has 2"),
        ("", "10//01", 4, "row is empty"),
    ];
    for (name, text, column, cause) in faults {
        let error = Deal::parse(text, Board::from_name(name).ok().as_ref()).unwrap_err();
        assert!(error.column() == column && error.cause().contains(cause), "{text}: {error}");
    }
}

#[test]
fn printed_deals_read_back() {
    let mut dice = Dice(13);
    for len in 0..200 {
        for text in [dice.text(len, "01"), dice.text(len, "01.")] {
            let deal: Deal = text.parse().unwrap();
            assert_eq!(deal.to_string(), text);
            assert_eq!(deal.to_names().parse::<Deal>().unwrap().to_string(), text);
            let spaced: String = text.chars().flat_map(|symbol| [symbol, ' ']).collect();
            assert_eq!(spaced.parse::<Deal>().unwrap(), deal);
        }
        // The fast path must notice a stranger at any place.
        let mut text = dice.text(len + 1, "01");
        let at = dice.below(len + 1);
        text.replace_range(at..=at, &dice.text(1, "23pq\u{10}"));
        assert!(text.parse::<Deal>().is_err(), "{text}");
    }
}

#[test]
fn move_lists() {
    let read = |text: &str| {
        MoveReader::new(text.as_bytes())
            .map(|card| card.map_err(|error| error.to_string()))
            .collect::<Vec<_>>()
    };
    assert_eq!(read("[1, 20] # so far\r\n'ah'"), [Ok(Move::from(1)), Ok(20.into()), Ok("ah".into())]);
    assert_eq!(
        read("1\n  -2 3"),
        [Ok(1.into()), Err("line 2, column 3: `-2` is neither a position nor a card".to_owned())]
    );
    assert!(
        matches!(&read("1\n#N/A\n2")[..], [Ok(_), Err(error)] if error.starts_with("line 2, column 1: `#N/A`"))
    );
    assert!(matches!(MoveReader::new(std::io::repeat(b'0')).collect::<Vec<_>>()[..], [Err(_)]));
}
