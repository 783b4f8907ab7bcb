"""Rule tables: walking a decision tree, and doing so for a block in the guise of a circuit.

SCRATCH:  │ Sweep's own │ vectors in and out │ a picture │ the tree │
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lifefield.engine.memory.bits import without_lowest_bit
from lifefield.engine.memory.layout import HEADER, SCRATCH
from lifefield.engine.memory.store import STORE
from lifefield.engine.tree.raster import spread
from lifefield.jit import I32, V128, Array, Shorts, kernel, upto
from lifefield.rules.circuit import Planes, Row, Strip, planes_for
from lifefield.rules.lattice import Point
from lifefield.rules.steps import Decisions

VECTORS, PICTURE, TREE = Array[V128](SCRATCH + 2048), SCRATCH + 4096, Array[I32](SCRATCH + 8192)


class Shape(NamedTuple):
    """All that kernels are specialised for, so tables of one shape share them.

    To Sweep it is a circuit: its neighbours see all of a cell's planes, and it has no gates.
    """

    inputs: tuple[Point, ...]
    states: int

    @property
    def planes(self) -> int:
        return planes_for(self.states)

    def neighbour_bits(self, cell: Planes) -> list[V128]:
        return list(cell)

    def row(self, strips: Sequence[Strip]) -> Row:
        return [list(strip) for strip in strips]

    def next_planes(self, cell: Planes, rows: Sequence[Row], parity: int) -> Planes:
        for at, (dx, dy) in enumerate(self.inputs):
            for plane in range(self.planes):
                VECTORS[at * self.planes + plane] = rows[dy + 1][plane][dx + 1]
        decide_vectors(self)
        return [VECTORS[plane] for plane in range(self.planes)]


@lru_cache(maxsize=8)
def with_offsets(decisions: Decisions) -> bytes:
    """The tree with each entry times a node's bytes, which saves a walk its multiplications."""
    return bytes(np.frombuffer(decisions.nodes, "<u4") * np.uint32(4 * decisions.states))


def load_tree(decisions: Decisions) -> None:
    STORE.machine.host.write(int(TREE), with_offsets(decisions))


def next_state(shape: Shape, inputs: Sequence[I32]) -> I32:
    offset, node_bytes = I32(0), 4 * shape.states
    for state in inputs:
        offset = Array[I32](offset + (state << 2))[int(TREE) // 4]
    return (offset * -(-(2**20) // node_bytes)) >> 20  # offset // node_bytes


@kernel
def decide_vectors(shape: Shape) -> None:
    """Replace the first planes in `VECTORS` by the next states, 16 cells at a time."""
    planes, inputs, decided = shape.planes, len(shape.inputs), Array[V128](PICTURE) + 10
    among_zeros = V128.splat(next_state(shape, [I32(0)] * inputs), 8)
    for sixteen in upto(8):
        cells, busy = Shorts(VECTORS) + sixteen, I32(0)
        for at in upto(inputs):
            states = V128(0)
            for plane in range(planes):
                bits = (cells + 8 * planes * at)[8 * plane]
                states, busy = states | spread(bits, 1 << plane), busy | bits
            Array[V128](PICTURE)[at] = states
        decided[0] = among_zeros
        HEADER.budget -= 1 + (busy.bit_count() >> 3)
        while busy:
            cell = PICTURE + busy.trailing_zeros()
            cell[16 * 10] = next_state(shape, [cell[16 * at] for at in range(inputs)])
            busy = without_lowest_bit(busy)
        for plane in range(planes):
            cells[8 * plane] = (decided[0] << 7 - plane).signs(8)
