"""HashLife below the leaf, for rule tables, where each cell costs a walk down a decision tree.

Squares of side 4 to 16 are hash-consed in a table of their own, `SMALL`, which is wiped when it is
half full. A square of side 2 is no node, but a word whose bytes are its four states.

    level 4  ─ four of ─►  level 3  ─ four of ─►  level 2  ─ four of ─►  │ nw ne sw se │
       ▲
       └── converted to and from a leaf of bit planes, and both conversions are cached here too
"""

from collections.abc import Sequence

from lifefield.engine.memory.bits import least
from lifefield.engine.memory.layout import (
    HEADER,
    LEAF_LEVEL,
    SMALL,
    SMALL_BYTES,
    Node,
    children,
    quarters,
)
from lifefield.engine.memory.table import leaf_from_draft, node_hash
from lifefield.engine.steppers.decisions import PICTURE, Shape, next_state
from lifefield.engine.tree.raster import paint_leaf
from lifefield.jit import I32, V128, Array, Bytes, Shorts, fill, kernel, upto
from lifefield.rules.circuit import planes_for

MOST_SQUARES = SMALL_BYTES // Node.extent // 2
CONVERSION = -1
"""In place of a level: the first quarter is a leaf or a square, and the result is the other."""


@kernel
def evolve_leaves(shape: Shape, node: Node, step: I32) -> Node:
    """The base case of a rule table: the middle of a level-5 node, up to eight generations on."""
    if HEADER.small_squares > MOST_SQUARES:
        fill(SMALL, 0, SMALL_BYTES)
        HEADER.small_squares = I32(0)
    nw, ne, sw, se = [square_of(leaf) for leaf in quarters(node)]
    return leaf_of(shape, future_of(shape, LEAF_LEVEL + 1, nw, ne, sw, se, step))


@kernel
def successor(shape: Shape, level: int, square: Node, step: I32) -> Node:
    """The middle half after 2**step generations, or as many as its size allows."""
    if level == 2:
        square.result = Node(next_word(shape, square))
    else:
        square.result = future_of(shape, level, *quarters(square), step)
    return square.result


@kernel
def future_of(shape: Shape, level: int, nw: Node, ne: Node, sw: Node, se: Node, step: I32) -> Node:
    below = level - 1
    north = join(below, nw.ne, ne.nw, nw.se, ne.sw)
    west = join(below, nw.sw, nw.se, sw.nw, sw.ne)
    middle = join(below, nw.se, ne.sw, sw.ne, se.nw)
    east = join(below, ne.sw, ne.se, se.nw, se.ne)
    south = join(below, sw.ne, se.nw, sw.se, se.sw)
    nine = [nw, north, ne, west, middle, east, sw, south, se]
    if step >= level - 2:
        nine = [cached_successor(shape, below, part, step) for part in nine]
    else:
        nine = [centre(below, part) for part in nine]
    four = [join(below, *nine[at : at + 2], *nine[at + 3 : at + 5]) for at in (0, 1, 3, 4)]
    return join(below, *[cached_successor(shape, below, part, step) for part in four])


@kernel
def cached_successor(shape: Shape, level: int, square: Node, step: I32) -> Node:
    tag = HEADER.rule_tag + least(step, I32(level - 2))
    if square.tag == tag:
        return square.result
    square.tag = tag
    return successor(shape, level, square, step)


def centre(level: int, square: Node) -> Node:
    if level > 2:
        return join(level - 1, square.nw.se, square.ne.sw, square.sw.ne, square.se.nw)
    return Node(word_of([cell_at(square, x, y) for y in (1, 2) for x in (1, 2)]))


def cell_at(square: Node, x: int, y: int) -> I32:
    """In a square of level 2."""
    return Bytes(square)[8 * (y // 2) + 4 * (x // 2) + 2 * (y % 2) + x % 2]


def word_of(states: Sequence[I32]) -> I32:
    return states[0] | states[1] << 8 | states[2] << 16 | states[3] << 24


def next_word(shape: Shape, square: Node) -> I32:
    HEADER.budget -= 1
    return word_of(
        [
            next_state(shape, [cell_at(square, x + dx, y + dy) for dx, dy in shape.inputs])
            for y in (1, 2)
            for x in (1, 2)
        ]
    )


@kernel
def join(level: int, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    """The one square of this level with these quarters. It lies in its slot of the table."""
    offset = node_hash(nw, ne, sw, se) & (SMALL_BYTES - Node.extent)
    while True:
        square = Node(SMALL + offset)
        same = (square.nw == nw) & (square.ne == ne) & (square.sw == sw) & (square.se == se)
        if same & (square.level == level):
            return square
        if not square.level:
            square.nw, square.ne, square.sw, square.se, square.level = nw, ne, sw, se, I32(level)
            HEADER.small_squares += 1
            HEADER.budget -= 1
            return square
        offset = (offset + Node.extent) & (SMALL_BYTES - 1)


def conversion_of(node: Node) -> Node:
    """A collection may free any leaf, so it voids all conversions."""
    return join(CONVERSION, node, Node(HEADER.collections), Node(0), Node(0))


@kernel
def square_of(leaf: Node) -> Node:
    conversion = conversion_of(leaf)
    if not conversion.result:
        fill(PICTURE, 0, 256)
        paint_leaf(leaf, PICTURE, I32(16))
        conversion.result = read_square(LEAF_LEVEL, Shorts(PICTURE))
    return conversion.result


@kernel
def leaf_of(shape: Shape, square: Node) -> Node:
    conversion = conversion_of(square)
    if not conversion.result:
        write_square(LEAF_LEVEL, square, Shorts(PICTURE))
        for plane in range(planes_for(shape.states)):
            for y in upto(16):
                Shorts(HEADER.draft)[16 * plane + y] = (Array[V128](PICTURE)[y] << 7 - plane).signs(
                    8
                )
        conversion.result = leaf_from_draft(I32(planes_for(shape.states)))
        conversion_of(conversion.result).result = square
    return conversion.result


def corners(level: int, pairs: Shorts) -> list[Shorts]:
    """Where a square's quarters begin in `PICTURE`, whose rows are eight pairs of cells."""
    half = 1 << (level - 1)
    return [pairs + (8 * y + x // 2) for y in (0, half) for x in (0, half)]


@kernel
def read_square(level: int, pairs: Shorts) -> Node:
    if level == 2:
        return join(2, *[Node(each[0] | each[8] << 16) for each in corners(2, pairs)])
    else:  # noqa: RET505 (a kernel is compiled past a `return`)
        return join(level, *[read_square(level - 1, each) for each in corners(level, pairs)])


@kernel
def write_square(level: int, square: Node, pairs: Shorts) -> None:
    for at, corner in enumerate(corners(level, pairs)):
        part = children(square)[at]
        if level == 2:
            corner[0], corner[8] = I32(part), I32(part) >> 16
        else:
            write_square(level - 1, part, corner)
