"""The library tab: well-known patterns, the user's own, and boards from earlier visits."""

import math
from dataclasses import replace

from lifefield.app.editing.stamp import Stamp
from lifefield.app.feature import Feature, Host, Memo, State, command
from lifefield.app.keeping.autosave import Autosave, new_key, stored_snapshot
from lifefield.app.shell.jobs import SLICE
from lifefield.app.text import number
from lifefield.app.view.thumbnails import thumbnail
from lifefield.errors import LifeError
from lifefield.library import CATEGORIES, entries, search
from lifefield.pattern import Pattern
from lifefield.work import Work, in_slices

SAVED, RECENT = "pattern", "board"
"""The two shelves that come from storage, named after the kind of record on them."""

FIRST_SCREEN = 10
"""Thumbnails that are shown without waiting for the rest."""


class Library(Feature):
    floating: Stamp
    autosave: Autosave

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.text.include("library")
        self._query = self._shelf = ""
        self._shelf_was_chosen = False
        self._pictures: dict[str, State] = {}
        self._listing: Memo[State] = Memo({})
        self.jobs.start("thumbnails", "", in_slices(self._drawing(), SLICE), patience=math.inf)

    @command
    def search(self, value: str) -> None:
        """It covers everything, unless the user has narrowed it to a shelf."""
        self._query = value
        if not self._shelf_was_chosen:
            self._shelf = ""

    @command
    def choose_shelf(self, value: str) -> None:
        self._shelf, self._shelf_was_chosen = value, True

    @command
    def show_shelf(self, name: str) -> None:
        self._query, self._shelf, self._shelf_was_chosen = "", name, False
        self.panels.open_tab("library")

    @command
    def open(self, key: str) -> None:
        if key in self.storage.records:
            self.storage.read(key, then="library.open_stored")
        else:
            self._make_room()
            self.document.open(self._pattern(key))

    @command
    def stamp(self, key: str) -> None:
        if key in self.storage.records:
            self.storage.read(key, then="library.stamp_stored")
        else:
            self._make_room()
            self.floating.hold(self._pattern(key))

    @command
    def open_stored(self, key: str, data: bytes | None = None) -> None:
        snapshot = stored_snapshot(data)
        self._make_room()
        self.document.open(snapshot.pattern, snapshot.start)

    @command
    def stamp_stored(self, key: str, data: bytes | None = None) -> None:
        self._make_room()
        self.floating.hold(stored_snapshot(data).pattern)

    @command
    def save(self, name: str) -> None:
        """Keep the selection, or without one the whole pattern."""
        bounds = self.document.subject
        if not (bounds and (pattern := self.document.pattern.crop(*bounds))):
            raise LifeError("There are no live cells to save.")
        pattern = replace(pattern, name=" ".join(name.split()))
        snapshot = replace(self.autosave.snapshot(), pattern=pattern, start=None, playing=False)
        self.autosave.store(new_key(SAVED), snapshot)
        self.panels.close_dialog()
        self.show_shelf(SAVED)

    @command
    def remove(self, key: str) -> None:
        self.storage.read(key, then="library.remove_stored")

    @command
    def remove_stored(self, key: str, data: bytes | None = None) -> None:
        """The bytes are read first, so that the removal can be undone."""
        storage, text = self.storage, self.text
        if record := storage.records.get(key):
            storage.remove(key)
            undo = (text("undo"), lambda: storage.write(key, record, data))
            self.notices.say(text("library.removed"), undo)

    def state(self) -> State:
        if self.panels.tab != "library":
            return self._listing.value
        drawn = len(self._pictures) >= FIRST_SCREEN, "thumbnails" not in self.jobs
        source = (self._query, self._shelf, self.text.language, self.storage.records, drawn)
        return self._listing.get(source, self._listed)

    def _make_room(self) -> None:
        """On a phone the panel takes half of the board, so it steps aside once it has served."""
        if self.settings.phone:
            self.panels.close_tab()

    def _listed(self) -> State:
        cards = self._stored_cards() + self._known_cards()
        shelves = [("", "all"), (SAVED, "saved"), *((c, c) for c in CATEGORIES), (RECENT, "recent")]
        return {
            "query": self._query,
            "shelves": [
                {"key": key, "name": self.text(f"library.{name}")} for key, name in shelves
            ],
            "shelf": self._shelf,
            "cards": cards,
            "nothing": "" if cards else self._why_empty(),
        }

    def _why_empty(self) -> str:
        unused = self._shelf in (SAVED, RECENT) and not self._query
        return self.text(f"library.no_{self._shelf}s" if unused else "library.no_match")

    def _known_cards(self) -> list[State]:
        language = self.text.language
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
        storage, text = self.storage, self.text
        everywhere = self._query.strip() and not self._shelf
        shelves = (SAVED, RECENT) if everywhere else (self._shelf or SAVED,)
        records = {key: storage.records[key] for s in shelves for key in storage.newest_first(s)}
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

    def _drawing(self) -> Work[None]:
        for entry in entries():
            self._pictures[entry.key] = thumbnail(entry.pattern)
            yield None

    def _pattern(self, key: str) -> Pattern:
        entry = next(entry for entry in entries() if entry.key == key)
        language = self.text.language
        comments = (entry.description(language),)
        return replace(entry.pattern, name=entry.name(language), comments=comments)
