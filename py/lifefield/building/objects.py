"""Telling one still life, oscillator or spaceship from the cells around it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from lifefield.analysis.cycles import Cycle, corner_of
from lifefield.pattern import Bounds, Pattern
from lifefield.rules.grid import UNBOUNDED
from lifefield.work import Work

Cell = tuple[int, int]

LONGEST_PERIOD = 64
MOST_CELLS = 1000
WINDOW = 64
"""How far from the pointer an object may reach."""

NEAR = 2
"""A pointer may miss an object by so many cells."""

GAPS = (1, 2, 3, 4, 6, 9, 16)
"""An object may be in several pieces, so ever wider gaps are bridged until the cells repeat."""

WATCH = 4
"""Generations for which the board must treat the cells as if they were alone."""


@dataclass(frozen=True)
class Body:
    """An object where it lies, at the generation of its `cells`."""

    cells: Pattern
    cycle: Cycle

    def after(self, generations: int) -> Pattern:
        """Its cells if it is left alone. Negative generations go back."""
        laps, rest = divmod(generations, self.cycle.period)
        return self.cycle.times(laps).carry(self.cells.advance(rest))

    def at(self, generation: int) -> "Body":
        cells = self.after(generation - self.cells.generation)
        return Body(replace(cells, generation=generation), self.cycle)

    def moved(self, right: int, down: int) -> "Body":
        return Body(self.cells.shift(right, down), self.cycle)

    def is_on(self, board: Pattern) -> bool:
        """Whether it is there at the board's generation, with no other cell touching it."""
        cells = self.at(board.generation).cells
        nearby, (x, y) = board.crop(*box_of(cells).padded(1)), middle_of(cells)
        return cells <= board and (0, 0) in nearby.shift(-x, -y).find(cells.shift(-x, -y))


def body_at(board: Pattern, cell: Cell) -> Work[Body | None]:
    """The smallest object that holds the live cell nearest to this one."""
    if not (seed := nearest(board, cell, NEAR)):
        return None
    scene, tried = around(board, seed, WINDOW), None
    for gap in GAPS:
        cells = cluster_at(scene, seed, gap)
        if cells.population > MOST_CELLS:
            break
        if cells != tried and (body := body_of(cells)) and runs_freely(body, scene):
            return body
        tried = cells
        yield None
    return None


def body_of(cells: Pattern) -> Body | None:
    """These cells as one object, if they come back when left alone."""
    rule, alone = cells.rule, gridless(cells)
    x, y = corner_of(alone)
    time, across, down = rule.phase(cells.generation, x, y)
    cycle = return_of(alone.shift(across - x, down - y), time) if cells else None
    return cycle and Body(alone, cycle)


@lru_cache(maxsize=256)
def return_of(shape: Pattern, generation: int) -> Cycle | None:
    later = replace(shape, generation=generation)
    (x, y), population = corner_of(shape), shape.population
    for period in range(1, LONGEST_PERIOD + 1):
        later = later.advance(1)
        if not 0 < later.population <= 4 * MOST_CELLS:
            break
        if later.population == population:
            later_x, later_y = corner_of(later)
            cycle = Cycle(period, later_x - x, later_y - y)
            if later == cycle.carry(shape) and not any(shape.rule.phase(*cycle)):
                return cycle
    return None


def runs_freely(body: Body, scene: Pattern) -> bool:
    """Three cells of a pulsar look like a blinker, but do not act like one."""
    ages = range(1, min(body.cycle.period, WATCH) + 1)
    return all(body.after(age) <= scene.advance(age) for age in ages)


def ships_in(pattern: Pattern) -> Work[list[Body]]:
    """Its spaceships, as far as they keep clear of all else."""
    ships = []
    for cells in clusters_in(pattern, bridge(pattern)):
        if cells.population <= MOST_CELLS and (body := body_of(cells)) and body.cycle.moves:
            ships.append(body)
        yield None
    return ships


def bridge(pattern: Pattern) -> int:
    """The widest gap across which two cells share a neighbour."""
    return min(2 * pattern.rule.radius, GAPS[-1])


def clusters_in(pattern: Pattern, gap: int) -> list[Pattern]:
    """`components`, however far from the origin."""
    x, y, _, _ = box_of(pattern)
    return [cells.shift(x, y) for cells in pattern.shift(-x, -y).components(gap)]


def cluster_at(scene: Pattern, seed: Cell, gap: int) -> Pattern:
    """The live cell `seed`, and all that steps of at most `gap` lead to."""
    return next(cells for cells in clusters_in(scene, gap) if cells[seed])


def nearest(board: Pattern, cell: Cell, reach: int) -> Cell | None:
    x, y = cell
    offsets = around(board, cell, reach).shift(-x, -y).cells()[:, :2]
    if not len(offsets):
        return None
    right, down = offsets[(offsets**2).sum(axis=1).argmin()].tolist()
    return x + right, y + down


def around(board: Pattern, cell: Cell, reach: int) -> Pattern:
    return board.crop(*Bounds(*cell, 1, 1).padded(reach))


def gridless(pattern: Pattern) -> Pattern:
    rule = pattern.rule
    return replace(pattern, rule=replace(rule, grid=UNBOUNDED)) if rule.grid.bounded else pattern


def box_of(pattern: Pattern) -> Bounds:
    return pattern.bounds or Bounds(0, 0, 0, 0)


def middle_of(pattern: Pattern) -> Cell:
    x, y, width, height = box_of(pattern)
    return x + width // 2, y + height // 2


def phases_of(cells: Pattern) -> list[Pattern]:
    """Only the cells themselves, unless they are one object."""
    body = body_of(cells) if cells.population <= MOST_CELLS else None
    return [body.after(age) for age in range(body.cycle.period)] if body else [cells]


def copies_in(board: Pattern, shapes: list[Pattern]) -> Pattern:
    """All that is like one of these shapes, in any orientation."""
    rest = board
    for shape in shapes:
        rest = rest.replace(shape, shape - shape, any_orientation=True)
    return board - rest
