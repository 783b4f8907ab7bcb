"""Opening files, picking from a zip, and saving in any format."""

import re
from dataclasses import replace

from lifefield import limits
from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.clipboard import RLE_CELLS
from lifefield.app.keeping.reading import reading_of
from lifefield.app.shell.jobs import Slices
from lifefield.errors import LifeError
from lifefield.formats import WRITABLE, archive, dumps

SLOW_BYTES = 500_000
"""Reading is one long call, so past this size its progress is put up before it starts."""

_FORMATS = [
    {"key": key, "title": f"{format.title} ({format.extension})"}
    for key, format in WRITABLE.items()
]


class Files(Feature):
    _archive = b""
    _members: list[State] | None = None
    _last_format = _format = "rle"

    @command
    def choose(self) -> None:
        self.app.ask("choose_file")

    @command
    def offered(self, name: str, size: int) -> None:
        """A file was dropped or picked. Its bytes are fetched only if there are not too many."""
        if size > limits.FILE_BYTES:
            raise LifeError(
                "{name} is larger than {limit} MB, which is the limit.",
                name=name,
                limit=limits.FILE_BYTES >> 20,
            )
        self.app.ask("read_file")

    @command
    def unreadable(self, name: str) -> None:
        raise LifeError("{name} could not be read. If it is a folder, choose a file.", name=name)

    @command
    def open(self, name: str, data: bytes) -> None:
        self.app.panels.close_dialog()
        members = archive.pattern_names(data)
        if len(members) > 1:
            self._archive, self._members = data, [{"name": member} for member in members]
            self.app.panels.open_dialog("archive")
        else:
            self._start_opening(members[0] if members else name, data, None)

    @command
    def open_member(self, name: str) -> None:
        self._start_opening(name, self._archive, name)

    @command
    def offer_formats(self) -> None:
        too_large = self.app.board.pattern.population > RLE_CELLS
        self._format = "mc" if too_large else self._last_format
        self.app.panels.open_dialog("save")

    @command
    def save(self, format: str) -> None:
        pattern = self.app.board.pattern
        self.download(WRITABLE[format].extension, dumps(pattern, format).encode())
        self._last_format = format
        self.app.panels.close_dialog()

    def download(self, extension: str, data: bytes) -> None:
        """Hand the user a file that is named after the pattern."""
        stem = re.sub(r"[^\w-]+", "-", self.app.board.pattern.name).strip("-")[:80]
        self.app.ask("download", data, name=f"{stem or 'pattern'}{extension}")

    def clock(self) -> None:
        if self.app.panels.dialog != "archive":
            self._archive, self._members = b"", None

    def state(self) -> State:
        return {"members": self._members, "formats": _FORMATS, "format": self._format}

    def _start_opening(self, name: str, data: bytes, member: str | None) -> None:
        label = self.app.text("opening", name=name)
        self.app.jobs.start("open", label, self._opening(name, data, member), patience=0)

    def _opening(self, name: str, data: bytes, member: str | None) -> Slices:
        if len(data) > SLOW_BYTES:
            painted = self.app.now() + 0.05
            while self.app.now() < painted:
                yield None
        pattern, loss = reading_of(data, self.app.text, member)
        stem = name.rpartition("/")[2].removesuffix(".gz")
        self.app.board.open(replace(pattern, name=pattern.name or stem.rpartition(".")[0] or stem))
        self.app.panels.close_dialog()
        self.app.notices.add_warning(loss)
