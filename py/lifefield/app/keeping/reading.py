"""A pattern from outside, with word of any cells that were lost in reading it."""

import re
from dataclasses import replace
from typing import NamedTuple

from lifefield.app.text import Catalogue, number
from lifefield.formats import loads
from lifefield.formats.rle import LEFT_OUT
from lifefield.pattern import Pattern


class Reading(NamedTuple):
    pattern: Pattern
    loss: str
    """In the user's language, and empty if every cell is there."""


def reading_of(content: str | bytes, text: Catalogue, member: str | None = None) -> Reading:
    pattern = loads(content, member)
    *comments, last = pattern.comments or ("",)
    if not (note := re.fullmatch(rf"([0-9]{{1,20}}) {re.escape(LEFT_OUT)}", last)):
        return Reading(pattern, "")
    loss = text("cells_left_out", count=number(int(note[1])))
    return Reading(replace(pattern, comments=(*comments, loss)), loss)
