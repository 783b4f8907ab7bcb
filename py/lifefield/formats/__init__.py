"""Patterns from files and text, and back. A format is found by content, never by a file's name."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from lifefield.errors import LifeError
from lifefield.formats import archive, lif, macrocell, picture, rle, tables, tidy
from lifefield.formats.capacity import check_file_size, check_written_size
from lifefield.formats.detect import reader_of
from lifefield.formats.notes import Notes
from lifefield.formats.text import each
from lifefield.pattern import Pattern
from lifefield.rules.parse import keeping_table
from lifefield.rules.tables.shelf import NOWHERE, Nearby, Source
from lifefield.work import Work, finished


class Format(NamedTuple):
    title: str
    extension: str
    write: Callable[[Pattern], Work[list[str]]]
    """Gives the text in pieces."""
    table_mark: str
    """What stands before each line of a rule table."""


class Reading(NamedTuple):
    """A pattern, and what its file held besides."""

    pattern: Pattern
    cells_left_out: int
    """Those that did not fit the pattern's own grid."""
    has_more: bool
    """Whether another pattern follows in the same text."""
    names_rule: bool
    """If not, the pattern was taken to be for Life."""

    @property
    def losses(self) -> tuple[str, ...]:
        cells = f"{self.cells_left_out} cells did not fit the grid and were left out."
        more = "The text held more than one pattern. Only the first was read."
        return (cells,) * bool(self.cells_left_out) + (more,) * self.has_more

    @property
    def annotated(self) -> Pattern:
        """The pattern, with the losses as its last comments."""
        return replace(self.pattern, comments=self.pattern.comments + self.losses)


WRITABLE = {
    "rle": Format("RLE", ".rle", rle.write, ""),
    "mc": Format("Macrocell", ".mc", macrocell.write, "#@ "),
    "cells": Format("Plaintext", ".cells", picture.write_plaintext, "!@ "),
    "life106": Format("Life 1.06", ".lif", lif.write, "#@ "),
    "text": Format("・〇", ".txt", picture.write_text, "!@ "),
}


def load(path: str | PathLike[str], member: str | None = None) -> Pattern:
    """The pattern in a file. `member` names one of several in a zip."""
    return finished(reading_in_full(content_of(path), member, beside(path))).annotated


def beside(path: str | PathLike[str]) -> Nearby:
    return Nearby(folder=Path(path).parent)


def load_rule(path: str | PathLike[str]) -> str:
    """Read a .rule file. Gives its name, which from now on works wherever a rule does."""
    return finished(keeping_tables(content_of(path)))[0]


def keeping_tables(content: str | bytes) -> Work[list[str]]:
    """`load_rule` in slices, for all the tables in a text or a file."""
    check_file_size(len(content))
    if not isinstance(content, str):
        content = yield from archive.unpacked(content, None)
    sources = yield from tables_in(content)
    if not sources:
        raise LifeError("There is no rule table here: one begins with @RULE and its name.")
    for source in sources.values():
        yield from keeping_table(source)
    return list(sources)


def tables_in(content: str | bytes) -> Work[dict[str, Source]]:
    return (yield from tables.taken_out((yield from tidy.tidied(content))))[1]


def content_of(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return finished(archive.read_all(file))
    except OSError as error:
        raise LifeError("Cannot read {path}: {cause}.", path=path, cause=error.strerror) from error


def loads(content: str | bytes, member: str | None = None) -> Pattern:
    """The pattern in a text, or in the bytes of a file. `member` names one of several in a zip."""
    return finished(reading(content, member))


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The pattern as "rle", "mc" (macrocell), "cells" (plaintext), "life106" or "text" (・〇)."""
    return finished(writing(pattern, format))


def reading(content: str | bytes, member: str | None = None) -> Work[Pattern]:
    """`loads` in slices."""
    return (yield from reading_in_full(content, member)).annotated


def reading_in_full(
    content: str | bytes, member: str | None = None, nearby: Nearby = NOWHERE
) -> Work[Reading]:
    try:
        check_file_size(len(content))
        zipped = dict[str, Source]()
        if not isinstance(content, str):
            for file in (yield from archive.tables_in(bytes(content))):
                zipped |= yield from tables_in(file)
            content = yield from archive.unpacked(bytes(content), member)
        text, sources = yield from tables.taken_out((yield from tidy.tidied(content)))
        tables.check_not_alone(text, sources)
        own = yield from tables.for_pattern(text, zipped | sources)
        notes = Notes(nearby=nearby._replace(own={**nearby.own, **own}))
        pattern = yield from reader_of(text.opening)(text, notes)
        return Reading(pattern, notes.cells_left_out, notes.has_more, notes.names_rule)
    except MemoryError:
        raise LifeError("There is not enough memory to read this pattern.") from None


def writing(pattern: Pattern, format: str = "rle") -> Work[str]:
    """`dumps` in slices."""
    if format not in WRITABLE:
        raise LifeError(
            "There is no format called {format!r}. Choose from {formats}.",
            format=format,
            formats=", ".join(WRITABLE),
        )
    try:
        pieces = yield from WRITABLE[format].write(pattern)
        pieces += tables.lines_of(pattern.rule, WRITABLE[format].table_mark)
        check_written_size(sum((yield from each(bytes_in, pieces))))
        return "".join(pieces)
    except MemoryError:
        raise LifeError(
            "There is not enough memory to write this pattern. Try macrocell."
        ) from None


def bytes_in(text: str) -> int:
    return len(text if text.isascii() else text.encode())
