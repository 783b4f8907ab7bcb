"""Kernels that make one tree from others: blend, shift, transform, and rectangles."""

from typing import NamedTuple

from lifefield.engine.memory.bits import most, path_bit, without_lowest_bit
from lifefield.engine.memory.layout import (
    HEADER,
    LEAF_LEVEL,
    MAX_PLANES,
    NOTHING,
    Node,
    children,
    halves,
    kind_of,
    quarters,
    rows,
)
from lifefield.engine.memory.memo import memo_for, must_stop, remember
from lifefield.engine.memory.table import join, leaf_from_draft
from lifefield.engine.tree.shapes import occupied, pad, planes_in, state_at, trim
from lifefield.jit import I32, V128, Array, Bytes, Shorts, choose, fill, kernel, upto


class Blend(NamedTuple):
    """Which cells of two trees stay: those where the other has none, and those that meet."""

    first_alone: bool
    second_alone: bool
    first_meeting: bool
    second_meeting: bool


OVER = Blend(True, True, False, True)
WITHIN = Blend(False, False, True, False)
WITHOUT = Blend(True, False, False, False)
EITHER = Blend(True, True, False, False)


@kernel
def blend_roots(how: Blend, first: Node, second: Node) -> Node:
    level = most(first.level, second.level)
    return trim(blend(how, pad(first, level), pad(second, level), level))


@kernel
def blend(how: Blend, first: Node, second: Node, level: I32) -> Node:
    void = HEADER.empty[level]
    if not (first and second):
        return NOTHING
    if first == void:
        return second if how.second_alone else void
    if second == void:
        return first if how.first_alone else void
    if first == second or (second == HEADER.solid[level] and not how.second_alone):
        return first if how.first_meeting else second if how.second_meeting else void
    if level == LEAF_LEVEL:
        return blend_leaves(how, first, second)
    memo = memo_for(first, second)
    if memo[0] or must_stop():
        return memo[0]
    pairs = list(zip(quarters(first), quarters(second), strict=True))
    return remember(memo, join(*[blend(how, *pair, level - 1) for pair in pairs]))


@kernel
def blend_leaves(how: Blend, first: Node, second: Node) -> Node:
    planes = most(kind_of(first), kind_of(second))
    for half in range(2):
        in_first, in_second = V128(0), V128(0)
        for plane in upto(planes):
            in_first |= halves(first, plane)[half]
            in_second |= halves(second, plane)[half]
        from_first = kept(in_second, how.first_meeting, how.first_alone)
        from_second = kept(in_first, how.second_meeting, how.second_alone)
        for plane in upto(planes):
            cells = halves(first, plane)[half] & from_first
            HEADER.draft[2 * plane + half] = cells | halves(second, plane)[half] & from_second
    return leaf_from_draft(planes)


def kept(other: V128, meeting: bool, alone: bool) -> V128:
    return other & V128(-meeting) | V128(-alone).without(other)


@kernel
def shift_root(root: Node, level: I32, aligned: I32) -> Node:
    return trim(window(pad(root, level + 1), level, aligned))


@kernel
def window(node: Node, level: I32, aligned: I32) -> Node:
    """The square of half the side, at this `level`, whose corner within `node` the paths give.

    The lowest `aligned` bits of both paths are 0.
    """
    if not node or level <= aligned or node == HEADER.empty[level + 1]:
        return node.nw
    if level == LEAF_LEVEL:
        return leaf_window(node)
    memo = memo_for(node, node)
    if memo[0] or must_stop():
        return memo[0]
    x, y = path_bit(HEADER.path_x, level - 1), path_bit(HEADER.path_y, level - 1)
    nine = [grandchild(node, x + column, y + row) for row in range(3) for column in range(3)]
    four = [join(*nine[at : at + 2], *nine[at + 3 : at + 5]) for at in (0, 1, 3, 4)]
    return remember(memo, join(*[window(part, level - 1, aligned) for part in four]))


def grandchild(node: Node, x: I32, y: I32) -> Node:
    return children(children(node)[y & 2 | x >> 1])[(y & 1) << 1 | x & 1]


@kernel
def leaf_window(node: Node) -> Node:
    x, y, planes = HEADER.path_x[0] & 15, HEADER.path_y[0] & 15, planes_in(node)
    for plane in upto(planes):
        for row in upto(y + 16, start=y):
            pair = children(node) + (row >> 3 & 2)
            cells = rows(pair[0], plane)[row & 15] | rows(pair[1], plane)[row & 15] << 16
            Shorts(HEADER.draft)[16 * plane + row - y] = cells >> x
    return leaf_from_draft(planes)


