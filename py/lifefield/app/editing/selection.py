"""What can be done to the selected cells, and the rectangle that shows them."""

from collections.abc import Callable

from lifefield.app.document.piece import Axis, Lift, Piece
from lifefield.app.editing.cursor import Cursor
from lifefield.app.editing.stamp import Stamp
from lifefield.app.editing.tools import Tools
from lifefield.app.feature import Feature, State, command
from lifefield.app.text import dimensions
from lifefield.app.view.frame import Frame


class Selection(Feature):
    cursor: Cursor
    stamp: Stamp
    tools: Tools

    @command
    def select_all(self) -> None:
        self.stamp.cancel()
        self.document.select(self.document.pattern.bounds)
        self.cursor.announce_selection()

    @command
    def deselect(self) -> None:
        self.document.select(None)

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
        if bounds := self.document.selection:
            self.document.edit(self.document.pattern.erase(*bounds))

    @command
    def clear_outside(self) -> None:
        if bounds := self.document.selection:
            self.document.edit(self.document.pattern.crop(*bounds))

    def overlay(self, frame: Frame) -> None:
        if bounds := self.document.shown_selection:
            frame.mark(frame.outline(bounds), fill="selected", stroke="accent")

    def state(self) -> State:
        bounds, busy = self.document.selection, self.tools.gesture or self.stamp.piece
        return {"size": dimensions(bounds) if bounds else "", "ready": bool(bounds and not busy)}

    def _rearrange(self, change: Callable[[Piece], Piece]) -> None:
        if self.stamp.piece:
            self.stamp.rearrange(change)
        elif bounds := self.document.subject:
            piece, ground = self.document.lift(bounds)
            self.document.put_down(Lift(change(piece), ground))
