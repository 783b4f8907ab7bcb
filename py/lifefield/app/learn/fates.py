"""What is about to happen to each cell, and why, under any rule and on any grid."""

from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifefield.app.document.piece import Cell
from lifefield.engine.steppers.larger_than_life import half_row
from lifefield.engine.tree.tree import area_of
from lifefield.pattern import Bounds, Pattern
from lifefield.rules.circuit import circuits_for
from lifefield.rules.rule import CENTRE, Counts, NearRule, RangeRule, Rule
from lifefield.rules.synthesis import neighbours_in

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.int32]

WALL_STATE = 6
SQUARE = range(9)
"""The places of a 3×3 square, in reading order."""


class Fate(IntEnum):
    EMPTY = 0
    BORN = 1
    SURVIVES = 2
    LONELY = 3
    CROWDED = 4
    DIES = 5
    """With neither fewer nor more neighbours than any survivor has."""
    WALLED = 6
    FADES = 7
    WALL = 8


class Span(NamedTuple):
    """The neighbours in one row: so far `down` from the cell, from `left` to `right` inclusive."""

    down: int
    left: int
    right: int


class Demand(NamedTuple):
    """The counts with which a cell lives next: in some arrangement at least, and in only some."""

    counts: Counts
    arranged: frozenset[int] = frozenset()


class Law(NamedTuple):
    """A rule as a learner meets it, in one generation."""

    neighbours: tuple[Span, ...]
    radius: int
    birth: Demand
    survival: Demand
    table: tuple[bool, ...] = ()
    """As `NearRule.table`. A `RangeRule` has none."""


class Forecast(NamedTuple):
    counts: Numbers
    fates: Bytes


def forecast(pattern: Pattern, box: Bounds) -> Forecast:
    """For the cells of `box`, which lies within the grid."""
    rule, law = pattern.rule, law_of(pattern)
    framed = states_around(pattern, box, law.radius)
    history = isinstance(rule, NearRule) and rule.history
    around = framed % 2 == 1 if history else framed == 1
    inside = (slice(law.radius, -law.radius),) * 2
    states, alive, counts = framed[inside], around[inside], counts_of(around, law)
    thrives = thriving(around, alive, counts, law)
    fates = np.where(thrives, np.where(alive, Fate.SURVIVES, Fate.BORN), Fate.EMPTY)
    fates = np.where(alive & ~thrives, deaths(counts, law.survival), fates)
    if isinstance(rule, NearRule) and history:
        walls = square_of(framed == WALL_STATE)
        walled = np.any([walls[place] for place in circuits_for(rule)[0].walls], axis=0)
        fates[alive & walled] = Fate.WALLED
        fates[states == WALL_STATE] = Fate.WALL
    else:
        fates[states > 1] = Fate.FADES
    return Forecast(counts, fates.astype(np.uint8))


def within_grid(box: Bounds, rule: Rule) -> Bounds | None:
    area = area_of(rule.grid)
    x, y = max(box.x, area.x), max(box.y, area.y)
    right = min(box.x + box.width, area.x + area.width)
    bottom = min(box.y + box.height, area.y + area.height)
    return Bounds(x, y, right - x, bottom - y) if x < right and y < bottom else None


def neighbours_of(cell: Cell, pattern: Pattern) -> set[Bounds]:
    """The cells that `cell` counts, as pieces of rows. Some may lie across an edge of the grid."""
    (x, y), rule, law = cell, pattern.rule, law_of(pattern)
    rows = [Bounds(x + a, y + down, b - a + 1, 1) for down, a, b in law.neighbours]
    if isinstance(rule, NearRule):
        seen = (rule.grid.seen_at(row.x + i, row.y) for row in rows for i in range(row.width))
        return {Bounds(*neighbour, 1, 1) for neighbour in seen if neighbour}
    copies = (
        row._replace(x=row.x + dx, y=row.y + dy) for row in rows for dx, dy in tiling_of(rule)
    )
    return {piece for copy in copies if (piece := within_grid(copy, rule))}


def law_of(pattern: Pattern) -> Law:
    return law_at(pattern.rule, pattern.generation % 2)


