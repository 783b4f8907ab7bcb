"""apgcodes, Catagolue's names for objects, such as xq4_153 for the glider.

After the `_` come strips five rows high, with `z` between them. Each of 0-9 and a-v is a column of
a strip, lowest bit on top; w, x and y0 to yz stand for 2, 3 and 4 to 39 empty columns.
"""

import re
from collections import defaultdict
from collections.abc import Iterable

from lifefield.errors import LifeError
from lifefield.formats import tidy
from lifefield.formats.notes import Notes
from lifefield.formats.text import Text, each
from lifefield.pattern import Pattern
from lifefield.rules.lattice import Point
from lifefield.work import Work

ADDRESS = r"(?:https?://\S{1,200}?/object/)?"
SIGNATURE = rf"{ADDRESS}(?:x[spq][0-9]+|yl[0-9]+|ov|zz)_\S+[ \t]*$"
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
GAPS = {"w": 2, "x": 3} | {f"y{digit}": 4 + value for value, digit in enumerate(DIGITS)}
LONGEST = 100_000


def read(text: Text, notes: Notes) -> Work[Pattern]:
    """The object that a code names, under the rule that follows it in Catagolue's addresses."""
    opening = text.opening
    found = re.search(rf"(?im)^[ \t]*+(?={SIGNATURE}){ADDRESS}", opening)
    assert found
    words = yield from each(lambda piece: "".join(piece.split()), text.after(found.end()))
    code, _, rule = "".join(words).partition("/")
    line = tidy.line_at(opening, found.end())
    for number, title in tidy.lines(opening[: found.start()]):
        notes.take_title(title, number)
    if rule:
        notes.take_rule(rule.partition("/")[0], line)
    with tidy.on_line(line):
        return notes.pattern(Pattern.from_cells(decode(code)).tree)


def decode(code: str) -> list[Point]:
    """The live cells (x, y) of a whole code, prefix included."""
    prefix, _, strips = code.lower().partition("_")
    shown = tidy.excerpt(code)
    if not re.fullmatch(r"x[spq][0-9]{1,30}", prefix):
        raise LifeError(
            "The apgcode {code} names a kind of object, and holds no cells.", code=shown
        )
    if "_" in strips:
        raise LifeError("apgcodes with more than two states are not supported yet.")
    if len(strips) <= LONGEST and re.fullmatch(r"(?:y[0-9a-z]|[0-9a-xz])++", strips):
        cells = cells_of(strips)
        if prefix[1] != "s" or int(prefix[2:]) == len(cells):
            return cells
    raise LifeError("The apgcode {code} is cut off or damaged.", code=shown)


def cells_of(strips: str) -> list[Point]:
    cells: list[Point] = []
    x = y = 0
    for item in re.findall("y?.", strips):
        if item == "z":
            x, y = 0, y + 5
        elif item in GAPS:
            x += GAPS[item]
        else:
            cells += [(x, y + row) for row in range(5) if DIGITS.index(item) >> row & 1]
            x += 1
    return cells


def encode(cells: Iterable[Point]) -> str:
    """What follows the `_`, for live cells (x, y) as they are turned, wherever they lie."""
    points = list(cells)
    if not points:
        return "0"
    left, top = min(x for x, _ in points), min(y for _, y in points)
    strips: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for x, y in points:
        strip, row = divmod(y - top, 5)
        strips[strip][x - left] |= 1 << row
    return "z".join(strip_code(strips.get(strip, {})) for strip in range(max(strips) + 1))


def strip_code(columns: dict[int, int]) -> str:
    code, end = [], 0
    for x in sorted(columns):
        long_gaps, gap = divmod(x - end, 39)
        short_gap = ("", "0", "w", "x")[gap] if gap < 4 else "y" + DIGITS[gap - 4]
        code.append("yz" * long_gaps + short_gap + DIGITS[columns[x]])
        end = x + 1
    return "".join(code)
