"""What analysis makes of a rule: which cells matter, and whether ash can be taken apart."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifefield.errors import LifeError
from lifefield.pattern import Pattern
from lifefield.rules.lattice import points_of
from lifefield.rules.rule import Rule
from lifefield.rules.shapes import bit_at

LONGEST_RADIUS = 16
"""Past this, neighbourhoods are too large to take ash apart cell by cell."""


def living(pattern: Pattern) -> Pattern:
    """Without the trails and marks of a History rule, which make no difference to what lives."""
    rule = pattern.rule
    if rule.unmarked == rule:
        return pattern
    if pattern.top_state == rule.wall:
        raise LifeError(
            "Patterns with walls (state 6 of {rule}) cannot be analysed.", rule=str(rule)
        )
    tree = pattern.tree.recolour([int(state in rule.live_states) for state in range(256)])
    return replace(pattern, tree=tree, rule=rule.unmarked)


def comes_apart(rule: Rule) -> bool:
    """Whether patterns can be taken apart into objects that each run alone."""
    return not (rule.grid.bounded or rule.time_period > 1 or rule.radius > LONGEST_RADIUS)


@lru_cache(maxsize=16)
def births(rule: Rule) -> tuple[NDArray[np.int64], frozenset[int]]:
    """A weight for each cell of the neighbourhood, and the sums at which a cell is born."""
    offsets, summary = points_of(rule.neighbourhood), rule.summary(0)
    if summary.table:
        squares = frozenset(square for square, lives in enumerate(summary.table) if lives)
        return np.array([bit_at(offset) for offset in offsets], np.int64), squares
    counts = frozenset(n for low, high in summary.birth.counts for n in range(low, high + 1))
    return np.ones(len(offsets), np.int64), counts
