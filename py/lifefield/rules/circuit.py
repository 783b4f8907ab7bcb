"""A rule as logic on vectors: 128 cells at a time, one bit of their state a plane."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce

from lifefield.jit import V128
from lifefield.rules.synthesis import (
    Gate,
    Operation,
    Stages,
    gates_for,
    in_stages,
    neighbours_in,
)

Planes = Sequence[V128]
"""The states of 128 cells, lowest bit first."""

Strip = Sequence[V128]
"""One bit of 128 cells' neighbours to the west, of themselves, and of those to the east."""

Row = list[list[V128]]
"""A strip for each of the `neighbour_bits`. The first goes on with the row's own gates."""

OPERATIONS: dict[Operation, Callable[[V128, V128], V128]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "without": V128.without,
    "not": lambda a, _: ~a,
}
NEIGHBOURHOODS = [(1, 3, 5, 7), (0, 1, 3, 5, 7, 8), (0, 1, 2, 3, 5, 6, 7, 8)]


@dataclass(frozen=True)
class Circuit:
    """One generation of a `MooreRule`, whatever algorithm supplies the cells."""

    gates: Stages
    states: int
    walls: tuple[int, ...]
    """In a History rule, the neighbours that kill a cell by being a wall. Otherwise empty."""

    @property
    def planes(self) -> int:
        return planes_for(self.states)

    def neighbour_bits(self, cell: Planes) -> list[V128]:
        """What a cell's neighbours need to know: whether it is alive, and perhaps a wall."""
        return [cell[0], cell[1] & cell[2]] if self.walls else [alive(cell)]

    def row(self, strips: Sequence[Strip]) -> Row:
        """All that depends on one row alone."""
        return [wired(self.gates.along_row, strips[0]), *map(list, strips[1:])]

    def next_planes(self, cell: Planes, *rows: Row) -> Planes:
        """The next states, given the row above the cells, their own, and the one below."""
        inputs = [wire for row in rows for wire in row[0]]
        thrives = wired(self.gates.across_rows, inputs)[self.gates.output]
        if self.walls:
            beside_wall = union(rows[wall // 3][1][wall % 3] for wall in self.walls)
            return next_history_state(cell, thrives, beside_wall)
        return faded(cell, thrives, self.states)


def wired(gates: Iterable[Gate], inputs: Iterable[V128]) -> list[V128]:
    """The inputs, and then what each gate gives."""
    wires = list(inputs)
    for operation, a, b in gates:
        wires.append(OPERATIONS[operation](wires[a], wires[b]))
    return wires


@lru_cache(maxsize=256)
def circuit_for(table: int, states: int, history: bool) -> Circuit:
    used = set(neighbours_in(table)) or set(NEIGHBOURHOODS[-1])
    neighbourhood = next(cells for cells in NEIGHBOURHOODS if used.issubset(cells))
    return Circuit(in_stages(gates_for(table)), states, neighbourhood if history else ())


def planes_for(states: int) -> int:
    return max(1, (states - 1).bit_length())


def union(vectors: Iterable[V128]) -> V128:
    return reduce(operator.or_, vectors)


def alive(cell: Planes) -> V128:
    """The cells in state 1."""
    return cell[0].without(union(cell[1:])) if len(cell) > 1 else cell[0]


def faded(cell: Planes, thrives: V128, states: int) -> Planes:
    """Generations: a cell that does not live on counts up to the last state, and then is gone."""
    if states == 2:
        return [thrives]
    lives = thrives.without(union(cell[1:]))
    last = reduce(operator.and_, [plane for bit, plane in enumerate(cell) if states - 1 >> bit & 1])
    carry = ageing = union(cell).without(lives | last)
    planes = []
    for plane in cell:
        planes.append((plane ^ carry) & ageing)
        carry &= plane
    return [planes[0] | lives, *planes[1:]]


def next_history_state(cell: Planes, thrives: V128, beside_wall: V128) -> Planes:
    """History: 1 dies into 2; the marked 3 and 5 die into 4, which is born as 3; 6 is a wall."""
    one, two, four = cell
    wall = two & four
    marked = four.without(two) | (one & two)
    lives = thrives.without(wall | (one & beside_wall))
    return [
        lives,
        (lives & ((one & two) | four.without(one))) | (one | two).without(lives | marked),
        (lives & one & four) | (marked | wall).without(lives),
    ]
