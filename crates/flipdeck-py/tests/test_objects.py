"""Other libraries' objects as deals and boards."""

import copy
import inspect
import pickle
import typing

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import flipdeck
from flipdeck import Cards, _native

ROWS = [[1, 0, 0], [0, 1, 1]]
TRIANGLE = nx.line_graph(nx.star_graph(3))


class Columns:
    """A table that iterates over its columns, as those of Polars and PyArrow do."""

    def __iter__(self):
        return zip(*ROWS, strict=True)

    def __array__(self):
        return np.array(ROWS)


@pytest.mark.parametrize(
    "deal",
    [
        pd.DataFrame(ROWS),
        pd.DataFrame(ROWS, columns=["ah", "3S", "kc"], dtype=bool),
        np.array(ROWS),
        np.array(ROWS, dtype=bool),
        np.array(ROWS).astype(str),
        [pd.Series(row, index=[1, 0, 7]) for row in ROWS],
        Columns(),
    ],
    ids=lambda deal: type(deal).__name__,
)
def test_a_table_is_read_by_its_cells(deal):
    assert flipdeck.analyze(deal).deal == "100/011"


@pytest.mark.parametrize(
    "deal",
    [
        nx.path_graph(2),
        nx.path_graph(2).nodes,
        nx.path_graph(2).edges,
        {0: 1, 1: 0}.items(),
        {0: 1, 1: 0}.keys(),
        [{0: 1, 1: 1}],
        np.ma.array([1, 0], mask=[False, True]),
        np.int64(101),
        pd.DataFrame({"deal": ["010", "111"]}),
    ],
    ids=lambda deal: type(deal).__name__,
)
def test_what_is_no_list_of_cards_is_refused(deal):
    with pytest.raises(ValueError, match=r"a deal is a string|not one card or bit"):
        flipdeck.solve(deal)


@pytest.mark.parametrize(
    "board",
    [
        nx.star_graph(3),
        nx.MultiDiGraph([(0, 1), (1, 0), (0, 2), (0, 2), (3, 0)]),
        nx.star_graph(3).edges,
        nx.star_graph(3).edges(data=True),
        np.array([[0, 1], [0, 2], [0, 3]]),
        pd.DataFrame([[0, 1], [0, 2], [0, 3]]),
        pd.DataFrame({"weight": [0.5, 1, 2], "Source": [0, 0, 0], "Target": [1, 2, 3]}),
        {(0, 1): 2.5, (0, 2): {"kind": "road"}, (0, 3): None},
        "graph6:Cs",
    ],
    ids=lambda board: type(board).__name__,
)
def test_every_way_to_give_a_star(board):
    assert flipdeck.count("1000", board=board) == flipdeck.count({0}, board=board) == 6


@pytest.mark.parametrize(
    "board",
    [
        TRIANGLE.nodes,
        TRIANGLE.adj,
        nx.star_graph(3).degree,
        nx.to_dict_of_lists(TRIANGLE),
        nx.to_dict_of_dicts(TRIANGLE),
        [{0: 2, 1: 3}],
        [b"01"],
    ],
    ids=lambda board: type(board).__name__,
)
def test_what_is_no_list_of_edges_is_refused(board):
    with pytest.raises((TypeError, ValueError), match=r"board must be|not a pair"):
        flipdeck.census(board=board)


def test_nodes_that_are_pairs_are_no_edges():
    summary = flipdeck.census(board=TRIANGLE)
    assert (summary.cards, summary.winnable) == (3, 3)


def test_positions_follow_the_nodes():
    graph = nx.Graph([(2, "hub"), ("hub", 0), ("hub", (1, 1))])
    graph.add_edge("alone", "alone")  # A loop changes nothing.
    order = ["hub", 2, 0, (1, 1), "alone"]
    faces = {"alone": True, 0: 0, 2: "0", (1, 1): False, "hub": 1}
    for deal in "01001", {"hub", "alone"}, faces, pd.Series([0, 1, 0, 0, 1]):
        assert flipdeck.solve(deal, board=graph, names=False) == [1, 0, 2, 3, 4]
        assert flipdeck.solve(deal, board=graph, names=True) == order
        assert next(flipdeck.solutions(deal, board=graph, names=True)) == order
    cards = pickle.loads(pickle.dumps(Cards.parse(faces, board=graph)))
    assert flipdeck.solve(cards.remove("hub").remove((1, 1)).remove(2)) == [0, "alone"]
    for deal, message in [
        ({"hub", 1}, "1 is not a card of the board"),
        ({"hub": 1}, "no face for the card 2"),
        (pd.Series(faces), "by label or in order"),
        ("010010", "holds 5 cards, not 6"),
    ]:
        with pytest.raises(ValueError, match=message):
            flipdeck.solve(deal, board=graph)


