"""The results. Their attributes are the keys of the program's JSON, with counts as `int`."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from ._drawable import Drawable

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class MoveAnalysis:
    """A legal move, and the figures of the position that it leads to.

    Attributes:
        position: The card to remove.
        wins: Whether the game can still be won.
        orders: The winning orders that start with this move.
        chance: The chance that random play wins from there.
        stranded: The fewest cards that can then be left.
    """

    position: int
    wins: bool | None
    orders: int | None
    chance: float | None
    stranded: int | None


@dataclass(frozen=True, slots=True)
class Proof:
    """Why a deal is lost. Attributes that its rule does not need are `None`.

    Attributes:
        rule: "first-card", "parity", "last-card", "squares", "blocks", "exhaustion" or "determinant".
        cards: The positions of the lost cards: an island, or one block of it.
        face_up: For a block, the cards that count as face up in it.
        block_rule: For "blocks", the rule that the block breaks.
        squares: For the squares rule, the cards of each square in order round it.
        error_log2: A loss by "determinant" is wrong with a chance below 2 to this power.
    """

    rule: str
    cards: list[int]
    face_up: list[int] | None
    block_rule: str | None
    squares: list[list[int]] | None
    error_log2: int | None


@dataclass(frozen=True, slots=True)
class Verdict(Drawable):
    """Whether a deal can be won, and why.

    Attributes:
        deal: The position, as bits.
        winnable: Whether the table can be cleared.
        reason: Why, in a player's words.
        proof: Why it is lost, or `None` for a win.
    """

    deal: str
    winnable: bool
    reason: str
    proof: Proof | None


@dataclass(frozen=True, slots=True)
class Analysis(Drawable):
    """Everything about one position. Only in `BudgetExceeded.partial` can a figure be `None`.

    Attributes:
        deal: The position, as bits.
        winnable: Whether the table can be cleared.
        reason: Why, in a player's words.
        islands: The positions of each island.
        orders: The number of winning orders.
        chance: The chance of winning when each move is drawn uniformly from the face-up cards.
        stranded: The fewest cards that can be left when no move remains.
        best_line: Moves that leave no more than that.
        moves: The legal moves, by position.
        proof: Why the deal is lost, or `None` for a win.
    """

    deal: str
    winnable: bool | None
    reason: str | None
    islands: list[list[int]]
    orders: int | None
    chance: float | None
    stranded: int | None
    best_line: list[int] | None
    moves: list[MoveAnalysis]
    proof: Proof | None = None


@dataclass(frozen=True, slots=True)
class Estimate:
    """An estimate with its interval. It prints as a sentence that says what it is.

    Attributes:
        deal: The position, as bits.
        of: "orders" or "chance".
        seed: The seed that gives these figures again.
        log10: The estimate as a base-10 logarithm, or `None` for a lost deal.
        interval: The low and the high end of the 95 % interval, likewise.
        exact: Whether the exact value came sooner. Both ends are then that value.
    """

    deal: str
    of: str
    seed: int
    log10: float | None
    interval: list[float] | None
    exact: bool
    _sentence: str = field(default="", repr=False, compare=False)

    def __str__(self) -> str:
        return self._sentence


@dataclass(frozen=True, slots=True)
class Hardest:
    """The winnable deal that random play wins least often, as bits, and its chance."""

    deal: str
    chance: float


@dataclass(frozen=True, slots=True)
class Summary:
    """What a census, or one shard of it, found. Figures that were not asked for are `None`.

    Attributes:
        format: The shard format. A whole census always has 1.
        board: The board's name.
        cards: The cards in each deal.
        engine: The engine that did the work.
        shard: "K/N", or `None` for a whole census.
        deals: The deals visited.
        winnable: How many of them are winnable.
        winnable_by_face_up: The winnable deals by their number of face-up cards.
        orders_total: The sum of the deals' numbers of winning orders.
        orders_max: The largest of them.
        orders_odd: How many of them are odd.
        histogram: `histogram[b]` is the winnable deals whose number of orders has `b` bits.
        chance_mean: The chance of random play, averaged over the winnable deals.
        hardest: The winnable deal with the least chance.
        lost_despite_parity: In a census of `boards`, the lost deals whose islands all pass the parity rule.
    """

    format: int
    board: str
    cards: int
    engine: str
    shard: str | None
    deals: int
    winnable: int
    winnable_by_face_up: list[int]
    orders_total: int | None
    orders_max: int | None
    orders_odd: int | None
    histogram: list[int] | None
    chance_mean: float | None
    hardest: Hardest | None
    _json: str = field(repr=False, compare=False)
    lost_despite_parity: int | None = None

    def to_json(self) -> str:
        """Return the line that `flipdeck census --format json` prints, and `flipdeck merge` reads."""
        return self._json


@dataclass(frozen=True, slots=True)
class Record:
    """One deal of a census, as bits. `orders` and `chance` are `None` unless the census works them out."""

    deal: str
    winnable: bool
    orders: int | None
    chance: float | None


@dataclass(frozen=True, slots=True)
class SampledDeal:
    """One deal of a sample, like a `Record`. Its figures are `None` if `max_islands` left it undecided."""

    deal: str
    winnable: bool | None
    orders: int | None
    chance: float | None


@dataclass(frozen=True, slots=True)
class Sample:
    """What a sample of random deals showed.

    Attributes:
        board: The board's name.
        cards: The cards in each deal.
        engine: The engine that did the work.
        seed: The seed that draws the same deals again.
        sampled: The deals drawn.
        winnable: Those found winnable.
        unknown: Those not decided within `max_islands`.
        interval: The 95 % Wilson interval for the winnable share of all deals. Unknown deals count as
            lost for its lower end and as won for its upper end.
        chance_mean: With `chance`, the mean chance of random play over the deals found winnable.
        chance_interval: The 95 % interval for that mean over all winnable deals.
        chance_quantiles: For "1", "5", "25", "50", "75", "95" and "99", the least chance that so many percent
            of those deals do not exceed.
        orders_quantiles: With `orders`, the same for their numbers of winning orders.
    """

    board: str
    cards: int
    engine: str
    seed: int
    sampled: int
    winnable: int
    unknown: int
    interval: list[float]
    chance_mean: float | None = None
    chance_interval: list[float] | None = None
    chance_quantiles: dict[str, float] | None = None
    orders_quantiles: dict[str, int] | None = None


@dataclass(frozen=True, slots=True)
class Stats:
    """Exact figures over every deal of a row. They mean the same as in a `Summary`.

    The last three are `None` unless asked for. `odd_share` is `orders_odd` over `winnable`, as "29/64".
    """

    cards: int
    deals: int
    winnable: int
    winnable_by_face_up: list[int]
    orders_total: int
    orders_max: int
    chance_mean: float
    orders_odd: int | None = None
    odd_share: str | None = None
    hardest: Hardest | None = None


_COUNTS = {"deals", "winnable", "orders", "orders_total", "orders_max", "orders_odd", "lost_despite_parity"}
_LISTS_OF_COUNTS = {"winnable_by_face_up", "histogram"}


def _convert(key: str, value: Any) -> Any:
    if value is None:
        return None
    if key in _COUNTS and isinstance(value, str):
        return int(value)
    if key in _LISTS_OF_COUNTS:
        return [int(count) for count in value]
    if key == "orders_quantiles":
        return {percent: int(count) for percent, count in value.items()}
    if key == "moves":
        return [_build(MoveAnalysis, move) for move in value]
    if key == "proof":
        return _build(Proof, value)
    if key == "hardest":
        return _build(Hardest, value)
    return value


def _build(kind: Any, values: dict[str, Any]) -> Any:
    return kind(*(_convert(key.name, values.get(key.name)) for key in fields(kind)))


def from_json(kind: type[T], text: str, **more: object) -> T:
    """Make a result from the engine's JSON, and any values that it lacks."""
    result: T = _build(kind, {**json.loads(text), "_json": text, **more})
    return result
