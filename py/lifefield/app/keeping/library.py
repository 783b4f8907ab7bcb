"""The library tab: well-known patterns, the user's own, and boards from earlier visits."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.autosave import new_key, stored_snapshot
from lifefield.app.shell.jobs import SLICE, Slices
from lifefield.app.text import number
from lifefield.app.view.thumbnails import thumbnail
from lifefield.errors import LifeError
from lifefield.library import CATEGORIES, entries, search
from lifefield.pattern import Pattern

if TYPE_CHECKING:
    from lifefield.app.app import App

SAVED, RECENT = "pattern", "board"
"""The two shelves that come from storage, named after the kind of record on them."""

FIRST_SCREEN = 10
"""Thumbnails that are shown without waiting for the rest."""


class Library(Feature):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.text.include("library")
        self._query = self._shelf = ""
        self._pictures: dict[str, State] = {}
        self._listed: tuple[object, ...] = ()
        self._state: State = {}
        app.jobs.start("thumbnails", "", self._drawing(), patience=math.inf)

    @command
    def search(self, value: str) -> None:
        self._query = value

    @command
    def choose_shelf(self, value: str) -> None:
        self._shelf = value

    @command
    def show_shelf(self, name: str) -> None:
        self._query, self._shelf = "", name
        self.app.panels.open_tab("library")

    @command
    def open(self, key: str) -> None:
        if key in self.app.storage.records:
            self.app.storage.read(key, then="library.open_stored")
        else:
            self.app.panels.make_room()
            self.app.board.open(self._pattern(key))

    @command
    def stamp(self, key: str) -> None:
        if key in self.app.storage.records:
            self.app.storage.read(key, then="library.stamp_stored")
        else:
            self.app.panels.make_room()
            self.app.stamp.hold(self._pattern(key))

    @command
    def open_stored(self, key: str, data: bytes | None = None) -> None:
        snapshot = stored_snapshot(data)
        self.app.panels.make_room()
        self.app.board.open(snapshot.pattern, snapshot.start)

    @command
    def stamp_stored(self, key: str, data: bytes | None = None) -> None:
        self.app.panels.make_room()
        self.app.stamp.hold(stored_snapshot(data).pattern)

    @command
    def save(self, name: str) -> None:
        """Keep the selection, or without one the whole pattern."""
        app, bounds = self.app, self.app.selection.subject
        if not (bounds and (pattern := app.board.pattern.crop(*bounds))):
            raise LifeError("There are no live cells to save.")
        pattern = replace(pattern, name=" ".join(name.split()))
        snapshot = replace(app.saves.snapshot(), pattern=pattern, start=None, playing=False)
        app.saves.store(new_key(SAVED), snapshot)
        app.panels.close_dialog()
        self.show_shelf(SAVED)

    @command
    def remove(self, key: str) -> None:
        self.app.storage.read(key, then="library.remove_stored")

    @command
    def remove_stored(self, key: str, data: bytes | None = None) -> None:
        """The bytes are read first, so that the removal can be undone."""
        storage, text = self.app.storage, self.app.text
        if record := storage.records.get(key):
            storage.remove(key)
            undo = (text("undo"), lambda: storage.write(key, record, data))
            self.app.notices.say(text("library.removed"), undo)

    def state(self) -> State:
        app = self.app
        drawn = len(self._pictures) >= FIRST_SCREEN, "thumbnails" not in app.jobs
        listed = (self._query, self._shelf, app.text.language, app.storage.records, drawn)
        if listed != self._listed and app.panels.tab == "library":
            cards = self._stored_cards() + self._known_cards()
            shelves = [("", "all"), (SAVED, "saved"), *((c, c) for c in CATEGORIES)]
            self._listed = listed
            self._state = {
                "query": self._query,
                "shelves": [
                    {"key": key, "name": app.text(f"library.{name}")}
                    for key, name in (*shelves, (RECENT, "recent"))
                ],
                "shelf": self._shelf,
                "cards": cards,
                "nothing": "" if cards else self._why_empty(),
            }
        return self._state

    def _why_empty(self) -> str:
        unused = self._shelf in (SAVED, RECENT) and not self._query
        return self.app.text(f"library.no_{self._shelf}s" if unused else "library.no_match")

    def _known_cards(self) -> list[State]:
        language = self.app.text.language
        found = search(self._query, language) if self._query.strip() else entries()
        return [
            {
                "key": entry.key,
                "name": entry.name(language),
                "description": entry.description(language),
                "picture": self._pictures.get(entry.key),
            }
            for entry in found
            if self._shelf in ("", entry.category)
        ]

    def _stored_cards(self) -> list[State]:
        storage, text = self.app.storage, self.app.text
        records = {key: storage.records[key] for key in storage.newest_first(self._shelf or SAVED)}
        return [
            {
                "key": key,
                "name": record["name"] or text("untitled"),
                "description": text(
                    "library.stored",
                    population=number(int(str(record["population"]))),
                    rule=record["rule"],
                ),
                "time": record["time"],
                "picture": record["picture"],
                "removable": True,
            }
            for key, record in records.items()
            if self._query.strip().casefold() in str(record["name"]).casefold()
            and record["population"] != "0"
        ]

    def _drawing(self) -> Slices:
        pause = self.app.now() + SLICE
        for entry in entries():
            self._pictures[entry.key] = thumbnail(entry.pattern)
            if self.app.now() > pause:
                yield len(self._pictures) / len(entries())
                pause = self.app.now() + SLICE

    def _pattern(self, key: str) -> Pattern:
        entry = next(entry for entry in entries() if entry.key == key)
        language = self.app.text.language
        comments = (entry.description(language),)
        return replace(entry.pattern, name=entry.name(language), comments=comments)
