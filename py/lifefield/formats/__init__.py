"""Patterns from files and text, and back. A format is found by content, never by a file's name."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from lifefield.errors import LifeError
from lifefield.formats import archive, lif, macrocell, picture, rle, tidy
from lifefield.formats.capacity import check_file_size, check_written_size
from lifefield.formats.detect import reader_of
from lifefield.pattern import Pattern
from lifefield.work import Work, finished


class Format(NamedTuple):
    title: str
    extension: str
    write: Callable[[Pattern], str]


WRITABLE = {
    "rle": Format("RLE", ".rle", rle.write),
    "mc": Format("Macrocell", ".mc", macrocell.write),
    "cells": Format("Plaintext", ".cells", picture.write_plaintext),
    "life106": Format("Life 1.06", ".lif", lif.write),
    "text": Format("・〇", ".txt", picture.write_text),
}


def load(path: str | PathLike[str], member: str | None = None) -> Pattern:
    """The pattern in a file. `member` names one of several in a zip."""
    try:
        with Path(path).open("rb") as file:
            content = archive.read_all(file)
    except OSError as error:
        raise LifeError("Cannot read {path}: {cause}.", path=path, cause=error.strerror) from error
    return loads(content, member)


def loads(content: str | bytes, member: str | None = None) -> Pattern:
    """The pattern in a text, or in the bytes of a file. `member` names one of several in a zip."""
    return finished(reading(content, member))


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The pattern as "rle", "mc" (macrocell), "cells" (plaintext), "life106" or "text" (・〇)."""
    return finished(writing(pattern, format))


def reading(content: str | bytes, member: str | None = None) -> Work[Pattern]:
    """`loads` in slices."""
    yield from ()
    try:
        check_file_size(len(content))
        if not isinstance(content, str):
            content = tidy.decoded(archive.unpacked(bytes(content), member))
        text = tidy.mended(content)
        return reader_of(text)(text)
    except MemoryError:
        raise LifeError("There is not enough memory to read this pattern.") from None


def writing(pattern: Pattern, format: str = "rle") -> Work[str]:
    """`dumps` in slices."""
    yield from ()
    if format not in WRITABLE:
        raise LifeError(
            "There is no format called {format!r}. Choose from {formats}.",
            format=format,
            formats=", ".join(WRITABLE),
        )
    try:
        text = WRITABLE[format].write(pattern)
    except MemoryError:
        raise LifeError(
            "There is not enough memory to write this pattern. Try macrocell."
        ) from None
    check_written_size(len(text))
    return text
