"""What analysis needs to know of a rule: its reach, its births and its symmetries."""

from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lifefield.engine.steppers.larger_than_life import half_row
from lifefield.errors import LifeError
from lifefield.pattern import Pattern
from lifefield.rules.rule import NearRule, RangeRule, Rule
from lifefield.rules.synthesis import neighbours_in

Point = tuple[int, int]

Row = tuple[int, int, int]
"""One row of a neighbourhood: dy, and the first and the last dx."""

Symmetry = tuple[int, int, int, int]
"""(a, b, c, d) takes the cell (x, y) to (ax + by, cx + dy)."""

SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
"""In the order of a rule's table, from the highest bit down."""
HEXAGON = [(dx, dy) for dx, dy in SQUARE if dx * dy != -1]
CROSS = [(dx, dy) for dx, dy in SQUARE if dx * dy == 0]

WALL = 6
LONGEST_RADIUS = 16
"""Past this, neighbourhoods are too large to take ash apart cell by cell."""


def living(pattern: Pattern) -> Pattern:
    """Without the trails and marks of a History rule, which make no difference to what lives."""
    rule = pattern.rule
    if not (isinstance(rule, NearRule) and rule.history):
        return pattern
    if pattern.top_state == WALL:
        raise LifeError(
            "Patterns with walls (state 6 of {rule}) cannot be analysed.", rule=str(rule)
        )
    tree = pattern.tree.recolour([state % 2 for state in range(256)])
    return replace(pattern, tree=tree, rule=replace(rule, history=False, states=2))


def strobes(rule: Rule) -> bool:
    """Whether the background flashes, so that odd and even generations are never alike."""
    return isinstance(rule, NearRule) and bool(rule.table & 1) and not rule.table >> 511


def radius_of(rule: Rule) -> int:
    return rule.radius if isinstance(rule, RangeRule) else 1


def comes_apart(rule: Rule) -> bool:
    """Whether patterns can be taken apart into objects that each run alone."""
    return not (rule.grid.bounded or strobes(rule) or radius_of(rule) > LONGEST_RADIUS)


@lru_cache(maxsize=16)
def neighbourhood(rule: Rule) -> list[Point]:
    """The cells that bear on a cell, itself included, in reading order."""
    if isinstance(rule, RangeRule):
        rows = [(dy, half_row(rule, dy)) for dy in range(-rule.radius, rule.radius + 1)]
        return [(dx, dy) for dy, reach in rows for dx in range(-reach, reach + 1)]
    assert isinstance(rule, NearRule)
    used = {SQUARE[cell] for cell in neighbours_in(rule.table)}
    return next(shape for shape in (CROSS, HEXAGON, SQUARE) if used.issubset(shape))


def rows_of(offsets: list[Point]) -> list[Row]:
    first, last = {dy: dx for dx, dy in reversed(offsets)}, {dy: dx for dx, dy in offsets}
    return [(dy, first[dy], last[dy]) for dy in last]


@lru_cache(maxsize=16)
def births(rule: Rule) -> tuple[NDArray[np.int64], frozenset[int]]:
    """A weight for each place in the `neighbourhood`, and the sums at which a cell is born."""
    offsets = neighbourhood(rule)
    if isinstance(rule, RangeRule):
        counts = frozenset(count for low, high in rule.births for count in range(low, high + 1))
        return np.ones(len(offsets), np.int64), counts
    assert isinstance(rule, NearRule)
    weights = np.array([256 >> SQUARE.index(offset) for offset in offsets], np.int64)
    if rule.table & 1:  # The cells of a B0 rule are holes in a live background.
        return weights, frozenset(i for i in range(512) if not rule.table >> (511 - i) & 1)
    return weights, frozenset(i for i in range(512) if rule.table >> i & 1)


@lru_cache(maxsize=16)
def symmetries(rule: Rule) -> list[Symmetry]:
    """The turns and reflections under which the rule behaves the same: 8 for Life, up to 12."""
    if not isinstance(rule, NearRule):
        return symmetries_of(SQUARE)
    table, shape = rule.table, neighbourhood(rule)

    def keeps_table(symmetry: Symmetry) -> bool:
        indices = [(0, 0)]
        for offset in shape:
            old, new = (256 >> SQUARE.index(each) for each in (offset, image(offset, symmetry)))
            indices += [(before + old, after + new) for before, after in indices]
        return all(table >> before & 1 == table >> after & 1 for before, after in indices)

    return list(filter(keeps_table, symmetries_of(shape)))


def symmetries_of(shape: list[Point]) -> list[Symmetry]:
    matrices = [(a, b, c, d) for a, b, c, d in product((1, 0, -1), repeat=4)]
    return [each for each in matrices if {image(point, each) for point in shape} == set(shape)]


def image(point: Point, symmetry: Symmetry) -> Point:
    (x, y), (a, b, c, d) = point, symmetry
    return a * x + b * y, c * x + d * y


def inverse(symmetry: Symmetry) -> Symmetry:
    a, b, c, d = symmetry
    sign = a * d - b * c
    return sign * d, -sign * b, -sign * c, sign * a
