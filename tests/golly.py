"""Golly's command-line program as an oracle, and the files that come with it."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path


@cache
def folder():
    """Where Golly keeps Patterns and Rules."""
    program = shutil.which("bgolly")
    assert program, "these tests need bgolly: apt-get install golly"
    return Path(program).resolve().parent.parent / "share" / "golly"


def advance(text, algorithm, generation, scratch, rules=None):
    """bgolly's cells at a generation, from their top left corner, and its spelling of the rule."""
    source, result = scratch / "in", scratch / "out.rle"
    source.write_text(text)
    result.unlink(missing_ok=True)
    rules = rules or folder() / "Rules"
    command = ["bgolly", "-a", algorithm, "-s", f"{rules}/", "-m", str(generation)]
    done = subprocess.run([*command, "-q", "-q", "-o", result, source], capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    header, body = result.read_text().split("\n", 1)
    return cells_of(body), header.partition("rule = ")[2]


def cells_of(body):
    cells, x, y = {}, 0, 0
    for count, symbol in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body.replace("\n", "")):
        count = int(count or 1)
        if symbol == "$":
            x, y = 0, y + count
            continue
        if symbol not in "b.":
            high = "pqrstuvwxy".index(symbol[0]) + 1 if len(symbol) == 2 else 0
            state = 1 if symbol == "o" else 24 * high + ord(symbol[-1]) - 64
            cells |= {(x + step, y): state for step in range(count)}
        x += count
    return cornered(cells)


def cornered(cells):
    left, top = (min((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in cells.items()}


def rle_of(cells, rule, generation=0):
    """A file for bgolly that owes nothing to the package's writer."""
    xs, ys = [x for x, _ in cells] or [0], [y for _, y in cells] or [0]

    def symbol(state):
        high, low = divmod(state - 1, 24)
        return ("", *"pqrstuvwxy")[high] + chr(65 + low) if state else "."

    rows = [
        "".join(symbol(cells.get((x, y), 0)) for x in range(min(xs), max(xs) + 1))
        for y in range(min(ys), max(ys) + 1)
    ]
    header = f"#CXRLE Pos={min(xs)},{min(ys)} Gen={generation}\nx = 0, y = 0, rule = {rule}\n"
    return header + "$\n".join(rows) + "!\n"


def convert(source, result):
    command = ["bgolly", "-a", "HashLife", "-m", "0", "-q", "-q", "-o", result, source]
    subprocess.run(command, capture_output=True, check=True)
