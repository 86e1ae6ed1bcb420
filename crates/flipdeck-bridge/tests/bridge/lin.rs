/// `<d>` stands for a deal in which each seat holds one suit. Gives the board of each such deal, and all else.
fn read(file: &str) -> Vec<String> {
    let file = file.replace("<d>", "3S23456789TJQKAHDC,SHAKQJT98765432DC,D23456789TJQKA,");
    let found = crate::read(file.as_bytes());
    let others = [" W H:AKQJT98765432", " N D:AKQJT98765432", " E C:AKQJT98765432"];
    let souths: Vec<_> =
        found.iter().filter(|line| !others.iter().any(|hand| line.ends_with(hand))).collect();
    let deals = souths.iter().filter(|line| line.ends_with(" S S:AKQJT98765432")).count();
    assert_eq!(found.len() - souths.len(), 3 * deals, "{found:?}");
    souths.into_iter().map(|line| line.replace(" S S:AKQJT98765432", "")).collect()
}

#[test]
fn hands_start_with_south_and_the_fourth_is_the_rest() {
    let expected = [
        "- S S:AK32 H:QJT4 D:9654 C:3",
        "- W S:QJT H:AK D:AKQJT C:AKQ",
        "- N S:987654 H:9876532",
        "- E D:8732 C:JT9876542",
    ];
    for dealer in ["1", "2", "4", ""] {
        for fourth in ["", ",", ",SHD2378C2456789TJ", ",SHDC"] {
            let file = format!("md|{dealer}S23KAH4TJQD4569C3,SQJTHAKDAKQJTCAKQ,S987654H9876532DC{fourth}|");
            assert_eq!(crate::read(file.as_bytes()), expected, "{file}");
        }
    }
    assert_eq!(crate::read(&b"md|1,,SAK32HQJT4D9654C3,|"[..]), ["- N S:AK32 H:QJT4 D:9654 C:3"]);
}

#[test]
fn the_fourth_hand_has_no_named_card_that_an_x_may_be() {
    let found = crate::read(&b"md|1SAKQJTxxxxxxxC2,HAKQJT98765432,DAKQJT98765432|"[..]);
    assert_eq!(found[3], "- E S:x C:AKQJT9876543");
}

#[test]
fn the_board_is_named_by_ah_or_else_by_qx() {
    assert_eq!(read("md|<d>|rh||ah|Board 1|\nmd|<d>|\nmd|<d>|ah|Board 3|"), ["Board 1", "-", "Board 3"]);
    assert_eq!(read("md|<d>|ah| Board\u{a0}8|"), ["Board 8"]);
    assert_eq!(read("ah|One|md|<d>|ah|Two|md|<d>|"), ["One", "Two"]);
    assert_eq!(read("ah|One|qx|o1|md|<d>|\nah|Two|qx|o2|md|<d>|"), ["One", "Two"]);
    assert_eq!(read("md|<d>|qx|o1|\nmd|<d>|qx|o2|"), ["o1", "o2"]);
    assert_eq!(read("md|<d>|\nqx|o2|\nmd|<d>|\nah|Three|md|<d>|"), ["-", "o2", "Three"]);
    assert_eq!(read("pn|a|md|<d>|pn|b|ah|Two|md|<d>|"), ["-", "Two"]);
    assert_eq!(read("vg|Final|\nqx|o1|st||md|<d>|pg||\nqx|c1|md|<d>|ah|Closed|qx|o2|pg||"), ["o1", "Closed"]);
}

#[test]
fn records_may_span_lines_among_unknown_tags() {
    assert_eq!(read("pn|a,b,\nc,d|zz|?|m\nd|\n<d>\n|ah|7|"), ["7"]);
    assert_eq!(read("My games\n# md|1S2|\n\nMD|<d>|md||"), ["-"]);
    assert_eq!(read("handviewer.html?lin=st||md|<d>|"), ["-"]);
}

#[test]
fn a_slip_between_deals_loses_none() {
    assert_eq!(read("md|<d>|pc|C9\nmd|<d>\nmd|<d>"), ["-", "-", "-"]);
    assert_eq!(read("qx|1|nt|a|ok|md|<d>|qx|2|nt|md|pg||md|<d>|"), ["1", "2"]);
}

#[test]
fn a_bad_deal_costs_only_itself() {
    assert_eq!(
        read("md|<d>|\nst||md|1SAK32HQJT4D9654C3,SA,,|md|1SAK|md|1,,,,S2|md|<d>|"),
        [
            "-",
            "line 2, column 27: the card AS is held by both South and West",
            "line 2, column 36: South: a hand has 13 cards, but this has 2",
            "line 2, column 43: a deal has four hands, but this has more",
            "-"
        ]
    );
}

#[test]
fn a_link_is_decoded() {
    let hands = "3S23456789TJQKAHDC%2CSHAKQJT98765432DC%2cD23456789TJQKA%2C";
    let links = [
        format!("https://example.org/handviewer.html?lin=st%7C%7Cmd%7C{hands}%7Cah%7CBoard%201%7C"),
        format!("https://example.org/handviewer.html?bbo=y&lin=md%7c{hands}%7cah%7cBoard+2%7c&x=1"),
        format!("https://example.org/handviewer.html?lin=md|{hands}|ah|Board%203"),
        format!("md%7C{hands}"),
        "https://example.org/handviewer.html?n=dAKQJT98765432&s=sAKQJT98765432&w=hAKQJT98765432&b=5"
            .to_owned(),
    ];
    let boards = ["Board 1", "Board 2", "Board 3", "-", "5"];
    assert_eq!(read(&links.join("\n")), boards);
    links.iter().zip(boards).for_each(|(link, board)| assert_eq!(read(link), [board]));
    assert_eq!(read("md|<d>|ah|100%25|"), ["100%25"]);
}

#[test]
fn a_deal_of_another_format_is_an_error() {
    let found = read("md|<d>|\n[Deal \"N:AK32.QJT4.9654.3 - - -\"]\n");
    assert_eq!(found, ["line 2, column 1: this deal is not in LIN, as the rest of the file is", "-"]);
}
