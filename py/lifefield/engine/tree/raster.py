"""Drawing a tree at any zoom, a byte a pixel. The cost follows the pixels, not the cells."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from lifefield.engine.memory.bits import least, most
from lifefield.engine.memory.layout import (
    HEADER,
    LEAF_LEVEL,
    SCRATCH,
    Node,
    kind_of,
    quarters,
    rows,
)
from lifefield.engine.memory.store import STORE
from lifefield.engine.tree.measure import count, density, occupancy, square_at
from lifefield.engine.tree.tree import Tree
from lifefield.jit import I32, I64, V128, Array, Bytes, fill, kernel, upto

Pixels = NDArray[np.uint8]

PIECE = 2048
"""A larger picture is drawn in squares of this side."""

COLUMN_BITS = int.from_bytes(bytes(1 << column % 8 for column in range(16)), "little")
COLUMN_BYTES = [column // 8 for column in range(16)]


def draw(tree: Tree, x: int, y: int, width: int, height: int, zoom_out: int = 0) -> Pixels:
    """A picture whose pixels cover 2**zoom_out cells each way, from pixel (x, y) of the universe.

    At `zoom_out` 0 a pixel is a state. Otherwise it is 0 for empty, or a density from 1 to 255.
    """
    pixels = np.empty((height, width), np.uint8)
    with STORE:
        for top, left in product(range(0, height, PIECE), range(0, width, PIECE)):
            piece = pixels[top : top + PIECE, left : left + PIECE]
            down, across = piece.shape
            piece[:] = draw_piece(tree, x + left, y + top, across, down, zoom_out)
    return pixels


def draw_piece(tree: Tree, x: int, y: int, width: int, height: int, zoom: int) -> Pixels:
    """Widen the view to whole leaves, and paint the at most four large squares that cover it."""
    left, top = x & -16, y & -16
    across, down = -(left - x - width & -16), -(top - y - height & -16)
    level = min(tree.root.level - 1, zoom + max(across, down).bit_length())
    half, side = 1 << tree.root.level - 1 - level, 1 << max(level - zoom, 0)
    columns = range(max(left // side, -half), min((left + across - 1) // side + 1, half))
    lines = range(max(top // side, -half), min((top + down - 1) // side + 1, half))
    STORE.run(clear, I32(across * down))
    for column, line in product(columns, lines):
        STORE.set_paths(column + half << level, line + half << level)
        place = I32(column * side - left), I32(line * side - top)
        STORE.run(
            paint_square, tree.root.node, I32(level), *place, I32(zoom), I32(across), I32(down)
        )
    picture = STORE.machine.read(SCRATCH, np.uint8, across * down).reshape(down, across)
    return picture[y - top :, x - left :][:height, :width]


@kernel
def clear(size: I32) -> None:
    fill(SCRATCH, 0, size)


@kernel
def paint_square(
    root: Node, level: I32, x: I32, y: I32, zoom: I32, width: I32, height: I32
) -> None:
    paint(square_at(root, level), level, x, y, zoom, SCRATCH, width, height)


@kernel
def paint(
    node: Node, level: I32, x: I32, y: I32, zoom: I32, picture: Bytes, width: I32, height: I32
) -> None:
    """Paint a square, whose corner is at pixel (x, y), onto a cleared picture."""
    side = 1 << most(level - zoom, I32(0))
    if node == HEADER.empty[level] or x >= width or y >= height or least(x, y) + side <= 0:
        return
    pixels = picture + (y * width + x)
    if level <= zoom:
        thinner = least(2 * (zoom - level), I32(31))
        pixels[0] = shade(node, level, thinner)
    elif level == LEAF_LEVEL:
        for scale in range(1, LEAF_LEVEL):
            if zoom == scale:
                shade_leaf(scale, node, pixels, width)
        if zoom == 0:
            paint_leaf(node, pixels, width)
    elif level == zoom + 1:
        for at, child in enumerate(quarters(node)):
            if child != HEADER.empty[zoom]:
                pixels[at // 2 * width + at % 2] = shade(child, zoom, I32(0))
    else:
        half = side >> 1
        for at, child in enumerate(quarters(node)):
            corner = x + at % 2 * half, y + at // 2 * half
            paint(child, level - 1, *corner, zoom, picture, width, height)


def shade(node: Node, level: I32, thinner: I32) -> I32:
    """A square with cells never fades out altogether."""
    return most(density(count(node, level), level) * 255 >> 16 >> thinner, I32(1))


@kernel
def paint_leaf(leaf: Node, pixels: Bytes, width: I32) -> None:
    for plane in upto(kind_of(leaf)):
        cells = rows(leaf, plane)
        for row in range(16):
            Array[V128](pixels + row * width)[0] |= spread(cells[row], 1 << plane)


def spread(bits: I32, value: I32 | int) -> V128:
    """A byte for each of 16 bits: `value` where that is set, and otherwise 0."""
    copies = V128.splat(bits)
    own_bits = copies.shuffle(copies, COLUMN_BYTES) & V128(COLUMN_BITS)
    return own_bits.equal_bytes(V128(COLUMN_BITS)) & V128.splat(value, 8)


@kernel
def shade_leaf(zoom: int, leaf: Node, pixels: Bytes, width: I32) -> None:
    """Pixels of 2, 4 or 8 cells each way, by counting bits in words of four rows."""
    words, side = occupancy(leaf), 1 << zoom
    mask = sum((1 << side) - 1 << 16 * row for row in range(min(side, 4)))
    for row in upto(16 // side):
        first = row * side
        strips = [words[(first >> 2) + at] >> I64(first * 16) for at in range(max(side // 4, 1))]
        line = pixels + row * width
        for column in range(16 // side):
            cells = sum(((strip & mask << column * side).bit_count() for strip in strips), I64(0))
            line[column] = I32(cells) * 255 >> 2 * zoom
