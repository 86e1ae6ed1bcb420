"""Pictures, shapes and marks."""

import copy
import dataclasses
import itertools
import pickle
from xml.etree import ElementTree

import networkx as nx
import pytest

import flipdeck
from flipdeck import Cards, IllegalMove, Mark, bridge


def drawn(svg, attribute):
    """The value of an attribute on each card."""
    cards = ElementTree.fromstring(svg).iterfind(".//*[@data-position]")
    return [card.get(f"data-{attribute}") for card in cards]


def labels(svg):
    cards = ElementTree.fromstring(svg).iterfind(".//*[@data-position]")
    return [card.find("{*}text[@y='45']").text for card in cards]


def test_a_game_draws_itself_as_it_is_now():
    cards = Cards(["ah", "3S", "kc"])
    assert (cards.legal_moves(), drawn(cards._repr_svg_(), "card")) == ([1], [None, "3S", None])
    cards.remove(1)
    assert (cards.legal_moves(), drawn(cards._repr_svg_(), "face")) == ([0, 2], ["up", "removed", "up"])
    assert Cards.parse("1" * 2601)._repr_svg_() is None


def test_an_analysis_keeps_its_board_without_showing_it():
    cards = Cards.parse({"<b>"}, board=nx.Graph([("a", "<b>"), ("<b>", (1, 2))]))
    analysis = cards.analyze()
    cards.remove("<b>")
    for same in analysis, copy.deepcopy(analysis), pickle.loads(pickle.dumps(analysis)):
        assert same == analysis
        assert drawn(same._repr_svg_(), "mark") == [None, "safe", None]
        assert labels(flipdeck.plot(same, names=True).svg) == ["a", "<b>", "(1, 2)"]
    assert list(dataclasses.asdict(analysis))[-2:] == ["proof", "board"]
    assert dataclasses.replace(analysis)._repr_svg_() is None
    assert drawn(flipdeck.analyze("1.11", verdict=True)._repr_svg_(), "mark") == [None, None, "lost", "lost"]


@pytest.mark.parametrize(
    ("call", "command"),
    [
        (lambda plot: flipdeck.solve("ah 3S kc", names=True, plot=plot), "solve ah 3S kc --names"),
        (lambda plot: flipdeck.solve("100/000/000", steps=True, plot=plot), "solve 100/000/000 --steps"),
        (lambda plot: flipdeck.plot("0100110", "1 0 2 3 5 4 6").save(plot), "solve 0100110"),
        (lambda plot: flipdeck.solve("0110/0000", plot=plot), "analyze --verdict 0110/0000"),
        (lambda plot: flipdeck.analyze("11011", board="ring", plot=plot), "analyze 11011 --board ring"),
        (
            lambda plot: flipdeck.deal(shape="1.1/111/111", count=3, seed=1, difficulty="easy", plot=plot),
            "deal --shape 1.1/111/111 --count 3 --seed 1 --difficulty easy",
        ),
        (lambda plot: flipdeck.plot(flipdeck.census(8)).save(plot), "census --cards 8"),
        (lambda plot: flipdeck.plot(flipdeck.stats(8)).save(plot), "stats --cards 8"),
        (
            lambda plot: flipdeck.plot(flipdeck.census(8, sample=50, seed=1)).save(plot),
            "census --cards 8 --sample 50 --seed 1",
        ),
        (lambda plot: bridge.table("hcp", "spades==9", plot=plot), "bridge table hcp --given spades==9"),
    ],
)
def test_plots_are_those_of_the_program(call, command, program, tmp_path):
    ours, theirs = tmp_path / "ours.svg", tmp_path / "theirs.svg"
    call(ours)
    program(*command.split(), "--plot", theirs)
    # The foot of a chart names what made it.
    ours, theirs = (
        [line for line in path.read_text("utf-8").splitlines() if not line.startswith("flipdeck ")]
        for path in (ours, theirs)
    )
    assert ours == theirs


def test_steps_follow_any_moves():
    assert flipdeck.steps("11") is None
    assert flipdeck.steps("ah 3S kc", ["3s", 2], names=True).splitlines()[-1] == "remove KC    AH  ><  ><"
    lines = flipdeck.steps({2}, board=nx.path_graph([1, 2, 3]), names=True, numbered=True).splitlines()
    assert (lines[0].split(), lines[2]) == (["card", "1", "2", "3"], "1. remove 2  1 . 1")


def test_marks():
    assert flipdeck.check("111", [1]) == Mark(won=False, illegal_move=None, left=2, stuck=True)
    assert flipdeck.check("1", itertools.repeat(0)).illegal_move.index == 1
    path = nx.path_graph([1, 2, 3])
    for moves in [2, 1, 3], "2, 1, 3":
        assert flipdeck.check({2}, moves, board=path, names=True).won
        assert not flipdeck.check({2}, moves, board=path, names=False).won
    assert flipdeck.check({2}, [0], board=path, names=True).illegal_move == (0, "`0` is not in the deal")


def test_a_table_of_answers(tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text("Name;Deal;Moves\nZoë;b010;1 0 2\nBo;b010;x\nCy;b010;0\n", "utf-8")
    assert list(flipdeck.check_file(path, id="name")) == [
        Mark(True, None, 0, False, "Zoë", 2),
        Mark(None, None, None, None, "Bo", 3, "column 9: `x` is neither a position nor a card"),
        Mark(False, IllegalMove(0, "the card at position 0 is face down"), 3, False, "Cy", 4),
    ]
    with pytest.raises(ValueError, match=r"answers\.csv: .*no `pupil` column"):
        list(flipdeck.check_file(path, id="pupil"))
    with pytest.raises(FileNotFoundError):
        flipdeck.check_file(tmp_path / "none.csv")
    path.write_text("moves\nb a c\n", "utf-8")
    assert next(flipdeck.check_file(path, deal={"b"}, board=nx.path_graph("abc"), names=True)).won


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: flipdeck.solve("1", plot="a.png"), "has to end in .svg"),
        (lambda: flipdeck.solve("1", steps=True), "steps needs plot"),
        (lambda: flipdeck.plot("1", steps=True), "steps needs moves"),
        (lambda: flipdeck.plot("10", [1]), "move 1 is illegal"),
        (lambda: flipdeck.plot("1" * 2601), "limited to 2,600 cards"),
        (lambda: flipdeck.plot(flipdeck.stats(3), [0]), "moves cannot go with a result"),
        (lambda: flipdeck.deal(3, shape="1.1"), "cards cannot go with shape"),
        (lambda: flipdeck.deal(shape="101"), "could be a hole"),
        (lambda: flipdeck.check("1", "one"), "neither a position nor a card"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
