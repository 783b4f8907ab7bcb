"""Copying a tree onto Sweep's tiles, a slice at a time."""

from lifefield.engine.memory.layout import HEADER, Node, children
from lifefield.engine.steppers.sweep.directions import ITSELF, neighbours_to_wake
from lifefield.engine.steppers.sweep.seams import CHANGES, send_ghosts
from lifefield.engine.steppers.sweep.state import SweepState, tile_at, wake
from lifefield.engine.tree.blocks import plane_of
from lifefield.engine.tree.tiles import TILE_LEVEL, Tile, buffer, has_room, touch
from lifefield.jit import I32, I64, V128, kernel, upto

LOAD_COST = 6


@kernel
def load_root(sweep: SweepState, root: Node, only_wakes: I32, budget: I32) -> I32:
    """Go on from where the last call stopped. Gives whether all is there."""
    HEADER.budget, sweep.only_wakes = budget, only_wakes
    corner = I64(-1) << I64(root.level - 1 - TILE_LEVEL)
    sweep.resuming = load_tiles(sweep, root, root.level, corner, corner, sweep.resuming) ^ 1
    return sweep.resuming ^ 1


@kernel
def load_tiles(sweep: SweepState, node: Node, level: I32, x: I64, y: I64, resuming: I32) -> I32:
    """Load a square whose corner is tile (x, y). If `resuming`, skip the tiles already loaded."""
    if node == HEADER.empty[level]:
        return I32(1)
    if level == TILE_LEVEL:
        sweep.load_x, sweep.load_y = x, y
        if HEADER.budget <= 0 or not has_room():
            return I32(0)
        load_tile(sweep, node, tile_at(sweep, x, y))
        return I32(1)
    half = I64(1) << I64(level - 1 - TILE_LEVEL)
    first = resuming * ((sweep.load_x >= x + half) + 2 * (sweep.load_y >= y + half))
    for at in upto(4, start=first):
        corner = x + I64(at & 1) * half, y + I64(at >> 1) * half
        if not load_tiles(sweep, children(node)[at], level - 1, *corner, resuming & (at == first)):
            return I32(0)
    return I32(1)


@kernel
def load_tile(sweep: SweepState, node: Node, tile: Tile) -> None:
    """The other buffer is no true past, so the tile is woken for two generations."""
    now = sweep.current
    cells, live = buffer(tile, sweep.planes, now), [V128(0)] * 8
    for plane in upto(sweep.planes):
        vectors = plane_of(node, plane)
        for i in range(8):
            cells[8 * plane + i] |= vectors[i] & V128.splat(sweep.only_wakes - 1)
        live = [so_far | vector for so_far, vector in zip(live, vectors, strict=True)]
    touch(tile, now)
    wake(sweep, tile, neighbours_to_wake(live), now)
    wake(sweep, tile, I32(ITSELF), now ^ 1)
    if tile.on_rim and not sweep.only_wakes:
        for i in range(8):
            CHANGES[i] = live[i]
        send_ghosts(sweep, tile, now)
    HEADER.budget -= LOAD_COST
