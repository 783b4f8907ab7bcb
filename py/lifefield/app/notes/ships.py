"""Finding the spaceship that a label is meant to follow."""

from fractions import Fraction

from lifefield.analysis.cycles import cycle_of
from lifefield.app.document.piece import Cell
from lifefield.errors import LifeError
from lifefield.notes.values import Vector
from lifefield.pattern import Bounds, Pattern
from lifefield.work import Work

REACHES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256)
"""How far around a cell to look, first for the nearest live one and then for its ship."""

LONGEST_PERIOD = 256


def velocity_near(cell: Cell, pattern: Pattern) -> Work[Vector]:
    """That of the smallest square of cells around the nearest one that flies on its own."""
    tried = Pattern()
    nearest = nearest_to(cell, pattern)
    for reach in REACHES if nearest else ():
        part = pattern.crop(*Bounds(*(nearest or cell), 1, 1).padded(reach))
        if part != tried:
            tried = part
            if (cycle := (yield from cycle_of(part, LONGEST_PERIOD))) and cycle.moves:
                return Fraction(cycle.dx, cycle.period), Fraction(cycle.dy, cycle.period)
    raise LifeError("The nearest cells are no spaceship. Put the label beside one.")


def nearest_to(cell: Cell, pattern: Pattern) -> Cell | None:
    x, y = cell
    for reach in REACHES:
        if near := pattern.crop(*Bounds(x, y, 1, 1).padded(reach)):
            places = near.shift(-x, -y).cells()[:, :2]
            dx, dy = places[(places**2).sum(axis=1).argmin()].tolist()
            return x + dx, y + dy
    return None
