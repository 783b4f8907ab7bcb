"""A rectangle of cells that is off the board, to be moved, turned and put down."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from lifefield.app.document.turns import Axis, keeps_rectangles, mirror_for, transformed, turn_for
from lifefield.pattern import Bounds, Pattern
from lifefield.rules.lattice import Symmetry, image

Cell = tuple[int, int]


@dataclass(frozen=True)
class Piece:
    cells: Pattern
    """With the rectangle's corner at (0, 0), so that a move costs nothing."""
    bounds: Bounds
    pivot: Cell = (0, 0)
    """Counted from the corner: a cell near the middle that was lifted from an anchor, and must come
    down on one. See `anchor_near`."""

    @staticmethod
    def lifted(pattern: Pattern, bounds: Bounds) -> "Piece":
        x, y, width, height = bounds
        across, down = anchor_near(pattern, x + width // 2, y + height // 2)
        return Piece(pattern.crop(*bounds).shift(-x, -y), bounds, (across - x, down - y))

    @property
    def first_corner(self) -> Cell:
        """The top left of its live cells, on the board."""
        x, y, _, _ = self.cells.bounds or (0, 0, 0, 0)
        return self.bounds.x + x, self.bounds.y + y

    def in_place(self) -> Pattern:
        return self.cells.shift(self.bounds.x, self.bounds.y)

    def moved(self, right: int, down: int) -> "Piece":
        x, y, width, height = self.bounds
        return replace(self, bounds=Bounds(x + right, y + down, width, height))

    def aligned_on(self, board: Pattern) -> "Piece":
        """Moved by a cell, if it would otherwise lie on other triangles or blocks than it did."""
        x, y = self.bounds.x + self.pivot[0], self.bounds.y + self.pivot[1]
        across, down = anchor_near(board, x, y)
        return self.moved(across - x, down - y)

    def centred_on(self, cell: Cell) -> "Piece":
        x, y, width, height = self.bounds
        return self.moved(cell[0] - width // 2 - x, cell[1] - height // 2 - y)

    def emptied(self) -> "Piece":
        return replace(self, cells=emptied(self.cells))

    def turned(self, clockwise: bool) -> "Piece":
        """About the middle. Rounding towards zero lets four quarter turns come home."""
        if not self._is_plain:
            return self._about_pivot(turn_for(self.cells.rule, clockwise))
        x, y, width, height = self.bounds
        lean = (width - height) // 2 if width > height else -((height - width) // 2)
        if clockwise:
            cells = self.cells.rotate(1).shift(height - 1, 0)
        else:
            cells = self.cells.rotate(3).shift(0, width - 1)
        return Piece(cells, Bounds(x + lean, y - lean, height, width))

    def flipped(self, axis: Axis) -> "Piece":
        if not self._is_plain:
            return self._about_pivot(mirror_for(self.cells.rule, axis))
        back = (self.bounds.width - 1, 0) if axis == "x" else (0, self.bounds.height - 1)
        return replace(self, cells=self.cells.flip(axis).shift(*back))

    @property
    def _is_plain(self) -> bool:
        """Whether its cells are squares, and every place is like any other."""
        return self.cells.rule.lattice == "square" and self.cells.rule.space_period == (1, 1)

    def _about_pivot(self, symmetry: Symmetry) -> "Piece":
        """Where a rectangle does not turn into another, the new one is that around the cells."""
        (x, y, width, height), (across, down) = self.bounds, self.pivot
        dx, dy = self.cells.rule.realignment(symmetry)
        cells = transformed(self.cells.shift(-across, -down), symmetry).shift(dx, dy)
        if keeps_rectangles(symmetry):
            corners = (-across, -down), (width - 1 - across, height - 1 - down)
            box = spanning(*(image(corner, symmetry) for corner in corners))
            box = box._replace(x=box.x + dx, y=box.y + dy)
        else:
            box = cells.bounds or Bounds(-across, -down, width, height)
        turned = Piece(cells.shift(-box.x, -box.y), box, (-box.x, -box.y))
        return turned.moved(x + across, y + down)


class Lift(NamedTuple):
    """The selected cells and the rest, held apart so that passing over others harms neither."""

    piece: Piece
    ground: Pattern

    def changed(self, change: Callable[[Piece], Piece]) -> "Lift":
        return Lift(change(self.piece), self.ground)

    def merged(self) -> Pattern:
        return self.ground | self.piece.in_place()


def anchor_near(board: Pattern, x: int, y: int) -> Cell:
    """An anchor is a triangle that points down, a corner of a Margolus block, or any other cell."""
    rule = board.rule
    return next(
        (across, down)
        for across, down in ((x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1))
        if rule.phase(board.generation, across + 1 - rule.upright, down)[1:] == (0, 0)
    )


def emptied(pattern: Pattern) -> Pattern:
    return replace(pattern, tree=Pattern().tree)


def spanning(corner: Cell, opposite: Cell) -> Bounds:
    (x, right), (y, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return Bounds(x, y, right - x + 1, bottom - y + 1)


def covers(bounds: Bounds, cell: Cell) -> bool:
    return bounds.overlap(Bounds(*cell, 1, 1)) is not None
