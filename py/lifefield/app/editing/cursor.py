"""The cell being pointed at, by the mouse or by the keyboard's own cursor."""

from lifefield.app.document.piece import spanning
from lifefield.app.editing.gestures import painted
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.view.camera import COMFORTABLE, FRACTION, Cell, Point
from lifefield.app.view.frame import Frame
from lifefield.pattern import Bounds

LONGEST_COORDINATE = 24
"""Characters. A longer one shows its two ends, since the last digits are those that change."""


class Cursor(Feature):
    keyed: Cell | None = None
    """Where the keyboard's cursor is, while it shows."""
    _mouse: Point | None = None
    _anchor: Cell | None = None

    @property
    def cell(self) -> Cell | None:
        if self.keyed or not self._mouse:
            return self.keyed
        return self.app.view.camera.viewport().cell_at(self._mouse)

    def point_at(self, point: Point | None) -> None:
        self._mouse, self.keyed = point, None
        if point:
            self.app.stamp.hover(self.cell)

    @command
    def leave(self) -> None:
        """The mouse has left the board."""
        self._mouse = None
        self.app.stamp.hover(self.keyed)

    @command
    def show(self) -> None:
        if not self.keyed:
            if not self.app.tools.close_enough():
                self.app.view.camera.zoom_to(COMFORTABLE)
            self._go_to(self.app.view.middle_cell)

    @command
    def hide(self) -> None:
        self.keyed = None

    @command
    def toggle_cell(self) -> None:
        """Draw or erase under the cursor. The first press only brings the cursor out."""
        if self.app.stamp.piece:
            self.app.stamp.place()
        elif cell := self.keyed:
            pattern, ink = self.app.board.pattern, self.app.tools.ink
            self.app.board.edit(painted(pattern, [cell], 0 if pattern[cell] == ink else ink))
            self._go_to(cell)
        else:
            self.show()

    def move(self, right: int, down: int) -> None:
        if self.keyed:
            self._go_to((self.keyed[0] + right, self.keyed[1] + down))

    @command
    def extend(self, right: int, down: int) -> None:
        """Move, selecting all from the cell where such moves began."""
        self.show()
        selected = self.keyed and self._anchor and spanning(self._anchor, self.keyed)
        if not selected or selected != self.app.selection.bounds:
            self._anchor = self.keyed
        self.move(right, down)
        if self._anchor and self.keyed:
            self.app.selection.select(spanning(self._anchor, self.keyed))
            self.app.selection.announce()

    def board_changed(self, change: Change) -> None:
        if change == "open" and self.keyed:
            self.keyed = self.app.view.middle_cell

    def overlay(self, frame: Frame) -> None:
        if self.keyed:
            frame.mark(frame.outline(Bounds(*self.keyed, 1, 1)), fill="selected", stroke="accent")
        elif (cell := self.cell) and self.app.tools.pointer_style() == "cell":
            frame.mark(frame.outline(Bounds(*cell, 1, 1)), fill="selected")

    def state(self) -> State:
        cell = self.cell
        return {
            "position": ", ".join(map(coordinate, cell)) if cell else "",
            "keyed": self.keyed is not None,
        }

    def _go_to(self, cell: Cell) -> None:
        self.keyed = cell
        camera = self.app.view.camera
        viewport = camera.viewport()
        x, y = viewport.pixel_of(*cell)
        offsets = (x - viewport.width // 2, y - viewport.height // 2)
        reaches = (room * camera.ratio / 2 - viewport.size for room in camera.room)
        if any(abs(offset) > reach for offset, reach in zip(offsets, reaches, strict=True)):
            camera.look_at(cell[0] << FRACTION, cell[1] << FRACTION, camera.viewpoint.zoom)
        state = self.app.board.pattern[cell]
        key = ("cell_dead", "cell_live", "cell_state")[min(state, 2)]
        self.app.notices.announce(self.app.text(key, x=cell[0], y=cell[1], state=state))


def coordinate(value: int) -> str:
    digits = str(value)
    return digits if len(digits) <= LONGEST_COORDINATE else f"{digits[:8]}…{digits[-8:]}"
