"""RLE: comments, a header with the size and the rule, and then runs of cells up to a `!`."""

import re

from lifefield.errors import LifeError
from lifefield.formats import rle_writer, runs, tidy
from lifefield.formats.header import Header, end_of, header_of, is_rule
from lifefield.formats.notes import Notes, integer, tag_of, tagged_lines
from lifefield.pattern import Pattern
from lifefield.rules.grid import Grid
from lifefield.rules.lattice import Point

LEFT_OUT = "cells did not fit the grid and were left out."
"""After their number, this is the last comment of a pattern that was cut to its grid."""


def read(text: str) -> Pattern:
    header, notes = header_of(tidy.opening(text)), Notes()
    assert header
    body, comments, rest = parts_of(text[header.end :])
    first_line = tidy.line_at(text, header.end)
    position = take_lines(notes, text[: header.start], 1, header)
    if header.rule:
        notes.take_rule(header.rule, tidy.line_at(text, header.start))
    position = take_lines(notes, comments, first_line, header) or position
    if re.search(r"(?m)^@(TABLE|TREE)", rest) and re.fullmatch(r"[\w-]+(:.*)?", header.rule):
        raise LifeError(
            "{rule} is a rule table, and those are not supported yet.", rule=header.rule
        )
    if notes.rule.states == 2 and "O" in body and "A" not in body:
        body = body.lower()
    grid = notes.rule.grid
    cells = runs.read(body, notes.rule, first_line, grid.width, grid.height)
    if not rest:
        check_whole(body, cells.rows, header, first_line)
    if cells.dropped:
        notes.take_comment(f"{cells.dropped} {LEFT_OUT}")
    return notes.pattern(cells.tree).shift(*(position or corner_in(grid, header)))


def corner_in(grid: Grid, header: Header) -> Point:
    """Golly centres the header's rectangle in a grid that it fits, and else fills from a corner."""
    sides = (header.width, grid.width), (header.height, grid.height)
    if grid.bounded and all(0 < side <= (room or side) for side, room in sides):
        return -(header.width // 2), -(header.height // 2)
    return grid.left, grid.top


def take_lines(notes: Notes, text: str, first_line: int, header: Header) -> Point | None:
    """Take note of comments and titles. Gives the position, if they hold one."""
    position = None
    for number, line in tidy.lines(text, first_line):
        if not line.startswith("#"):
            notes.take_comment(line) if header.rule else notes.take_title(line, number)
            continue
        tag, words = tag_of(line)
        if tag.upper() == "CXRLE":
            position = take_extension(notes, words, number) or position
        elif tag in ("P", "R") and re.fullmatch(r"[-+0-9\s]*", words):
            pass  # Other programs' positions, which Golly ignores.
        elif tag == "r" or (tag == "R" and not header.rule and is_rule(words)):
            notes.take_rule(words, number)
        else:
            notes.take_tagged(line)
    return position


def take_extension(notes: Notes, words: str, line: int) -> Point | None:
    if generation := re.search(r"(?i)gen\s*=\s*(\S*)", words):
        notes.take_generation(generation[1], line)
    if position := re.search(r"(?i)pos\s*=\s*([^\s,]*)\s*,?\s*([^\s,]*)", words):
        with tidy.on_line(line):
            return integer(position[1]), integer(position[2])
    return None


def parts_of(text: str) -> tuple[str, str, str]:
    """The runs and the comments among them, each on their own lines, and the rest from the `!`."""
    body = text.partition("!")[0]
    if "#" not in body:
        return body, "", text[len(body) :]
    end = end_of(r"(?m)(?:^[ \t]*+#.*|[^!\n]++|\n)*+", text, 0)
    body = re.sub(r"(?m)^[ \t]*+#.*", "", text[:end])
    return body, re.sub(r"(?m)^[ \t]*+[^#\n].*", "", text[:end]), text[end:]


def check_whole(body: str, rows: int, header: Header, first_line: int) -> None:
    """Runs without a closing `!` were pasted carelessly, or else their file is cut off."""
    body = body.rstrip()
    if re.match("[0-9p-w]", body[-1:]):
        cause = LifeError("The pattern is cut off in the middle of a run.")
        raise tidy.at_line(first_line + body.count("\n"), cause)
    if rows < header.height:
        raise LifeError(
            "The pattern is cut off: it has no closing ! and only {rows} of its {height} rows.",
            rows=rows,
            height=header.height,
        )


def write(pattern: Pattern) -> str:
    x, y, width, height = pattern.bounds or (0, 0, 0, 0)
    grid = pattern.rule.grid
    if width > (grid.width or width) or height > (grid.height or height):
        raise LifeError(
            "RLE cannot hold a pattern that is larger than its grid. Save it as macrocell."
        )
    extension = [f"Pos={x},{y}"] if x or y or grid.bounded else []
    extension += [f"Gen={pattern.generation}"] if pattern.generation else []
    lines = [" ".join(["#CXRLE", *extension])] if extension else []
    lines += [*tagged_lines(pattern), f"x = {width}, y = {height}, rule = {pattern.rule}"]
    return "\n".join([*lines, rle_writer.body(pattern)])
