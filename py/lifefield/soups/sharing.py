"""Sharing calls among processes or machines. The executor does the scheduling."""

import signal
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from concurrent.futures import Executor as Executor
from itertools import islice
from multiprocessing import get_context
from typing import TypeVar

from lifefield.engine.memory.store import STORE
from lifefield.errors import LifeError

T = TypeVar("T")

UNDER_WAY = 256
"""Calls that are handed out at once, where the number of workers is not known."""


def shared(
    function: Callable[..., T],
    calls: Iterator[tuple[object, ...]],
    executor: Executor,
    under_way: int = UNDER_WAY,
) -> Generator[T]:
    """The result of each call, once, in the order in which they finish."""
    waiting: set[Future[T]] = set()
    try:
        while True:
            for arguments in islice(calls, under_way - len(waiting)):
                waiting.add(executor.submit(function, *arguments))
            if not waiting:
                return
            done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
            for future in done:
                yield future.result()
    except BrokenExecutor:
        raise LifeError("A worker of the search was stopped from outside.") from None
    finally:
        for future in waiting:
            future.cancel()


def in_processes(
    function: Callable[..., T], calls: Iterator[tuple[object, ...]], jobs: int
) -> Generator[T]:
    """Forked where that is safe: they start with the kernels compiled, and run no script again."""
    if sys.platform == "emscripten":
        raise LifeError("Python in a browser has no processes, so it searches with one job.")
    context = get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, die_at_ctrl_c)
    try:
        with STORE:  # No other thread may be half-way through the store when it is copied.
            pool.submit(int)
        yield from shared(function, calls, pool, 4 * jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def die_at_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
