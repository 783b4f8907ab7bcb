"""A rectangle of cells that is off the board, to be moved, turned and put down."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from lifefield.pattern import Bounds, Pattern

Cell = tuple[int, int]
Axis = Literal["x", "y"]


@dataclass(frozen=True)
class Piece:
    cells: Pattern
    """With the rectangle's corner at (0, 0), so that a move costs nothing."""
    bounds: Bounds

    @staticmethod
    def lifted(pattern: Pattern, bounds: Bounds) -> "Piece":
        return Piece(pattern.crop(*bounds).shift(-bounds.x, -bounds.y), bounds)

    def in_place(self) -> Pattern:
        return self.cells.shift(self.bounds.x, self.bounds.y)

    def moved(self, right: int, down: int) -> "Piece":
        x, y, width, height = self.bounds
        return replace(self, bounds=Bounds(x + right, y + down, width, height))

    def centred_on(self, cell: Cell) -> "Piece":
        x, y, width, height = self.bounds
        return self.moved(cell[0] - width // 2 - x, cell[1] - height // 2 - y)

    def emptied(self) -> "Piece":
        return replace(self, cells=emptied(self.cells))

    def turned(self, clockwise: bool) -> "Piece":
        """A quarter turn about the middle. Rounding towards zero lets four of them come home."""
        x, y, width, height = self.bounds
        lean = (width - height) // 2 if width > height else -((height - width) // 2)
        if clockwise:
            cells = self.cells.rotate(1).shift(height - 1, 0)
        else:
            cells = self.cells.rotate(3).shift(0, width - 1)
        return Piece(cells, Bounds(x + lean, y - lean, height, width))

    def flipped(self, axis: Axis) -> "Piece":
        back = (self.bounds.width - 1, 0) if axis == "x" else (0, self.bounds.height - 1)
        return replace(self, cells=self.cells.flip(axis).shift(*back))


class Lift(NamedTuple):
    """The selected cells and the rest, held apart so that passing over others harms neither."""

    piece: Piece
    ground: Pattern

    def changed(self, change: Callable[[Piece], Piece]) -> "Lift":
        return Lift(change(self.piece), self.ground)

    def merged(self) -> Pattern:
        return self.ground | self.piece.in_place()


def emptied(pattern: Pattern) -> Pattern:
    return replace(pattern, tree=Pattern().tree)


def spanning(corner: Cell, opposite: Cell) -> Bounds:
    (x, right), (y, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return Bounds(x, y, right - x + 1, bottom - y + 1)


def covers(bounds: Bounds, cell: Cell) -> bool:
    return bounds.overlap(Bounds(*cell, 1, 1)) is not None
