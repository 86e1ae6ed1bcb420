"""A census of each of many boards."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from . import _native, _objects
from ._common import Board, FilePath, items
from ._results import Summary

# Batches grow to this many boards, so that a slow source holds few answers back.
_MAX_BATCH = 1024


def summaries(
    settings: _native.Settings, plan: _native.Census, boards: FilePath | Iterable[Board | bytes]
) -> Iterator[Summary]:
    """Yield the summary of each board. A bad board raises when its turn comes."""
    for batch in batches(settings, plan, boards):
        yield from items(plan.run_boards(batch))


def answers(
    settings: _native.Settings, plan: _native.Census, boards: FilePath | Iterable[Board | bytes]
) -> Iterator[Any]:
    """Yield the sample of each board, or its records, one board after another."""
    for place, board in _numbered(settings, boards):
        found = plan.on_board(_checked(settings, plan, place, board)).run()
        yield from items(found) if isinstance(found, _native.Stream) else [found]


def batches(
    settings: _native.Settings,
    plan: _native.Census,
    boards: FilePath | Iterable[Board | bytes],
    most: int = _MAX_BATCH,
) -> Iterator[list[_native.Board]]:
    """Yield the boards in lists that grow. A bad board raises after the list that ends before it."""
    checked = (_checked(settings, plan, place, board) for place, board in _numbered(settings, boards))
    size = 1
    while True:
        batch: list[_native.Board] = []
        fault = None
        try:
            batch.extend(islice(checked, size))
        except (TypeError, ValueError) as error:
            fault = error
        yield batch
        if fault is not None:
            raise fault
        if len(batch) < size:
            return
        size = min(2 * size, most)


def _numbered(
    settings: _native.Settings, boards: FilePath | Iterable[Board | bytes]
) -> Iterator[tuple[str, Board]]:
    """Yield each board after the words for its place. Blank lines and comments are none."""
    if isinstance(boards, str | os.PathLike):
        path = os.fsdecode(boards)
        with open(path, "rb", buffering=0) as file:
            yield from (
                (f"{path}: line {line}", read) for line, read in _native.BoardFile(settings, path, file)
            )
        return
    if _objects.graph_of(boards) is not None:
        raise TypeError("boards must hold several boards; give one as board")
    for index, board in enumerate(boards):
        text = board.decode() if isinstance(board, bytes) else board
        if not isinstance(text, str):
            yield f"board {index}", text
        elif text.strip() and not text.lstrip().startswith("#"):
            yield f"board {index}", text.strip()


def _checked(settings: _native.Settings, plan: _native.Census, place: str, board: Board) -> _native.Board:
    try:
        # The caller's own list may name files, which a line of a file may not.
        is_line = isinstance(board, str) and not board.lower().startswith(("edges:", "graph:"))
        read = _native.Board.of_line(board) if is_line else _native.read_board(settings, board)
        plan.on_board(read)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    return read
