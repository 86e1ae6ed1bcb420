"""Marks answers: one, or a table of them."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from . import _native
from ._common import Board, Deal, FilePath


class IllegalMove(NamedTuple):
    """The first illegal move of an answer: its `index`, from 0, and the `reason`."""

    index: int  # type: ignore[assignment]
    reason: str


@dataclass(frozen=True, slots=True)
class Mark:
    """How some moves did. For a line that cannot be read, the first four attributes are `None`.

    Attributes:
        won: Whether the moves are all legal, and clear the table.
        illegal_move: The first illegal move, if there is one.
        left: The cards that are left after the legal moves before that.
        stuck: Whether cards are left then, and none is face up.
        id: In a file, what the line has in the column `id`.
        line: In a file, the line, from 1.
        error: Why the line cannot be read, if it cannot.
    """

    won: bool | None
    illegal_move: IllegalMove | None
    left: int | None
    stuck: bool | None
    id: str | None = None
    line: int | None = None
    error: str | None = None


def _mark(values: dict[str, Any]) -> Mark:
    illegal = values.pop("illegal_move")
    return Mark(illegal_move=illegal and IllegalMove(*illegal), **values)


def check(
    deal: Deal, moves: str | Iterable[Hashable], *, names: bool = False, board: Board | None = None
) -> Mark:
    """Play the moves up to the first illegal one, and return how they did. A `Cards` stays as it is.

    A move is what `Cards.remove` takes, and a string holds a list of them. With `names`, whole numbers too
    are the nodes or names of a graph.

    >>> check("0100110", "1 0 2 3 5 4 6").won
    True
    >>> check("0100110", [1, 0, 3]).illegal_move
    IllegalMove(index=2, reason='the card at position 3 is face down')
    """
    return _mark(_native.check(_native.Game(deal, board), moves, bool(names)))


def check_file(
    path: FilePath,
    *,
    id: str | None = None,
    deal: Deal | None = None,
    names: bool = False,
    board: Board | None = None,
) -> Iterator[Mark]:
    """Return a lazy iterator with a mark for each line of a table of answers, as `flipdeck check --file` has.

    The `moves` of each line are played on its `deal` column, or on the `deal` that is given here. `id` names
    a column to copy. A bad line gets a mark with an `error`; a missing column raises `ValueError`.
    """

    def marks() -> Iterator[Mark | None]:
        with open(path, "rb", buffering=0) as file:
            reader = _native.MarkReader(os.fsdecode(path), file, deal, board, id, bool(names))
            # The call comes this far at once: bad arguments are its errors, and dropping it closes the file.
            yield None
            yield from map(_mark, reader)

    path = os.fspath(path)
    iterator = marks()
    next(iterator)
    return cast("Iterator[Mark]", iterator)
