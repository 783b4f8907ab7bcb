"""Seeing the board: the camera's commands, the picture of the cells, and the grid's edge."""

from weakref import WeakKeyDictionary

import numpy as np

from lifefield import arrows
from lifefield.app.document.document import Change
from lifefield.app.document.piece import Cell
from lifefield.app.document.timeline import Timeline
from lifefield.app.playing.playback import Playback
from lifefield.app.shell.component import Component, Host, Memo, State, command
from lifefield.app.shell.settings import Settings
from lifefield.app.view.camera import COMFORTABLE, Camera, Viewpoint, Viewport
from lifefield.app.view.frame import Frame, Layer, Patch, patch_of
from lifefield.app.view.palettes import palettes
from lifefield.app.view.trail import Trail
from lifefield.engine.tree.tree import area_of
from lifefield.pattern import Bounds
from lifefield.rules.colours import Palette
from lifefield.tiling import path_of

WHEEL_PIXELS = 200
"""How far a wheel scrolls to double the zoom. A touchpad's pinch reports less, so needs less."""

LEAST_GRID_ZOOM = 2
"""Fitting shows all of a bounded grid if that leaves at least this zoom."""

SMALLEST_CELL = 3
"""CSS pixels. With cells smaller than this, a drag pans instead of drawing."""

EASING = 4
"""A following camera makes up this fraction of its lag with each generation shown."""


class View(Component):
    settings: Settings
    playback: Playback

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.camera = Camera(lambda: self.document.pattern.rule)
        self.following = False
        self._lit = 0.0
        """The share of the screen that cells covered in the last frame."""
        self._fit: tuple[Bounds, Viewpoint] | None = None
        """A view that is still as it was fitted is fitted again when the board changes size."""
        self._trail = Trail()
        self._cells: Memo[Patch | None] = Memo(None)
        self._left_at: WeakKeyDictionary[Timeline, Viewpoint] = WeakKeyDictionary()
        """Undo brings back the view of an earlier pattern. Undoing an edit leaves it alone."""

    @property
    def middle_cell(self) -> Cell:
        return self.camera.viewport().cell_at(self.camera.middle)

    @command
    def resize(self, width: int, height: int, ratio: float, margins: list[float]) -> None:
        """`margins` is how far the controls reach in from the sides, and from top or bottom."""
        self.camera.resize(width, height, ratio, margins)
        if self._fit and self._fit[1] == self.camera.viewpoint:
            self.fit_to(self._fit[0])

    @command
    def fit(self) -> None:
        pattern = self.document.pattern
        grid = pattern.rule.grid
        whole_grid = area_of(grid)
        legible = self.camera.fitted(whole_grid).zoom >= LEAST_GRID_ZOOM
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

    def stop_following(self) -> None:
        self.following = False

    def close_enough(self) -> bool:
        return self.camera.viewport().cell_size >= SMALLEST_CELL

    def palettes(self) -> dict[str, Palette]:
        return palettes(self.document.pattern.rule, self.settings.dark)

    def pan(self, right: float, down: float) -> None:
        self.following = False
        self.camera.pan(right, down)

    def before_opening(self) -> None:
        self._left_at[self.document.timeline] = self.camera.viewpoint

    def board_changed(self, change: Change) -> None:
        if change != "run":
            self._trail = Trail()
        if change == "open":
            self.following = False
            self.fit()
        elif change == "undo" and (viewpoint := self._left_at.pop(self.document.timeline, None)):
            self.camera.look_at(*viewpoint)
        elif self.following and change != "edit":
            self._follow(EASING if self.playback.playing else 1)

    def overlay(self, frame: Frame) -> None:
        pattern, viewport = self.document.shown, frame.viewport
        if self.settings.trail and pattern is self.document.pattern:
            source = (self._trail, pattern.generation)
            frame.layers.append(Layer(source, "trail", lambda: self._paint_trail(viewport)))
        palette = "density" if viewport.zoom_out else "states"
        frame.layers.append(Layer(pattern, palette, lambda: self._paint_cells(viewport)))
        if viewport.cell_size >= arrows.LEGIBLE and arrows.arrows_of(pattern.rule) is not None:
            frame.layers.append(Layer(pattern, "arrows", lambda: self._paint_arrows(viewport)))
        grid = pattern.rule.grid
        if grid.bounded:
            edge = frame.outline(area_of(grid))
            frame.mark(f"M0 0H{viewport.width}V{viewport.height}H0Z{edge}", fill="outside")
            frame.mark(edge, stroke="edge", dashed=grid.topology != "plane")

    def state(self) -> State:
        return {
            "following": self.following,
            "lost": not self._lit and bool(self.document.shown),
            "palettes": self.palettes(),
        }

    def _paint_cells(self, viewport: Viewport) -> Patch | None:
        pattern = self.document.shown

        def paint() -> Patch | None:
            patch = patch_of(pattern, viewport)
            dots = int(np.count_nonzero(patch.pixels)) if patch else 0
            area = viewport.tiling.across * viewport.tiling.down
            self._lit = dots * area / (viewport.width * viewport.height)
            self.playback.note_lit(self._lit)
            return patch

        return self._cells.get((pattern, viewport), paint)

    def _paint_arrows(self, viewport: Viewport) -> Patch | None:
        cells, places = self._paint_cells(viewport), arrows.arrows_of(self.document.shown.rule)
        if cells is None or places is None:
            return None
        shapes = tuple(map(path_of, arrows.outlines(viewport.size)))
        return Patch(cells.x, cells.y, places[cells.pixels], shapes)

    def _paint_trail(self, viewport: Viewport) -> Patch:
        generation = self.document.pattern.generation
        return self._trail.after(self._paint_cells(viewport), viewport, generation)

    def _follow(self, easing: int) -> None:
        """Keep the pattern in the middle, and back away when it outgrows the screen."""
        if not (bounds := self.document.pattern.bounds):
            return
        now, goal = self.camera.viewpoint, self.camera.fitted(bounds)
        zoom = min(now.zoom, goal.zoom) if goal.zoom < COMFORTABLE else now.zoom
        viewport = self.camera.viewport()
        x, y = viewport.pixel_of(bounds.x + bounds.width // 2, bounds.y + bounds.height // 2)
        lag = max(abs(x - viewport.width // 2), abs(y - viewport.height // 2))
        if 8 * lag > min(viewport.width, viewport.height) or self.settings.reduced_motion:
            easing = 1
        self.camera.look_at(
            now.x + (goal.x - now.x) // easing, now.y + (goal.y - now.y) // easing, zoom
        )
