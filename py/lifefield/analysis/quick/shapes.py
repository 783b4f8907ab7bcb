"""Taking clusters off the board, and giving each distinct one a number.

A shape is a word for each cell, in reading order: `(cell - first cell) << 2 | flags`.
"""

from typing import Annotated

from lifefield.analysis.quick.board import BOARD_END, ROW, corner_of, flip, plane_of, row_of
from lifefield.engine.memory.bits import without_lowest_bit
from lifefield.engine.tree.blocks import row_in
from lifefield.jit import I32, I64, Array, Record, Shorts, kernel, upto

LIVE, FLYING = 1, 2
"""The flags of a cell: alive now and not just in another phase; part of a spaceship."""

LARGEST_CLUSTER = 1000
ASH_CELLS = 2**14
"""The most that one pattern may add to the shapes."""
SLOTS = 2**15


class Shapes(Record):
    count: I32
    found_count: I32
    slots: Annotated[Shorts, SLOTS]
    """A hash table of shapes' numbers plus one."""
    starts: Annotated[Array[I32], SLOTS]
    """Shape n is the `words` from `starts[n]` up to `starts[n + 1]`."""
    words: Annotated[Array[I32], 8 * ASH_CELLS]
    found: Annotated[Array[I32], 8 * ASH_CELLS]
    """The number of each cluster's shape, for one pattern after another."""
    cluster: Annotated[Array[I32], LARGEST_CLUSTER + 25]
    """The cells in hand."""


SHAPES = Shapes(BOARD_END)
CLUSTER = SHAPES.cluster


def has_room() -> I32:
    """For the ash of one more pattern, with the hash table no more than three quarters full."""
    longest = SHAPES.starts[SHAPES.count] | SHAPES.found_count
    return (SHAPES.count < ASH_CELLS // 2) & (longest < 4 * ASH_CELLS)


@kernel
def first_cell(plane: I32, number: I32) -> I32:
    """Some live cell of a tile, or 0."""
    for i in upto(8):
        if plane_of(number, plane)[i]:
            for y in upto(32, start=i, step=8):
                row = row_in(plane_of(number, plane), 0, y)[0]
                if row:
                    return corner_of(number) + y * ROW + row.trailing_zeros()
    return I32(0)


@kernel
def take_cluster(plane: I32, start: I32, largest: I32) -> I32:
    """Move the cells that steps of two link to this one into `CLUSTER`, in reading order.

    Gives their number. Once that is past `largest`, the rest are left where they are.
    """
    flip(plane, start)
    CLUSTER[0], count, done = start, I32(1), I32(0)
    while done < count and count <= largest:
        for dy in upto(3, start=-2):
            left = CLUSTER[done] + dy * ROW - 2
            west, east = I64(row_of(plane, left)[0]), I64(row_of(plane, left + 32)[0])
            near = I32((west & 0xFFFF_FFFF | east << 32) >> I64(left & 31)) & 0b11111
            while near:
                CLUSTER[count] = left + near.trailing_zeros()
                flip(plane, CLUSTER[count])
                count, near = count + 1, without_lowest_bit(near)
        done += 1
    for end in upto(count, start=1):
        cell, at = CLUSTER[end], end
        while at and CLUSTER[at - 1] > cell:
            CLUSTER[at], at = CLUSTER[at - 1], at - 1
        CLUSTER[at] = cell
    return count


def draft() -> Array[I32]:
    """Where the words of the next shape are written."""
    return SHAPES.words + SHAPES.starts[SHAPES.count]


@kernel
def record_draft(size: I32) -> None:
    """Add the draft's number to those found. It is kept if it is new."""
    words, code = draft(), I32(0)
    for at in upto(size):
        code = (code + words[at]) * 0x2C1B3C6D
    slot = (code >> 17) & SLOTS - 1
    while SHAPES.slots[slot] and not is_shape(SHAPES.slots[slot] - 1, words, size):
        slot = (slot + 1) & SLOTS - 1
    if not SHAPES.slots[slot]:
        SHAPES.count += 1
        SHAPES.slots[slot] = SHAPES.count
        SHAPES.starts[SHAPES.count] = SHAPES.starts[SHAPES.count - 1] + size
    SHAPES.found[SHAPES.found_count] = SHAPES.slots[slot] - 1
    SHAPES.found_count += 1


@kernel
def is_shape(number: I32, words: Array[I32], size: I32) -> I32:
    start, differences = SHAPES.starts[number], I32(0)
    if SHAPES.starts[number + 1] - start != size:
        return I32(0)
    for at in upto(size):
        differences |= SHAPES.words[start + at] ^ words[at]
    return differences == 0
