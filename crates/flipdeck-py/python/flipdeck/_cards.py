"""A game in progress."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Any

from . import _solver
from ._common import Board, Deal, GraphFormat, Limits
from ._native import Puzzle, Settings, draw_moves
from ._results import Analysis
from ._typing import Self, Unpack


class Cards:
    """A row of cards to play the game on.

    `cards` is a list or tuple of different cards, each a rank (2 to 10, J, Q, K, A) and a suit (C, D, H,
    S): in upper case if it lies face up, in lower case if face down. Anything else raises
    `AssertionError('invalid cards')`. `Cards.parse` takes freer notation, and other boards.

    It prints as a player sees it: `**` is a face-down card and `><` a gap. Two games are equal when
    their boards and remaining cards are.

    >>> cards = Cards(["ah", "3S", "kc", "4h", "3D", "10H", "8d"])
    >>> print(cards)
    ** 3S ** ** 3D 10H **
    >>> print(cards.remove(1).remove("AH"))
    >< >< KC ** 3D 10H **
    >>> cards.islands(), cards.haswon()
    (1, False)
    >>> cards.solve()
    [2, 3, 5, 4, 6]
    """

    def __init__(self, cards: list[str] | tuple[str, ...]) -> None:
        # Raised rather than asserted, so that `python -O` keeps it. The cause says what was wrong.
        try:
            if not isinstance(cards, list | tuple):
                raise TypeError(f"the cards must be a list or tuple, not {type(cards).__name__}")
            self._game = Puzzle.of_names(cards)
        except (TypeError, ValueError) as cause:
            raise AssertionError("invalid cards") from cause

    @classmethod
    def parse(
        cls,
        deal: Deal,
        *,
        board: Board | None = None,
        names: bool | None = None,
        graph_format: GraphFormat | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Return the game of a deal in any form that `solve` takes. Bad input raises `ValueError`.

        With `names`, which is as in `solve`, all its methods call the cards by name.

        >>> print(Cards.parse("100/000").remove(0))
        >< ^^ ** / ^^ ** **
        """
        cards = cls.__new__(cls)
        cards._game = Puzzle(Settings(graph_format=graph_format, encoding=encoding), deal, board, names)
        return cards

    def remove(self, card: Hashable) -> Self:
        """Remove a face-up card, flip its neighbours, and return this same game.

        `card` is a position, from 0, a name in either letter case, or a node of a graph. A whole number is a
        node only in a game that goes by names. Anything but a face-up card raises
        `AssertionError('invalid card')` and changes nothing.
        """
        try:
            self._game.remove(card)
        except (TypeError, ValueError) as cause:
            raise AssertionError("invalid card") from cause
        return self

    def legal_moves(self) -> list[Any]:
        """Return the face-up cards, in the order of their positions.

        >>> Cards(["AH", "3s", "KC"]).legal_moves()
        [0, 2]
        """
        return self._game.legal_moves()

    def islands(self) -> int:
        """Return the number of islands: groups of remaining cards that hang together."""
        return self._game.islands()

    def haswon(self) -> bool:
        """Return whether the table is clear."""
        return self._game.has_won()

    def solve(self, **limits: Unpack[Limits]) -> list[Any] | None:
        """Return a winning order from this position, or `None`. See `flipdeck.solve`."""
        return _solver.solve(self, **limits)

    def count(self, **limits: Unpack[Limits]) -> int:
        """Return the number of winning orders from this position. See `flipdeck.count`."""
        return _solver.count(self, **limits)

    def solutions(
        self,
        *,
        limit: int | None = None,
        skip: int | None = None,
        random: int | None = None,
        seed: int | None = None,
        **limits: Unpack[Limits],
    ) -> Iterator[list[Any]]:
        """Return the winning orders from the position as it is now. See `flipdeck.solutions`."""
        return _solver.solutions(self, limit=limit, skip=skip, random=random, seed=seed, **limits)

    def analyze(self, **limits: Unpack[Limits]) -> Analysis:
        """Return the analysis of this position. See `flipdeck.analyze`."""
        return _solver.analyze(self, **limits)

    def __str__(self) -> str:
        return self._game.visible()

    def __repr__(self) -> str:
        deal, board = self._game.arguments()
        if board != "row":
            return f"{type(self).__name__}.parse({deal!r}, board={board!r})"
        if all(word.isalnum() for word in deal.split()):
            return f"{type(self).__name__}({deal.split()!r})"
        return f"{type(self).__name__}.parse({deal!r})"

    def _repr_svg_(self) -> str | None:
        """Return the picture for a notebook, or `None` if the game is too large for one."""
        return draw_moves(self._game, None, False) if self._game.fits_a_picture() else None

    def __eq__(self, other: object) -> bool:
        return (
            self._game.arguments() == other._game.arguments() if isinstance(other, Cards) else NotImplemented
        )

    # These two serve `copy.copy` as well, so that a copy is a game of its own.
    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_game": self._game.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _game=Puzzle.of_state(*state["_game"]))
