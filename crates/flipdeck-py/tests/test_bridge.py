import copy
import csv
import dataclasses
import math
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

from flipdeck import BudgetExceeded, bridge
from flipdeck.bridge import BridgeHand, Card, Rank, Suit

ALL_HANDS = math.comb(52, 13)
SPADES = [Card(Suit.S, rank) for rank in Rank]


def known(name):
    text = (Path(__file__).parents[2] / "flipdeck-bridge/tests/data" / name).read_text(encoding="utf-8")
    return list(csv.DictReader((line for line in text.splitlines() if line[0] != "#"), delimiter="\t"))


def test_the_enums():
    assert [(suit.name, suit.value) for suit in Suit] == list(zip("SHDC", range(1, 5), strict=True))
    assert [(rank.name, rank.value) for rank in Rank] == list(zip("AKQJT98765432", range(1, 14), strict=True))
    assert Card(Suit.H, Rank["9"]) == Card(rank=Rank(6), suit=Suit(2)) == (Suit.H, Rank["9"])


@pytest.mark.parametrize("row", known("hands.tsv"), ids=lambda row: row["hand"])
def test_measures(row):
    text, *measures = row.values()
    cards = [Card(Suit[holding[0]], Rank[rank]) for holding in text.split() for rank in holding[2:]]
    hand = BridgeHand(cards[::-1])
    assert (str(hand), hand.cards) == (text, cards)
    assert [str(getattr(hand, name)) for name in list(row)[1:]] == measures
    assert hand == BridgeHand.parse(text) == BridgeHand(tuple(cards))


def test_measures_are_read_only():
    with pytest.raises(AttributeError):
        BridgeHand(SPADES).hcp = 40


@pytest.mark.parametrize("cards", [None, 13, set(SPADES), iter(SPADES), dict.fromkeys(SPADES)], ids=type)
def test_what_is_not_a_sequence(cards):
    with pytest.raises(TypeError, match="sequence"):
        BridgeHand(cards)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ([], "this has 0"),
        (SPADES[1:], "this has 12"),
        ([*SPADES, Card(Suit.H, Rank.A)], "this has 14"),
        ([*SPADES[1:], SPADES[1]], "KS appears twice"),
        ([*SPADES[1:], None], "item 12 is not a Card"),
        ([*SPADES[1:], (Suit.S, Rank.A)], "item 12 is not a Card"),
        ([*SPADES[1:], Card("S", "A")], "item 12 is not a Card"),
        ([*SPADES[1:], Card(Rank.A, Suit.S)], "item 12 is not a Card"),
        ("AKQJT98765432", "item 0 is not a Card"),
        (range(10**30), "item 0 is not a Card"),
    ],
)
def test_what_is_not_thirteen_cards(cards, message):
    with pytest.raises(ValueError, match=message):
        BridgeHand(cards)


def test_values_can_be_copied():
    hand = BridgeHand.parse("AKxx.QJT4.9654.3")
    for value in (hand, SPADES, bridge.table("voids")):
        assert value == copy.copy(value) == copy.deepcopy(value) == pickle.loads(pickle.dumps(value))
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        stored = pickle.dumps([hand, SPADES], protocol)
        assert pickle.loads(stored) == [hand, SPADES]
        assert b"._" not in stored
    assert {hand, eval(repr(hand)), BridgeHand(SPADES)} == {BridgeHand(SPADES), hand}
    assert hand != BridgeHand.parse("AK32.QJT4.9654.3")


@pytest.mark.parametrize("row", known("odds.tsv"), ids=lambda row: row["condition"])
def test_odds(row):
    odds = bridge.odds(row["condition"])
    assert (type(odds), odds) == (Fraction, Fraction(int(row["hands"]), ALL_HANDS))


