"""The console's tab. The user's code runs in another worker, which Stop simply ends."""

from __future__ import annotations

from collections import deque
from itertools import takewhile
from textwrap import dedent
from typing import TYPE_CHECKING, NamedTuple

from lifefield.app.console.examples import EXAMPLES
from lifefield.app.console.transcript import MOST_CHARACTERS, Entry, Kind, extended
from lifefield.app.document.timeline import Timeline
from lifefield.app.feature import Change, Feature, State, command
from lifefield.app.keeping.snapshot import text_of
from lifefield.app.shell.jobs import PATIENCE
from lifefield.engine.memory.store import memory_limit
from lifefield.errors import LifeError
from lifefield.formats import loads

if TYPE_CHECKING:
    from lifefield.app.app import App

RECORD = "console"
REMEMBERED = 50
MOST_COMPLETIONS = 60


class Completion(NamedTuple):
    """The code before a word and after it, and what the word may become."""

    before: str
    after: str
    names: list[str]


NO_COMPLETION = Completion("", "", [])


class Terminal(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.text.include("terminal")
        stored = app.storage.records.get(RECORD, {}).get("history")
        self._history = [str(code) for code in stored] if isinstance(stored, list) else []
        self._recalled, self._draft = 0, ""
        """How far back in the history the input is, and what was being typed before."""
        self._typed = ""
        self._busy_since = 0.0
        self._entries: list[Entry] = []
        self._completion = NO_COMPLETION
        self._listed: tuple[object, State] = (None, {})
        self._worker = 0
        """Its number. News from an earlier one may still be on its way."""
        self._start()

    @command
    def run(self, code: str) -> None:
        """Code that comes while Python is starting or busy waits its turn."""
        self._completion, self._recalled, self._typed = NO_COMPLETION, 0, ""
        if code := dedent(code).strip("\n").rstrip():
            if self._phase == "failed":
                self._start()
            if not self._busy():
                self._busy_since = self.app.now()
            self._remember(code)
            self._waiting.append(code)
            self._run_next()

    @command
    def stop(self) -> None:
        self._add(Entry("note", self.app.text("terminal.stopped")))
        self._start()

    @command
    def clear(self) -> None:
        self._entries = []

    @command
    def offer(self, code: str) -> None:
        """Put code in the input, for the user to run. What it replaces goes to the history."""
        self.app.panels.open_tab("terminal")
        if self._typed.strip():
            self._remember(self._typed)
        self._completion, self._recalled, self._typed = NO_COMPLETION, 0, ""
        self._type(code)

    @command
    def choose_example(self, value: str) -> None:
        self.offer(EXAMPLES[value])

    @command
    def recall(self, by: int, code: str) -> None:
        """Go so many inputs further back."""
        if not self._recalled:
            self._draft = code
        if 0 <= self._recalled + by <= len(self._history):
            self._recalled += by
            self._completion = NO_COMPLETION
            self._type(self._history[-self._recalled] if self._recalled else self._draft)

    @command
    def complete(self, before: str, after: str) -> None:
        if self._phase in ("starting", "ready"):
            self._ask(request="complete", code=before + after, caret=len(before))

    @command
    def accept(self, name: str) -> None:
        before, after, _ = self._completion
        self._completion = NO_COMPLETION
        self._type(before + name, after)

    @command
    def typed(self, value: str) -> None:
        self._completion, self._typed = NO_COMPLETION, value

    @command
    def hear(self, worker: int, news: str, **particulars: object) -> None:
        if worker == self._worker:
            getattr(self, f"_on_{news}")(**particulars)

    def board_changed(self, change: Change) -> None:
        self._knows_board = False

    def state(self) -> State:
        text = self.app.text
        source = (self._entries, self._completion, text.language)
        if source != self._listed[0]:
            lists: State = {
                "entries": [
                    {"kind": kind, "text": words, "picture": picture or None}
                    for kind, words, picture in self._entries
                ],
                "empty": not self._entries,
                "completions": [
                    {"name": name, "label": name.rpartition(".")[2]}
                    for name in self._completion.names[:MOST_COMPLETIONS]
                ],
                "examples": [
                    {"key": key, "name": text(f"terminal.example_{key}")} for key in EXAMPLES
                ],
            }
            self._listed = (source, lists)
        busy = self._busy()
        return self._listed[1] | {
            "phase": self._phase,
            "busy": busy,
            # Stop takes the place of Run, where a double click must not find it.
            "stoppable": busy and self.app.now() - self._busy_since > PATIENCE,
            "progress": self._progress,
        }

    def _busy(self) -> bool:
        return self._phase == "running" or bool(self._waiting)

    def _start(self) -> None:
        self._worker += 1
        self._phase, self._progress = "starting", 0.0
        self._waiting: deque[str] = deque()
        self._knows_board = False
        self._shown_on: Timeline | None = None
        """The timeline that this run's last `show` began."""
        self.app.ask("console", action="start", worker=self._worker)

    def _run_next(self) -> None:
        if self._phase != "ready" or not self._waiting:
            return
        code = self._waiting.popleft()
        self._add(Entry("code", code))
        board = None
        if not self._knows_board:
            try:
                board = text_of(self.app.board.pattern)
            except LifeError as error:
                self._waiting.clear()
                self._add(Entry("error", self.app.text.refusal(error)))
                return
        self._phase, self._knows_board, self._shown_on = "running", True, None
        dark, megabytes = self.app.settings.dark, memory_limit() >> 20
        self._ask(request="run", code=code, board=board, dark=dark, megabytes=megabytes)

    def _on_progress(self, fraction: float) -> None:
        self._progress = round(fraction, 2)

    def _on_ready(self) -> None:
        self._phase = "ready"
        self._run_next()

    _on_finished = _on_ready

    def _on_failed(self, reason: str, message: str) -> None:
        self._phase = "failed"
        self._waiting.clear()
        self.app.ask("console", action="end")
        key = "terminal.crashed" if reason == "crashed" else "terminal.unreachable"
        self._add(Entry("note", f"{self.app.text(key)}\n{message}".strip()))

    def _on_printed(self, entries: list[tuple[Kind, str, str]]) -> None:
        for entry in entries:
            self._add(Entry(*entry))

    def _on_shown(self, pattern: str) -> None:
        """A run that shows a thousand patterns must not push the user's own out of the history."""
        board = self.app.board
        if board.timeline is self._shown_on:
            board.begin(loads(pattern))
            self.app.tell_features("open")
        else:
            board.open(loads(pattern))
        self._shown_on = board.timeline

    def _on_completed(self, code: str, start: int, caret: int, names: list[str]) -> None:
        before, after = code[:start], code[caret:]
        self._completion = Completion(before, after, names if len(names) > 1 else [])
        if names:
            self._type(before + common_start(names), after, instead_of=code)

    def _add(self, entry: Entry) -> None:
        self._entries = extended(self._entries, entry)

    def _remember(self, code: str) -> None:
        self._history = [*(old for old in self._history if old != code), code][-REMEMBERED:]
        short = [old for old in self._history if len(old) <= MOST_CHARACTERS]
        self.app.storage.write(RECORD, {"history": short})

    def _type(self, before: str, after: str = "", instead_of: str | None = None) -> None:
        """Fill the input around the caret, unless it no longer holds `instead_of`."""
        self.app.ask("console", action="type", before=before, after=after, expected=instead_of)

    def _ask(self, **request: object) -> None:
        self.app.ask("console", action="ask", message=request)


def common_start(names: list[str]) -> str:
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in shared)
