"""The nine directions from a tile, and which of them a change must wake.

0 1 2     NW  N  NE     A direction is an index into `Tile.around`, and its opposite is 8
3 4 5      W  ·  E      less it. A wake mask has bit d set if the tile in direction d must
6 7 8     SW  S  SE     be stepped, because a cell in it or beside it has changed.
"""

from collections.abc import Sequence

from lifefield.jit import I32, V128
from lifefield.rules.circuit import union

HERE = 4
ITSELF = 1 << HERE


def direction_of(dx: int, dy: int) -> int:
    return HERE + 3 * dy + dx


def offset_of(direction: I32) -> tuple[I32, I32]:
    row = (direction > 2) + (direction > 5)
    return direction - 3 * row - 1, row - 1


def opposite(direction: I32) -> I32:
    return 8 - direction


def neighbours_to_wake(changes: Sequence[V128]) -> I32:
    """The wake mask for a block in which these cells have changed."""
    anywhere = union(changes)
    level = row_mask((anywhere << 31).signs() != 0, anywhere.any(), anywhere.signs() != 0)
    top_row, bottom_row = changes[0].lane(0), changes[7].lane(3)
    return wake_mask(touched_by(top_row), level, touched_by(bottom_row))


def neighbours_of_cell(x: I32, y: I32) -> I32:
    """The wake mask for a change of one cell."""
    sideways = touched_by(1 << x)
    return wake_mask(sideways * (y == 0), sideways, sideways * (y == 31))


def touched_by(row: I32) -> I32:
    """Which of three tiles side by side see these cells of the middle one."""
    return row_mask(row & 1, row != 0, row < 0)


def row_mask(west: I32, middle: I32, east: I32) -> I32:
    return west | (middle << 1) | (east << 2)


def wake_mask(north: I32, level: I32, south: I32) -> I32:
    return north | (level << 3) | (south << 6)
