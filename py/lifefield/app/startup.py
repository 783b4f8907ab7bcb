"""From nothing to the first frame: the visitor's own board, a link, or the opening pattern."""

from dataclasses import replace

from lifefield.app import opening
from lifefield.app.editing.board import Board
from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.autosave import Autosave, stored_snapshot
from lifefield.engine.memory.store import set_memory_limit
from lifefield.errors import LifeError

MEGABYTES_A_GIGABYTE = 128
"""The engine's share of the device's memory, up to its usual limit."""

UNKNOWN_PHONE_GIGABYTES = 2


class Startup(Feature):
    board: Board
    autosave: Autosave

    ready = False
    _fragment = ""
    _restarts = 0

    @command
    def begin(
        self,
        fragment: str,
        languages: list[str],
        records: dict[str, State],
        tab: str | None,
        reloaded: bool,
        restarts: int,
        gigabytes: float | None,
    ) -> None:
        """`tab` is the record that this tab, or the one it was duplicated from, last wrote."""
        self.storage.update(records)
        self.settings.start(languages)
        gigabytes = gigabytes or (UNKNOWN_PHONE_GIGABYTES if self.settings.phone else 8)
        if gigabytes < 8:
            set_memory_limit(round(gigabytes * MEGABYTES_A_GIGABYTE))
        # If Python has died again and again, the board that it was given may be why.
        self._fragment, self._restarts = fragment if restarts < 2 else "", restarts
        boards = self.storage.newest_first("board") if restarts < 2 else []
        if tab in boards and reloaded:
            self.autosave.adopt(tab)
        if boards:
            self.storage.read(tab if tab in boards else boards[0], then="startup.restore")
        else:
            self._show_opening_pattern()
            self._finish()

    def begin_afresh(self, languages: list[str], gigabytes: float | None = None) -> None:
        """As for a visitor who has no link and nothing stored."""
        self.begin("", languages, {}, tab=None, reloaded=False, restarts=0, gigabytes=gigabytes)

    @command
    def restore(self, key: str, data: bytes | None = None) -> None:
        try:
            snapshot = stored_snapshot(data)
        except LifeError as error:
            self.autosave.set_aside()
            self._show_opening_pattern()
            self.notices.refuse(error)
        else:
            self.document.begin(snapshot.pattern, snapshot.start)
            self.autosave.resume(snapshot)
        self._finish()

    def state(self) -> State:
        return {"phase": "ready", "ready": True}

    def _show_opening_pattern(self) -> None:
        self.document.begin(replace(opening.opening_pattern(), name=self.text("opening_name")))
        self.document.mark_as_demo()
        self.view.fit_to(opening.VIEW)
        if not self.settings.reduced_motion:
            self.playback.play()

    def _finish(self) -> None:
        self.ready = True
        if self._restarts:
            self.notices.say(self.text("restarted"), warning=True)
        if self._fragment:
            from lifefield.app.keeping.links import Links

            try:
                self.host.feature(Links).follow(self._fragment)
            except LifeError:
                # Nobody should take the opening pattern for the one that they were sent.
                if self.document.is_demo:
                    self.board.clear()
                    self.autosave.wait_for_an_edit()
                raise
