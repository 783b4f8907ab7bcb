"""Small pictures of patterns, as SVG paths that take the colour of the text around them."""

import numpy as np

from lifefield.app.shell.component import State
from lifefield.app.view.frame import Pixels, dots_of
from lifefield.engine.tree.raster import draw
from lifefield.pattern import Bounds, Pattern

MOST_DOTS = 64
FEWEST_DOTS = 6
"""Along a side. The least keeps a block from filling the whole picture."""

COUNTABLE = 18
"""Up to this side, cells are drawn apart."""


def thumbnail(pattern: Pattern) -> State:
    """A `path` for an SVG whose viewBox is `box`."""
    bounds = pattern.bounds or Bounds(0, 0, 1, 1)
    zoom_out = ((max(bounds.width, bounds.height) - 1) // MOST_DOTS).bit_length()
    x, y, columns, rows = dots_of(bounds, zoom_out)
    dots = draw(pattern.tree, x, y, columns, rows, zoom_out)
    side = max(columns, rows, FEWEST_DOTS)
    return {
        "box": f"{(columns - side) / 2:g} {(rows - side) / 2:g} {side} {side}",
        "path": squares(dots) if side <= COUNTABLE else runs(dots),
    }


def squares(dots: Pixels) -> str:
    return "".join(f"M{x} {y}h.88v.88H{x}z" for y, x in np.argwhere(dots).tolist())


def runs(dots: Pixels) -> str:
    lit = np.zeros((dots.shape[0], dots.shape[1] + 2), np.bool_)
    lit[:, 1:-1] = dots
    edges = np.argwhere(lit[:, 1:] != lit[:, :-1]).reshape(-1, 4).tolist()
    return "".join(f"M{start} {row}H{end}v1H{start}z" for row, start, _, end in edges)
