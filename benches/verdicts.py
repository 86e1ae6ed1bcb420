#!/usr/bin/env python3
"""Time `solve` on large boards, or hunt for its slowest deal of up to 128 cards, numbered at random."""

import argparse
import random
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import games
from games import Edges, Game


def large_games(dice: random.Random) -> Iterator[tuple[str, Game]]:
    """Yield the large games with their names."""
    yield "lost grid 30x30", games.with_up(games.lattice(30, 30), {1, 2})
    yield "grid 70x91, one corner up", games.with_up(games.lattice(70, 91), {0})
    boards = {
        "cylinder 150x200": games.lattice(150, 200, "cylinder"),
        "torus 150x200": games.lattice(150, 200, "torus"),
        "necklace of 10,000 squares": games.necklace(10_000),
        "30,000 cards, 45,000 random edges": games.sparse(30_000, 45_000, dice),
        "30,000 cards, 90,000 random edges": games.sparse(30_000, 90_000, dice),
    }
    for name, edges in boards.items():
        yield f"{name}, random faces", games.even(edges, 0.5, dice)
        yield f"{name}, a few up", games.even(edges, 0, dice)
        yield f"{name}, winnable", games.planted(edges, dice)
    for side, cards in [(316, 100_000), (1000, 1_000_000)]:
        yield f"grid {side}x{side}", games.even(games.lattice(side, side), 0.5, dice)
        yield f"tree of {cards:,}", games.even(games.tree(cards, dice), 0.5, dice)


def beads(cards: int, bead: int, shared: int) -> Edges:
    """Return complete graphs in a ring, each sharing some cards with the next."""
    step = bead - shared
    cards -= cards % step
    cliques = ({(start + place) % cards for place in range(bead)} for start in range(0, cards, step))
    return sorted({pair for clique in cliques for pair in combinations(sorted(clique), 2)})


def small_games(dice: random.Random) -> Iterator[tuple[str, Game]]:
    """Yield one game of each kind that is hard at up to 128 cards."""
    boards = {f"density {share}": games.dense(128, share, dice) for share in (0.1, 0.5, 0.9, 0.99, 0.999, 1)}
    boards |= {f"{edges} edges": games.sparse(128, edges, dice) for edges in (160, 200, 300)}
    boards |= {family: games.lattice(11, 11, family) for family in ("grid", "cylinder", "torus")}
    boards |= {f"beads of {bead}": beads(128, bead, dice.randint(1, 2)) for bead in (3, 5, 9, 17, 33)}
    boards |= {"rook": games.rook(11), "necklace": games.necklace(42)}
    boards["bipartite"] = [(a, b) for a in range(64) for b in range(64, 128)]
    # Few moves are safe on the torus, and the complete graph makes each test of one costly.
    links = [(dice.randrange(64), 64 + card) for card in range(dice.randint(1, 4))]
    complete = [(64 + a, 64 + b) for a, b in combinations(range(64), 2)]
    boards["torus and complete"] = games.lattice(8, 8, "torus") + links + complete
    for name, edges in boards.items():
        yield f"{name}, winnable", games.planted(edges, dice)
        for share_up in (0, 0.5, 1):
            yield f"{name}, {share_up:.0%} up", games.even(edges, share_up, dice)


def main() -> None:
    """Print the times."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--hunt", type=int, metavar="ROUNDS", help="try so many small games of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    dice = random.Random(options.seed)
    if options.hunt:
        drawn = (named for _ in range(options.hunt) for named in small_games(dice))
        runs = [(name, games.solve(options.program, games.shuffled(game, dice))) for name, game in drawn]
        runs.sort(key=lambda named: -named[1].seconds)
        print(f"{len(runs)} games, {sum(run.wins is None for _, run in runs)} unknown; the slowest:")
        runs = runs[:10]
    else:
        runs = [
            (name, games.solve(options.program, games.shuffled(game, dice), 3))
            for name, game in large_games(dice)
        ]
    for name, run in runs:
        verdict = {True: "won", False: "lost", None: "unknown"}[run.wins]
        print(f"{name:55}{verdict:8}{run.seconds:8.3f} s")


if __name__ == "__main__":
    main()
