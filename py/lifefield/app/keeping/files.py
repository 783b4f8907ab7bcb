"""Opening files, picking from a zip, and saving in any format."""

from dataclasses import replace

from lifefield import export, limits
from lifefield.app.feature import Feature, State, command
from lifefield.app.keeping.reading import reading_of
from lifefield.app.keeping.records import INDEX, file_stem
from lifefield.app.keeping.snapshot import EXPORTED_RLE_CELLS
from lifefield.app.keeping.tables import Tables
from lifefield.app.shell.jobs import SLICE
from lifefield.errors import LifeError
from lifefield.formats import WRITABLE, archive, writing
from lifefield.work import Work, in_slices

MEDIA_TYPES = export.MEDIA_TYPES | {"csv": "text/csv", "txt": "text/plain"}
"""Pattern files have none, and go as plain bytes: to anything like text, a phone adds ".txt"."""

_FORMATS = [
    {"key": key, "title": f"{format.title} ({format.extension})"}
    for key, format in WRITABLE.items()
]


class Files(Feature):
    tables: Tables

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
        if members and (index := index_of_saved_work(data)):
            from lifefield.app.keeping.backup import Backup

            self.host.feature(Backup).restore(data, index)
        elif len(members) > 1:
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
        self.jobs.start("file", self.text("writing_file"), in_slices(self._saving(format), SLICE))

    def download(self, extension: str, data: bytes, name: str | None = None) -> None:
        """Hand the user a file, by default named after the pattern on the board."""
        stem = file_stem(self.document.pattern.name if name is None else name)
        media_type = MEDIA_TYPES.get(extension.rpartition(".")[2], "application/octet-stream")
        self.host.request_effect("download", data, name=stem + extension, type=media_type)

    def clock(self) -> None:
        if self.panels.dialog != "archive":
            self._archive, self._members = b"", None

    def state(self) -> State:
        return {"members": self._members, "formats": _FORMATS, "format": self._format}

    def _saving(self, format: str) -> Work[None]:
        pattern = self.document.pattern
        text = yield from self.jobs.behind_dialog("save", writing(pattern, format))
        self.download(WRITABLE[format].extension, text.encode(), pattern.name)
        self._last_format = format

    def _start_opening(self, name: str, data: bytes, member: str | None) -> None:
        work = self.tables.supplying(lambda: self._opening(name, data, member), data)
        self.jobs.start("open", self.text("opening", name=name), in_slices(work, SLICE))

    def _opening(self, name: str, data: bytes, member: str | None) -> Work[None]:
        work = reading_of(data, self.text, member)
        pattern, loss = yield from self.jobs.behind_dialog("archive", work)
        stem = name.rpartition("/")[2].removesuffix(".gz")
        self.document.open(replace(pattern, name=pattern.name or stem.rpartition(".")[0] or stem))
        self.notices.add_warning(loss)


def index_of_saved_work(content: bytes) -> str | None:
    """It may be in a folder, if the zip was unpacked and packed again."""
    with archive.opened_zip(content) as zipped:
        return next((name for name in zipped.namelist() if f"/{name}".endswith(f"/{INDEX}")), None)
