"""Python's side of the engine's memory: the lock, the handles, and when to collect.

All patterns and all rules share one store. Use it as `with STORE:`, and keep a node past the end
of that block, or past any call of `make` or `retry_after_collecting`, only in a `Handle`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import Lock, local
from typing import TypeVar
from weakref import WeakValueDictionary

import numpy as np

from lifefield.engine.memory import collector
from lifefield.engine.memory.interrupts import interrupts_deferred
from lifefield.engine.memory.layout import FIRST_PAGE, HEADER, PATH_BYTES, SCRATCH, Node
from lifefield.errors import LifeError, MemoryLimitError
from lifefield.jit import I32, PAGE, Array, Machine
from lifefield.jit.kernel import Kernel, P, R

T = TypeVar("T")

MEGABYTE = 2**20
LOWEST_LIMIT, DEFAULT_LIMIT, HIGHEST_LIMIT = 1, 1024, 2000
ENTRY_BYTES = 48
"""A node or a small leaf, with its share of the table."""


class Handle:
    """A node that the collector keeps for as long as Python keeps this. There is one a node."""

    __slots__ = ("__weakref__", "level", "node")

    def __init__(self, node: Node) -> None:
        self.node, self.level = node, int(node.level)


class Store:
    def __init__(self) -> None:
        self.lock = Lock()
        self.thread = local()
        """How deep in `with` blocks this thread is, and the `turn` that the outermost began."""
        self.handles: WeakValueDictionary[int, Handle] = WeakValueDictionary()
        self.chores: list[Callable[[], None]] = []
        """Memory to give back. Finalisers add to this, since they can run at any moment."""
        self.limit = DEFAULT_LIMIT * MEGABYTE
        self.collections = 0
        self.survivors = 0

    @cached_property
    def machine(self) -> Machine:
        pages = FIRST_PAGE + 64
        machine = Machine(pages)
        machine.run(collector.set_up, I32(pages))
        with machine.memory():
            HEADER.page_limit = I32(self.limit // PAGE)
        return machine

    def __enter__(self) -> None:
        if getattr(self.thread, "depth", 0) == 0:
            self.thread.turn, self.thread.depth = self.turn(), 0
            self.thread.turn.__enter__()
        self.thread.depth += 1

    def __exit__(self, *_: object) -> None:
        self.thread.depth -= 1
        if self.thread.depth == 0:
            self.thread.turn.__exit__(None, None, None)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with interrupts_deferred(), self.lock, self.machine.memory():
            yield

    def run(self, kernel: Kernel[P, R], *arguments: P.args, **named: P.kwargs) -> R:
        return self.machine.run(kernel, *arguments, **named)

    def set_paths(self, x: int, y: int) -> None:
        """Give a kernel two coordinates of any size."""
        paths = x.to_bytes(PATH_BYTES, "little") + y.to_bytes(PATH_BYTES, "little")
        self.machine.host.write(int(HEADER.path_x), paths)

    def hold(self, node: Node) -> Handle:
        return self.handles.get(int(node)) or self.handles.setdefault(int(node), Handle(node))

    def make(self, attempt: Callable[[], Node]) -> Handle:
        """The node that `attempt` builds."""
        with self:
            return self.hold(self.retry_after_collecting(attempt))

    def retry_after_collecting(self, attempt: Callable[[], T]) -> T:
        """Try something that gives a false value when memory runs out, making room if it does."""
        self.collect_if_due()
        if not (outcome := attempt()):
            HEADER.pin_count = I32(0)
            self.collect(keep_results=False)
            if not (outcome := attempt()):
                raise self.out_of_memory()
        return outcome

    def collect_if_due(self, cache_bytes: int = HIGHEST_LIMIT * MEGABYTE) -> None:
        """Collect if use has doubled since the last time. A small cache is worth keeping."""
        self.do_chores()
        spared = min(cache_bytes, self.limit // 8) // ENTRY_BYTES
        if int(HEADER.entries) > max(2 * self.survivors, spared):
            self.collect(keep_results=True)

    def do_chores(self) -> None:
        while self.chores:
            self.chores.pop()()

    def collect(self, keep_results: bool) -> None:
        self.do_chores()
        roots = np.array([int(handle.node) for handle in self.handles.values()], dtype=np.int32)
        self.machine.write(SCRATCH, roots)
        self.collections += 1
        self.run(collector.collect, Array[Node](SCRATCH), I32(len(roots)), I32(keep_results))
        self.survivors = int(HEADER.entries)

    def out_of_memory(self) -> MemoryLimitError:
        return MemoryLimitError(
            "This does not fit in the engine's memory, which is limited to {megabytes} MB.",
            megabytes=round(int(HEADER.page_limit) * PAGE / MEGABYTE),
        )


STORE = Store()


def set_memory_limit(megabytes: float) -> None:
    """Bound the memory that all patterns and cached results take together.

    A tight limit slows long runs down. The limit stays as it was if the patterns that are held
    now would not fit in the new one.
    """
    if not LOWEST_LIMIT <= megabytes <= HIGHEST_LIMIT:
        raise LifeError(
            "The memory limit must be between {lowest} and {highest} MB.",
            lowest=LOWEST_LIMIT,
            highest=HIGHEST_LIMIT,
        )
    limit = int(float(megabytes) * MEGABYTE)
    with STORE:
        if memory_in_use() > limit:
            HEADER.pin_count = I32(0)
            STORE.collect(keep_results=False)
        if memory_in_use() > limit:
            raise LifeError(
                "The patterns in use take {used} MB, more than a limit of {megabytes} MB.",
                used=-(-memory_in_use() // MEGABYTE),
                megabytes=megabytes,
            )
        STORE.limit, HEADER.page_limit = limit, I32(limit // PAGE)


def memory_limit() -> int:
    """In bytes."""
    return STORE.limit


def memory_in_use() -> int:
    """In bytes, garbage included."""
    with STORE:
        return int(HEADER.pages_used) * PAGE
