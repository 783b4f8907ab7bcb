"""The arrow that a state shows, if its name has one, as von Neumann's do."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifefield.rules.rule import Rule
from lifefield.tiling import Outline

LEGIBLE = 8
"""In pixels. Smaller cells show no arrows."""


def spokes(spoke: Outline, quarters: list[int]) -> Outline:
    return [corner for quarter in quarters for corner in pointing(spoke, quarter)]


def pointing(outline: Outline, quarters: int) -> Outline:
    """Turned to the left by so many quarters."""
    return [(y, -x) for x, y in pointing(outline, quarters - 1)] if quarters else outline


ARROW = [(-0.32, 0.08), (0, 0.08), (0, 0.28), (0.36, 0), (0, -0.28), (0, -0.08), (-0.32, -0.08)]
SPOKE = [
    (0.06, 0.06),
    (0.2, 0.06),
    (0.2, 0.17),
    (0.42, 0),
    (0.2, -0.17),
    (0.2, -0.06),
    (0.06, -0.06),
]

ARROWS: dict[str, Outline] = {
    "": [],
    **{sign: pointing(ARROW, quarters) for quarters, sign in enumerate("→↑←↓")},
    "↔": spokes(SPOKE, [0, 2]),
    "↕": spokes(SPOKE, [1, 3]),
    "↔↕": spokes(SPOKE, [0, 1, 2, 3]),
}
"""In cells, from the cell's middle."""


@lru_cache(maxsize=1)
def arrows_of(rule: Rule) -> NDArray[np.uint8] | None:
    """For each state, its arrow's place in `ARROWS`. None if no state has one."""
    signs = (re.search("↔↕|[→↑←↓↔↕]", name) for name in rule.state_names)
    arrows = [list(ARROWS).index(sign[0]) if sign else 0 for sign in signs]
    if rule.lattice != "square" or not any(arrows[1:]):
        return None
    return np.array([0, *arrows[1:], *[0] * (256 - len(arrows))], np.uint8)


def outlines(size: float) -> list[Outline]:
    """Each arrow, from the corner of a cell of this size."""
    return [[((x + 0.5) * size, (y + 0.5) * size) for x, y in arrow] for arrow in ARROWS.values()]
