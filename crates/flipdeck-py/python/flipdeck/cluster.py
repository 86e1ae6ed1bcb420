"""A census on a Dask cluster. It needs the extra `flipdeck[cluster]`, and flipdeck on every worker."""

from __future__ import annotations

import operator
import os
import re
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from datetime import timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from uuid import uuid4

from . import _boards, _census, _native
from ._common import Board, Engine, FilePath, GraphFormat
from ._errors import BudgetExceeded
from ._results import Summary

if TYPE_CHECKING:
    from distributed import Client, Future, Worker
else:
    # Dask is optional, and slow to import. This lets `typing.get_type_hints` do without it.
    Client = Any

__all__ = ["census", "census_boards"]

_Task = TypeVar("_Task")

_MAX_SHARDS = 1_000_000
_FEWEST_SHARDS = 64
# Enough that the threads finish almost together.
_SHARDS_PER_THREAD = 16
# A shard that searches rows fills a table of its own. With fewer deals than this many cards have, the table
# is smaller too, and each deal costs several times as much.
_CARDS_PER_TABLE = 30
# Seconds that one worker gets for the whole census, before it is split.
_WHOLE_TRIAL = 3.0
# Past so many cards, visiting the deals on any cluster is slower than going by the structure of the board.
_MAX_VISITED_CARDS = 44
# The most boards in a task, and the tasks that are under way for each thread.
_MAX_BOARDS = 256
_BATCHES_PER_THREAD = 4
# Seconds. Dask takes no infinite timeout.
_FOREVER = 10**10
_SHARD_FILE = re.compile(r"shard-([0-9]+)-of-([0-9]+)\.json")