def test_a_file_names_its_cards(tmp_path):
    path = tmp_path / "star.gr"
    path.write_text("p tw 5 3\n1 2\n3 2\n2 4\n")
    board = f"graph:{path}"
    assert flipdeck.solve({2, "5"}, board=board, names=True) == ["2", "1", "3", "4", "5"]
    assert flipdeck.solve(copy.copy(Cards.parse({2, 5}, board=board)).remove("2"), names=True)[0] == "1"
    expected, carried = (
        flipdeck.census(board=board),
        pickle.dumps(_native.read_board(_native.Settings(), board)),
    )
    path.unlink()
    assert flipdeck.census(board=pickle.loads(carried)) == expected
    for board in "graph6:Cs", nx.empty_graph(3):
        assert flipdeck.census(
            board=pickle.loads(pickle.dumps(_native.read_board(_native.Settings(), board)))
        ) == flipdeck.census(board=board)


def test_positions_without_card_0_need_a_number_of_cards(tmp_path):
    (tmp_path / "path.txt").write_text("1 2\n2 3\n")
    for board in f"edges:{tmp_path}/path.txt", [(1, 2), (2, 3)]:
        with pytest.raises(ValueError, match="no edge has card 0"):
            flipdeck.census(board=board)
        assert flipdeck.count("1010", board=board) == 8


@pytest.mark.parametrize(
    "write",
    [
        nx.write_edgelist,
        nx.write_weighted_edgelist,
        lambda graph, path: nx.write_edgelist(graph, path, delimiter=","),
        lambda graph, path: nx.write_edgelist(graph, path, delimiter="\t", data=False),
        lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
    ],
)
@pytest.mark.parametrize(
    "graph", [nx.petersen_graph(), nx.grid_2d_graph(3, 3), nx.florentine_families_graph()], ids=str
)
def test_what_networkx_and_pandas_write(write, graph, tmp_path):
    nx.set_edge_attributes(graph, 1.5, "weight")
    nx.set_edge_attributes(graph, "a, #b {", "note")
    write(graph, tmp_path / "graph")
    read = flipdeck.census(board=f"graph:{tmp_path}/graph")
    assert read.winnable_by_face_up == flipdeck.census(board=graph).winnable_by_face_up
    assert Cards.parse(set(map(str, graph)), board=f"graph:{tmp_path}/graph").islands() == 1


def test_a_census_of_every_connected_graph_on_seven_cards(tmp_path):
    graphs = [graph for graph in nx.graph_atlas_g() if len(graph) == 7 and nx.is_connected(graph)]
    lost = [summary.lost_despite_parity for summary in flipdeck.census(boards=graphs)]
    assert (len(lost), sum(map(bool, lost))) == (853, 487)
    (tmp_path / "graphs").write_bytes(b"".join(map(nx.to_sparse6_bytes, graphs)))
    for boards in tmp_path / "graphs", map(nx.to_graph6_bytes, graphs):
        assert [summary.lost_despite_parity for summary in flipdeck.census(boards=boards)] == lost


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["# two\r\nCs\r\n\r\nC~\r\n", "name,Board\nstar,Cs\nfull,graph6:C~\n"])
def test_a_file_of_boards_is_read_as_the_program_reads_it(tmp_path, text, encoding):
    (tmp_path / "boards").write_bytes(text.encode(encoding))
    assert list(flipdeck.census(boards=tmp_path / "boards")) == list(flipdeck.census(boards=["Cs", "C~"]))


def test_a_bad_line_of_boards_is_named(tmp_path):
    (tmp_path / "boards").write_text("grid:2x2\n\nC\n")
    summaries = flipdeck.census(boards=tmp_path / "boards")
    assert next(summaries).board == "grid:2x2"
    with pytest.raises(ValueError, match="boards: line 3, column 1: "):
        next(summaries)


@pytest.mark.parametrize("ends", [("source", "target"), ("From", "To"), ("src", "dst"), ("src", "dest")])
def test_the_ends_of_a_table_are_found_by_their_titles(ends):
    table = pd.DataFrame({"weight": [5, 7], ends[0]: [0, 1], ends[1]: [1, 2]})
    assert flipdeck.count("010", board=table) == 2


def test_a_bad_board_raises_in_its_turn():
    summaries = flipdeck.census(boards=["Cs", "grid:2x2", "C~", "graph6:C~", "C"], orders=True)
    assert [next(summaries).orders_total for _ in range(4)] == [24] * 4
    with pytest.raises(ValueError, match=r"board 4: .*graph6 for 4 cards"):
        next(summaries)
    with pytest.raises(ValueError, match="cards cannot go with boards"):
        flipdeck.census(4, boards=[])


def public_callables():
    for module in flipdeck, flipdeck.bridge, flipdeck.cluster:
        for item in (getattr(module, name) for name in module.__all__):
            if inspect.isfunction(item):
                yield item
            elif inspect.isclass(item):
                yield item
                members = (getattr(member, "fget", member) for member in vars(item).values())
                yield from filter(inspect.isfunction, (getattr(one, "__func__", one) for one in members))


def test_every_type_hint_resolves():
    hints = {item: typing.get_type_hints(item) for item in public_callables()}
    assert Cards in typing.get_args(hints[flipdeck.solve]["deal"])
    assert "limits" in hints[Cards.solve]
    assert "client" in hints[flipdeck.cluster.census]
