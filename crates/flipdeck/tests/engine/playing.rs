use flipdeck::{Cards, IllegalMove};

use crate::model::{Model, legal_moves, table};
use crate::support::{Dice, deal_on};

const EXAMPLE: [&str; 7] = ["ah", "3S", "kc", "4h", "3D", "10H", "8d"];

#[test]
fn a_whole_game() -> Result<(), IllegalMove> {
    let mut cards = Cards::new(EXAMPLE).unwrap();
    assert_eq!((cards.to_string().as_str(), cards.islands()), ("** 3S ** ** 3D 10H **", 1));
    assert_eq!(cards.remove(1)?.to_string(), "AH >< KC ** 3D 10H **");
    assert_eq!((cards.islands(), cards.has_won()), (2, false));
    assert_eq!(cards.remove("AH")?.to_string(), ">< >< KC ** 3D 10H **");
    assert_eq!(cards.remove(2)?.remove(3)?.to_string(), ">< >< >< >< ** 10H **");
    assert!(cards.remove("10h")?.remove("3d")?.remove("8d")?.has_won());
    assert_eq!(cards.islands(), 0);
    Ok(())
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut cards = Cards::new(EXAMPLE).unwrap();
    let before = cards.remove(1).unwrap().clone();
    assert_eq!(cards.remove(7), Err(IllegalMove::NoSuchPosition(7)));
    assert_eq!(cards.remove("3s"), Err(IllegalMove::Removed(1)));
    assert_eq!(cards.remove("4H"), Err(IllegalMove::FaceDown(3)));
    assert_eq!(cards.remove("2C"), Err(IllegalMove::NoSuchCard("2C".into())));
    assert_eq!(cards, before);
}

#[test]
fn only_strict_names_make_cards() {
    for names in [&["ah", "AH"][..], &["XD"], &["AY"], &["Ah"], &["TH"], &["3♠"], &["**"], &[""], &["AS KS"]]
    {
        assert!(Cards::new(names).is_err(), "{names:?}");
    }
}

#[test]
fn random_games_follow_the_model() {
    let mut dice = Dice(14);
    for (name, len) in [
        ("row", 200),
        ("ring", 65),
        ("grid:11x11", 121),
        ("torus:4x5", 20),
        ("hex:12x13", 156),
        ("king:9x7", 63),
        ("cylinder:13x12", 156),
    ] {
        let (text, model) = (dice.text(len, "001111."), Model::of(name, len));
        let (mut cards, mut expected) = (Cards::from(deal_on(name, &text)), table(&text));
        while let moves @ [_, ..] = &legal_moves(&expected)[..] {
            let card = moves[dice.below(moves.len())];
            expected = model.play(&expected, card);
            assert_eq!(table(&cards.remove(card).unwrap().deal().to_string()), expected);
        }
    }
}
