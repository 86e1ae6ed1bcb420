#!/usr/bin/env python3
"""Compare `solve` with two general solvers: for speed, or with `--check` for their verdicts on random graphs.

Needs `pip install python-sat ortools` and the program `cadical`. Both solvers get a variable for the
direction of each edge, a parity constraint for each card, and a clause against each way round a triangle or
square. CaDiCaL learns of longer cycles as its solutions show them, and CP-SAT rules them out with a rank for
each card. The time of the Python round them does not count. CaDiCaL is charged the time inside it, or that of
its whole process on the final clauses if that is more; flipdeck its whole process.
"""

import argparse
import itertools
import random
import statistics
import subprocess
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import games
from games import Game, Run
from ortools.sat.python import cp_model
from pysat.solvers import Cadical195

# On a dense graph the squares are far too many to list, and triangles do their work.
MAX_NEIGHBOURS_FOR_SQUARES = 8


class Arrows:
    """`literals[a][b]` says that card `a` goes before its neighbour `b`."""

    def __init__(self, game: Game) -> None:
        self.literals: list[dict[int, int]] = [{} for _ in game.up]
        for variable, (a, b) in enumerate(game.edges, start=1):
            self.literals[a][b], self.literals[b][a] = variable, -variable

    def into(self, card: int) -> list[int]:
        """Return the literals that each flip a card."""
        return [-literal for literal in self.literals[card].values()]

    def against(self, cycle: list[int]) -> list[list[int]]:
        """Return the clauses that forbid a cycle in both directions."""
        along = [self.literals[a][b] for a, b in itertools.pairwise([*cycle, cycle[0]])]
        return [along, [-literal for literal in along]]

    def short_cycle_clauses(self) -> Iterator[list[int]]:
        """Yield the clauses against triangles and squares."""
        for a, near in enumerate(self.literals):
            for b, d in itertools.combinations([other for other in near if other > a], 2):
                if d in self.literals[b]:
                    yield from self.against([a, b, d])
                elif len(near) <= MAX_NEIGHBOURS_FOR_SQUARES:
                    for c in self.literals[b].keys() & self.literals[d].keys():
                        yield from self.against([a, b, c, d]) if c > a else []

    def cycles(self, model: set[int]) -> Iterator[list[int]]:
        """Yield shortest cycles of a solution, through each card that is on one."""
        later = [[b for b, literal in near.items() if literal in model] for near in self.literals]
        covered: set[int] = set()
        for start in range(len(later)):
            paths, seen = deque([] if start in covered else [[start]]), {start}
            while paths and start not in later[paths[0][-1]]:
                path = paths.popleft()
                paths.extend([*path, card] for card in later[path[-1]] if card not in seen)
                seen.update(later[path[-1]])
            if paths:
                covered.update(paths[0])
                yield paths[0]


def parity_clauses(literals: list[int], is_odd: bool, fresh: Iterator[int]) -> Iterator[list[int]]:
    """Yield the clauses for a parity, cut into pieces of four literals by fresh variables."""
    while len(literals) > 4:
        rest = next(fresh)
        yield from parity_clauses([*literals[:3], rest], False, fresh)
        literals = [*literals[3:], rest]
    for truths in itertools.product([False, True], repeat=len(literals)):
        if sum(truths) % 2 != is_odd:
            yield [-literal if truth else literal for literal, truth in zip(literals, truths, strict=True)]


def cadical(game: Game, limit: float) -> tuple[Run, list[list[int]]]:
    """Decide a game with CaDiCaL. Also return the clauses that it had in the end."""
    arrows, fresh, seconds = Arrows(game), itertools.count(len(game.edges) + 1), 0.0
    clauses = list(arrows.short_cycle_clauses())
    for card, up in enumerate(game.up):
        clauses += parity_clauses(arrows.into(card), not up, fresh)
    deadline = time.perf_counter() + limit
    with Cadical195(bootstrap_with=clauses) as solver:
        while (started := time.perf_counter()) < deadline:
            solver.conf_budget(10_000)
            is_satisfiable = solver.solve_limited()
            seconds += time.perf_counter() - started
            if is_satisfiable is None:
                continue
            cycles = list(arrows.cycles(set(solver.get_model()))) if is_satisfiable else []
            if not cycles:
                return Run(is_satisfiable, seconds), clauses
            more = [clause for cycle in cycles for clause in arrows.against(cycle)]
            solver.append_formula(more)
            clauses += more
    return Run(None, seconds), clauses


def process_seconds(clauses: list[list[int]]) -> float:
    """Return the median time of the whole `cadical` process on clauses from a file."""
    with tempfile.NamedTemporaryFile("w") as file:
        print("p cnf", max(abs(literal) for clause in clauses for literal in clause), len(clauses), file=file)
        file.writelines(f"{' '.join(map(str, clause))} 0\n" for clause in clauses)
        file.flush()
        command = ["cadical", "-q", file.name]
        return statistics.median(
            timeit.repeat(lambda: subprocess.run(command, capture_output=True), repeat=5, number=1)
        )


