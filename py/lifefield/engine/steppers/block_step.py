"""One generation of a block."""

from collections.abc import Callable, Iterator
from functools import cache

from lifefield.engine.tree.blocks import Block
from lifefield.jit import V128
from lifefield.rules.circuit import Circuit, Planes, Shared

Reader = Callable[[int, int, int], Planes]


def next_alone(circuit: Circuit, block: Block) -> Block:
    return list(next_block(circuit, lambda dx, dy, i: block[i], alone=True))


def next_block(circuit: Circuit, read: Reader, alone: bool = False) -> Iterator[Planes]:
    """A block's next generation, vector by vector.

    A block that is `alone` has no neighbours to read, and its outermost cells come out wrong.
    """
    cells = cache(read)

    @cache
    def facts(dx: int, i: int) -> list[V128]:
        if 0 <= i < 8:
            return circuit.facts(cells(dx, 0, i))
        own = facts(dx, i % 8)
        beyond = own if alone else circuit.facts(cells(dx, i // 8, i % 8))
        picks = (7, 0, 1, 2) if i < 0 else (1, 2, 3, 4)
        return [near.shuffle(far, picks) for near, far in zip(own, beyond, strict=True)]

    @cache
    def strips(i: int) -> list[list[V128]]:
        """For each fact: vector i as seen one cell to the west, in place, and one to the east.

        Doubling is a shift that more of the processor's units can do.
        """
        if alone:
            return [[own + own, own, own >> 1] for own in facts(0, i)]
        sides = zip(facts(-1, i), facts(0, i), facts(1, i), strict=True)
        return [[own + own | west >> 31, own, own >> 1 | east << 31] for west, own, east in sides]

    shared: Shared = {}
    for i in range(8):
        lines = zip(strips(i - 1), strips(i), strips(i + 1), strict=True)
        squares = [above + level + below for above, level, below in lines]
        yield circuit.next_planes(cells(0, 0, i), squares, shared)
