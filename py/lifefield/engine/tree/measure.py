"""Kernels that ask a tree something: how many cells, how far out, which states, what is where."""

from lifefield.engine.memory.bits import least, most, path_bit, without_lowest_bit
from lifefield.engine.memory.layout import (
    HEADER,
    LEAF_LEVEL,
    PATH_BYTES,
    SCRATCH,
    SCRATCH_BYTES,
    Node,
    children,
    halves,
    kind_of,
    quarters,
)
from lifefield.engine.memory.memo import memo_for, remember
from lifefield.engine.tree.shapes import occupied, state_at
from lifefield.jit import I32, I64, Array, Bytes, choose, fill, kernel, upto

MANY = 2**30
"""A count from here up is not exact: it is `MANY` plus the square's density in 65,536ths."""

FRONTIER = SCRATCH_BYTES // 8 - PATH_BYTES


@kernel
def count(node: Node, level: I32) -> I32:
    """The non-zero cells of a square. Nodes remember this, so only new ones cost anything."""
    if level == LEAF_LEVEL:
        return I32(sum((word.bit_count() for word in leaf_words(node)), I64(0)))
    if node.population < 0:
        parts = [count(child, level - 1) for child in quarters(node)]
        total = sum(map(I64, parts), I64(0))
        if total >= MANY:
            total = I64(MANY + (sum((density(part, level - 1) for part in parts), I32(0)) >> 2))
        node.population = I32(total)
    return node.population


def leaf_words(leaf: Node) -> list[I64]:
    """The non-zero cells of a leaf, four rows a word."""
    words = occupancy(leaf)
    return [words[index] for index in range(4)]


@kernel
def occupancy(leaf: Node) -> Array[I64]:
    """One plane that has a bit wherever the leaf has a non-zero cell."""
    if kind_of(leaf) == 1:
        return Array[I64](leaf)
    for half in range(2):
        cells = halves(leaf, 0)[half]
        for plane in upto(kind_of(leaf), start=1):
            cells |= halves(leaf, plane)[half]
        HEADER.draft[half] = cells
    return Array[I64](HEADER.draft)


def density(cells: I32, level: I32) -> I32:
    """In 65,536ths, from what `count` gave for a square of this level."""
    exact = I32(I64(cells) << 16 >> I64(least(2 * level, I32(63))))
    return choose(cells >= MANY, cells - MANY, exact)


@kernel
def top_state(node: Node, level: I32) -> I32:
    top = node != HEADER.empty[level]
    if not top or (level == LEAF_LEVEL and kind_of(node) == 1):
        return top
    memo = memo_for(node, node)
    if memo[0]:
        return I32(memo[0])
    if level == LEAF_LEVEL:
        for cell in upto(256):
            top = most(top, state_at(node, cell & 15, cell >> 4))
    else:
        for child in quarters(node):
            top = most(top, top_state(child, level - 1))
    return I32(remember(memo, Node(top)))


@kernel
def tiles_of_root(root: Node) -> I32:
    """The 32×32 squares with cells, up to `MANY`. `HEADER.tally` gets how many are distinct."""
    HEADER.tally = I32(0)
    return tiles_in(root)


@kernel
def tiles_in(node: Node) -> I32:
    memo = memo_for(node, node)
    if memo[0]:
        return I32(memo[0])
    tiles = node != HEADER.empty[node.level]
    if node.level == LEAF_LEVEL + 1:
        HEADER.tally += tiles
    elif tiles:
        tiles = I32(0)
        for child in quarters(node):
            tiles = least(tiles + tiles_in(child), I32(MANY - 1))
    return I32(remember(memo, Node(tiles)))


@kernel
def square_at(node: Node, level: I32) -> Node:
    """The square of this level that holds the cell that the paths give."""
    above = node.level
    while above > level:
        above -= 1
        node = children(node)[2 * path_bit(HEADER.path_y, above) + path_bit(HEADER.path_x, above)]
    return node


@kernel
def cell_at(root: Node) -> I32:
    leaf = square_at(root, I32(LEAF_LEVEL))
    return state_at(leaf, HEADER.path_x[0] & 15, HEADER.path_y[0] & 15)


@kernel
def find_edges(root: Node) -> I32:
    """Write to `SCRATCH` the paths of the first and last column and row of a root with cells."""
    fill(SCRATCH, 0, 4 * PATH_BYTES)
    for side in upto(4):
        if not find_edge(root, 1 + (side >> 1), side & 1, SCRATCH + side * PATH_BYTES):
            return I32(0)
    return I32(1)


@kernel
def find_edge(root: Node, axis: I32, last: I32, path: Bytes) -> I32:
    """Walk down level by level, keeping the distinct squares that lie furthest out.

    `axis` is 1 for x and 2 for y, as in the numbers of quarters. Gives 0 if there are too many.
    """
    squares = Array[Node](SCRATCH + 4 * PATH_BYTES)
    parts = squares + FRONTIER
    squares[0], size, level = root, I32(1), root.level
    while level > LEAF_LEVEL:
        level -= 1
        half = last
        found = gather_half(squares, size, parts, level, axis, half, last)
        if not found:
            half ^= 1
            found = gather_half(squares, size, parts, level, axis, half, last)
        if found >= FRONTIER:
            return I32(0)
        path[level >> 3] |= half << (level & 7)
        squares, parts, size = parts, squares, found
    lines = I32(0)
    for index in upto(size):
        for y in upto(16):
            cells = occupied(squares[index], y)
            lines |= choose(axis == 1, cells, (cells != 0) << y)
    while last and without_lowest_bit(lines):
        lines = without_lowest_bit(lines)
    path[0] |= lines.trailing_zeros()
    return I32(1)


@kernel
def gather_half(
    squares: Array[Node], size: I32, parts: Array[Node], level: I32, axis: I32, half: I32, last: I32
) -> I32:
    found = I32(0)
    for index in upto(size):
        for across in (I32(0), 3 - axis):
            part = children(squares[index])[half * axis + across]
            if part != HEADER.empty[level] and found < FRONTIER:
                memo = memo_for(part, Node(2 * axis + last))
                if not memo[0]:
                    parts[found] = remember(memo, part)
                    found += 1
    return found
