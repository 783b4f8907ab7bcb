"""The turns and mirrors of each lattice, as they look on the screen."""

from dataclasses import replace
from typing import Literal

import numpy as np

from lifefield.errors import LifeError
from lifefield.limits import SHEARED_CELLS
from lifefield.pattern import Pattern
from lifefield.rules.grid import UNBOUNDED
from lifefield.rules.lattice import Lattice, Symmetry, inverse
from lifefield.rules.rule import Rule

Axis = Literal["x", "y"]

HALF_TURN = (-1, 0, 0, -1)
TURNS: dict[Lattice, list[Symmetry]] = {
    "square": [(0, -1, 1, 0)],
    "hexagonal": [(1, -1, 1, 0), (0, -1, 1, -1), HALF_TURN],
    "triangular": [HALF_TURN],
}
"""Clockwise: a quarter; a sixth, a third and a half; a half."""


def turn_for(rule: Rule, clockwise: bool) -> Symmetry:
    """The least turn that keeps the rule, or else the least of all."""
    turns = TURNS[rule.lattice]
    turn = next((each for each in turns if each in rule.symmetries), turns[0])
    return turn if clockwise else inverse(turn)


def mirror_for(rule: Rule, axis: Axis) -> Symmetry:
    lean = int(rule.lattice == "hexagonal")
    return (-1, lean, 0, 1) if axis == "x" else (1, -lean, 0, -1)


def keeps_rectangles(symmetry: Symmetry) -> bool:
    return symmetry.count(0) == 2


def transformed(pattern: Pattern, symmetry: Symmetry) -> Pattern:
    """About the cell (0, 0). A quadtree cannot be sheared, so hexagons move one by one."""
    a, b, c, d = symmetry
    if keeps_rectangles(symmetry):
        return replace(pattern, tree=pattern.tree.turn(a == 0, a + b < 0, c + d < 0))
    if pattern.population > SHEARED_CELLS or pattern.tree.root.level > 60:
        raise LifeError(
            "At most {limit:,} hexagons, within 2^59 cells, can be turned or flipped at once.",
            limit=SHEARED_CELLS,
        )
    cells = pattern.cells() @ np.array([[a, c, 0], [b, d, 0], [0, 0, 1]])
    moved = Pattern.from_cells(cells, replace(pattern.rule, grid=UNBOUNDED))
    return replace(pattern, tree=moved.tree)