def census(
    client: Client,
    cards: int | None = None,
    *,
    board: Board | None = None,
    shape: str | None = None,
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

    Unless `shards`, `folder` or `finished` asks for shards, one worker first tries the whole for 3 seconds.
    The winnable deals of more than 44 cards are never split unasked, since shards would have to visit them.

    Dask places the tasks, and runs those of a lost worker again. Workers need no shared files. Whatever ends
    the call early, a limit or Ctrl-C too, has the shards that are done in its attribute `finished`.

    Args:
        client: A `distributed.Client`.
        cards: The cards in each deal. A grid, torus or graph has a size of its own.
        board: The board, by default a row. The file of "edges:FILE" is read here.
        shape: The positions that hold cards, such as "1.1/111/1.1".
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
    # A shape may show its own board.
    read_board = None if board is None and shape is not None else _native.read_board(settings, board)
    options: dict[str, Any] = {"cards": cards, "board": read_board, "orders": orders, "chance": chance}
    options["shape"] = shape
    whole = _native.Census(settings, **options)  # Bad options are refused here, not by every worker.
    if shards is not None:
        shards = _checked_shards(shards)
    _check_client(client)
    deadline = None if time_limit is None or time_limit > _FOREVER else time.monotonic() + time_limit

    kept = None if folder is None else _Folder(Path(folder))
    given = list(_placed(finished))
    earlier = [*(kept.read() if kept else ()), *given]
    if shards is None and not earlier and kept is None:
        task = partial(_census_shard, memory_limit=memory_limit, engine=engine, **options)
        is_last_word = whole.is_by_structure() and whole.cards() > _MAX_VISITED_CARDS
        if found := _try_whole(client, task, deadline, is_last_word):
            return found
    if shards is None and earlier:
        shards = _checked_shards(earlier[0].parts)
    elif shards is None:
        uses_table = (
            shape is None
            and read_board is not None
            and read_board.is_row()
            and (chance or engine == "search")
        )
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
        if missing:
            _warn_if_idle(client)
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


def census_boards(
    client: Client,
    boards: FilePath | Iterable[Board | bytes],
    *,
    orders: bool = False,
    chance: bool = False,
    engine: Engine = "auto",
    time_limit: float | None = None,
    memory_limit: int | str | None = None,
    graph_format: GraphFormat | None = None,
    encoding: str | None = None,
) -> Iterator[Summary]:
    """Spread many boards over the workers, and yield what `flipdeck.census(boards=...)` would, in order.

    The boards are read here, a few lists ahead of the results. The limits are for each board; the other
    arguments are as for `census`.
    """
    settings = _native.Settings(engine, 1, time_limit, memory_limit, graph_format, encoding)
    plan = _native.Census(settings, boards=boards, orders=orders, chance=chance)
    _check_client(client)
    _warn_if_idle(client)
    options: dict[str, Any] = {"orders": orders, "chance": chance, "engine": engine, "time_limit": time_limit}
    task = partial(_census_batch, memory_limit=memory_limit, **options)
    return _run_in_order(client, task, _boards.batches(settings, plan, boards, _MAX_BOARDS))


def _check_client(client: Client) -> None:
    if not hasattr(client, "nthreads"):
        raise TypeError(f"client must be a distributed.Client, not {type(client).__name__}")
    if client.asynchronous:
        raise TypeError("client must not be asynchronous")


def _warn_if_idle(client: Client, depth: int = 3) -> None:
    if not client.nthreads():
        warnings.warn("the cluster has no workers, so the census waits until one joins", stacklevel=depth)


def _try_whole(
    client: Client, task: Callable[..., Summary | BudgetExceeded], deadline: float | None, is_last_word: bool
) -> Summary | None:
    """Run the whole census as one task. Return `None` if it is to be split after all."""
    _warn_if_idle(client, depth=4)
    on_their_clock = None if deadline is None else _on_scheduler_clock(client, deadline)
    task = partial(task, deadline=on_their_clock, patience=None if is_last_word else _WHOLE_TRIAL)
    # The task's own end brings its bounds, and so is worth a short wait.
    last_call = deadline + _WHOLE_TRIAL if is_last_word and deadline is not None else deadline
    try:
        with closing(_run(client, task, [None], last_call)) as results:
            return next(results)
    except BudgetExceeded:
        if is_last_word or (deadline is not None and time.monotonic() >= deadline):
            raise
        return None
    except BaseException as error:
        error.finished = []  # type: ignore[attr-defined]
        raise


def _census_batch(
    boards: list[_native.Board], memory_limit: int | str | None, **options: Any
) -> list[Summary | BudgetExceeded]:
    """Run on a worker. A spent limit ends the list."""
    from distributed import get_worker

    if memory_limit is None:
        memory_limit = _task_memory(get_worker())
    found: list[Summary | BudgetExceeded] = []
    try:
        found.extend(_census.census(boards=boards, threads=1, memory_limit=memory_limit, **options))
    except BudgetExceeded as error:
        found.append(error)
    return found


def _run_in_order(
    client: Client,
    task: Callable[[list[_native.Board]], list[Summary | BudgetExceeded]],
    batches: Iterator[list[_native.Board]],
) -> Iterator[Summary]:
    """Yield the summaries of each batch in turn. A bad board raises when its turn comes."""
    running: deque[Future[list[Summary | BudgetExceeded]]] = deque()
    fault = None
    try:
        while True:
            room = _BATCHES_PER_THREAD * max(sum(client.nthreads().values()), 1) - len(running)
            try:
                for batch in islice(batches, max(room, 0)):
                    running.append(client.submit(task, batch, key=f"flipdeck-boards-{uuid4().hex}"))
            except (TypeError, ValueError) as error:
                fault = error
            if not running:
                break
            for result in running.popleft().result():
                if isinstance(result, BudgetExceeded):
                    raise result
                yield result
    finally:
        for future in running:
            future.release()
    if fault is not None:
        raise fault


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
    shard: str | None,
    deadline: float | None,
    memory_limit: int | str | None,
    patience: float | None = None,
    **options: Any,
) -> Summary | BudgetExceeded:
    """Run on a worker. A spent limit is returned, since Dask logs what a task raises as a failure."""
    from distributed import get_worker

    worker = get_worker()
    time_limit = None if deadline is None else max(deadline - (time.time() + worker.scheduler_delay), 0)
    if patience is not None:
        time_limit = patience if time_limit is None else min(time_limit, patience)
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
    client: Client,
    task: Callable[[_Task], Summary | BudgetExceeded],
    shards: list[_Task],
    deadline: float | None,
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
