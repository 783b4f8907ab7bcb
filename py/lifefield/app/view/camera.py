"""Where the screen lies on the universe. Positions are exact integers, however far out."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from lifefield import limits
from lifefield.app.document.piece import Cell
from lifefield.pattern import Bounds

Point = tuple[float, float]
"""CSS pixels from the board's top left corner."""

FRACTION = 8
"""Bits of a viewpoint's position that lie behind the binary point."""

CLOSEST = 6.0
COMFORTABLE = math.log2(24)
"""The zoom at which a finger hits the cell it means. Fitting goes no closer."""

BORDER = 2
"""The cells that fitting leaves free, on two opposite sides together."""

_EDGE = 1 << (limits.UNIVERSE_LEVEL - 1 + FRACTION)
_NUDGE = 1e-6
"""Keeps a whole number of pixels whole through a logarithm and back."""


class Viewpoint(NamedTuple):
    x: int
    y: int
    """The middle of the screen, in 256ths of a cell."""
    zoom: float
    """A cell is 2**zoom CSS pixels wide, or the next crisp size below."""


@dataclass(frozen=True)
class Viewport:
    """The screen in device pixels, as a window on an endless sheet of square dots.

    A dot is `size` pixels wide and stands for a square of 2**zoom_out cells a side.
    """

    left: int
    top: int
    width: int
    height: int
    size: int
    zoom_out: int
    ratio: float

    @property
    def cell_size(self) -> float:
        """In CSS pixels."""
        return math.ldexp(self.size / self.ratio, -self.zoom_out)

    @property
    def dots(self) -> Bounds:
        """The dots that the screen shows, whole or in part."""
        x, y = self.left // self.size, self.top // self.size
        right = (self.left + self.width - 1) // self.size
        bottom = (self.top + self.height - 1) // self.size
        return Bounds(x, y, right - x + 1, bottom - y + 1)

    def cell_at(self, point: Point) -> Cell:
        x, y = (math.floor(value * self.ratio) for value in point)
        return (
            (self.left + x << self.zoom_out) // self.size,
            (self.top + y << self.zoom_out) // self.size,
        )

    def pixel_of(self, x: int, y: int) -> tuple[int, int]:
        """Where a cell's top left corner is, in device pixels."""
        return (
            (x * self.size >> self.zoom_out) - self.left,
            (y * self.size >> self.zoom_out) - self.top,
        )


class Camera:
    def __init__(self) -> None:
        self.viewpoint = Viewpoint(0, 0, COMFORTABLE)
        self.width = self.height = 1
        self.ratio = 1.0
        """Device pixels to a CSS pixel."""
        self.room: Point = (1, 1)
        """The size of the middle of the screen, which no control covers."""

    @property
    def middle(self) -> Point:
        return self.width // 2 / self.ratio, self.height // 2 / self.ratio

    def resize(self, width: int, height: int, ratio: float, margins: list[float]) -> None:
        self.width, self.height, self.ratio = max(width, 1), max(height, 1), ratio
        self.room = (width / ratio - 2 * margins[0], height / ratio - 2 * margins[1])

    def viewport(self) -> Viewport:
        size, zoom_out = self._scale()
        x, y, _ = self.viewpoint
        shift = FRACTION + zoom_out
        left, top = ((v * size + (1 << shift - 1)) >> shift for v in (x, y))
        width, height = self.width, self.height
        return Viewport(
            left - width // 2, top - height // 2, width, height, size, zoom_out, self.ratio
        )

    def look_at(self, x: int, y: int, zoom: float) -> None:
        x, y = (min(max(value, -_EDGE), _EDGE) for value in (x, y))
        self.viewpoint = Viewpoint(x, y, min(max(zoom, -limits.UNIVERSE_LEVEL), CLOSEST))

    def pan(self, right: float, down: float) -> None:
        x, y, zoom = self.viewpoint
        self.look_at(x + self._distance(right), y + self._distance(down), zoom)

    def zoom_to(self, zoom: float, about: Point | None = None) -> None:
        """Whatever lies under the point `about` stays there."""
        middle = self.middle
        right, down = (about[0] - middle[0], about[1] - middle[1]) if about else (0, 0)
        self.pan(right, down)
        self.look_at(self.viewpoint.x, self.viewpoint.y, zoom)
        self.pan(-right, -down)

    def fitted(self, bounds: Bounds) -> Viewpoint:
        x, y, width, height = bounds
        zoom = min(
            math.log2(max(room, 1)) - math.log2(side + BORDER)
            for room, side in zip(self.room, (width, height), strict=True)
        )
        half = FRACTION - 1
        return Viewpoint(2 * x + width << half, 2 * y + height << half, min(zoom, COMFORTABLE))

    def _scale(self) -> tuple[int, int]:
        """A dot's size and zoom_out. A dot is at least a CSS pixel, so a lone cell shows."""
        smallest = max(1, round(self.ratio))
        level = self.viewpoint.zoom + math.log2(self.ratio) + _NUDGE
        zoom_out = max(0, math.ceil(math.log2(smallest) - level))
        return max(smallest, math.floor(2 ** (level + zoom_out))), zoom_out

    def _distance(self, css_pixels: float) -> int:
        size, zoom_out = self._scale()
        return round(css_pixels * self.ratio * (1 << FRACTION) / size) << zoom_out
