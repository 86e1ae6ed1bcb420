"""Reads other libraries' objects as deals and boards, without importing those libraries.

Many of them iterate as something that they are not: a pandas table as its labels, a Polars table as its
columns, a graph as its nodes. The extension module calls these functions for all but strings and lists.
"""

from collections.abc import Hashable, ItemsView, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any

from ._native import END_COLUMNS


def _kind(value: object) -> str:
    return type(value).__name__


def _is_networkx_graph(value: object) -> bool:
    return hasattr(value, "adj") and hasattr(value, "nodes") and not hasattr(value, "__array__")


def _is_graph(value: object) -> bool:
    return hasattr(value, "is_directed") or _is_networkx_graph(value)


def _cells(value: Any) -> Any:
    """Return an array or a table as lists, row by row, and anything else as it is."""
    if not hasattr(value, "__array__"):
        return value
    # An array's own method keeps its mask.
    return (value if hasattr(type(value), "tolist") else value.__array__()).tolist()


def cards_of(deal: Any) -> Any:
    """Return an iterator over the cards, or the rows of cards, of a deal or of one of its rows."""
    cells = _cells(deal)
    is_unordered = isinstance(cells, AbstractSet | Mapping) or _is_graph(cells)
    if not is_unordered and not isinstance(cells, bytes | bytearray):
        try:
            return iter(cells)
        except TypeError:
            pass
    raise ValueError(f"a deal is a string, a list of cards or bits, or a Cards, not {_kind(deal)}")


def is_by_card(deal: Any, names: Sequence[Hashable] | None) -> bool:
    """Return whether a deal says which cards lie face up, rather than listing all in order."""
    if names is not None and hasattr(deal, "to_dict") and getattr(deal, "ndim", None) == 1:
        labels = list(getattr(deal, "index", ()))
        if labels != list(names) and set(labels) == set(names):
            raise ValueError("this Series could be read by label or in order; give its to_dict() or tolist()")
    return isinstance(deal, AbstractSet | Mapping) and not isinstance(deal, ItemsView)


def faces_of(
    deal: AbstractSet[Hashable] | Mapping[Hashable, object], names: Sequence[Hashable]
) -> list[object]:
    """Return the face at each position, from the set of face-up cards or a dict of all faces."""
    positions = {name: position for position, name in enumerate(names)}

    def position_of(card: Hashable) -> int:
        # The names from a file are strings, even where they are numbers.
        position = positions.get(card, positions.get(str(card)))
        if position is None:
            raise ValueError(f"{card!r} is not a card of the board")
        return position

    if not isinstance(deal, Mapping):
        face_up = set(map(position_of, deal))
        return [position in face_up for position in range(len(names))]
    faces = {position_of(card): face for card, face in deal.items()}
    for position, name in enumerate(names):
        if position not in faces:
            raise ValueError(f"the deal has no face for the card {name!r}")
    return [faces[position] for position in range(len(names))]


def graph_of(board: Any) -> tuple[list[Hashable], Iterable[tuple[int, int]]] | None:
    """Return the nodes of a NetworkX graph and its edges between their positions, or `None` if it is none."""
    if not _is_networkx_graph(board):
        return None
    nodes = list(board)
    positions = {node: position for position, node in enumerate(nodes)}
    return nodes, ((positions[one], positions[other]) for one, other in board.edges())


def edges_of(board: Any) -> Any:
    """Return an iterator over the edges of a list, array or table of them."""
    if hasattr(board, "__array__") and hasattr(board, "columns"):
        titles = {title.lower(): title for title in board.columns if isinstance(title, str)}
        for one, other in END_COLUMNS:
            if one in titles and other in titles:
                return zip(board[titles[one]], board[titles[other]], strict=True)
    if not _lists_nodes(board):
        try:
            return iter(_cells(board))
        except TypeError:
            pass
    raise TypeError(f"board must be a name, a list of edges or a NetworkX graph, not {_kind(board)}")


def _lists_nodes(board: Any) -> bool:
    """Return whether this iterates over nodes, which would pass for edges where they are pairs."""
    if type(board).__module__.startswith("networkx."):
        return "Edge" not in _kind(board)
    if isinstance(board, Mapping):
        return any(map(_could_be_neighbours, board.values()))
    return _is_graph(board) and not hasattr(board, "__array__")


def _could_be_neighbours(value: object) -> bool:
    """Return whether the value under a pair in a dict is not a weight, a label or named attributes."""
    if isinstance(value, Mapping):
        return not all(isinstance(key, str) for key in value)
    return isinstance(value, list | tuple | AbstractSet) and any(isinstance(item, tuple) for item in value)
