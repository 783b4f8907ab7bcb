"""The library tab: well-known patterns, the user's own, and boards from earlier visits."""

import math
from collections.abc import Callable
from dataclasses import replace

from lifefield.app.document.comments import FROM_LIBRARY
from lifefield.app.editing.stamp import Stamp
from lifefield.app.feature import Feature, Host, Memo, State, command
from lifefield.app.keeping.autosave import Autosave
from lifefield.app.keeping.records import BOARD, PATTERN, listed, record_of
from lifefield.app.keeping.snapshot import Snapshot, packing, reading_stored
from lifefield.app.shell.jobs import SLICE
from lifefield.app.shell.storage import new_key
from lifefield.app.text import number
from lifefield.app.view.thumbnails import thumbnail
from lifefield.errors import LifeError
from lifefield.library import CATEGORIES, entries, search
from lifefield.pattern import Pattern
from lifefield.work import Work, in_slices

SAVED, RECENT = PATTERN, BOARD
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
        self._ask_to_persist()

    @command
    def show_shelf(self, name: str) -> None:
        self._query, self._shelf, self._shelf_was_chosen = "", name, False
        self.panels.open_tab("library")
        self._ask_to_persist()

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
        self._start_reading(key, data, self._open_snapshot)

    @command
    def stamp_stored(self, key: str, data: bytes | None = None) -> None:
        self._start_reading(key, data, lambda snapshot: self.floating.hold(snapshot.likeness))

    @command
    def save(self, name: str) -> None:
        """Keep the selection, or without one the whole pattern."""
        bounds = self.document.subject
        if not (bounds and (pattern := self.document.pattern.crop(*bounds))):
            raise LifeError("There are no live cells to save.")
        pattern = replace(pattern, name=" ".join(name.split()))
        snapshot = replace(self.autosave.snapshot(), pattern=pattern, start=None, playing=False)
        self.panels.close_dialog()
        key = new_key(SAVED)
        self.jobs.start(key, self.text("autosaving"), in_slices(self._saving(key, snapshot), SLICE))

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
        promise = "library.persistent" if self.storage.persistent else "library.not_persistent"
        safety = self.text(promise) if self._shelf in (SAVED, RECENT) else ""
        return self._listing.get(source, self._listed) | {"safety": safety}

    def _ask_to_persist(self) -> None:
        """The stored shelves say whether the browser has agreed."""
        if self._shelf in (SAVED, RECENT) and listed(self.storage, self._shelf):
            self.storage.ask_to_persist()

    def _start_reading(self, key: str, data: bytes | None, use: Callable[[Snapshot], None]) -> None:
        def reading() -> Work[None]:
            snapshot = yield from reading_stored(data)
            self._make_room()
            use(snapshot)

        name = self.storage.records.get(key, {}).get("name") or self.text("untitled")
        self.jobs.start("open", self.text("opening", name=name), in_slices(reading(), SLICE))

    def _open_snapshot(self, snapshot: Snapshot) -> None:
        self.document.open(snapshot.likeness, snapshot.start)
        self.autosave.mark_as_borrowed()

    def _saving(self, key: str, snapshot: Snapshot) -> Work[None]:
        data = yield from packing(snapshot, level=1)
        self.storage.write(
            key,
            record_of(snapshot.pattern),
            data,
            then=lambda: self.show_shelf(SAVED),
            otherwise=lambda: self.notices.say(self.text("library.not_saved"), warning=True),
        )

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
        records = {key: it for shelf in shelves for key, it in listed(storage, shelf).items()}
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
        ]

    def _drawing(self) -> Work[None]:
        for entry in entries():
            self._pictures[entry.key] = thumbnail(entry.pattern)
            yield None

    def _pattern(self, key: str) -> Pattern:
        entry = next(entry for entry in entries() if entry.key == key)
        language = self.text.language
        comments = (entry.description(language), FROM_LIBRARY)
        return replace(entry.pattern, name=entry.name(language), comments=comments)
