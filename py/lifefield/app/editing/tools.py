"""The tool in hand, and which gesture a pointer starts with it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from lifefield.app.document.piece import covers
from lifefield.app.editing import gestures
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.view.camera import Point
from lifefield.app.view.palettes import palettes
from lifefield.export.colours import css

if TYPE_CHECKING:
    from lifefield.app.app import App

Tool = Literal["draw", "erase", "select", "pan"]

SMALLEST_CELL = 3
"""CSS pixels. With cells smaller than this, a drag pans instead of drawing."""


class Tools(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tool: Tool = "draw"
        self.gesture: gestures.Gesture | None = None
        self.touch_instead: Callable[[Point], gestures.Gesture | None] = lambda point: None
        """What a finger does, if not to draw or pan."""
        self._ink = 1
        self._pointers: dict[int, Point] = {}

    @property
    def ink(self) -> int:
        """The state that drawing leaves."""
        return 0 if self.tool == "erase" else self._ink

    @command
    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self.app.stamp.cancel()
        if tool in ("draw", "erase"):
            self.app.selection.deselect()

    @command
    def set_ink(self, value: str) -> None:
        self._ink = int(value)
        self.choose("draw")

    @command
    def down(self, pointer: int, x: float, y: float, button: int, touch: bool, shift: bool) -> None:
        self.abandon()
        if not touch:
            self._pointers.clear()
        self._pointers[pointer] = (x, y)
        self.app.cursor.point_at(None if touch else (x, y))
        if len(self._pointers) > 1:
            self.gesture = gestures.Pinch(self.app, list(self._pointers.values()))
        elif button:
            self.gesture = gestures.Pan(self.app, (x, y))
        else:
            self.gesture = self._gesture_at((x, y), touch, shift)
        self.app.playback.held = self.gesture.holds_time

    @command
    def move(self, pointer: int, x: float, y: float, touch: bool) -> None:
        if not touch:
            self.app.cursor.point_at((x, y))
        if pointer not in self._pointers:
            return
        self._pointers[pointer] = (x, y)
        if isinstance(self.gesture, gestures.Pinch):
            self.gesture.stretch(list(self._pointers.values()))
        elif self.gesture:
            self.gesture.move_to((x, y))

    @command
    def up(self, pointer: int, cancelled: bool) -> None:
        """The finger that is left of a pinch does nothing more, so it leaves no stray cells."""
        if self._pointers.pop(pointer, None) is None or cancelled:
            self.abandon()
            return
        gesture, self.gesture = self.gesture, None
        try:
            if gesture:
                gesture.finish()
        finally:
            self.abandon()

    def abandon(self) -> None:
        if self.gesture:
            self.gesture.abandon()
        self.gesture = self.app.board.preview = None
        self.app.playback.held = False

    def close_enough(self) -> bool:
        return self.app.view.camera.viewport().cell_size >= SMALLEST_CELL

    def pointer_style(self) -> str:
        """What the mouse would do where it is, as a CSS cursor."""
        bounds, cell = self.app.selection.bounds, self.app.cursor.cell
        if isinstance(self.gesture, gestures.Pan):
            return "grabbing"
        if self.app.stamp.piece:
            return "copy"
        if self.tool == "select":
            return "move" if bounds and cell and covers(bounds, cell) else "crosshair"
        return "cell" if self.tool != "pan" and self.close_enough() else "grab"

    def board_changed(self, change: Change) -> None:
        if self._ink >= self.app.board.pattern.rule.states:
            self._ink = 1
        if self.gesture and self.gesture.holds_time:
            self.abandon()

    def state(self) -> State:
        rule = self.app.board.pattern.rule
        palette = palettes(rule, self.app.settings.dark)["states"]
        return {
            "tool": self.tool,
            "pointer": self.pointer_style(),
            "inks": _INKS[: rule.states - 1] if rule.states > 2 else None,
            "ink": self._ink,
            "ink_colour": css(palette[self._ink]),
        }

    def _gesture_at(self, point: Point, touch: bool, shift: bool) -> gestures.Gesture:
        app, bounds = self.app, self.app.selection.bounds
        if piece := app.stamp.piece:
            if touch:
                return gestures.DragStamp(app, point, piece)
            return gestures.ClickStamp(app, point, again=shift)
        if self.tool == "select" or shift:
            if bounds and covers(bounds, app.view.camera.viewport().cell_at(point)):
                return gestures.MoveSelection(app, point, bounds)
            return gestures.Select(app, point)
        if touch and (gesture := self.touch_instead(point)):
            return gesture
        if self.tool == "pan":
            return gestures.Pan(app, point)
        if not self.close_enough():
            return gestures.PanInsteadOfDrawing(app, point)
        return gestures.Stroke(app, point, self.ink)


_INKS = [{"state": state} for state in range(1, 256)]