def cp_sat(game: Game, limit: float) -> Run:
    """Decide a game with CP-SAT on all cores."""
    arrows, model = Arrows(game), cp_model.CpModel()
    ranks = [model.new_int_var(0, len(game.up), "") for _ in game.up]
    terms: dict[int, cp_model.LiteralT] = {}
    for variable, (a, b) in enumerate(game.edges, start=1):
        arrow = model.new_bool_var("")
        terms[variable], terms[-variable] = arrow, ~arrow
        model.add(ranks[a] < ranks[b]).only_enforce_if(terms[variable])
        model.add(ranks[a] > ranks[b]).only_enforce_if(terms[-variable])
    for clause in arrows.short_cycle_clauses():
        model.add_bool_or([terms[literal] for literal in clause])
    for card, up in enumerate(game.up):
        model.add_bool_xor([*(terms[literal] for literal in arrows.into(card)), up])
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    verdicts = {cp_model.OPTIMAL: True, cp_model.FEASIBLE: True, cp_model.INFEASIBLE: False}
    return Run(verdicts.get(solver.solve(model)), min(solver.wall_time, limit))


def timed_games(dice: random.Random) -> Iterator[tuple[str, Game]]:
    """Yield won and lost games of 100 to 2,500 cards, with their names."""
    for side in (10, 30, 50):
        yield f"grid {side}x{side}, random faces", games.even(games.lattice(side, side), 0.5, dice)
        yield f"grid {side}x{side}, one pair up", games.with_up(games.lattice(side, side), {1, 2})
    yield "grid 30x31, one corner up", games.with_up(games.lattice(30, 31), {0})
    yield "torus 20x20, a few up", games.even(games.lattice(20, 20, "torus"), 0, dice)
    yield "cylinder 40x40, random faces", games.even(games.lattice(40, 40, "cylinder"), 0.5, dice)
    yield "necklace of 300 squares, random faces", games.even(games.necklace(300), 0.5, dice)
    yield "necklace of 300 squares, winnable", games.planted(games.necklace(300), dice)
    yield "2,500 cards, 5,000 random edges", games.even(games.sparse(2500, 5000, dice), 0.5, dice)
    yield "rook 10x10, a few up", games.even(games.rook(10), 0, dice)
    yield "100 cards, half of all edges", games.even(games.dense(100, 0.5, dice), 0.5, dice)


def random_games(dice: random.Random) -> Iterator[Game]:
    """Yield games of 20 to 128 cards for ever: sparse and dense, with many and with few cards up."""
    while True:
        cards = dice.randint(20, 128)
        kinds = [games.sparse(cards, cards * dice.randint(11, 25) // 10, dice), games.necklace(cards // 3)]
        for edges in [*kinds, games.dense(dice.randint(20, 26), dice.choice([0.3, 0.5, 0.7]), dice)]:
            yield games.even(edges, dice.choice([0, 0.1, 0.5]), dice)


def compare_speed(program: Path, limit: float, dice: random.Random) -> tuple[float, float, int]:
    """Print the times, and return both sums and how many were unfinished. Those count their time so far."""
    totals, unfinished = [0.0, 0.0], 0
    for name, named_game in timed_games(dice):
        game = games.shuffled(named_game, dice)
        ours, (first, clauses) = games.solve(program, game, 5), cadical(game, limit)
        if first.wins is not None:
            first = Run(first.wins, max(first.seconds, process_seconds(clauses)))
        peer = min(
            first,
            cp_sat(game, limit if first.wins is None else first.seconds),
            key=lambda run: (run.wins is None, run.seconds),
        )
        assert ours.wins is not None, name
        assert peer.wins in (None, ours.wins), name
        totals = [totals[0] + ours.seconds, totals[1] + peer.seconds]
        unfinished += peer.wins is None
        note = "unfinished" if peer.wins is None else "CaDiCaL" if peer is first else "CP-SAT"
        print(
            f"{name:40}{'won' if ours.wins else 'lost':5}{ours.seconds:8.4f} s{peer.seconds:9.4f} s  {note}"
        )
    print(f"{'sum':45}{totals[0]:8.4f} s{totals[1]:9.4f} s  ratio {totals[1] / totals[0]:.0f}")
    return totals[0], totals[1], unfinished


def compare_verdicts(program: Path, count: int, limit: float, dice: random.Random) -> None:
    """Stop at a disagreement. Each game is also solved among lone cards, as a board past the bitboards."""
    seen = {True: 0, False: 0, None: 0}
    for drawn in itertools.islice(random_games(dice), count):
        game = games.shuffled(drawn, dice)
        wins = cadical(game, limit)[0].wins
        for variant in [game, Game(game.edges, game.up + [True] * 128)]:
            assert wins in (None, games.solve(program, variant).wins), variant
        seen[wins] += 1
    print(f"agreed on {seen[True]} wins and {seen[False]} losses; CaDiCaL did not finish {seen[None]}")


def main() -> None:
    """Run one of the comparisons."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--check", type=int, metavar="GAMES")
    parser.add_argument("--limit", type=float, default=10, help="seconds for each solver and game")
    options = parser.parse_args()
    if options.check:
        compare_verdicts(options.program, options.check, options.limit, random.Random(1))
    else:
        compare_speed(options.program, options.limit, random.Random(1))


if __name__ == "__main__":
    main()
