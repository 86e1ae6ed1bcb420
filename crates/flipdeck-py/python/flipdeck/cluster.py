"""A census on a Dask cluster. It needs the extra `flipdeck[cluster]`, and flipdeck on every worker."""

from __future__ import annotations

import operator
import os
import re
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _census, _native
from ._common import Board, Engine, FilePath, GraphFormat
from ._errors import BudgetExceeded
from ._results import Summary

if TYPE_CHECKING:
    from distributed import Client, Worker
else:
    # Dask is optional, and slow to import. This lets `typing.get_type_hints` do without it.
    Client = Any

__all__ = ["census"]

_MAX_SHARDS = 1_000_000
_FEWEST_SHARDS = 64
# Enough that the threads finish almost together.
_SHARDS_PER_THREAD = 16
# A shard that searches rows fills a table of its own. With fewer deals than this many cards have, the table
# is smaller too, and each deal costs several times as much.
_CARDS_PER_TABLE = 30
# Seconds. Dask takes no infinite timeout.
_FOREVER = 10**10
_SHARD_FILE = re.compile(r"shard-([0-9]+)-of-([0-9]+)\.json")


def census(
    client: Client,
    cards: int | None = None,
    *,
    board: Board | None = None,
    orders: bool = False,
    chance: bool = False,
    shards: int | None = None,
    folder: FilePath | None = None,
    engine: Engine = "auto",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    finished: Iterable[Summary] = (),
    graph_format: GraphFormat | None = None,
    encoding: str | None = None,
) -> Summary:
    """Run the shards of a census as Dask tasks of one thread each, and return what `flipdeck.census` would.

    Dask places the tasks, and runs those of a lost worker again. Workers need no shared files. Whatever ends
    the call early, a limit or Ctrl-C too, has the shards that are done in its attribute `finished`.

    Args:
        client: A `distributed.Client`.
        cards: The cards in each deal, up to 64. A grid, torus or graph has a size of its own.
        board: The board, by default a row. The file of "edges:FILE" is read here.
        orders: Count the winning orders of each deal; always on for rows.
        chance: Work out the chance that random play wins each deal.
        shards: The number of tasks, up to a million. By default that of the shards that are done, or else
            16 for each thread that the cluster has now, and at least 64. Rows with `chance` or the search
            engine get fewer, because small shards of them are slow.
        folder: Where to keep each finished shard, for `flipdeck merge` and for a rerun, which skips it.
            A shard there that is damaged or from another census is refused before any work starts.
        engine: "auto", "search" or "formula".
        time_limit: Seconds for the whole call. The running shards stop then too.
        memory_limit: For each task: bytes, or a size such as "200M". By default a worker's threads
            share half of that worker's memory limit.
        finished: The shards that an earlier call left on its exception, which are not run again.
        graph_format: How to read the file of a board that has no signature.
        encoding: That of a file which is not UTF-8 and has no byte-order mark.
    """
    settings = _native.Settings(engine, 1, time_limit, memory_limit, graph_format, encoding)
    read_board = _native.read_board(settings, board)
    options: dict[str, Any] = {"cards": cards, "board": read_board, "orders": orders, "chance": chance}
    _native.Census(settings, **options)  # Bad options are refused here, not by every worker.
    if shards is not None:
        shards = _checked_shards(shards)
    if not hasattr(client, "nthreads"):
        raise TypeError(f"client must be a distributed.Client, not {type(client).__name__}")
    if client.asynchronous:
        raise TypeError("client must not be asynchronous")
    deadline = None if time_limit is None or time_limit > _FOREVER else time.monotonic() + time_limit

    kept = None if folder is None else _Folder(Path(folder))
    given = list(_placed(finished))
    earlier = [*(kept.read() if kept else ()), *given]
    if shards is None and earlier:
        shards = _checked_shards(earlier[0].parts)
    elif shards is None:
        uses_table = read_board.is_row() and (chance or engine == "search")
        shards = _default_shards(client, cards if uses_table else None)
    # A census goes on in the format that it was started in.
    options["shard_format"] = 1 if earlier and earlier[0].summary.format == 1 else None
    done = {
        shard.checked_index(shards, partial(_native.Census, settings, **options)): shard.summary
        for shard in earlier
    }

    missing = [f"{index}/{shards}" for index in range(shards) if index not in done]
    summaries = list(done.values())
    try:
        for shard in given:
            if kept:
                kept.write(shard.summary)
        if missing and not client.nthreads():
            warnings.warn("the cluster has no workers, so the census waits until one joins", stacklevel=2)
        on_their_clock = None if deadline is None else _on_scheduler_clock(client, deadline)
        task = partial(
            _census_shard, deadline=on_their_clock, memory_limit=memory_limit, engine=engine, **options
        )
        with closing(_run(client, task, missing, deadline)) as results:
            for summary in results:
                summaries.append(summary)
                if kept:
                    kept.write(summary)
        return _census.merge(summaries)
    except BaseException as error:
        error.finished = summaries  # type: ignore[attr-defined]
        raise


