"""The analysis tab: identify and the census, and whether their answer still fits the board."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from time import perf_counter
from typing import TYPE_CHECKING, Literal, TypeVar

from lifefield.analysis import GENERATIONS
from lifefield.app.analysis import report
from lifefield.app.analysis.finding import Finding
from lifefield.app.analysis.graph import Graph
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.keeping.files import Files
from lifefield.app.shell.jobs import SLICE, Slices
from lifefield.app.text import number
from lifefield.app.view.frame import Frame
from lifefield.app.view.thumbnails import thumbnail
from lifefield.errors import LifeError, MemoryLimitError
from lifefield.formats.numbers import parse_generations
from lifefield.pattern import Bounds

if TYPE_CHECKING:
    from lifefield.analysis.ash import Census
    from lifefield.app.app import App

T = TypeVar("T")

Question = Literal["identify", "census"]

JOB = "analysis"

MOST_ROWS = 200
"""In the census's table. Its file has them all."""


@dataclass(frozen=True)
class Instance:
    """The object of the census that the user has gone to."""

    row: int
    index: int
    place: Bounds
    moves: bool


class Analysis(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.feature(Graph)
        self._bound = f"{GENERATIONS:,}"
        self._question: Question = "identify"
        self._finding: Finding | None = None
        self._instance: Instance | None = None
        self._worded: tuple[object, ...] = ()
        self._words: State = {}

    @command
    def set_bound(self, value: str) -> None:
        self._bound = value

    @command
    def ask(self, question: Question | None = None) -> None:
        """About the selection, or without one the board. No question repeats the last one."""
        board, selection = self.app.board, self.app.selection.bounds
        if selection:
            self.app.playback.pause()  # Or else the answer would be out of date before it came.
            if board.pattern.crop(*selection) == board.pattern:
                selection = None
        self._question = question or self._question
        self._finding = self._instance = None
        slices = self._answering(Finding(board.pattern, board.timeline, selection))
        self.app.jobs.start(JOB, self._doing(), slices)

    @command
    def identify(self) -> None:
        self.app.panels.open_tab("analysis")
        self.ask("identify")

    @command
    def copy(self) -> None:
        text = self.app.text
        if finding := self._finding:
            facts = [f"{label}: {value}" for label, value in finding.facts(text)]
            lines = [*finding.titles(text), *facts, finding.origin(text)]
            self.app.ask("copy", text="".join(f"{line}\n" for line in lines))
            self.app.notices.say(text("analysis.copied"))

    @command
    def export(self) -> None:
        from lifefield.analysis.reports import census_csv

        if self._finding and self._finding.census:
            table = census_csv(self._finding.census, self.app.text.language)
            # Without the byte order mark, Excel garbles Japanese names.
            self.app.feature(Files).download("-census.csv", table.encode("utf-8-sig"))

    @command
    def visit(self, row: str) -> None:
        """Go to the next instance of this row's object, in space and if need be in time."""
        app, finding = self.app, self._finding
        if not (finding and (census := finding.census)) or self._staleness(finding):
            return
        if finding.selection and census.generation != finding.pattern.generation:
            offer = (app.text("clear_outside"), lambda: self._isolate(finding, row))
            app.notices.say(app.text("analysis.not_on_board"), offer)
            return
        tally, last = census.tallies[int(row)], self._instance
        index = (last.index + 1) % tally.count if last and last.row == int(row) else 0
        instance = Instance(int(row), index, tally.places[index], tally.kind == "spaceship")
        if instance.moves or app.board.pattern.generation < census.generation:
            app.playback.go_to(census.generation)
        self._instance, app.view.following = instance, False
        app.view.fit_to(padded(instance.place, 2))
        app.notices.announce(f"{report.name_of(tally, app.text)}: {self._count(census, int(row))}")

    def board_changed(self, change: Change) -> None:
        if change != "run":
            self._instance = None
        if change == "open":
            self.app.jobs.stop(JOB)

    def overlay(self, frame: Frame) -> None:
        finding, instance = self._finding, self._instance
        if not (instance and finding and finding.census and self.app.panels.tab == "analysis"):
            return
        since = self.app.board.pattern.generation - finding.census.generation
        if since == 0 or (since > 0 and not instance.moves and not finding.selection):
            frame.mark(frame.outline(padded(instance.place, 1)), stroke="accent", dashed=True)

    def state(self) -> State:
        app, finding = self.app, self._finding
        if app.panels.tab != "analysis":
            return {}
        if (source := (finding, self._instance, app.text.language)) != self._worded:
            self._worded, self._words = source, self._answer(finding)
        stale = self._staleness(finding) if finding else ""
        refusal = finding.refusal if finding and not stale else None
        scope = "analysis.of_selection" if app.selection.bounds else "analysis.of_board"
        return {
            **self._words,
            "bound": self._bound,
            "scope": app.text(scope),
            "doing": self._doing() if JOB in app.jobs else "",
            "stale": stale,
            "problem": app.text.refusal(refusal) if refusal else "",
            "unasked": not (self._words["title"] or refusal or JOB in app.jobs),
        }

    def _doing(self) -> str:
        return self.app.text(f"analysis.{self._question}_doing")

    def _answering(self, finding: Finding) -> Slices:
        from lifefield.analysis.ash import taking_census
        from lifefield.analysis.identity import identifying

        try:
            subject, bound = finding.subject, parse_generations(self._bound)
            if self._question == "identify":
                identity = yield from in_slices(identifying(subject, bound))
                finding = replace(finding, identity=identity)
            else:
                census = yield from in_slices(taking_census(subject, bound))
                pictures = yield from in_slices(pictures_of(census))
                finding = replace(finding, census=census, pictures=pictures)
        except LifeError as error:
            if isinstance(error, MemoryLimitError):
                self.app.board.free_memory()
            # A traceback would keep all that the work held.
            finding = replace(finding, refusal=error.with_traceback(None))
        self._finding = finding
        self.app.notices.announce(" ".join(finding.titles(self.app.text)))

    def _isolate(self, finding: Finding, row: str) -> None:
        """Leave the selection alone on the board, where it comes to what the census found."""
        board = self.app.board
        if finding is self._finding and not self._staleness(finding):
            board.edit(finding.subject)
            self.app.selection.deselect()
            alone = replace(finding, pattern=board.pattern, timeline=board.timeline, selection=None)
            self._finding = alone
            self.visit(row)

    def _staleness(self, finding: Finding) -> str:
        """Why the answer no longer describes what is on the board, if it does not."""
        app, then, now = self.app, finding.pattern, self.app.board.pattern
        if now.generation != then.generation or now != then:
            if app.board.timeline is not finding.timeline:
                return app.text("analysis.board_changed")
            if not finding.outlasts(now.generation):
                return app.text("analysis.moved_on")
        if finding.selection and app.selection.bounds not in (None, finding.selection):
            return app.text("analysis.selection_changed")
        return ""

    def _answer(self, finding: Finding | None) -> State:
        if finding is None or finding.refusal:
            return {"title": ""}
        census, text = finding.census, self.app.text
        title, *subtitle = finding.titles(text)
        unlisted = max(len(census.tallies) - MOST_ROWS, 0) if census else 0
        return {
            "title": title,
            "subtitle": "".join(subtitle),
            "origin": finding.origin(text),
            "facts": [{"label": label, "value": value} for label, value in finding.facts(text)],
            "is_census": bool(census),
            "has_rows": bool(finding.pictures),
            "rows": [self._row(census, *each) for each in enumerate(finding.pictures) if census],
            "unlisted": text("analysis.unlisted", count=number(unlisted)) if unlisted else "",
        }

    def _row(self, census: Census, row: int, picture: State) -> State:
        tally, text = census.tallies[row], self.app.text
        kind = report.kind_name(tally.kind, tally.period, text)
        return {
            "row": row,
            "picture": picture,
            "name": tally.entry.name(text.language) if tally.entry else kind,
            "kind": kind if tally.entry else "",
            "apgcode": tally.apgcode,
            "count": self._count(census, row),
            "visited": bool(self._instance and self._instance.row == row),
        }

    def _count(self, census: Census, row: int) -> str:
        count, instance = number(census.tallies[row].count), self._instance
        if instance and instance.row == row:
            return self.app.text("analysis.one_of", index=number(instance.index + 1), count=count)
        return count


def in_slices(work: Generator[float | None, None, T]) -> Generator[float | None, None, T]:
    """The same work, which pauses only once a slice is used up."""
    pause = perf_counter() + SLICE
    try:
        while True:
            progress = next(work)
            if perf_counter() > pause:
                yield progress
                pause = perf_counter() + SLICE
    except StopIteration as end:
        result: T = end.value
        return result


def pictures_of(census: Census) -> Generator[float, None, list[State]]:
    pictures = []
    for tally in census.tallies[:MOST_ROWS]:
        pictures.append(thumbnail(tally.pattern))
        yield 1
    return pictures


def padded(box: Bounds, margin: int) -> Bounds:
    return Bounds(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)
