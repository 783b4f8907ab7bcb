"""One generation of a block. These are plain functions, unrolled into the kernels that call them.

    vector i - 1:  west, own, east  →  row sums ┐
    vector i:      west, own, east  →  row sums ├→  the next generation of vector i
    vector i + 1:  west, own, east  →  row sums ┘

Each row is summed once, and serves the rows above and below it too.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from lifefield.engine.tree.blocks import Block
from lifefield.jit import V128
from lifefield.rules.circuit import Planes, Row, Strip


class Logic(Protocol):
    """What stepping asks of a rule: see `Circuit`."""

    @property
    def planes(self) -> int: ...

    def neighbour_bits(self, cell: Planes) -> list[V128]: ...

    def row(self, strips: Sequence[Strip]) -> Row: ...

    def next_planes(self, cell: Planes, rows: Sequence[Row], parity: int) -> Planes: ...


Reader = Callable[[int, int, int], Planes]
"""Vector i of the block that lies dx blocks to the east and dy to the south."""

ROWS_ABOVE, ROWS_BELOW = (7, 0, 1, 2), (1, 2, 3, 4)
"""The shuffles that make vector -1 from vector 7 and vector 8 from vector 0, with one row from
the next block."""


def next_block(circuit: Logic, read: Reader) -> Iterator[Planes]:
    """The next generation of a block among its eight neighbours, vector by vector."""

    def row(i: int) -> Row:
        sides = zip(*[vector(circuit, read, dx, i) for dx in (-1, 0, 1)], strict=True)
        return circuit.row(
            [(eastward(own) | west >> 31, own, own >> 1 | east << 31) for west, own, east in sides]
        )

    return next_vectors(circuit, read, row)


def next_alone(circuit: Logic, block: Block) -> Block:
    """The next generation of a block that has no neighbours. Its outermost cells come out wrong."""

    def read(dx: int, dy: int, i: int) -> Planes:
        return block[i]

    def row(i: int) -> Row:
        return circuit.row([(eastward(own), own, own >> 1) for own in vector(circuit, read, 0, i)])

    return list(next_vectors(circuit, read, row))


def next_vectors(circuit: Logic, read: Reader, row: Callable[[int], Row]) -> Iterator[Planes]:
    above, level = row(-1), row(0)
    for i in range(8):
        below = row(i + 1)
        yield circuit.next_planes(read(0, 0, i), (above, level, below), i % 2)
        above, level = level, below


def vector(circuit: Logic, read: Reader, dx: int, i: int) -> list[V128]:
    """The neighbour bits of vector i, which may be -1 or 8."""
    own = circuit.neighbour_bits(read(dx, 0, i % 8))
    if 0 <= i < 8:
        return own
    beyond = circuit.neighbour_bits(read(dx, i // 8, i % 8))
    picks = ROWS_ABOVE if i < 0 else ROWS_BELOW
    return [near.shuffle(far, picks) for near, far in zip(own, beyond, strict=True)]


def eastward(cells: V128) -> V128:
    """`cells << 1`, as an addition, which more of the processor's units can do."""
    return cells + cells
