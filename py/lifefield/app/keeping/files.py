"""Opening files, picking from a zip, and saving in any format."""

import re
from dataclasses import replace

from lifefield import limits
from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.reading import reading_of
from lifefield.app.keeping.snapshot import EXPORTED_RLE_CELLS
from lifefield.errors import LifeError
from lifefield.formats import WRITABLE, archive, dumps
from lifefield.work import Work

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
        self.host.request_effect("choose_file")

    @command
    def offered(self, name: str, size: int) -> None:
        """A file was dropped or picked. Its bytes are fetched only if there are not too many."""
        if size > limits.FILE_BYTES:
            raise LifeError(
                "{name} is larger than {limit} MB, which is the limit.",
                name=name,
                limit=limits.FILE_BYTES >> 20,
            )
        self.host.request_effect("read_file")

    @command
    def unreadable(self, name: str) -> None:
        raise LifeError("{name} could not be read. If it is a folder, choose a file.", name=name)

    @command
    def open(self, name: str, data: bytes) -> None:
        self.panels.close_dialog()
        members = archive.pattern_names(data)
        if len(members) > 1:
            self._archive, self._members = data, [{"name": member} for member in members]
            self.panels.open_dialog("archive")
        else:
            self._start_opening(members[0] if members else name, data, None)

    @command
    def open_member(self, name: str) -> None:
        self._start_opening(name, self._archive, name)

    @command
    def offer_formats(self) -> None:
        too_large = self.document.pattern.population > EXPORTED_RLE_CELLS
        self._format = "mc" if too_large else self._last_format
        self.panels.open_dialog("save")

    @command
    def save(self, format: str) -> None:
        pattern = self.document.pattern
        self.download(WRITABLE[format].extension, dumps(pattern, format).encode())
        self._last_format = format
        self.panels.close_dialog()

    def download(self, extension: str, data: bytes) -> None:
        """Hand the user a file that is named after the pattern."""
        stem = re.sub(r"[^\w-]+", "-", self.document.pattern.name).strip("-")[:80]
        self.host.request_effect("download", data, name=f"{stem or 'pattern'}{extension}")

    def clock(self) -> None:
        if self.panels.dialog != "archive":
            self._archive, self._members = b"", None

    def state(self) -> State:
        return {"members": self._members, "formats": _FORMATS, "format": self._format}

    def _start_opening(self, name: str, data: bytes, member: str | None) -> None:
        label = self.text("opening", name=name)
        self.jobs.start("open", label, self._opening(name, data, member), patience=0)

    def _opening(self, name: str, data: bytes, member: str | None) -> Work[None]:
        if len(data) > SLOW_BYTES:
            painted = self.now() + 0.05
            while self.now() < painted:
                yield None
        pattern, loss = reading_of(data, self.text, member)
        stem = name.rpartition("/")[2].removesuffix(".gz")
        self.document.open(replace(pattern, name=pattern.name or stem.rpartition(".")[0] or stem))
        self.panels.close_dialog()
        self.notices.add_warning(loss)
