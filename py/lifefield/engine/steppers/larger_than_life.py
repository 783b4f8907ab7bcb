"""Larger than Life: one generation at a time, on running sums.

This is a base case for HashLife's recursion, which then skips empty and repeated squares. A square
is painted as bytes and summed, so that each sum counts the live cells above and to the left of a
point. The count in any rectangle then takes four of them, and a neighbourhood is a few rectangles.

    a ───── b
    │ cells │     cells = d - c - b + a        SCRATCH:  │ the picture │ its sums │
    c ───── d
"""

from itertools import groupby, starmap
from typing import NamedTuple

from lifefield.engine.memory.layout import HEADER, LEAF_LEVEL, SCRATCH, Node, halves, quarters
from lifefield.engine.memory.store import MEGABYTE, STORE
from lifefield.engine.memory.table import join
from lifefield.engine.steppers.hashlife import BaseCase, HashLife
from lifefield.engine.steppers.stepper import Progress
from lifefield.engine.tree.blocks import interleaving, leaf_of
from lifefield.engine.tree.edits import OVER
from lifefield.engine.tree.raster import paint
from lifefield.engine.tree.shapes import centre
from lifefield.engine.tree.tree import Bounds, Tree, area_of, level_for
from lifefield.jit import I32, V128, Array, Bytes, Shorts, fill, kernel, upto
from lifefield.rules.circuit import alive, faded, planes_for, union
from lifefield.rules.grid import Grid
from lifefield.rules.ranges import RangeCount
from lifefield.rules.rule import Counts

BORN, SURVIVING = Shorts(SCRATCH), Shorts(SCRATCH) + 16
"""Two planes of a leaf. The picture there has been summed by then."""

CELLS_A_UNIT = 48

CACHE_BYTES = 2 * MEGABYTE
"""Single generations seldom recur, and a table that stays in the processor's cache is faster."""


def base_level(rule: RangeCount) -> int:
    """A square's margin around its middle half must cover the radius."""
    return max(7, (rule.radius - 1).bit_length() + 2)


