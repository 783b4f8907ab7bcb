"""Writing the body of RLE, straight from the tree and row by row, without listing its cells."""

import numpy as np

from lifefield.engine.memory.layout import (
    HEADER,
    LEAF_LEVEL,
    SCRATCH,
    Node,
    children,
    kind_of,
    rows,
)
from lifefield.engine.memory.operations import sliced
from lifefield.engine.memory.store import STORE
from lifefield.errors import LifeError
from lifefield.formats.capacity import check_listed, check_written_size
from lifefield.formats.digits import digits_in, spell_number
from lifefield.formats.runs import symbol
from lifefield.jit import I32, I64, Bytes, Record, Shorts, choose, kernel, upto
from lifefield.pattern import Bounds, Pattern
from lifefield.work import Work

COLUMNS = 70
VISITS = I32(2**13)
"""The nodes and leaves that one slice looks at."""

WIDEST = 2**31 - 1
"""Golly's counts have 32 bits."""

ROW_END, END = 256, 257
"""Places in `SYMBOLS`, after the states."""


class Writer(Record):
    """How far writing has got: (x, y) follows a run of `length` cells that is yet to be spelled."""

    left: I64
    x: I64
    y: I64
    length: I64
    passed: I64
    """The row in hand is spelled up to this x."""
    state: I32
    column: I32
    written: I32
    visits: I32
    """Those left in this slice."""


WRITER, SYMBOLS, TEXT = Writer(SCRATCH), Shorts(int(SCRATCH) + 64), Bytes(int(SCRATCH) + 1024)


def body(pattern: Pattern, box: Bounds) -> Work[list[str]]:
    """The items from the top left corner of `box` to the `!`, in lines of at most 70 columns."""
    check_listed(pattern.population)
    x, y, width, height = box
    if max(width, height) > WIDEST:
        raise LifeError("RLE holds patterns up to 2^31 cells across. Save this one as macrocell.")
    tree = pattern.tree
    if tree.root.level > 60:
        tree, x, y = (yield from sliced(lambda: pattern.tree.shift(-x, -y))), 0, 0
    root, corner = tree.root, tree.extent.x
    left, row, bottom = x - corner, y - corner, y + height - corner
    states = ["b", "o", *[""] * 254] if pattern.rule.states == 2 else map(symbol, range(256))
    symbols = np.array([*states, "$", "!"], "S2").view(np.uint16)
    writer, pieces, size = np.array([left, left, row, 0, 0, 0, 0], np.int64), [], 0
    while row <= bottom:
        yield 1 - (bottom - row) / height if height else None
        with STORE:
            STORE.machine.write(SYMBOLS, symbols)
            STORE.machine.write(WRITER, writer)
            row = int(STORE.run(spell_rows, root.node, I32(root.level), I64(row), I64(bottom)))
            writer = STORE.machine.read(WRITER, np.int64, len(writer))
            if written := int(WRITER.written):
                pieces.append(STORE.machine.host.read(int(TEXT), written).decode())
        check_written_size(size := size + written)
    return [*pieces, "\n"]


@kernel
def spell_rows(root: Node, level: I32, y: I64, bottom: I64) -> I64:
    """Spell a slice from row y on. Gives the row to go on from, or one past `bottom` at the end."""
    WRITER.written, WRITER.visits = I32(0), VISITS
    while y < bottom:
        following = spell_row(root, level, I64(0), y)
        if following == y:
            return y
        y, WRITER.passed = following, I64(0)
    spell_item(WRITER.length, WRITER.state)
    spell_item(I64(1), I32(END))
    return bottom + 1


@kernel
def spell_row(node: Node, level: I32, x: I64, y: I64) -> I64:
    """Spell row y where it crosses a node whose west edge is x.

    Gives the next row worth a look, which is y itself if the slice is over.
    """
    side = I64(1) << I64(level)
    if node == HEADER.empty[level]:
        return (y | side - 1) + 1
    if x + side <= WRITER.passed:
        return y + 1
    if not WRITER.visits:
        return y
    WRITER.visits -= 1
    if level > LEAF_LEVEL:
        pair = children(node) + 2 * I32(y >> I64(level - 1) & 1)
        west = spell_row(pair[0], level - 1, x, y)
        east = spell_row(pair[1], level - 1, x + (side >> 1), y)
        return choose(west < east, west, east)
    WRITER.passed = x + side
    live, row = I32(0), I32(y) & 15
    for plane in upto(kind_of(node)):
        live |= rows(node, plane)[row]
    while live:
        column, state = live.trailing_zeros(), I32(0)
        for plane in upto(kind_of(node)):
            state |= (rows(node, plane)[row] >> column & 1) << plane
        add_cell(x + I64(column), y, state)
        live &= live - 1
    return y + 1


@kernel
def add_cell(x: I64, y: I64, state: I32) -> None:
    if y != WRITER.y or x != WRITER.x or state != WRITER.state:
        spell_item(WRITER.length, WRITER.state)
        spell_item(y - WRITER.y, I32(ROW_END))
        spell_item(x - choose(y == WRITER.y, WRITER.x, WRITER.left), I32(0))
        WRITER.length, WRITER.state = I64(0), state
    WRITER.x, WRITER.y, WRITER.length = x + 1, y, WRITER.length + 1


@kernel
def spell_item(count: I64, kind: I32) -> None:
    if count == 0:
        return
    digits = digits_in(count) if count > 1 else I32(0)
    letters = SYMBOLS[kind]
    length = digits + 1 + (letters > 255)
    if WRITER.column + length > COLUMNS:
        TEXT[WRITER.written] = I32(ord("\n"))
        WRITER.written, WRITER.column = WRITER.written + 1, I32(0)
    item = TEXT + WRITER.written
    if digits:
        spell_number(count, digits, item)
    Shorts(item + digits)[0] = letters
    WRITER.written, WRITER.column = WRITER.written + length, WRITER.column + length
