"""A census of each of many boards."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice

from . import _native, _objects
from ._common import Board, FilePath, items
from ._results import Summary, from_json

# Batches grow to this many boards, so that a slow source holds few answers back.
_MAX_BATCH = 1024


def summaries(
    solver: _native.Solver, boards: FilePath | Iterable[Board | bytes], orders: bool, chance: bool
) -> Iterator[Summary]:
    """Yield the summary of each board. A bad board raises when its turn comes."""
    given = ((place, board) for place, board in _numbered(boards) if not isinstance(board, str) or board)
    censuses = (_checked(place, solver, board, orders, chance) for place, board in given)
    size = 1
    while True:
        batch: list[_native.Census] = []
        fault = None
        try:
            batch.extend(islice(censuses, size))
        except (TypeError, ValueError) as error:
            fault = error
        yield from (from_json(Summary, text) for text in items(_native.census_boards(solver, batch)))
        if fault is not None:
            raise fault
        if len(batch) < size:
            return
        size = min(2 * size, _MAX_BATCH)


def _numbered(boards: FilePath | Iterable[Board | bytes]) -> Iterator[tuple[str, Board]]:
    """Yield each board after the words for its place."""
    if isinstance(boards, str | os.PathLike):
        yield from _lines_of(os.fsdecode(boards))
        return
    if _objects.graph_of(boards) is not None:
        raise TypeError("boards must hold several boards; give one as board")
    for index, board in enumerate(boards):
        text = board.decode() if isinstance(board, bytes) else board
        yield f"board {index}", _name_of(text) if isinstance(text, str) else text


def _lines_of(path: str) -> Iterator[tuple[str, Board]]:
    with open(path, "rb", buffering=0) as file:
        reader = _native.BoardReader(path, file)
        while lines := reader.read():
            for number, text, fault in lines:
                place = f"{path}: line {number}"
                if text is None:
                    raise ValueError(f"{place}: {fault}")
                yield place, _name_of(text)


def _name_of(line: str) -> str:
    """Return the board's name for a line of graph6, of sparse6 or with a name, and "" for a comment."""
    text = "" if line.lstrip().startswith("#") else line.strip()
    family, colon, _ = text.partition(":")
    return text if not text or (colon and family.isalnum()) else f"graph6:{text}"


def _checked(place: str, solver: _native.Solver, board: Board, orders: bool, chance: bool) -> _native.Census:
    try:
        return _native.Census(solver, None, board, orders, chance, None, None, None)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
