"""What the results have in common."""

from dataclasses import fields
from typing import Any

from ._typing import Self


class OnBoard(str):
    """The text of a deal on a board that it does not show. A call that is given it plays on that board."""

    __slots__ = ("board",)
    board: str

    def __new__(cls, text: str, board: str = "row") -> Self:
        deal = super().__new__(cls, text)
        deal.board = board
        return deal

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str.__str__(self), self.board)


class Sourced:
    """A result that remembers what it was made from. That is no field, so tables and `==` skip it."""

    __slots__ = ("_source",)

    def _from(self, source: object) -> Self:
        object.__setattr__(self, "_source", source)
        return self

    def _origin(self) -> Any:
        if not hasattr(self, "_source"):
            raise ValueError(
                f"this {type(self).__name__} was not made by flipdeck, and lacks what that takes"
            )
        return self._source

    def __reduce__(self: Any) -> tuple[Any, ...]:
        values = tuple(getattr(self, field.name) for field in fields(self))
        return (
            (_restore, (type(self), values, self._source))
            if hasattr(self, "_source")
            else (type(self), values)
        )


class Judged:
    """A result about one deal. It is true if that is winnable."""

    __slots__ = ()

    def __bool__(self: Any) -> bool:
        if self.winnable is None:
            raise ValueError("a limit ran out before the verdict, so this is neither true nor false")
        return bool(self.winnable)


class Drawable(Judged, Sourced):
    """A result of `analyze`, which draws itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        """Return the picture for a notebook, or `None` if there is none."""
        findings = getattr(self, "_source", None)
        return findings.to_svg(None) if findings is not None and findings.fits_a_picture() else None


def _restore(kind: Any, values: tuple[Any, ...], source: object) -> Any:
    return kind(*values)._from(source)
