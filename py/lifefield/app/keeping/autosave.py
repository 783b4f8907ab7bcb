"""Autosave. Each tab writes a record of its own, so that none overwrites another's work."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING

from lifefield.app.editing.tools import Tools
from lifefield.app.feature import Change, Feature, Host, State, command
from lifefield.errors import LifeError

if TYPE_CHECKING:
    from lifefield.app.keeping.snapshot import Snapshot

AFTER_EDIT = 1.0
WHILE_PLAYING = 30.0
"""The most seconds between saves. What play alone changes can be computed again, so can wait."""

BUSY_SHARE = 0.25
"""A large board is saved more rarely, so that saving takes no more of the time than this."""

UNNOTICED = 0.03
"""Seconds. A board that takes longer to save is not saved in mid-play, which would stutter."""

KEPT = {True: 30, False: 8}
"""Boards kept that were edited, and that were only opened or run."""


class Autosave(Feature):
    tools: Tools

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.key = new_key("board")
        self._edited = False
        self._tracking = True
        """Other people's links, like the opening pattern, are saved only once they are changed."""
        self._unsaved: Change | None = None
        self._saved_at = self._changed_at = self.now()
        self._cost = 0.0

    def adopt(self, key: str) -> None:
        """Carry on with the record that this tab wrote before it was reloaded."""
        self.key = key
        self._edited = self.storage.records[key].get("edited") is True

    def set_aside(self) -> None:
        """Leave the present record as it is, and write a new one from now on."""
        self.flush()
        self.key, self._edited = new_key("board"), False

    def wait_for_an_edit(self) -> None:
        self._tracking, self._unsaved = False, None

    def before_opening(self) -> None:
        if self._edited:
            self.set_aside()

    @command
    def flush(self) -> None:
        if not self._unsaved:
            return
        self._unsaved, began = None, self.now()
        try:
            self.store(self.key, self.snapshot(), edited=self._edited)
        except LifeError:
            self.storage.fail()
        else:
            self.host.request_effect("remember", key=self.key)
            self._forget_old_boards()
        self._saved_at = self.now()
        self._cost = self._saved_at - began

    def store(self, key: str, snapshot: Snapshot, **more: object) -> None:
        from lifefield.app.keeping.snapshot import packed
        from lifefield.app.view.thumbnails import thumbnail

        pattern = snapshot.pattern
        record: State = {
            "name": pattern.name,
            "rule": str(pattern.rule),
            "population": str(pattern.population),
            "picture": thumbnail(pattern),
        }
        self.storage.write(key, record | more, packed(snapshot, level=1))

    def snapshot(self) -> Snapshot:
        from lifefield.app.keeping.snapshot import Snapshot

        document, playback = self.document, self.playback
        start = document.timeline.start
        return Snapshot(
            document.pattern,
            self.view.camera.viewpoint,
            playback.speed,
            playback.playing,
            start if start.generation < document.pattern.generation else None,
        )

    def resume(self, snapshot: Snapshot) -> None:
        """Take up a snapshot's view, speed and play."""
        self.view.camera.look_at(*snapshot.viewpoint)
        self.playback.set_speed(snapshot.speed)
        if snapshot.playing and not self.settings.reduced_motion:
            self.playback.play()

    def board_changed(self, change: Change) -> None:
        self._changed_at = self.now()
        if change != "run":
            self._tracking, self._unsaved = True, change
            self._edited = self._edited or change == "edit"
        elif self._tracking and not self.document.is_demo:
            self._unsaved = self._unsaved or change

    def clock(self) -> None:
        if self._unsaved and not self.tools.gesture and self._due():
            self.flush()

    def _due(self) -> bool:
        now = self.now()
        if self._unsaved != "run":
            return now - self._saved_at > min(self._cost / BUSY_SHARE, AFTER_EDIT)
        if self.playback.playing or "run" in self.jobs:
            return self._cost < UNNOTICED and now - self._saved_at > WHILE_PLAYING
        return now - self._changed_at > self._cost / BUSY_SHARE

    def _forget_old_boards(self) -> None:
        storage = self.storage
        boards = storage.newest_first("board")
        for edited, count in KEPT.items():
            alike = [key for key in boards if storage.records[key].get("edited") is edited]
            for key in alike[count:]:
                storage.remove(key)


def new_key(kind: str) -> str:
    return f"{kind}-{os.urandom(8).hex()}"


def stored_snapshot(data: bytes | None) -> Snapshot:
    """The paused snapshot in a record's bytes."""
    from lifefield.app.keeping.snapshot import unpacked

    if not (snapshot := unpacked(data or b"")):
        raise LifeError("That saved board is damaged or gone, so it cannot be opened.")
    return replace(snapshot, playing=False)
