"""The selected rectangle, and what can be done to the cells in it."""

from collections.abc import Callable
from typing import NamedTuple

from lifefield.app.document.piece import Axis, Piece
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.text import number
from lifefield.app.view.frame import Frame
from lifefield.pattern import Bounds, Pattern


class Lift(NamedTuple):
    """The selected cells and the rest, held apart so that passing over others harms neither."""

    piece: Piece
    ground: Pattern

    def merged(self) -> Pattern:
        return self.ground | self.piece.in_place()


class Selection(Feature):
    bounds: Bounds | None = None
    _lift: Lift | None = None

    @property
    def subject(self) -> Bounds | None:
        """What a command acts on: the selection, or without one the whole pattern."""
        return self.bounds or self.app.board.pattern.bounds

    def select(self, bounds: Bounds | None) -> None:
        self.bounds, self._lift = bounds, None

    @command
    def select_all(self) -> None:
        self.app.stamp.cancel()
        self.select(self.app.board.pattern.bounds)
        self.announce()

    @command
    def deselect(self) -> None:
        self.select(None)

    @command
    def rotate(self, clockwise: bool) -> None:
        self._rearrange(lambda piece: piece.turned(clockwise))

    @command
    def flip(self, axis: Axis) -> None:
        self._rearrange(lambda piece: piece.flipped(axis))

    @command
    def nudge(self, right: int, down: int) -> None:
        self._rearrange(lambda piece: piece.moved(right, down))

    @command
    def clear_inside(self) -> None:
        if self.bounds:
            self.app.board.edit(self.app.board.pattern.erase(*self.bounds))

    @command
    def clear_outside(self) -> None:
        if self.bounds:
            self.app.board.edit(self.app.board.pattern.crop(*self.bounds))

    def lift(self, bounds: Bounds) -> Lift:
        pattern = self.app.board.pattern
        return self._lift or Lift(Piece.lifted(pattern, bounds), pattern.erase(*bounds))

    def put_down(self, lift: Lift) -> None:
        self.app.board.edit(lift.merged())
        if self.bounds:
            self.bounds, self._lift = lift.piece.bounds, lift

    def announce(self) -> None:
        if self.bounds:
            self.app.notices.announce(self.app.text("selected", size=self._size()))

    def board_changed(self, change: Change) -> None:
        self.select(None if change == "open" else self.bounds)

    def overlay(self, frame: Frame) -> None:
        if self.bounds:
            frame.mark(frame.outline(self.bounds), fill="selected", stroke="accent")

    def state(self) -> State:
        busy = self.app.tools.gesture or self.app.stamp.piece
        return {"size": self._size(), "ready": bool(self.bounds and not busy)}

    def _size(self) -> str:
        return f"{number(self.bounds.width)} × {number(self.bounds.height)}" if self.bounds else ""

    def _rearrange(self, change: Callable[[Piece], Piece]) -> None:
        if self.app.stamp.piece:
            self.app.stamp.piece = change(self.app.stamp.piece)
        elif bounds := self.subject:
            piece, ground = self.lift(bounds)
            self.put_down(Lift(change(piece), ground))
