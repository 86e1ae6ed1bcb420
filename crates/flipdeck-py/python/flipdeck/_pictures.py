"""Pictures of games and of results."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from . import _native
from ._common import Board, Deal, FilePath, refuse_with, svg_path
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
        _native.replace_file(svg_path(path), self.svg)

    def _repr_svg_(self) -> str:
        return self.svg


def plot(
    subject: Deal | Analysis | Verdict | Summary | Sample | Stats,
    moves: str | Iterable[Hashable] | None = None,
    *,
    steps: bool = False,
    names: bool = False,
    board: Board | None = None,
) -> Picture:
    """Return the picture of a deal, or the one that `--plot` draws of a result.

    With `moves`, which are as in `check`, each card of the deal is marked with its turn, and with `steps`
    there is a frame for each move. `names` labels the cards by name in place of their positions.

    >>> 'data-turn="3"' in plot("010", [1, 0, 2]).svg
    True
    """
    if not isinstance(subject, Analysis | Verdict | Summary | Sample | Stats):
        game = _native.Game(subject, board)
        if moves is None and steps:
            raise ValueError("steps needs moves")
        order = None if moves is None else game.order(moves, bool(names))
        return Picture(_native.draw_game(game, order, bool(steps), bool(names)))
    refuse_with("a result", moves=moves, steps=steps, board=board)
    if isinstance(subject, Summary):
        return Picture(_native.draw_summary(subject.to_json()))
    if isinstance(subject, Sample):
        return Picture(_native.draw_sample(subject))
    if isinstance(subject, Stats):
        return Picture(_native.draw_rows(subject.cards))
    return Picture(subject._to_svg(bool(names)))


def steps(
    deal: Deal,
    moves: str | Iterable[Hashable] | None = None,
    *,
    numbered: bool = False,
    names: bool = False,
    board: Board | None = None,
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
    game = _native.Game(deal, board)
    if moves is None:
        order = _native.Solver("auto", None, None, None).solve(game, None)
    else:
        order = game.order(moves, bool(names))
    return None if order is None else _native.write_steps(game, order, bool(names), bool(numbered))
