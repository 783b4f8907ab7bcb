"""Seeing the board: the camera's commands, the picture of the cells, and the grid's edge."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lifefield import limits
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.view.camera import COMFORTABLE, Camera, Cell, Viewpoint, Viewport
from lifefield.app.view.frame import Frame, Layer, Patch, patch_of
from lifefield.app.view.palettes import palettes
from lifefield.app.view.trail import Trail
from lifefield.export.colours import Palette
from lifefield.pattern import Bounds
from lifefield.rules.grid import Grid

if TYPE_CHECKING:
    from lifefield.app.app import App

WHEEL_PIXELS = 200
"""How far a wheel scrolls to double the zoom. A touchpad's pinch reports less, so needs less."""

LEGIBLE = 2
"""Fitting shows all of a bounded grid if that leaves at least this zoom."""

EASING = 4
"""A following camera makes up this fraction of its lag with each generation shown."""


class View(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.camera = Camera()
        self.following = False
        self.lit = 0.0
        """The share of the screen that cells covered in the last frame."""
        self._fit: tuple[Bounds, Viewpoint] | None = None
        """A view that is still as it was fitted is fitted again when the board changes size."""
        self._trail = Trail()
        self._cells: tuple[object, Patch | None] = (None, None)

    @property
    def middle_cell(self) -> Cell:
        return self.camera.viewport().cell_at(self.camera.middle)

    @command
    def resize(self, width: int, height: int, ratio: float, margins: list[float]) -> None:
        """`margins` is how far the controls reach in from the sides, and from top or bottom."""
        camera = self.camera
        camera.width, camera.height, camera.ratio = max(width, 1), max(height, 1), ratio
        camera.room = (width / ratio - 2 * margins[0], height / ratio - 2 * margins[1])
        if self._fit and self._fit[1] == camera.viewpoint:
            self.fit_to(self._fit[0])

    @command
    def fit(self) -> None:
        pattern = self.app.board.pattern
        grid = pattern.rule.grid
        whole_grid = edge_of(grid)
        legible = self.camera.fitted(whole_grid).zoom >= LEGIBLE
        if grid.width and grid.height and (legible or not pattern):
            self.fit_to(whole_grid)
        else:
            self.fit_to(pattern.bounds or Bounds(0, 0, 0, 0))

    def fit_to(self, bounds: Bounds) -> None:
        self.camera.look_at(*self.camera.fitted(bounds))
        self._fit = (bounds, self.camera.viewpoint)

    @command
    def zoom(self, by: float) -> None:
        self.camera.zoom_to(self.camera.viewpoint.zoom + by)

    @command
    def wheel(self, x: float, y: float, pixels: float, pinch: bool) -> None:
        by = -pixels / (WHEEL_PIXELS / 3 if pinch else WHEEL_PIXELS)
        self.camera.zoom_to(self.camera.viewpoint.zoom + min(max(by, -4), 4), (x, y))

    @command
    def toggle_following(self) -> None:
        self.following = not self.following
        if self.following:
            self._follow(easing=1)

    def pan(self, right: float, down: float) -> None:
        self.following = False
        self.camera.pan(right, down)

    def board_changed(self, change: Change) -> None:
        if change != "run":
            self._trail = Trail()
        if change == "open":
            self.following = False
            self.fit()
        elif self.following and change != "edit":
            self._follow(EASING if self.app.playback.playing else 1)

    def overlay(self, frame: Frame) -> None:
        pattern, viewport = self.app.board.shown, frame.viewport
        frame.palettes = self._palettes()
        if self.app.settings.trail and self.app.board.preview is None:
            source = (self._trail, pattern.generation)
            frame.layers.append(Layer(source, "trail", lambda: self._paint_trail(viewport)))
        palette = "density" if viewport.zoom_out else "states"
        frame.layers.append(Layer(pattern, palette, lambda: self._paint_cells(viewport)))
        grid = pattern.rule.grid
        if grid.bounded:
            edge = frame.outline(edge_of(grid))
            frame.mark(f"M0 0H{viewport.width}V{viewport.height}H0Z{edge}", fill="outside")
            frame.mark(edge, stroke="edge", dashed=grid.topology != "plane")

    def state(self) -> State:
        return {
            "following": self.following,
            "lost": not self.lit and bool(self.app.board.shown),
            "hint": self._hint(),
            "palettes": self._palettes(),
        }

    def _hint(self) -> str:
        app = self.app
        if app.board.shown or app.stamp.piece or app.cursor.keyed:
            return ""
        return app.text("died_hint" if app.board.timeline.start else "empty_hint")

    def _palettes(self) -> dict[str, Palette]:
        return palettes(self.app.board.pattern.rule, self.app.settings.dark)

    def _paint_cells(self, viewport: Viewport) -> Patch | None:
        source = (self.app.board.shown, viewport)
        if source != self._cells[0]:
            patch = patch_of(*source)
            self._cells = (source, patch)
            dots = int(np.count_nonzero(patch.pixels)) if patch else 0
            self.lit = dots * viewport.size**2 / (viewport.width * viewport.height)
        return self._cells[1]

    def _paint_trail(self, viewport: Viewport) -> Patch:
        generation = self.app.board.pattern.generation
        return self._trail.after(self._paint_cells(viewport), viewport, generation)

    def _follow(self, easing: int) -> None:
        """Keep the pattern in the middle, and back away when it outgrows the screen."""
        if not (bounds := self.app.board.pattern.bounds):
            return
        now, goal = self.camera.viewpoint, self.camera.fitted(bounds)
        zoom = min(now.zoom, goal.zoom) if goal.zoom < COMFORTABLE else now.zoom
        viewport = self.camera.viewport()
        x, y = viewport.pixel_of(bounds.x + bounds.width // 2, bounds.y + bounds.height // 2)
        lag = max(abs(x - viewport.width // 2), abs(y - viewport.height // 2))
        if 8 * lag > min(viewport.width, viewport.height) or self.app.settings.reduced_motion:
            easing = 1
        self.camera.look_at(
            now.x + (goal.x - now.x) // easing, now.y + (goal.y - now.y) // easing, zoom
        )


def edge_of(grid: Grid) -> Bounds:
    width, height = (side or 1 << limits.UNIVERSE_LEVEL for side in (grid.width, grid.height))
    return Bounds(-(width // 2), -(height // 2), width, height)
