"""A fading glow where cells have lately lived. It belongs to the screen, not to the pattern."""

import numpy as np

from lifefield.app.view.camera import Viewport
from lifefield.app.view.frame import Patch, Pixels

COOLING = 6
"""Heat lost, out of 255, with each generation that is shown."""


class Trail:
    def __init__(self) -> None:
        self._heat: Patch | None = None
        self._zoom_out = 0
        self._generation = 0

    def after(self, cells: Patch | None, viewport: Viewport, generation: int) -> Patch:
        x, y, columns, rows = viewport.dots
        heat = Patch(x, y, np.zeros((rows, columns), np.uint8))
        if self._heat and viewport.zoom_out == self._zoom_out and generation >= self._generation:
            overlap(heat, self._heat)[...] = overlap(self._heat, heat)
            if generation > self._generation:
                np.maximum(heat.pixels, COOLING, out=heat.pixels)
                np.subtract(heat.pixels, COOLING, out=heat.pixels)
        self._heat, self._zoom_out, self._generation = heat, viewport.zoom_out, generation
        if cells:
            warmed = overlap(heat, cells)
            warmed |= (cells.pixels != 0) * np.uint8(255)
        return heat


def overlap(patch: Patch, other: Patch) -> Pixels:
    """The part of `patch` that `other` covers too."""
    rows, columns = patch.pixels.shape
    x, y = other.x - patch.x, other.y - patch.y
    left, right = (min(max(edge, 0), columns) for edge in (x, x + other.pixels.shape[1]))
    top, bottom = (min(max(edge, 0), rows) for edge in (y, y + other.pixels.shape[0]))
    return patch.pixels[top:bottom, left:right]
