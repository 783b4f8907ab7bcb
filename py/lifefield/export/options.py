"""What a picture is asked to be."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from operator import index
from typing import TYPE_CHECKING

from lifefield.errors import LifeError

if TYPE_CHECKING:
    from lifefield.export.lettering import Lettering

SLOWEST, FASTEST = 0.1, 50
"""Frames a second. Browsers slow a faster GIF right down."""


@dataclass(frozen=True)
class Options:
    """See `render`."""

    box: tuple[int, int, int, int] | None = None
    cell_size: float | None = None
    dark: bool = False
    grid: bool = True
    frames: int | None = None
    step: int = 1
    fps: float | None = None
    lettering: Lettering | None = None

    def __post_init__(self) -> None:
        if self.box is not None and (len(self.box) != 4 or min(self.box[2:]) < 1):
            raise LifeError("A picture's rectangle is x, y, and a width and height of at least 1.")
        if self.cell_size is not None and not 0 < self.cell_size < inf:
            raise LifeError("The cell size is a number of pixels above 0, such as 8 or 1/4.")
        if index(self.step) < 1 or (self.frames is not None and index(self.frames) < 1):
            raise LifeError("A GIF has at least one frame, and at least one generation a frame.")
        if self.fps is not None and not SLOWEST <= self.fps <= FASTEST:
            raise LifeError(
                "A GIF plays {slowest} to {fastest} frames a second.",
                slowest=SLOWEST,
                fastest=FASTEST,
            )
