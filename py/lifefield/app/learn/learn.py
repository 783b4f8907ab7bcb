"""Learn mode: while its tab is open, each cell shows its count of neighbours and its fate."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from lifefield.app.editing import gestures
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.learn.badges import draw_badges
from lifefield.app.learn.fates import forecast, neighbours_of, within_grid
from lifefield.app.learn.reasons import legend, notes, reason
from lifefield.app.view.camera import COMFORTABLE, FRACTION, Cell, Point
from lifefield.app.view.frame import Frame
from lifefield.pattern import Bounds, Pattern

if TYPE_CHECKING:
    from lifefield.app.app import App

LEGIBLE = 14
"""CSS pixels. Smaller cells have no room for a digit."""

ROOMY = math.log2(32)
"""The zoom at which a child's finger hits the cell that it means."""


class Learn(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tapped: Cell | None = None
        self._badges: tuple[object, list[State]] = (None, [])
        self._words: tuple[object, State] = (None, {})
        app.tools.touch_instead = self._touch

    @property
    def active(self) -> bool:
        return self.app.panels.tab == "learn"

    @property
    def cell(self) -> Cell | None:
        """The cell to explain."""
        return self.app.cursor.cell or self._tapped

    @command
    def open(self) -> None:
        """Hold the board still, and near enough to read."""
        self.app.panels.open_tab("learn")
        self.app.playback.pause()
        if not self._legible():
            self.zoom_in()

    @command
    def toggle(self) -> None:
        if self.active:
            self.app.panels.close_tab()
        else:
            self.open()

    @command
    def zoom_in(self) -> None:
        view = self.app.view
        x, y = live_cell_near(view.middle_cell, self.app.board.pattern)
        view.following = False
        zoom = ROOMY if self.app.settings.phone else COMFORTABLE
        view.camera.look_at(2 * x + 1 << FRACTION - 1, 2 * y + 1 << FRACTION - 1, zoom)

    def tap(self, cell: Cell) -> None:
        """A finger cannot point without touching: its first tap asks, and the next ones draw."""
        app, pattern = self.app, self.app.board.pattern
        if cell == self._tapped and app.tools.tool != "pan":
            ink = app.tools.ink
            app.board.edit(gestures.painted(pattern, [cell], 0 if pattern[cell] == ink else ink))
        self._tapped = cell

    def board_changed(self, change: Change) -> None:
        if change == "open":
            self._tapped = None
        if not self.active:  # Keep no pattern alive.
            self._badges, self._words = (None, []), (None, self._words[1])

    def overlay(self, frame: Frame) -> None:
        if not (self.active and self._legible()):
            return
        pattern, cell = self.app.board.shown, self.cell
        if cell and within_grid(Bounds(*cell, 1, 1), pattern.rule):
            pieces = sorted(neighbours_of(cell, pattern))
            frame.mark("".join(map(frame.outline, pieces)), fill="neighbour")
        frame.marks += self._badges_for(pattern, frame)
        if cell:
            frame.mark(frame.outline(Bounds(*cell, 1, 1)), stroke="chosen")

    def state(self) -> State:
        if not self.active:
            return self._words[1]
        app, pattern, text = self.app, self.app.board.shown, self.app.text
        legible, playing = self._legible(), app.playback.playing
        cell = self.cell if legible else None
        source = (pattern, pattern.generation % 2, cell, legible, playing, text.language)
        if source != self._words[0]:
            invitation = "learn.tap" if app.settings.phone else "learn.point"
            sentence = reason(pattern, cell, text) if cell else text(invitation)
            words: State = {
                "sentence": sentence if legible else text("learn.too_small"),
                "legible": legible,
                "speech": "off" if playing else "polite",
                "legend": legend(pattern, text),
                "notes": notes(pattern, text),
            }
            self._words = (source, words)
        return self._words[1]

    def _legible(self) -> bool:
        return self.app.view.camera.viewport().cell_size >= LEGIBLE

    def _badges_for(self, pattern: Pattern, frame: Frame) -> list[State]:
        source = (pattern, pattern.generation % 2, frame.viewport)
        if source != self._badges[0]:
            badges = Frame(frame.viewport)
            if box := within_grid(frame.viewport.dots, pattern.rule):
                draw_badges(badges, box, forecast(pattern, box))
            self._badges = (source, badges.marks)
        return self._badges[1]

    def _touch(self, point: Point) -> gestures.Gesture | None:
        return Ask(self.app, point) if self.active and self._legible() else None


class Ask(gestures.Pan):
    def finish(self) -> None:
        if not self.dragged:
            self.app.feature(Learn).tap(self.first_cell)


def live_cell_near(cell: Cell, pattern: Pattern) -> Cell:
    """Halve the pattern again and again, keeping the nearer half. Quick at any size."""
    while (bounds := pattern.bounds) and bounds.width * bounds.height > 1:
        x, y, width, height = bounds
        if width >= height:
            half, is_nearer = (x, y, width // 2, height), cell[0] < x + width // 2
        else:
            half, is_nearer = (x, y, width, height // 2), cell[1] < y + height // 2
        pattern = pattern.crop(*half) if is_nearer else pattern.erase(*half)
    return (bounds.x, bounds.y) if bounds else cell