def test_tables():
    lengths = [(length, math.comb(13, length) * math.comb(39, 13 - length)) for length in range(14)]
    assert bridge.table("spades") == [
        bridge.Row(n, hands, Fraction(hands, ALL_HANDS)) for n, hands in lengths
    ]
    rows = bridge.table("pattern", given="balanced")
    assert [row.value for row in rows] == ["4-4-3-2", "5-3-3-2", "4-3-3-3"]
    assert sum(row.probability for row in rows) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: BridgeHand.parse("AK32.QJT4.9654.32"), "this has 14"),
        (lambda: bridge.odds("hcp >"), "column 6"),
        (lambda: bridge.odds("(" * 4000), "100"),
        (lambda: bridge.table("luck"), "luck"),
        (lambda: bridge.table("hcp", given="hcp > 37"), "impossible"),
        (lambda: bridge.deal("hcp > 37"), "impossible"),
        (lambda: bridge.deal(count=-1), "count cannot be negative"),
        (lambda: bridge.deal(seed=2**256), r"seed must be below 2\*\*256"),
        (lambda: bridge.deal(seed=-1), "seed cannot be negative"),
        (lambda: bridge.odds("hcp == 15-17"), "write `15 <= hcp <= 17`"),
        (lambda: bridge.odds("spades == 5 or 6"), "write `spades == 5 or spades == 6`"),
        (lambda: bridge.read("unused", errors="ignore"), "errors must be"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_seed_deals_what_it_deals_in_the_program(program):
    hands = bridge.deal("hcp >= 25", count=1500, seed=2**256 - 4)
    dealt = program("bridge", "deal", "hcp >= 25", "--count", 1500, "--seed", 2**256 - 4)
    assert list(map(str, hands)) == [line["hand"] for line in dealt]
    assert bridge.deal() != bridge.deal()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_dealt_games_are_read_back(tmp_path, encoding):
    path = tmp_path / "games.pbn"
    path.write_text(
        bridge.deal("hcp(south) > 20", count=500, seed=1, pbn=True), encoding=encoding, newline=""
    )
    records = list(bridge.read(path))
    places = sorted((int(record.board), record.seat) for record in records)
    assert places == [(board, seat) for board in range(1, 501) for seat in "ENSW"]
    south = [record.hand for record in records if record.seat == "S"]
    assert south == bridge.deal("hcp(south) > 20", count=500, seed=1)
    assert sum(record.hcp for record in records) == 40 * 500
    assert repr(pickle.loads(pickle.dumps(records[5]))) == repr(records[5])


def test_a_bad_line_raises_or_warns(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("AK32.QJT4.9654.3\nAK32.QJT4.9654.32\nAKQJT98765432...\n")
    hands = bridge.read(path)
    assert next(hands).hcp == 10
    with pytest.raises(ValueError, match=r"hands\.txt: line 2, column 1: .* 14"):
        next(hands)
    with pytest.warns(UserWarning, match="line 2"):
        assert [(hand.line, hand.seat) for hand in bridge.read(path, errors="warn")] == [(1, None), (3, None)]


def test_an_end_position_is_passed_over_with_a_warning(tmp_path):
    path = tmp_path / "end.pbn"
    path.write_text('[Deal "N:A... K... Q... J..."]\n')
    with pytest.warns(UserWarning, match="end position"):
        assert list(bridge.read(path)) == []


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError):
        bridge.read(tmp_path / "absent")
    (tmp_path / "book.xlsx").write_bytes(b"PK\x03\x04" + bytes(range(256)))
    with pytest.raises(ValueError, match=r"book\.xlsx"):
        list(bridge.read(tmp_path / "book.xlsx"))


def test_the_time_limit_covers_the_dealing():
    with pytest.raises(BudgetExceeded):
        bridge.deal(count=10**12, time_limit=0.2)


def test_a_name_in_another_encoding_needs_that_encoding(tmp_path):
    path = tmp_path / "club.pbn"
    path.write_bytes('[Board "Сдача"]\n[Deal "N:AK32.QJT4.9654.3 - - -"]\n'.encode("cp1251"))
    with pytest.raises(ValueError, match=r"line 1, column 9: .* as in encoding="):
        list(bridge.read(path))
    assert [record.board for record in bridge.read(path, encoding="windows-1251")] == ["Сдача"]
    with pytest.raises(ValueError, match="not an encoding"):
        list(bridge.read(path, encoding="klingon"))


def test_no_result_has_a_private_field_for_a_table_to_pick_up(tmp_path):
    path = tmp_path / "games.pbn"
    path.write_bytes(bridge.deal(pbn=True).encode())
    record = next(bridge.read(path))
    for each in (record, copy.deepcopy(record)):
        assert vars(each) == {"board": "1", "seat": "N", "line": 13}
    assert vars(record.hand) == {}
    results = [bridge.table("voids")[0], bridge.odds("balanced", sample=9), *bridge.deal(predeal="west SA")]
    assert not [name for result in results for name in dataclasses.asdict(result) if name.startswith("_")]
