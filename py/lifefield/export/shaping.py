"""Pixels for what is more than a plain square: hexagons, triangles and arrows."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lifefield import arrows
from lifefield.engine.tree.raster import Pixels
from lifefield.pattern import Bounds
from lifefield.tiling import Outline, Tiling


def tiled(dots: Pixels, place: Bounds, tiling: Tiling, window: Bounds, line: int | None) -> Pixels:
    """The pixels of `window`, with `dots` on the cells of `place`. Both lie near the origin.

    With a `line`, that is the value of each pixel whose left or upper neighbour is another cell's.
    """
    x, y, width, height = window
    pixels, period = np.empty((height, width), np.uint8), tiling.period[1]
    edged, along = np.pad(dots, 1), np.arange(x - 1, x + width)
    for first in range(min(period, height)):
        # Lines a period apart meet the same cells, two rows further down.
        lines = pixels[first::period]
        periods = np.arange(len(lines))[:, None]
        columns, rows = tiling.cells_at(along, y + first)
        lines[:] = edged[
            (rows[1:] + 2 * periods - place.y + 1).clip(0, place.height + 1),
            (columns[1:] + tiling.leans * periods - place.x + 1).clip(0, place.width + 1),
        ]
        if line is not None:
            cells = np.stack([columns, rows])
            above = np.stack(tiling.cells_at(along[1:], y + first - 1))
            lines[:, ((cells[:, 1:] != cells[:, :-1]) | (cells[:, 1:] != above)).any(axis=0)] = line
    return pixels


def cut_arrows(pixels: Pixels, places: Pixels, size: int) -> None:
    """Clear each cell's arrow out of its square. `places` says which of `ARROWS` it has."""
    squares = pixels.reshape(len(places), size, -1, size).swapaxes(1, 2)
    for place, outline in enumerate(arrows.outlines(size)):
        if outline and (cells := places == place).any():
            squares[cells] *= ~inside(outline, size)


def inside(outline: Outline, size: int) -> NDArray[np.bool_]:
    """The pixels of a square that have an odd number of the outline's edges to their right."""
    y, x = np.indices((size, size), sparse=True)
    found = np.zeros((size, size), np.bool_)
    for (a, b), (c, d) in pairwise([*outline, outline[0]]):
        if b != d:
            crossed = (b > y + 0.5) != (d > y + 0.5)
            found ^= crossed & (x + 0.5 < a + (c - a) * (y + 0.5 - b) / (d - b))
    return found
