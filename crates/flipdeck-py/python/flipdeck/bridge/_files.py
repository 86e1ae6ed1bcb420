"""Hands from files."""

import os
import warnings
from collections.abc import Iterator
from typing import Literal, cast

from .._common import FilePath
from .._native import HandReader
from ._hand import BridgeHand


class Record(BridgeHand):
    """A hand that knows where in a file it stood. It compares as a hand does, by its cards.

    Attributes:
        board: The name of the board, if a PBN or LIN game has one.
        seat: "N", "E", "S" or "W" in PBN, LIN and a file of deals, and otherwise `None`.
        line: The line of the hand or its deal, from 1.
    """

    board: str | None = None
    seat: str | None = None
    line: int | None = None

    @property
    def hand(self) -> BridgeHand:
        """The hand alone."""
        return BridgeHand._of(self._hand)

    def __repr__(self) -> str:
        return f"<Record {self}, board={self.board!r}, seat={self.seat!r}, line={self.line}>"


def read(
    path: FilePath, *, errors: Literal["raise", "warn"] = "raise", encoding: str | None = None
) -> Iterator[Record]:
    """Return a lazy iterator over the hands of a PBN file, a LIN file, or a file of typed hands or deals.

    A bad line or game raises `ValueError`; with `errors="warn"` it costs only itself and a warning. What
    is passed over without being a fault, such as an end position, always gets a warning.

    The file is in UTF-8, or in what its byte-order mark says. `encoding` names any other, as "windows-1252".
    """
    if errors not in ("raise", "warn"):
        raise ValueError(f"errors must be 'raise' or 'warn', not {errors!r}")
    records = _records(os.fsdecode(path), errors, encoding)
    next(records)
    return cast("Iterator[Record]", records)


def _records(path: str, errors: Literal["raise", "warn"], encoding: str | None) -> Iterator[Record | None]:
    with open(path, "rb", buffering=0) as file:
        # `read` comes this far at once: a missing file is its error, and a dropped iterator closes the file.
        yield None
        for entry in HandReader(path, file, encoding):
            if "hand" in entry:
                record = Record._of(entry["hand"])
                record.board, record.seat, record.line = entry["board"], entry["seat"], entry["line"]
                yield record
            elif "note" in entry:
                warnings.warn(entry["note"], stacklevel=2)
            elif errors == "warn":
                warnings.warn(entry["fault"], stacklevel=2)
            else:
                raise ValueError(entry["fault"])
