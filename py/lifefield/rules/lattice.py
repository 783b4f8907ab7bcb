"""Where a cell's neighbours lie, and the turns and reflections that keep them its neighbours."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal

Lattice = Literal["square", "hexagonal", "triangular"]
"""A hexagonal lattice is held as a sheared square one: NE and SW are no neighbours.

Triangles point down and up in turn, along each row and each column. See `Rule.upright`.
"""

Point = tuple[int, int]

Span = tuple[int, int, int]
"""A run of cells in one row of a neighbourhood: dy, and the first and the last dx."""

Symmetry = tuple[int, int, int, int]
"""(a, b, c, d) takes the cell (x, y) to (ax + by, cx + dy)."""

SQUARE = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
HEXAGON = [(dx, dy) for dx, dy in SQUARE if dx * dy != -1]
CROSS = [(dx, dy) for dx, dy in SQUARE if dx * dy == 0]


def spans_of(points: Sequence[Point]) -> list[Span]:
    """Of points in reading order."""
    spans: list[Span] = []
    for dx, dy in points:
        goes_on = spans and spans[-1][::2] == (dy, dx - 1)
        spans.append((dy, spans.pop()[1] if goes_on else dx, dx))
    return spans


def points_of(spans: Iterable[Span]) -> list[Point]:
    return [(dx, dy) for dy, first, last in spans for dx in range(first, last + 1)]


def symmetries_of(lattice: Lattice) -> list[Symmetry]:
    """Eight for squares, and twelve for hexagons. Of triangles', the four that keep rows rows."""
    if lattice == "triangular":
        return [(a, 0, 0, d) for a, d in product((1, -1), repeat=2)]
    around = set(HEXAGON if lattice == "hexagonal" else SQUARE)
    matrices = [(a, b, c, d) for a, b, c, d in product((1, 0, -1), repeat=4)]
    return [each for each in matrices if {image(point, each) for point in around} == around]


def image(point: Point, symmetry: Symmetry) -> Point:
    (x, y), (a, b, c, d) = point, symmetry
    return a * x + b * y, c * x + d * y


def inverse(symmetry: Symmetry) -> Symmetry:
    a, b, c, d = symmetry
    sign = a * d - b * c
    return sign * d, -sign * b, -sign * c, sign * a