class Sums(NamedTuple):
    """The table of sums. They wrap around, which does no harm while their differences fit."""

    address: int
    side: int
    """The cells that are summed, each way."""
    bits: int

    def offset(self, x: I32 | int, y: I32 | int) -> I32 | int:
        """In bytes. A row has a leading zero, and room for whole vectors."""
        size = self.bits // 8
        return y * (size + -(-self.side // 16) * 16 * size) + x * size

    def at(self, x: I32 | int, y: I32 | int) -> Array[V128]:
        return Array[V128](self.offset(x, y) + self.address)


def sums_for(rule: RangeCount) -> Sums:
    side = 1 << base_level(rule)
    bits = next(bits for bits in (8, 16, 32) if (2 * rule.radius + 1) ** 2 < 2**bits)
    return Sums(int(SCRATCH) + side * side, side // 2 + 2 * rule.radius, bits)


@kernel
def evolve_square(rule: RangeCount, node: Node, step: I32) -> Node:
    level, middle = base_level(rule), centre(node)
    if not middle or (node == HEADER.empty[level] and not rule.births_from_nothing):
        return middle
    add_up(sums_for(rule), *painted(rule, node))
    HEADER.budget -= 4 ** (level - 1) // CELLS_A_UNIT
    return next_square(rule, middle, I32(level - 1), Bytes(sums_for(rule).address))


def painted(rule: RangeCount, node: Node) -> tuple[Bytes, int]:
    """Paint what the middle half can see. Gives the first such cell, and the picture's width."""
    level = base_level(rule)
    unseen, indent = divmod(2**level // 4 - rule.radius, 16)
    corner, width = I32(-16 * unseen), 2**level - 32 * unseen
    fill(SCRATCH, 0, width * width)
    paint(node, I32(level), corner, corner, I32(0), I32(width), I32(width))
    return SCRATCH + (indent * width + indent), width


@kernel
def add_up(sums: Sums, picture: Bytes, width: int) -> None:
    """Each row of sums is the one above it, plus the running count along its own row of cells."""
    fill(sums.at(0, 0), 0, sums.offset(0, 1))
    for y in upto(sums.side):
        sums.at(0, y + 1)[0] = running = V128(0)
        for x in upto(sums.side, step=16):
            counts = running_counts(Array[V128](picture + (y * width + x))[0], running, sums.bits)
            above, below = sums.at(x + 1, y), sums.at(x + 1, y + 1)
            for at, part in enumerate(counts):
                below[at] = above[at].plus(part, sums.bits)
            running = last_lane(counts[-1], sums.bits)


def running_counts(states: V128, before: V128, bits: int) -> list[V128]:
    """For each of 16 cells, the live ones in its row up to it, in lanes of `bits`."""
    ones, zero = V128.splat(1, 8), V128(0)
    counts = states.equal_bytes(ones) & ones
    for gap in (1, 2, 4, 8):
        counts += zero.shuffle(counts, range(16 - gap, 32 - gap))
    parts = [counts]
    for lanes in (16, 8)[: bits // 16]:
        parts = [part.shuffle(zero, interleaving(lanes, half)) for part in parts for half in (0, 1)]
    return [before.plus(part, bits) for part in parts]


def last_lane(vector: V128, bits: int) -> V128:
    lanes = 128 // bits
    return vector.shuffle(vector, [lanes - 1] * lanes)


@kernel
def next_square(rule: RangeCount, node: Node, level: I32, corner: Bytes) -> Node:
    """`corner` is the sum at the top left of the neighbourhood of the square's first cell."""
    sums = sums_for(rule)
    if level > LEAF_LEVEL:
        starts = [corner + (sums.offset(at % 2, at // 2) << (level - 1)) for at in range(4)]
        parts = list(zip(quarters(node), starts, strict=True))
        return join(*[next_square(rule, part, level - 1, start) for part, start in parts])
    for y in upto(16):
        born, surviving = I32(0), I32(0)
        for x in upto(16, step=128 // sums.bits):
            counts = count_around(rule, corner + sums.offset(x, y), sums)
            born |= among(counts, rule.births, 0, sums.bits) << x
            surviving |= among(counts, rule.survivals, 1, sums.bits) << x
        BORN[y], SURVIVING[y] = born, surviving
    return leaf_of(list(zip(*[next_half(rule, node, half) for half in range(2)], strict=True)))


def count_around(rule: RangeCount, corner: Bytes, sums: Sums) -> V128:
    """The live cells in the neighbourhoods of a vector of cells, each cell itself included."""

    def sum_at(x: int, y: int) -> V128:
        return Array[V128](corner + sums.offset(x + rule.radius, y + rule.radius))[0]

    def above(y: int, reach: int) -> V128:
        return sum_at(reach + 1, y).minus(sum_at(-reach, y), sums.bits)

    counts = V128(0)
    for reach, group in groupby(range(-rule.radius, rule.radius + 1), rule.half_row):
        rows = list(group)
        counts = counts.plus(above(rows[-1] + 1, reach), sums.bits)
        counts = counts.minus(above(rows[0], reach), sums.bits)
    return counts


def among(counts: V128, ranges: Counts, itself: int, bits: int) -> I32:
    def within(low: int, high: int) -> V128:
        excess = counts.minus(V128.splat(low + itself, bits), bits)
        return excess.at_most(V128.splat(high - low, bits), bits)

    return union([V128(0), *starmap(within, ranges)]).signs(bits)


def next_half(rule: RangeCount, leaf: Node, half: int) -> list[V128]:
    cell = [halves(leaf, plane)[half] for plane in range(planes_for(rule.states))]
    lives = alive(cell)
    thrives = Array[V128](SURVIVING)[half] & lives | Array[V128](BORN)[half].without(lives)
    return list(faded(cell, thrives, rule.states))


class LargerThanLife:
    """A run of a `RangeCount`. A torus is surrounded by copies of its edges for each generation."""

    def __init__(self, tree: Tree, rule: RangeCount, grid: Grid) -> None:
        self.current, self.rule, self.grid = tree, rule, grid
        self.area = area_of(grid)
        self.base = BaseCase(base_level(rule), evolve_square, rule)
        self.generation: HashLife | None = None

    def tree(self) -> Tree:
        return self.current

    def advance(self, remaining: int, budget: int) -> Progress:
        if self.generation is None:
            with STORE:
                STORE.collect_if_due(CACHE_BYTES)
            self.generation = HashLife(self.surrounded(), self.base, self.least_level())
        done, spent = self.generation.advance(1, budget)
        if done:
            result = self.generation.tree()
            self.current = result.crop(self.area) if self.grid.bounded else result
            self.generation = None
        return Progress(done, spent)

    def least_level(self) -> int:
        """With B0 the whole grid must be stepped, however few cells it holds."""
        grid = self.grid
        return level_for(grid.width, grid.height) if self.rule.births_from_nothing else 0

    def surrounded(self) -> Tree:
        tree, radius, (x, y, width, height) = self.current, self.rule.radius, self.area
        if self.grid.topology == "torus":
            for dx, dy in (width, 0), (0, height):
                wide = Bounds(x - radius, y - radius, width + 2 * radius, height + 2 * radius)
                before = tree.crop(wide._replace(x=wide.x + dx, y=wide.y + dy)).shift(-dx, -dy)
                after = tree.crop(wide._replace(x=wide.x - dx, y=wide.y - dy)).shift(dx, dy)
                tree = tree.blend(OVER, before).blend(OVER, after)
        return tree
