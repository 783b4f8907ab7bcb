"""What an apgcode says of its object, and rows of objects as a table or as CSV."""

import csv
import io
import re
from typing import NamedTuple

from lifefield.analysis.answer import table
from lifefield.analysis.cycles import cycle_of
from lifefield.analysis.names import entry_for_object
from lifefield.analysis.objects import orbit_of
from lifefield.analysis.reports import inert
from lifefield.errors import LifeError
from lifefield.formats.apgcode import decode
from lifefield.library import Entry
from lifefield.pattern import Pattern
from lifefield.work import Work, finished

KINDS = {"s": "still life", "p": "oscillator", "q": "spaceship"}
LONGEST_NAMED = 1000


class Row(NamedTuple):
    number: int
    name: str
    kind: str
    period: int
    apgcode: str
    seeds: list[str]


def kind_and_period(code: str) -> tuple[str, int]:
    if not (found := re.match(r"(?:x|ov_)([spq])([0-9]{1,9})", code)):
        return "", 0
    return KINDS[found[1]], 1 if found[1] == "s" else int(found[2])


def entry_for_code(code: str, rule: str) -> Work[Entry | None]:
    try:
        pattern = Pattern.from_cells(decode(code), rule)
    except LifeError:  # It is too wide for its code to hold its cells.
        return None
    cycle = yield from cycle_of(pattern, min(kind_and_period(code)[1], LONGEST_NAMED))
    orbit = cycle and (yield from orbit_of(pattern, cycle))
    return (yield from entry_for_object(orbit)) if orbit else None


def row_for(code: str, rule: str, count: int, seeds: list[str]) -> Row:
    entry = finished(entry_for_code(code, rule))
    return Row(count, entry.name() if entry else "", *kind_and_period(code), code, seeds)


def rows_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(("count", "name", "kind", "period", "apgcode", "samples"))
    for *facts, seeds in rows:
        writer.writerow(map(inert, (*facts, " ".join(seeds))))
    return text.getvalue()


def rows_table(rows: list[Row]) -> str:
    width = max(len("Count"), len(f"{rows[0].number:,}"))
    heading = "Count".rjust(width), "Name", "Kind", "Period", "First soup", "apgcode"
    lines = [
        (f"{count:>{width},}", name, kind, f"{period:,}", "".join(seeds[:1]), code)
        for count, name, kind, period, code, seeds in rows
    ]
    return table([heading, *lines])