@lru_cache(maxsize=4)
def law_at(rule: Rule, parity: int) -> Law:
    if isinstance(rule, RangeRule):
        radius = rule.radius
        reaches = {down: half_row(rule, down) for down in range(-radius, radius + 1) if down}
        spans = [Span(down, -reach, reach) for down, reach in reaches.items()]
        spans += [Span(0, -radius, -1), Span(0, 1, radius)]
        return Law(tuple(spans), radius, Demand(rule.births), Demand(rule.survivals))
    assert isinstance(rule, NearRule)
    places = [place for place in neighbours_in(rule.table) or SQUARE if place != 4]
    spans = [Span(place // 3 - 1, place % 3 - 1, place % 3 - 1) for place in places]
    table, mask = shown_table(rule, parity), sum(256 >> place for place in places)
    return Law(tuple(spans), 1, demand_in(table, 0, mask), demand_in(table, CENTRE, mask), table)


def shown_table(rule: NearRule, parity: int) -> tuple[bool, ...]:
    """Under B0 the picture before a step, after it or both is the inverse of the true one."""
    table = [bool(rule.table >> square & 1) for square in range(512)]
    before = table[0] and (table[511] or parity == 1)
    after = table[0] and (table[511] or parity == 0)
    return tuple(lives != after for lives in (table[::-1] if before else table))


def demand_in(table: tuple[bool, ...], centre: int, mask: int) -> Demand:
    squares = [square for square in range(512) if square & CENTRE == centre]
    living = {(square & mask).bit_count() for square in squares if table[square]}
    dying = {(square & mask).bit_count() for square in squares if not table[square]}
    lows = sorted(count for count in living if count - 1 not in living)
    highs = sorted(count for count in living if count + 1 not in living)
    return Demand(tuple(zip(lows, highs, strict=True)), frozenset(living & dying))


def states_around(pattern: Pattern, box: Bounds, radius: int) -> Bytes:
    """`box` in a frame of this width, as its cells see it across the edges of the grid."""
    rule, x, y = pattern.rule, box.x - radius, box.y - radius
    width, height = box.width + 2 * radius, box.height + 2 * radius
    states = np.zeros((height, width), np.uint8)
    for dx, dy in tiling_of(rule):
        if part := within_grid(Bounds(x + dx, y + dy, width, height), rule):
            corner = states[part.y - dy - y :, part.x - dx - x :]
            corner[: part.height, : part.width] = pattern.to_array(part)
    if isinstance(rule, NearRule) and rule.grid.topology != "plane":
        rim = [*product((0, height - 1), range(width)), *product(range(height), (0, width - 1))]
        for row, column in rim:
            seen = rule.grid.seen_at(x + column, y + row)
            if seen and seen != (x + column, y + row):
                states[row, column] = pattern[seen]
    return states


def tiling_of(rule: Rule) -> list[Cell]:
    """The shifts of a grid and of its copies. Only a `RangeRule` sees deep into another copy."""
    grid = rule.grid
    steps = (-1, 0, 1) if isinstance(rule, RangeRule) and grid.topology == "torus" else (0,)
    return [(right * grid.width, down * grid.height) for right, down in product(steps, steps)]


def counts_of(around: Flags, law: Law) -> Numbers:
    radius = law.radius
    height, width = (side - 2 * radius for side in around.shape)
    sums = np.zeros((around.shape[0], around.shape[1] + 1), np.int32)
    np.cumsum(around, axis=1, dtype=np.int32, out=sums[:, 1:])
    counts = np.zeros((height, width), np.int32)
    for down, left, right in law.neighbours:
        rows = sums[radius + down :][:height]
        counts += rows[:, radius + right + 1 :][:, :width] - rows[:, radius + left :][:, :width]
    return counts


def thriving(around: Flags, alive: Flags, counts: Numbers, law: Law) -> Flags:
    if not law.table:
        return np.where(alive, among(counts, law.survival), among(counts, law.birth))
    squares = np.zeros(counts.shape, np.int32)
    for cells in square_of(around):
        squares += squares + cells
    return np.array(law.table, np.bool_)[squares]


def square_of(around: Flags) -> list[Flags]:
    """What each cell has at each place of its 3×3 square."""
    height, width = (side - 2 for side in around.shape)
    return [around[place // 3 :, place % 3 :][:height, :width] for place in SQUARE]


def among(counts: Numbers, demand: Demand) -> Flags:
    found = np.zeros(counts.shape, np.bool_)
    for low, high in demand.counts:
        found |= (low <= counts) & (counts <= high)
    return found


def deaths(counts: Numbers, survival: Demand) -> Bytes:
    """What a cell with each count would die of."""
    causes = np.full(counts.shape, Fate.DIES, np.uint8)
    if survival.counts:
        causes[counts < survival.counts[0][0]] = Fate.LONELY
        causes[counts > survival.counts[-1][1]] = Fate.CROWDED
    return causes