SWAP, FLIP_X, FLIP_Y = 1, 2, 4
UPSIDE_DOWN = range(7, -1, -1)


@kernel
def transform_root(root: Node, symmetry: I32, states: Bytes) -> Node:
    return trim(transform(root, root.level, symmetry, states))


@kernel
def transform(node: Node, level: I32, symmetry: I32, states: Bytes) -> Node:
    """`node` turned over about its middle or, given `states`, with each state s as `states[s]`."""
    if node == HEADER.empty[level]:
        return node
    if level == LEAF_LEVEL:
        return recolour_leaf(node, states) if states else turn_leaf(node, symmetry)
    memo = memo_for(node, node)
    if memo[0] or must_stop():
        return memo[0]
    sources = [source(I32(x), I32(y), symmetry) for y in range(2) for x in range(2)]
    parts = [transform(children(node)[at], level - 1, symmetry, states) for at in sources]
    return remember(memo, join(*parts))


def source(x: I32, y: I32, symmetry: I32) -> I32:
    """The quarter that quarter (x, y) comes from. A symmetry swaps first and then flips."""
    x, y = x ^ ((symmetry & FLIP_X) != 0), y ^ ((symmetry & FLIP_Y) != 0)
    return choose(symmetry & SWAP, 2 * x + y, 2 * y + x)


@kernel
def turn_leaf(leaf: Node, symmetry: I32) -> Node:
    for plane in upto(kind_of(leaf)):
        top, bottom = halves(leaf, plane)[0], halves(leaf, plane)[1]
        if symmetry & SWAP:
            top, bottom = transposed_plane(top, bottom)
        if symmetry & FLIP_X:
            top, bottom = mirrored_rows(top), mirrored_rows(bottom)
        if symmetry & FLIP_Y:
            top, bottom = bottom.shuffle(bottom, UPSIDE_DOWN), top.shuffle(top, UPSIDE_DOWN)
        HEADER.draft[2 * plane], HEADER.draft[2 * plane + 1] = top, bottom
    return leaf_from_draft(kind_of(leaf))


def transposed_plane(top: V128, bottom: V128) -> tuple[V128, V128]:
    """Row x is made of column x: each row's bit x is shifted up to be the sign of its lane."""
    columns = Shorts(HEADER.draft + 2 * MAX_PLANES)
    for x in range(16):
        columns[x] = (top << 15 - x).signs(16) | (bottom << 15 - x).signs(16) << 8
    return Array[V128](columns)[0], Array[V128](columns)[1]


def mirrored_rows(cells: V128) -> V128:
    """Exchange neighbouring bits, then pairs of them, then fours, then bytes."""
    for width, lower in (1, 0x55), (2, 0x33), (4, 0x0F), (8, 0x00FF):
        mask = V128.splat(lower, max(2 * width, 8))
        cells = ((cells & mask) << width) | ((cells >> width) & mask)
    return cells


@kernel
def recolour_leaf(leaf: Node, states: Bytes) -> Node:
    fill(HEADER.draft, 0, 32 * MAX_PLANES)
    for y in upto(16):
        cells = occupied(leaf, y)
        while cells:
            x = cells.trailing_zeros()
            state = states[state_at(leaf, x, y)]
            while state:
                Shorts(HEADER.draft)[16 * state.trailing_zeros() + y] |= 1 << x
                state = without_lowest_bit(state)
            cells = without_lowest_bit(cells)
    return leaf_from_draft(I32(MAX_PLANES))


@kernel
def quadrant(level: I32, inverse: I32) -> Node:
    """A solid square's cells from the point that the paths give to its south-east corner.

    With `inverse` 1, from its north-west corner to that point.
    """
    return blend(WITHIN, half_plane(level, inverse, True), half_plane(level, inverse, False), level)


@kernel
def half_plane(level: I32, inverse: I32, along_x: bool) -> Node:
    path = HEADER.path_x if along_x else HEADER.path_y
    lines = choose(inverse, (2 << (path[0] & 15)) - 1, -1 << (path[0] & 15))
    for row in upto(16):
        Shorts(HEADER.draft)[row] = lines if along_x else -(lines >> row & 1)
    cut = leaf_from_draft(I32(1))
    for below in upto(level, start=LEAF_LEVEL):
        far = path_bit(path, below)
        other = choose(far == inverse, HEADER.solid[below], HEADER.empty[below])
        low, high = choose(far, other, cut), choose(far, cut, other)
        cut = join(low, high, low, high) if along_x else join(low, low, high, high)
    return cut
