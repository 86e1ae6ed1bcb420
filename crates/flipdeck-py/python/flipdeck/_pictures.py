"""Pictures of games and of results."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from . import _native
from ._common import Board, Deal, FilePath, GraphFormat
from ._results import Analysis, Sample, Stats, Summary, Verdict


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawing, which a notebook shows.

    Attributes:
        svg: The text of an SVG file.
    """

    svg: str = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Write the picture to a file whose name ends in `.svg`, replacing it atomically."""
        _native.replace_file(_native.svg_path(os.fsdecode(path)), self.svg)

    def _repr_svg_(self) -> str:
        return self.svg


def plot(
    subject: Deal | Analysis | Verdict | Summary | Sample | Stats,
    moves: str | Iterable[Hashable] | None = None,
    *,
    steps: bool = False,
    names: bool | None = None,
    board: Board | None = None,
    graph_format: GraphFormat | None = None,
    encoding: str | None = None,
) -> Picture:
    """Return the picture of a deal, or the one that `--plot` draws of a result.

    With `moves`, which are as in `check`, each card of the deal is marked with its turn, and with `steps`
    there is a frame for each move. `names` labels the cards by name in place of their positions.

    >>> 'data-turn="3"' in plot("010", [1, 0, 2]).svg
    True
    """
    if not isinstance(subject, Analysis | Verdict | Summary | Sample | Stats):
        if moves is None and steps:
            raise ValueError("steps needs moves")
        settings = _native.Settings(graph_format=graph_format, encoding=encoding)
        return Picture(
            _native.draw_moves(_native.Puzzle(settings, subject, board, names), moves, bool(steps))
        )
    for name, is_given in ("moves", moves is not None), ("steps", steps), ("board", board is not None):
        if is_given:
            raise ValueError(f"{name} cannot go with a result")
    if isinstance(subject, Summary):
        return Picture(subject._origin().to_svg())
    if isinstance(subject, Sample):
        return Picture(_native.draw_sample(subject))
    if isinstance(subject, Stats):
        return Picture(_native.draw_rows(subject.cards))
    return Picture(subject._origin().to_svg(names))


def steps(
    deal: Deal,
    moves: str | Iterable[Hashable] | None = None,
    *,
    numbered: bool = False,
    names: bool | None = None,
    board: Board | None = None,
    graph_format: GraphFormat | None = None,
    encoding: str | None = None,
) -> str | None:
    """Return the table after each of the `moves` as text, as `flipdeck solve --steps` prints it.

    Without moves it follows the order of `solve`, and returns `None` for a lost deal. `numbered` gives each
    move its number, from 1. `moves` and `names` are as in `check`.

    >>> print(steps("010", numbered=True))
    position     0 1 2
    start        0 1 0
    1. remove 1  1 . 1
    2. remove 0  . . 1
    3. remove 2  . . .
    """
    settings = _native.Settings(graph_format=graph_format, encoding=encoding)
    puzzle = _native.Puzzle(settings, deal, board, names)
    if moves is None:
        moves = _native.solve(settings, puzzle, None, False)
    return None if moves is None else _native.write_steps(puzzle, moves, bool(numbered))
