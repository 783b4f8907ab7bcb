"""The console's tab. The user's code runs in another worker, which Stop simply ends."""

from collections import deque
from os.path import commonprefix
from textwrap import dedent
from typing import NamedTuple

from lifefield.app.console.examples import EXAMPLES
from lifefield.app.console.transcript import MOST_CHARACTERS, Entry, Kind, extended
from lifefield.app.document.timeline import Timeline
from lifefield.app.feature import Change, Feature, Host, Memo, State, command
from lifefield.app.keeping.snapshot import text_of
from lifefield.app.shell.jobs import PATIENCE
from lifefield.engine.memory.store import memory_limit
from lifefield.errors import LifeError
from lifefield.formats import loads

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
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.text.include("terminal")
        stored = self.storage.records.get(RECORD, {}).get("history")
        self._history = [str(code) for code in stored] if isinstance(stored, list) else []
        self._recalled, self._draft = 0, ""
        """How far back in the history the input is, and what was being typed before."""
        self._typed = ""
        self._busy_since = 0.0
        self._entries: list[Entry] = []
        self._completion = NO_COMPLETION
        self._lists: Memo[State] = Memo({})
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
                self._busy_since = self.now()
            self._remember(code)
            self._waiting.append(code)
            self._run_next()

    @command
    def stop(self) -> None:
        self._add(Entry("note", self.text("terminal.stopped")))
        self._start()

    @command
    def clear(self) -> None:
        self._entries = []

    @command
    def offer(self, code: str) -> None:
        """Put code in the input, for the user to run. What it replaces goes to the history."""
        self.panels.open_tab("terminal")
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
        source, busy = (self._entries, self._completion, self.text.language), self._busy()
        return self._lists.get(source, self._listed) | {
            "phase": self._phase,
            "busy": busy,
            # Stop takes the place of Run, where a double click must not find it.
            "stoppable": busy and self.now() - self._busy_since > PATIENCE,
            "progress": self._progress,
        }

    def _listed(self) -> State:
        return {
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
                {"key": key, "name": self.text(f"terminal.example_{key}")} for key in EXAMPLES
            ],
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
        self.host.request_effect("console", action="start", worker=self._worker)

    def _run_next(self) -> None:
        if self._phase != "ready" or not self._waiting:
            return
        code = self._waiting.popleft()
        self._add(Entry("code", code))
        board = None
        if not self._knows_board:
            try:
                board = text_of(self.document.pattern)
            except LifeError as error:
                self._waiting.clear()
                self._add(Entry("error", self.text.refusal(error)))
                return
        self._phase, self._knows_board, self._shown_on = "running", True, None
        dark, megabytes = self.settings.dark, memory_limit() >> 20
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
        self.host.request_effect("console", action="end")
        key = "terminal.crashed" if reason == "crashed" else "terminal.unreachable"
        self._add(Entry("note", f"{self.text(key)}\n{message}".strip()))

    def _on_printed(self, entries: list[tuple[Kind, str, str]]) -> None:
        for entry in entries:
            self._add(Entry(*entry))

    def _on_shown(self, pattern: str) -> None:
        """A run that shows a thousand patterns must not push the user's own out of the history."""
        self.document.open(loads(pattern), undoable=self.document.timeline is not self._shown_on)
        self._shown_on = self.document.timeline

    def _on_completed(self, code: str, start: int, caret: int, names: list[str]) -> None:
        before, after = code[:start], code[caret:]
        self._completion = Completion(before, after, names if len(names) > 1 else [])
        if names:
            common = commonprefix(names)  # noqa: RUF071, since these are not paths
            self._type(before + common, after, instead_of=code)

    def _add(self, entry: Entry) -> None:
        self._entries = extended(self._entries, entry)

    def _remember(self, code: str) -> None:
        self._history = [*(old for old in self._history if old != code), code][-REMEMBERED:]
        short = [old for old in self._history if len(old) <= MOST_CHARACTERS]
        self.storage.write(RECORD, {"history": short})

    def _type(self, before: str, after: str = "", instead_of: str | None = None) -> None:
        """Fill the input around the caret, unless it no longer holds `instead_of`."""
        self.host.request_effect(
            "console", action="type", before=before, after=after, expected=instead_of
        )

    def _ask(self, **request: object) -> None:
        self.host.request_effect("console", action="ask", message=request)
