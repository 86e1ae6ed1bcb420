"""What lets the result of `analyze` draw itself."""

import json
from dataclasses import asdict, fields
from typing import Any

from . import _native
from ._typing import Self


class Drawable:
    """A result that remembers its game. That is no field, so that comparing and converting do not see it."""

    __slots__ = ("_game",)
    _game: _native.Game

    def _of(self, game: _native.Game) -> Self:
        object.__setattr__(self, "_game", game)
        return self

    def _to_svg(self: Any, names: bool) -> str:
        if not hasattr(self, "_game"):
            raise ValueError("only a result of `analyze` itself knows its board, and can be drawn")
        return _native.draw_findings(self._game, json.dumps(asdict(self)), names)

    def _repr_svg_(self) -> str | None:
        """Return the picture for a notebook, or `None` if there is none."""
        return self._to_svg(False) if hasattr(self, "_game") and self._game.fits_a_picture() else None

    def __reduce__(self: Any) -> tuple[Any, ...]:
        values = [getattr(self, field.name) for field in fields(self)]
        if not hasattr(self, "_game"):
            return type(self), tuple(values)
        # Nodes need not be picklable, and a picture needs only how they print.
        names = self._game.graph_names()
        return _restore, (type(self), values, *self._game.state(), names and list(map(str, names)))


def _restore(kind: Any, values: list[Any], deal: str, board: object, names: list[str] | None) -> Any:
    return kind(*values)._of(_native.Game(deal, board, names))
