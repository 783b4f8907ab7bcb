"""Cells drawn as text: plaintext (.cells) under its `!` comments, bare pictures, and ・〇."""

import re
from textwrap import dedent

import numpy as np

from lifefield.errors import LifeError
from lifefield.formats import runs, tidy
from lifefield.formats.capacity import check_two_states, check_written_size
from lifefield.formats.notes import Notes, integer, label_of, labelled_lines
from lifefield.pattern import Pattern
from lifefield.rules.moore import LIFE

DEAD = ".,_・·･□⬜"
LIVE = "Oo*Xx#@〇○●◯■█⬛"
BLANKS = " \t\ufe0f"
ROW = f"[{DEAD}{LIVE}{BLANKS}]*+"

AS_RUNS = str.maketrans(dict.fromkeys(DEAD + " ", ".") | dict.fromkeys(LIVE, "A"))


def is_picture(text: str) -> bool:
    """Whether rows follow the comments. Under a title there must be several, so prose is none."""
    head, rows = head_and_rows(text)
    first = next(tidy.lines(text))[1]
    if not rows.strip():
        return first.startswith("!") and all(line[0] == "!" for _, line in tidy.lines(head))
    if all(line[0] in "!#" for _, line in tidy.lines(head)):
        return bool(re.search(f"[{DEAD}{LIVE}]", rows))
    has_two_rows = re.match(rf"(?m)\s*+{ROW}\n\s*+(?=\S){ROW}$", rows)
    return bool(has_two_rows and re.search(f"[{LIVE}]", rows))


def head_and_rows(text: str) -> tuple[str, str]:
    """The comments and titles, and everything from the first line that is mostly marks."""
    hashes_are_comments = re.search(r"(?m)^[ \t]*+#+[ \t]*+[^\s#.]", text) is not None
    start = 0
    for line in re.finditer(r"(?m)^[ \t]*+(\S.*)\n?", text):
        is_comment = line[1][0] == "!" or (line[1][0] == "#" and hashes_are_comments)
        if not (is_comment or is_title(line[1])):
            break
        start = line.end()
    return text[:start], text[start:]


def is_title(line: str) -> bool:
    """Words or an underline. A row with a slip in it is neither, and will be refused."""
    marks = "".join(line[:200].split())
    others = re.sub(f"[{DEAD}{LIVE}{BLANKS}]", "", marks)
    return others == marks or (2 * len(others) >= len(marks) and any(map(str.isalpha, others)))


def read(text: str) -> Pattern:
    head, rows = head_and_rows(text)
    notes, position = notes_of(head)
    first_line = tidy.line_at(text, len(head))
    is_plaintext = head.lstrip().startswith("!")
    if is_plaintext and "\n" not in text.strip():
        tidy.check_unjoined(head.strip(), 1, cells=r" [.O]{3,} [.O]{3,}$")
    if "!" in rows:
        comment = re.compile(r"(?m)^[ \t]*+!(.*)\n?")
        for found in comment.finditer(rows):
            notes.take_comment(found[1])
        rows = comment.sub("", rows)
    if stray := re.search(f"[^{DEAD}{LIVE}{BLANKS}\n]", rows):
        cause = LifeError("{mark!r} is neither a dead cell nor a live one.", mark=stray[0])
        raise tidy.at_line(first_line + rows.count("\n", 0, stray.start()), cause)
    if not is_plaintext:
        rows = rows[rows.rfind("\n", 0, len(rows) - len(rows.lstrip())) + 1 :]
    if re.fullmatch(r"(?:.++\n\n){2,}+", head + "\n") and not re.search(r"\S\n *\S", rows):
        rows = rows[1:].replace("\n\n", "\n")  # Comments and rows alike are double-spaced.
    body = without_blanks(rows).translate(AS_RUNS).replace("\n", "$\n")
    return notes.pattern(runs.read(body, LIFE, first_line).tree).shift(*position)


def without_blanks(rows: str) -> str:
    """Rows in which a blank can only be a dead cell."""
    rows = rows.replace("\ufe0f", "")
    if not re.search(f"[{DEAD}]", rows):
        return dedent(rows.expandtabs())
    if not re.search(r"\S[ \t]++\S", rows) or not re.search(r"\S\S", rows):
        return rows.replace(" ", "").replace("\t", "")  # Indentation, or a gap after each cell.
    pieces = rows.split()
    if "\n" in rows.strip():
        return dedent(rows.expandtabs())
    if len(set(map(len, pieces))) > 1:
        raise tidy.lines_joined()
    return "\n".join(pieces)


def notes_of(head: str) -> tuple[Notes, tuple[int, int]]:
    notes, position = Notes(), (0, 0)
    for number, line in tidy.lines(head):
        words = line[1:] if line[0] in "!#" else line
        label, value = label_of(words)
        if label == "rule":
            notes.take_rule(value, number)
        elif line[0] == "#" and re.match("[rR] .*/", words):
            notes.take_rule(words[2:], number)
        elif label == "generation" and value.isdecimal():
            notes.take_generation(value, number)
        elif label == "position" and re.fullmatch(r"-?[0-9]+, ?-?[0-9]+", value):
            x, y = map(integer, value.split(","))
            position = x, y
        elif line[0] not in "!#" and not label:
            notes.take_title(line, number)
        elif line[0] == "#" and not label:
            notes.take_tagged(line)
        else:
            notes.take_labelled(words)
    return notes, position


def write_plaintext(pattern: Pattern) -> str:
    check_two_states(pattern, "cells")
    # Without a comment on top, Golly would skip empty rows.
    comments = labelled_lines(pattern) + rule_lines(pattern) or [""]
    return "".join(f"!{comment}\n" for comment in comments) + drawn(pattern)


def write_text(pattern: Pattern) -> str:
    check_two_states(pattern, "text")
    if pattern.bounds:
        check_written_size(3 * pattern.bounds.width * pattern.bounds.height)
    rows = (drawn(pattern) or ".\n").replace(".", "・").replace("O", "〇")
    return "".join(f"!{comment}\n" for comment in rule_lines(pattern)) + rows


def rule_lines(pattern: Pattern) -> list[str]:
    """What a picture needs to run as it did: nothing under Life."""
    rule, bounds = pattern.rule, pattern.bounds
    lines = [f"Rule: {rule}"] if rule != LIFE else []
    if rule.grid.bounded and bounds:
        lines.append(f"Position: {bounds.x},{bounds.y}")
    if rule.inverted or rule.time_period > 1:
        lines.append(f"Generation: {pattern.generation}")  # B0 rules alternate.
    return lines


def drawn(pattern: Pattern) -> str:
    if not pattern.bounds:
        return ""
    _, _, width, height = pattern.bounds
    check_written_size((width + 1) * height)
    marks = np.full((height, width + 1), ord("\n"), np.uint8)
    marks[:, :-1] = pattern.to_array() * np.uint8(ord("O") - ord(".")) + np.uint8(ord("."))
    return marks.tobytes().decode()
