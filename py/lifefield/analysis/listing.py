"""How large a pattern analysis will take apart, cell by cell."""

from lifefield.pattern import Pattern

MOST_CELLS, FURTHEST_LEVEL = 500_000, 30


def listable(pattern: Pattern) -> bool:
    return pattern.population <= MOST_CELLS and pattern.tree.root.level <= FURTHEST_LEVEL
