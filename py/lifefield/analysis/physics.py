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
    if pattern.tree.recolour([int(state == rule.wall) for state in range(256)]):
        raise LifeError(
            "Patterns with walls (state 6 of {rule}) cannot be analysed.", rule=str(rule)
        )
    tree = pattern.tree.recolour([int(state in rule.live_states) for state in range(256)])
    return replace(pattern, tree=tree, rule=rule.unmarked)


def comes_apart(rule: Rule) -> bool:
    """Whether patterns can be taken apart into objects that each run alone."""
    return is_uniform(rule) and not (rule.grid.bounded or rule.radius > LONGEST_RADIUS)


def is_uniform(rule: Rule) -> bool:
    """Whether it acts alike in every generation and at every cell."""
    return rule.time_period == 1 and rule.space_period == (1, 1)


@lru_cache(maxsize=16)
def splits_parts(rule: Rule) -> bool:
    """Whether `births` tells all that islands can do to each other.

    That takes plain counts, and a neighbourhood without gaps whose cells see each other.
    """
    summary, spans = rule.summary(0), rule.neighbourhood
    opposite = [(-dy, -last, -first) for dy, first, last in reversed(spans)]
    is_solid = spans == opposite and all(first <= 0 <= last for _, first, last in spans)
    return is_solid and summary is not None and not (summary.weights or rule.overruling_states)


@lru_cache(maxsize=16)
def births(rule: Rule) -> tuple[NDArray[np.int64], frozenset[int]]:
    """A weight for each cell of the neighbourhood, and the sums at which a cell is born."""
    offsets, summary = points_of(rule.neighbourhood), rule.summary(0)
    assert summary
    if summary.table:
        squares = frozenset(square for square, lives in enumerate(summary.table) if lives)
        return np.array([bit_at(offset) for offset in offsets], np.int64), squares
    counts = frozenset(n for low, high in summary.birth.counts for n in range(low, high + 1))
    return np.ones(len(offsets), np.int64), counts
