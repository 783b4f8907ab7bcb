"""The edges of a bounded grid, on Sweep's tiles.

Just outside the grid lies a rim of ghosts: copies of the cells that its edge cells should see
there. A seam is a straight run of edge cells and their ghosts, so the kernels need not know one
topology from another. A step leaves ghosts alone, and copies only the edge cells that changed.

      d c b a       The Klein bottle K4*,3. Its bottom row a to d is one seam,
    ┌─────────┐     whose ghosts lie above the grid and run backwards.
    │ · · · · │
    │ · · · · │
    │ a b c d │
    └─────────┘
"""

from __future__ import annotations

from collections.abc import Iterator

from lifefield.engine.memory.bits import bit_at, without_lowest_bit
from lifefield.engine.memory.layout import SCRATCH
from lifefield.engine.steppers.sweep.directions import neighbours_of_cell
from lifefield.engine.steppers.sweep.state import (
    SEAM_WORDS,
    SweepState,
    lines_between,
    tile_at,
    wake,
)
from lifefield.engine.tree.blocks import column_in, row_in
from lifefield.engine.tree.tiles import REACH, TILE_LEVEL, Tile, buffer
from lifefield.engine.tree.tree import area_of
from lifefield.jit import I32, I64, V128, Array, Record, choose, kernel, upto
from lifefield.rules.grid import Grid

CHANGES = Array[V128](SCRATCH)
"""A block that marks the cells whose ghosts `send_ghosts` is to renew."""


class Seam(Record):
    """Cells `first` to `last` of one row or column. Cell k has its ghost at ghost + k * step."""

    in_column: I64
    line: I64
    first: I64
    last: I64
    ghost_x: I64
    ghost_y: I64
    step_x: I64
    step_y: I64


def seams_of(grid: Grid) -> Iterator[tuple[int, ...]]:
    """The fields of each `Seam`, found by walking along the rim and asking what is seen there."""
    left, top, width, height = area_of(grid, REACH)
    over_x = (left - 1, left + width) if grid.width else ()
    over_y = (top - 1, top + height) if grid.height else ()
    sides = [(x, top, 0, 1, height) for x in over_x] + [(left, y, 1, 0, width) for y in over_y]
    corners = [(x, y, 1, 0, 1) for x in over_x for y in over_y]
    for x, y, dx, dy, length in sides + corners:
        while length and (seen := grid.seen_at(x, y)):
            seen_next = (grid.seen_at(x + dx, y + dy) if length > 1 else None) or seen
            in_column = seen_next[0] == seen[0]
            line, cell = seen if in_column else seen[::-1]
            low, high = (top, top + height - 1) if in_column else (left, left + width - 1)
            end = end_of_run(cell, seen_next[in_column], low, high, length)
            sign, run = -1 if end < cell else 1, abs(end - cell) + 1
            step_x, step_y = sign * dx, sign * dy
            ghost = x - cell * step_x, y - cell * step_y
            yield in_column, line, min(cell, end), max(cell, end), *ghost, step_x, step_y
            x, y, length = x + run * dx, y + run * dy, length - run


def end_of_run(cell: int, next_cell: int, low: int, high: int, length: int) -> int:
    """A run goes on to the grid's end, unless its very next cell has wrapped around."""
    if next_cell == cell + 1:
        return min(cell + length - 1, high)
    return max(cell - length + 1, low) if next_cell == cell - 1 else cell


@kernel
def send_ghosts(sweep: SweepState, tile: Tile, which: I32) -> None:
    """Copy the edge cells of `tile` that `CHANGES` marks to their ghosts."""
    for index in upto(sweep.seam_count):
        seam = Seam(sweep.seams + index * SEAM_WORDS)
        in_column = I32(seam.in_column)
        across, along = choose(in_column, tile.x, tile.y), choose(in_column, tile.y, tile.x)
        if seam.line >> TILE_LEVEL != across:
            continue
        line = I32(seam.line) & 31
        changed = column_in(CHANGES, line) if in_column else row_in(CHANGES, 0, line)[0]
        changed &= lines_between(seam.first, seam.last, along)
        while changed:
            at = changed.trailing_zeros()
            x, y = choose(in_column, line, at), choose(in_column, at, line)
            k = 32 * along + I64(at)
            ghost = seam.ghost_x + k * seam.step_x, seam.ghost_y + k * seam.step_y
            copy_cell(sweep, tile, which, x, y, *ghost)
            changed = without_lowest_bit(changed)


@kernel
def copy_cell(
    sweep: SweepState, tile: Tile, which: I32, x: I32, y: I32, to_x: I64, to_y: I64
) -> None:
    target, tile_x, tile_y = sweep.recent, to_x >> TILE_LEVEL, to_y >> TILE_LEVEL
    if not target or target.x != tile_x or target.y != tile_y:
        target = sweep.recent = tile_at(sweep, tile_x, tile_y)
    column, row = I32(to_x) & 31, I32(to_y) & 31
    for plane in upto(sweep.planes):
        cell = bit_at(row_in(buffer(tile, sweep.planes, which), plane, y)[0], x)
        cells = row_in(buffer(target, sweep.planes, which), plane, row)
        cells[0] = (cells[0] & ~(1 << column)) | (cell << column)
    wake(sweep, target, neighbours_of_cell(column, row), which)