class _Shard(NamedTuple):
    """A shard from an earlier call: where it is, which part it is meant to be, and its figures."""

    place: FilePath
    part: int
    parts: int
    summary: Summary

    def checked_index(self, shards: int, plan: Callable[..., _native.Census]) -> int:
        """Return its part, once it is seen to be what `plan` would run."""
        if self.parts != shards or self.part >= self.parts:
            raise ValueError(
                f"{self.place}: this is not one of {shards} shards; leave it out, or use another folder"
            )
        plan(shard=f"{self.part}/{self.parts}").check(self.place, self.summary._origin())
        return self.part


def _placed(finished: Iterable[Summary]) -> Iterator[_Shard]:
    for index, summary in enumerate(finished):
        if not isinstance(summary, Summary) or summary.shard is None:
            raise ValueError(f"finished: item {index} is not the summary of a shard")
        part, parts = map(int, summary.shard.split("/"))
        yield _Shard(f"finished: item {index}", part, parts, summary)


def _checked_shards(shards: int) -> int:
    if isinstance(shards, bool):
        raise TypeError("shards must be an integer, not bool")
    shards = operator.index(shards)
    if not 1 <= shards <= _MAX_SHARDS:
        raise ValueError(f"shards must be from 1 to {_MAX_SHARDS:,}")
    return shards


def _default_shards(client: Client, table_cards: int | None) -> int:
    """Choose for the cluster as it is now. `table_cards` is the length of rows whose shards fill a table."""
    threads: int = sum(client.nthreads().values())
    shards = max(_FEWEST_SHARDS, _SHARDS_PER_THREAD * threads)
    if table_cards is not None:
        shards = min(shards, max(threads, 2 ** max(table_cards - _CARDS_PER_TABLE, 0)))
    return min(shards, _MAX_SHARDS)


def _on_scheduler_clock(client: Client, deadline: float) -> float:
    """Convert a `time.monotonic()`. Machines' clocks differ, but each worker tracks the scheduler's."""
    now: float = client.run_on_scheduler(time.time)
    return now + deadline - time.monotonic()


def _task_memory(worker: Worker) -> int:
    """Return a task's share of its worker. Dask pauses a worker at 80 % of its limit and kills it at 95 %."""
    shared = _native.Settings().memory_limit()
    if worker.memory_manager.memory_limit:
        shared = min(shared, worker.memory_manager.memory_limit // 2)
    return shared // worker.state.nthreads


def _census_shard(
    shard: str, deadline: float | None, memory_limit: int | str | None, **options: Any
) -> Summary | BudgetExceeded:
    """Run on a worker. A spent limit is returned, since Dask logs what a task raises as a failure."""
    from distributed import get_worker

    worker = get_worker()
    time_limit = None if deadline is None else max(deadline - (time.time() + worker.scheduler_delay), 0)
    if memory_limit is None:
        memory_limit = _task_memory(worker)
    try:
        summary: Summary = _census.census(
            shard=shard, threads=1, time_limit=time_limit, memory_limit=memory_limit, **options
        )
    except BudgetExceeded as error:
        return error
    return summary


def _run(
    client: Client, task: Callable[[str], Summary | BudgetExceeded], shards: list[str], deadline: float | None
) -> Generator[Summary, None, None]:
    """Yield the shards as they finish. Closing it withdraws those that have not started."""
    from distributed import TimeoutError, as_completed

    def time_left() -> timedelta | None:
        return None if deadline is None else timedelta(seconds=max(deadline - time.monotonic(), 0))

    futures = client.map(task, shards, key="flipdeck-census", pure=False)
    try:
        for future in as_completed(futures, loop=client.loop, timeout=time_left()):
            # If its worker is lost just now, this waits for the shard to be run again.
            result = future.result(timeout=time_left())
            if isinstance(result, BudgetExceeded):
                raise result
            yield result
            future.release()
    except TimeoutError:
        if deadline is None or time.monotonic() < deadline:
            raise
        raise BudgetExceeded("time") from None
    finally:
        for future in futures:
            future.release()


class _Folder:
    """The finished shards of one census, a file each."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path = path

    def read(self) -> Iterator[_Shard]:
        """Yield the shards that are there."""
        for match in filter(None, map(_SHARD_FILE.fullmatch, sorted(os.listdir(self._path)))):
            path = self._path / match[0]
            yield from (
                _Shard(path, int(match[1]), int(match[2]), summary) for summary in _census.read_shards(path)
            )

    def write(self, summary: Summary) -> None:
        """Save a shard, so that its file is either whole or absent."""
        index, parts = str(summary.shard).split("/")
        _native.replace_file(
            self._path / f"shard-{index.zfill(len(parts))}-of-{parts}.json", summary.to_json() + "\n"
        )
