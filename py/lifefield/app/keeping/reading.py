"""A pattern from outside, with word of any cells that were lost in reading it."""

import re
from dataclasses import replace

from lifefield.app.text import Catalogue, number
from lifefield.formats import loads
from lifefield.formats.rle import LEFT_OUT
from lifefield.pattern import Pattern


def reading_of(
    content: str | bytes, text: Catalogue, member: str | None = None
) -> tuple[Pattern, str]:
    """The word is in the user's language, and empty if every cell is there."""
    pattern = loads(content, member)
    *comments, last = pattern.comments or ("",)
    if not (note := re.fullmatch(rf"([0-9]{{1,20}}) {re.escape(LEFT_OUT)}", last)):
        return pattern, ""
    loss = text("cells_left_out", count=number(int(note[1])))
    return replace(pattern, comments=(*comments, loss)), loss
