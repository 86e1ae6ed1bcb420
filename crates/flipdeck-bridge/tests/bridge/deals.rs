use std::collections::{HashMap, HashSet};

use flipdeck_bridge::{BridgeHand, Budget, Dealer, Error, PBN_HEADER, Seat, Suit, Value, table};

use crate::{misfit, read};

fn dealer(condition: &str) -> Dealer {
    Dealer::new(&condition.parse().unwrap(), &Budget::new()).unwrap()
}

/// Within a version, every platform and number of threads has to give these.
#[test]
fn a_seed_gives_these_hands() {
    for threads in [1, 3] {
        let budget = Budget::new().with_threads(threads.try_into().unwrap());
        let dealer = |condition: &str| Dealer::new(&condition.parse().unwrap(), &budget).unwrap();
        let hand = |condition, seed: u64| dealer(condition).hands(seed).nth(1).unwrap().to_string();
        let drawn = [
            hand("1", 0),
            hand("15 <= hcp <= 17 and balanced", 1),
            hand("hcp > 10 and losers < 8 and controls > 2 and jacks > 0", u64::MAX),
            dealer("spades(east) == 7").deals(7).nth(3).unwrap().to_string(),
        ];
        let expected = [
            "S:QJT2 H:K85 D:QT62 C:J6",
            "S:QT8 H:AKQT4 D:A97 C:T3",
            "S:AQ432 H:A D:84 C:AJ962",
            "N:A.A87632.K64.T87 QJ87654.T4.T7.A5 T3.QJ95.A95.6432 K92.K.QJ832.KQJ9",
        ];
        assert_eq!(drawn, expected);
    }
}

#[test]
fn every_matching_hand_is_drawn_equally_often() {
    const EACH: usize = 30;
    type Meets = fn(BridgeHand) -> bool;

    let cases: [(&str, Meets); 4] = [
        ("hcp >= 35", |hand| hand.hcp() >= 35),
        ("hearts == 11 and losers == 0", |hand| hand.length(Suit::Hearts) == 11 && hand.ltc() == 0),
        ("clubs == 12 or hcp == 36 and ssp == 1", |hand| {
            hand.length(Suit::Clubs) == 12 || hand.hcp() == 36 && hand.ssp() == 1
        }),
        // These terms do not fit one word.
        ("hcp * 1000000000000 > 34000000000000 and c13 * 1000000000000 > 0", |hand| hand.hcp() >= 35),
    ];
    for (condition, meets) in cases {
        let (dealer, mut seen) = (dealer(condition), HashMap::new());
        let hands = dealer.odds().hands() as usize;
        assert!(hands < 1000, "{condition}");
        dealer.hands(1).take(EACH * hands).for_each(|hand| *seen.entry(hand).or_insert(0.0) += 1.0);
        assert_eq!(seen.len(), hands, "{condition}");
        assert!(seen.keys().all(|&hand| meets(hand) && hand.cards().count() == 13), "{condition}");
        assert!(misfit(seen.values().map(|&seen| (seen, EACH as f64))).abs() < 4.5, "{condition}");
    }
}

#[test]
fn draws_follow_the_exact_distribution() {
    const DRAWS: usize = 20_000;
    let condition = "hcp >= 20 and losers >= 4 or voids == 2";
    let hands: Vec<BridgeHand> = dealer(condition).hands(2).take(DRAWS).collect();
    assert!(hands.iter().all(|hand| hand.hcp() >= 20 && hand.ltc() >= 4 || hand.voids() == 2));
    for statistic in ["hcp", "pattern"] {
        for row in
            table(&statistic.parse().unwrap(), Some(&condition.parse().unwrap()), &Budget::new()).unwrap()
        {
            let has_it = |hand: &&BridgeHand| {
                [Value::Number(hand.hcp().into()), Value::Pattern(hand.pattern())].contains(&row.value())
            };
            let (seen, expected) =
                (hands.iter().filter(has_it).count(), row.odds().probability() * DRAWS as f64);
            assert!((seen as f64 - expected).abs() < 4.0 * expected.sqrt() + 2.0, "{row:?}: {seen}");
        }
    }
}

#[test]
fn the_other_seats_share_the_other_cards_evenly() {
    let dealer = dealer("spades(south) == 13");
    let mut held = HashMap::new();
    for deal in dealer.deals(3).take(3000) {
        let cards =
            Seat::ALL.into_iter().flat_map(|seat| deal.hand(seat).cards().map(move |card| (seat, card)));
        cards.for_each(|place| *held.entry(place).or_insert(0) += 1);
    }
    assert_eq!(held.len(), 13 + 3 * 39);
    assert!(held.iter().all(|(&(seat, _), times)| if seat == Seat::South {
        *times == 3000
    } else {
        (890..1110).contains(times)
    }));
}

#[test]
fn written_deals_read_back() {
    let dealer = dealer("hcp(west) >= 25");
    let (mut file, mut expected) = (PBN_HEADER.to_owned(), Vec::new());
    for ((board, deal), hand) in (1..=500).zip(dealer.deals(4)).zip(dealer.hands(4)) {
        assert_eq!(deal.hand(Seat::West), hand);
        assert_eq!(
            Seat::ALL.iter().flat_map(|&seat| deal.hand(seat).cards()).collect::<HashSet<_>>().len(),
            52
        );
        file += &deal.pbn(board).to_string();
        let seats = Seat::ALL.into_iter().cycle().skip(board as usize - 1).take(4);
        expected.extend(seats.map(|seat| format!("{board} {seat} {}", deal.hand(seat))));
    }
    assert_eq!(read(file.as_bytes()), expected);
}

#[test]
fn a_game_is_in_export_format() {
    let deal = dealer("1").deals(1).next().unwrap();
    let game = PBN_HEADER.to_owned() + &deal.pbn(13).to_string();
    let lines = [
        r#"% PBN 2.1|% EXPORT|[Event ""]|[Site ""]|[Date ""]|[Board "13"]"#,
        r#"[West ""]|[North ""]|[East ""]|[South ""]|[Dealer "N"]|[Vulnerable "All"]"#,
        &format!(r#"[Deal "{deal}"]|[Scoring ""]|[Declarer ""]|[Contract ""]|[Result ""]||"#),
    ];
    assert_eq!(game, lines.join("|").replace('|', "\r\n"));
}

#[test]
fn an_impossible_condition_says_so() {
    assert_eq!(Dealer::new(&"hcp > 37".parse().unwrap(), &Budget::new()).unwrap_err(), Error::Impossible);
}
