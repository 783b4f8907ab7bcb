"""Which format a text is in. What resembles none is refused, never read as cells."""

import re
from collections.abc import Callable

from lifefield.errors import LifeError
from lifefield.formats import apgcode, dblife, header, lif, macrocell, mcell, picture, rle, tidy
from lifefield.formats.notes import Notes
from lifefield.formats.text import Text
from lifefield.pattern import Pattern
from lifefield.work import Work

Reader = Callable[[Text, Notes], Work[Pattern]]

SIGNATURES: list[tuple[str, Reader]] = [
    (header.SIGNATURE, rle.read),
    (macrocell.SIGNATURE, macrocell.read),
    (mcell.SIGNATURE, mcell.read),
    (lif.SIGNATURE, lif.read),
    (apgcode.SIGNATURE, apgcode.read),
]
"""A line that starts so gives the format away. Whatever stands above it is a title."""


def reader_of(text: str) -> Reader:
    """For a text with this opening."""
    if not text.strip():
        raise LifeError("There is no pattern here: the text is empty.")
    any_of = "|".join(f"(?P<is{index}>{start})" for index, (start, _) in enumerate(SIGNATURES))
    if found := re.search(rf"(?im)^[ \t]*+(?:{any_of})", text):
        assert found.lastgroup
        reader = SIGNATURES[int(found.lastgroup.removeprefix("is"))][1]
        # A # line can also be a comment that an RLE file has kept from an older format.
        is_comment = found[0].lstrip().startswith("#") and header.header_line(text)
        return rle.read if is_comment else reader
    if lif.is_blocks(text):
        return lif.read
    if dblife.is_dblife(text):
        return dblife.read
    if header.header_of(text):
        return rle.read
    if lif.is_list(text):
        return lif.read
    if picture.is_picture(text):
        return picture.read
    number, line = next(
        ((number, line) for number, line in tidy.lines(text) if line[0] not in "#!"),
        next(tidy.lines(text)),
    )
    raise tidy.at_line(
        number,
        LifeError(
            "{text!r} is not a pattern. Lifefield reads RLE, macrocell, plaintext, Life 1.05 and "
            "1.06, MCell and apgcodes.",
            text=tidy.excerpt(line),
        ),
    )
