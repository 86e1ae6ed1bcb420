"""Questions about one deal, and random deals. The package's docstring explains the shared keywords."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from typing import Any, Literal, overload

from ._common import (
    Board,
    Deal,
    Engine,
    FilePath,
    Limits,
    items,
    refuse_with,
    refuse_without,
    seed_or_fresh,
    svg_path,
)
from ._errors import BudgetExceeded
from ._native import Game, Solver, draw_deals, draw_game, replace_file
from ._results import Analysis, Estimate, Verdict, from_json
from ._typing import Unpack


def _namer(game: Game) -> Callable[[list[int]], list[Any]]:
    """Return the function that puts the names of this game's cards in place of their positions."""
    names = game.names()
    return lambda order: [names[position] for position in order]


def _verdict(solver: Solver, game: Game) -> Verdict:
    bits, found = solver.verdict(game, None)
    return from_json(Verdict, found, deal=bits)._of(game)


@overload
def solve(
    deal: Deal,
    *,
    names: Literal[False] = False,
    plot: FilePath | None = None,
    steps: bool = False,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> list[int] | None: ...


@overload
def solve(
    deal: Deal,
    *,
    names: bool,
    plot: FilePath | None = None,
    steps: bool = False,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> list[Any] | None: ...


def solve(
    deal: Deal,
    *,
    names: bool = False,
    plot: FilePath | None = None,
    steps: bool = False,
    board: Board | None = None,
    engine: Engine = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> list[Any] | None:
    """Return a winning order, or `None` if the deal is lost. On a row it is the lexicographically first.

    The moves are positions, or with `names` the nodes of a graph, or the names of those cards that have
    one. `plot` is an SVG file to draw the answer in, with `steps` as a frame for each move.

    >>> solve("0100110")
    [1, 0, 2, 3, 5, 4, 6]
    >>> solve([1, 1, 0, 0], board="ring")
    [0, 3, 2, 1]
    >>> print(solve(["AH", "3S"]))
    None
    >>> solve("ah 3S **", names=True)
    ['3S', 'AH', 2]
    """
    solver = Solver(engine, threads, time_limit, memory_limit)
    if plot is None:
        refuse_without("plot", steps=steps or None)
        if not names:
            return solver.solve(deal, board)
    game, path = Game(deal, board), plot is not None and svg_path(plot)
    order = solver.solve(game, None)
    if path and order is None:
        replace_file(path, _verdict(solver, game)._to_svg(bool(names)))
    elif path:
        replace_file(path, draw_game(game, order, bool(steps), bool(names)))
    return _namer(game)(order) if names and order is not None else order


def count(
    deal: Deal,
    *,
    board: Board | None = None,
    engine: Engine = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> int:
    """Return the exact number of winning orders.

    >>> count("0100110")
    78
    >>> count([[1, 0, 0], [0, 0, 0], [0, 0, 0]])
    144
    """
    return Solver(engine, threads, time_limit, memory_limit).count(deal, board)


def estimate(
    deal: Deal,
    *,
    of: Literal["orders", "chance"] = "orders",
    error: float = 5,
    seed: int | None = None,
    board: Board | None = None,
    engine: Engine = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Estimate:
    """Estimate the winning orders, or the chance of random play, where `count` cannot reach.

    It samples until the 95 % interval lies within `error` percent. A `seed` gives the same figures as it does
    in `flipdeck estimate`. If a limit runs out, `BudgetExceeded.estimate` holds the interval so far.

    >>> round(estimate([[1] * 8] * 8, seed=1).log10)
    73
    >>> print(estimate("0100110"))
    exactly 78 orders
    """
    solver, seed = Solver(engine, threads, time_limit, memory_limit), seed_or_fresh(seed)
    figures, sentence, spent = solver.estimate(deal, board, of, error, seed)
    bits, log10, interval, exact = json.loads(figures)
    result = Estimate(bits, of, seed, log10, interval, exact, sentence)
    if spent is not None:
        exceeded = BudgetExceeded(spent)
        exceeded.estimate = result
        raise exceeded
    return result


@overload
def solutions(
    deal: Deal,
    *,
    limit: int | None = None,
    skip: int | None = None,
    random: int | None = None,
    seed: int | None = None,
    names: Literal[False] = False,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> Iterator[list[int]]: ...


@overload
def solutions(
    deal: Deal,
    *,
    limit: int | None = None,
    skip: int | None = None,
    random: int | None = None,
    seed: int | None = None,
    names: bool,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> Iterator[list[Any]]: ...


def solutions(
    deal: Deal,
    *,
    limit: int | None = None,
    skip: int | None = None,
    random: int | None = None,
    seed: int | None = None,
    names: bool = False,
    board: Board | None = None,
    engine: Engine = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Iterator[list[Any]]:
    """Return a lazy iterator over the winning orders, in lexicographic order.

    It stops after `limit` orders, and jumps over `skip` without listing them. With `random`, it draws
    that many orders uniformly instead; a `seed` makes them the same each time. The time limit runs from
    this call, also while the iterator is not in use. `names` is as in `solve`.

    >>> next(solutions("0100110"))
    [1, 0, 2, 3, 5, 4, 6]
    >>> list(solutions("0100110", skip=77))
    [[5, 6, 1, 2, 3, 4, 0]]
    >>> len(list(solutions("0100110", random=100, seed=1)))
    100
    >>> list(solutions("ah 3S kc", names=True))
    [['3S', 'AH', 'KC'], ['3S', 'KC', 'AH']]
    """
    solver, game = Solver(engine, threads, time_limit, memory_limit), Game(deal, board)
    if random is None:
        refuse_without("random", seed=seed)
        orders = items(solver.solutions(game, None, 0 if skip is None else skip, limit))
    else:
        refuse_with("random", limit=limit, skip=skip)
        orders = items(solver.random_solutions(game, None, random, seed_or_fresh(seed)))
    return map(_namer(game), orders) if names else orders


@overload
def analyze(
    deal: Deal,
    *,
    verdict: Literal[False] = False,
    plot: FilePath | None = None,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> Analysis: ...


@overload
def analyze(
    deal: Deal,
    *,
    verdict: Literal[True],
    plot: FilePath | None = None,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> Verdict: ...


@overload
def analyze(
    deal: Deal,
    *,
    verdict: bool,
    plot: FilePath | None = None,
    board: Board | None = None,
    **limits: Unpack[Limits],
) -> Analysis | Verdict: ...


def analyze(
    deal: Deal,
    *,
    verdict: bool = False,
    plot: FilePath | None = None,
    board: Board | None = None,
    engine: Engine = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> Analysis | Verdict:
    """Return the verdict on a position with its reason, the odds, and the figures of every legal move.

    If a limit runs out, `BudgetExceeded.partial` holds the figures that are known. With `verdict`, it stops
    after the verdict, its reason and its proof, and takes the boards of `solve`. The result draws itself in
    a notebook, and `plot` is an SVG file to draw it in. The chance on an island of over 128 cards is past the
    search, so a winnable deal with one always ends in `BudgetExceeded`.

    >>> analysis = analyze("0100110")
    >>> analysis.winnable, analysis.orders, analysis.chance
    (True, 78, 0.518518518519)
    >>> [move.position for move in analysis.moves if move.wins]
    [1, 5]
    >>> analyze("011" + "0" * 897, board="grid:30x30", verdict=True).proof.rule
    'squares'
    """
    solver = Solver(engine, threads, time_limit, memory_limit)
    game, path = Game(deal, board), plot is not None and svg_path(plot)
    result: Analysis | Verdict
    exceeded = None
    if verdict:
        result = _verdict(solver, game)
    else:
        bits, figures, spent = solver.analyze(game, None)
        result = from_json(Analysis, figures, deal=bits)._of(game)
        exceeded = spent and BudgetExceeded(spent, result)
    if path:
        replace_file(path, result._to_svg(False))
    if exceeded:
        raise exceeded
    return result


def deal(
    cards: int | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    bits: bool = False,
    winnable: bool = False,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    shape: str | None = None,
    plot: FilePath | None = None,
    board: Board | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
) -> list[str]:
    """Return `count` random deals, written as cards or as `bits`.

    A `seed` gives the same deals as it does in `flipdeck deal`. `difficulty` draws from a third of the
    winnable deals, by how often random play wins them. The time limit is for each deal that takes a search,
    and otherwise for the call. A `shape` such as "1.1/111/1.1" has `1` for a card and `.` for a hole, and
    `plot` is an SVG file for a sheet of the deals.

    >>> deals = deal(13, count=5, winnable=True)
    >>> [solve(one) is not None for one in deals]
    [True, True, True, True, True]
    """
    if shape is not None:
        refuse_with("shape", cards=cards)
    solver, seed = Solver("auto", threads, time_limit, memory_limit), seed_or_fresh(seed)
    path = plot is not None and svg_path(plot)
    deals = list(
        items(solver.deals(cards, shape, board, count, seed, bool(bits), bool(winnable), difficulty))
    )
    if path:
        replace_file(path, draw_deals(deals, board, seed, difficulty))
    return deals
