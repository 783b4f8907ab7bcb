"""Life 1.05, which is pictures at positions, and Life 1.06, which is one live cell a line."""

import re
from array import array

import numpy as np

from lifefield.errors import LifeError
from lifefield.formats import tidy
from lifefield.formats.capacity import check_listed, check_two_states, check_written_size
from lifefield.formats.notes import Notes, labelled_lines, tag_of
from lifefield.pattern import Pattern
from lifefield.rules.moore import LIFE

SIGNATURE = r"\#Life[ \t]*1\.0[56]"
POINT = r"([-+]?[0-9]{1,18})[\s,]+([-+]?[0-9]{1,18})"


def is_blocks(text: str) -> bool:
    """Whether a text is Life 1.05 without its first line, as XLife writes it."""
    return re.search(r"(?m)^[ \t]*+#P(?:[ \t].*)?\n\s*+[.*]++[ \t]*+$", text) is not None


def read(text: str) -> Pattern:
    notes, coordinates = Notes(), array("q")
    signature = re.search(rf"(?im)^[ \t]*+{SIGNATURE}.*", text) or re.search(r"(?m)^[ \t]*+#", text)
    assert signature
    first_line = tidy.line_at(text, signature.start())
    point, left, y = re.compile(POINT), 0, 0
    for number, line in tidy.lines(text):
        if number < first_line:
            notes.take_comment(line)
        elif cell := point.fullmatch(line):
            coordinates.extend((int(cell[1]), int(cell[2])))
        elif line[0] == "#":
            left, y = take_comment(notes, line, number) or (left, y)
        elif re.fullmatch(r"[.*Oo]++", line):
            check_listed(len(coordinates) // 2 + len(line) - line.count("."))
            for mark in re.finditer(r"[^.]", line):
                coordinates.extend((left + mark.start(), y))
            y += 1
        else:
            cause = LifeError(
                "{text!r} is neither a row of . and * nor a pair of coordinates.",
                text=tidy.excerpt(line),
            )
            raise tidy.at_line(number, cause)
    if not coordinates:
        tidy.check_unjoined(line, number, cells=r" [.*]+$| -?[0-9]+ -?[0-9]+$")
    cells = np.frombuffer(coordinates, np.int64).reshape(-1, 2)
    return notes.pattern(Pattern.from_cells(cells).tree)


def take_comment(notes: Notes, line: str, number: int) -> tuple[int, int] | None:
    """Take note of a # line. One that opens a block gives the block's corner."""
    tag, words = tag_of(line)
    match tag.upper():
        case "P":
            if corner := re.fullmatch(POINT, words.strip() or "0 0"):
                return int(corner[1]), int(corner[2])
            raise tidy.at_line(number, LifeError("#P takes two whole numbers, x and y."))
        case "R":
            notes.take_rule(words, number)
        case "G" if words.isdecimal():
            notes.take_generation(words, number)
        case "N" if not words:
            notes.rule = LIFE
        case "D" | "C":
            notes.take_labelled(words)
        case "LIFE":
            pass
        case _:
            notes.take_tagged(line)
    return None


def write(pattern: Pattern) -> str:
    check_two_states(pattern, "life106")
    x, y, width, height = pattern.bounds or (0, 0, 0, 0)
    if max(-x, -y, x + width, y + height) > 2**31:
        raise LifeError("Life 1.06 holds coordinates up to 2^31. Save this pattern as macrocell.")
    lines = ["#Life 1.06", *(f"#D {comment}".rstrip() for comment in labelled_lines(pattern))]
    lines += [f"#R {pattern.rule}"] if pattern.rule != LIFE or not pattern else []
    lines += [f"#G {pattern.generation}"] if pattern.generation else []
    check_written_size(len("0 0\n") * pattern.population)
    cells = pattern.cells()[:, :2]
    blocks = (cells[start : start + 2**16] for start in range(0, len(cells), 2**16))
    points = ("%d %d\n" * len(block) % tuple(block.ravel().tolist()) for block in blocks)
    return "\n".join([*lines, "".join(points)])
