"""The pattern on the board, and the only ways to change it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from lifefield.app.document.history import History, Moment
from lifefield.app.document.timeline import Timeline
from lifefield.app.feature import Feature, State, command
from lifefield.app.text import MOST_DIGITS, MOST_DIGITS_ON_A_PHONE, number
from lifefield.pattern import Pattern

if TYPE_CHECKING:
    from lifefield.app.app import App


class Board(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pattern = Pattern()
        self.timeline = Timeline(self.pattern)
        self.history = History()
        self.preview: Pattern | None = None
        """Shown instead of the pattern, while a stroke or a drag may still be called off."""
        self.is_demo = False
        """Nothing on the board is the user's yet."""

    @property
    def shown(self) -> Pattern:
        return self.pattern if self.preview is None else self.preview

    def begin(self, pattern: Pattern, start: Pattern | None = None) -> None:
        """Set the first pattern of a visit, before which there is nothing to undo."""
        self.pattern = pattern
        self.timeline = Timeline(pattern if start is None else start)
        self.timeline.keep(pattern)

    def open(self, pattern: Pattern, start: Pattern | None = None) -> None:
        """Replace the pattern, rule and all, as one step that can be undone."""
        self.app.saves.before_opening()
        self.history.leave(self._moment(with_viewpoint=True))
        self.timeline.forget()
        self.begin(pattern, start)
        self.is_demo = False
        self.app.tell_features("open")

    def edit(self, pattern: Pattern) -> None:
        """Change cells or the rule. The timeline starts afresh from the result."""
        kept = clipped(pattern)
        if kept != self.pattern:
            self._change_to(kept)
        if kept is not pattern and (lost := pattern.population - kept.population):
            text = self.app.text("cells_off_grid", count=number(lost))
            self.app.notices.say(text, warning=True)

    def visit(self, pattern: Pattern, gesture: object) -> None:
        """Show another generation of the same timeline."""
        if pattern.generation == self.pattern.generation:
            return
        self.history.leave(self._moment(), gesture)
        self.pattern = pattern
        self.timeline.keep(pattern)
        self.app.tell_features("run")

    @command
    def clear(self) -> None:
        viewpoint = self.app.view.camera.viewpoint
        self.open(Pattern(rule=self.pattern.rule))
        if viewpoint.zoom >= self.app.view.camera.viewpoint.zoom:
            self.app.view.camera.zoom_to(viewpoint.zoom)
        self.app.tools.choose("draw")

    @command
    def rename(self, name: str) -> None:
        """The cells are as they were, so the timeline keeps its span."""
        name, timeline = " ".join(name.split()), self.timeline
        if name != " ".join(self.pattern.name.split()):
            self._change_to(replace(self.pattern, name=name), replace(timeline.start, name=name))
            self.timeline.furthest = timeline.furthest
        self.app.panels.close_dialog()

    @command
    def undo(self) -> None:
        if past := self.history.past:
            self._return_to(self.history.undo(self._moment(past[-1].viewpoint is not None)))

    @command
    def redo(self) -> None:
        if future := self.history.future:
            self._return_to(self.history.redo(self._moment(future[-1].viewpoint is not None)))

    def free_memory(self) -> bool:
        """Let go of checkpoints, or else of old undo steps. False once nothing is left to give."""
        if len(self.timeline) == 1:
            return self.history.forget_some()
        self.timeline.forget()
        return True

    def state(self) -> State:
        pattern = self.shown
        population = pattern.population
        about = self.app.panels.dialog == "about"
        digits = MOST_DIGITS_ON_A_PHONE if self.app.settings.phone else MOST_DIGITS
        return {
            "generation": number(pattern.generation, digits),
            "exact_generation": str(pattern.generation),
            "population": number(population, digits),
            "exact_population": str(population),
            "rule": str(pattern.rule),
            "name": pattern.name,
            "heading": pattern.name or self.app.text("untitled"),
            "title": f"{pattern.name} · Lifefield" if pattern.name else "Lifefield",
            "author": pattern.author,
            "comments": "\n".join(pattern.comments) if about else "",
            "size": size_of(pattern) if about else "",
            "can_undo": bool(self.history.past),
            "can_redo": bool(self.history.future),
        }

    def _change_to(self, pattern: Pattern, start: Pattern | None = None) -> None:
        self.history.leave(self._moment())
        self.timeline.forget()
        self.begin(pattern, start)
        self.is_demo = False
        self.app.tell_features("edit")

    def _moment(self, with_viewpoint: bool = False) -> Moment:
        viewpoint = self.app.view.camera.viewpoint if with_viewpoint else None
        return Moment(self.pattern, self.timeline, self.app.selection.bounds, viewpoint)

    def _return_to(self, moment: Moment) -> None:
        if moment.viewpoint:
            self.app.saves.before_opening()
        if moment.timeline is not self.timeline:
            self.timeline.forget()
        self.pattern, self.timeline = moment.pattern, moment.timeline
        self.app.tell_features("undo")
        self.app.selection.bounds = moment.selection
        if moment.viewpoint:
            self.app.view.camera.viewpoint = moment.viewpoint


def clipped(pattern: Pattern) -> Pattern:
    """Without the cells that lie outside a bounded grid."""
    return pattern.with_rule(pattern.rule) if pattern.rule.grid.bounded else pattern


def size_of(pattern: Pattern) -> str:
    _, _, width, height = pattern.bounds or (0, 0, 0, 0)
    return f"{number(width)} × {number(height)}"
