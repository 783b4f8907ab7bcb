"""Macrocell: the quadtree itself, one node a line, children first and the root last.

A two-state file bottoms out in 8×8 pictures (level 3), and any other in lines `1 a b c d` of four
states (level 1). Golly puts the root's south-east quarter at (0, 1), one row lower than we do.
"""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lifefield import limits
from lifefield.engine.tree.layers import Layers, from_layers, to_layers
from lifefield.errors import LifeError
from lifefield.formats import tidy
from lifefield.formats.capacity import too_high
from lifefield.formats.notes import Notes, tag_of, tagged_lines
from lifefield.pattern import Pattern
from lifefield.rules.rule import Rule

SIGNATURE = r"\[M2\]"
PICTURE_LEVEL, LEAF_LEVEL = 3, 4

Squares = NDArray[np.uint8]
"""The states of the nodes of one level, as [node, row, column]. Node 0 is empty."""

Branches = NDArray[np.int32]
"""The nw, ne, sw and se of the nodes of one level, as indices into the level below."""


class Nodes:
    """The nodes of a file, sorted into levels as they arrive. Index 0 of each level is empty."""

    def __init__(self) -> None:
        self.levels, self.indices = [0], [0]
        self.used = bytearray([True])
        self.pictures = bytearray(8)
        self.branches: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0, 0])

    def add_picture(self, line: str) -> None:
        rows = line.removesuffix("$").split("$")
        if len(rows) > 8:
            raise not_a_node(line)
        self.add(PICTURE_LEVEL, len(self.pictures) // 8)
        self.pictures += bytes(map(row_bits, rows)).ljust(8, b"\0")

    def add_branch(self, line: str, rule: Rule) -> None:
        numbers = line.split()
        if len(numbers) != 5 or len(line) > 100 or not "".join(numbers).isdecimal():
            raise not_a_node(line)
        level, *children = map(int, numbers)
        if not 1 <= level <= limits.UNIVERSE_LEVEL:
            raise LifeError("A node's level is from 1 to {limit}.", limit=limits.UNIVERSE_LEVEL)
        if level == 1 and max(children) >= rule.states:
            raise too_high(max(children), rule)
        layer = self.branches[level]
        layer += children if level == 1 else [self.index(child, level - 1) for child in children]
        self.add(level, len(layer) // 4 - 1)

    def add(self, level: int, index: int) -> None:
        self.levels.append(level)
        self.indices.append(index)
        self.used.append(False)

    def index(self, node: int, level: int) -> int:
        if node >= len(self.levels):
            raise LifeError("Node {node} is used before it is defined.", node=node)
        if node and self.levels[node] != level:
            raise LifeError("Node {node} is not of level {level}.", node=node, level=level)
        self.used[node] = True
        return self.indices[node]

    def layer(self, level: int) -> Branches:
        return np.array(self.branches[level], np.int32).reshape(-1, 4)

    def squares(self, level: int) -> Squares:
        if len(self.pictures) == 8:
            lowest, squares = 1, self.layer(1).astype(np.uint8).reshape(-1, 2, 2)
        elif min(self.branches, default=LEAF_LEVEL) < LEAF_LEVEL:
            raise LifeError("The file mixes 8×8 pictures with smaller nodes.")
        else:
            bits = np.unpackbits(np.frombuffer(self.pictures, np.uint8), bitorder="little")
            lowest, squares = PICTURE_LEVEL, bits.reshape(-1, 8, 8)
        for above in range(lowest + 1, level + 1):
            squares = joined(squares, self.layer(above))
        return squares


def read(text: str) -> Pattern:
    notes, nodes, has_timeline = Notes(), Nodes(), False
    lines = tidy.lines(text)
    for number, line in lines:
        if line[:4].upper() == "[M2]":
            tidy.check_unjoined(line, number, cells=r"[.*]\$| [0-9]+ [0-9]+ [0-9]+ [0-9]+$")
            break
    for number, line in lines:
        if line[0] == "#":
            has_timeline |= line.startswith("#FRAME")
            take_comment(notes, line, number)
            continue
        try:
            nodes.add_picture(line) if line[0] in ".*$" else nodes.add_branch(line, notes.rule)
        except LifeError as cause:
            raise tidy.at_line(number, cause) from None
    if nodes.used.count(False) > 1 and not has_timeline:
        raise LifeError("The file is cut off: its last node leaves out some of the others.")
    pattern = notes.pattern(rooted(nodes, notes.rule).tree)
    if pattern.top_state >= pattern.rule.states:
        raise too_high(pattern.top_state, pattern.rule)
    return pattern


def take_comment(notes: Notes, line: str, number: int) -> None:
    tag, words = tag_of(line)
    if tag == "R":
        notes.take_rule(words, number)
    elif tag == "G":
        notes.take_generation(words, number)
    elif not tag.startswith("FRAME"):
        notes.take_tagged(line)


def rooted(nodes: Nodes, rule: Rule) -> Pattern:
    """The cells of the last node, which is also the last of its level."""
    top = nodes.levels[-1]
    if top == 0:
        return Pattern()
    if top <= LEAF_LEVEL:
        half = 2 ** (top - 1)
        return Pattern.from_array(nodes.squares(top)[-1], rule, -half, 1 - half)
    branches = [nodes.layer(level) for level in range(LEAF_LEVEL + 1, top + 1)]
    return Pattern(from_layers(Layers(planes_of(nodes.squares(LEAF_LEVEL)), branches))).shift(0, 1)


@lru_cache(maxsize=512)
def row_bits(row: str) -> int:
    if not re.fullmatch(r"[.*]{0,8}", row):
        raise not_a_node(row)
    return sum(1 << column for column, mark in enumerate(row) if mark == "*")


def not_a_node(line: str) -> LifeError:
    return LifeError(
        "{text!r} is not a macrocell node. The file is cut off or damaged.", text=tidy.excerpt(line)
    )


def joined(squares: Squares, branches: Branches) -> Squares:
    side = squares.shape[1]
    quarters = squares[branches].reshape(-1, 2, 2, side, side)
    return quarters.swapaxes(2, 3).reshape(-1, 2 * side, 2 * side)


def split(squares: Squares) -> tuple[Squares, Branches]:
    """The distinct quarters of the squares, and how to join them. The empty one sorts first."""
    side = squares.shape[1] // 2
    quarters = squares.reshape(-1, 2, side, 2, side).swapaxes(2, 3).reshape(-1, side * side)
    records = np.ascontiguousarray(quarters).view(f"V{side * side}").ravel()
    distinct, indices = np.unique(records, return_inverse=True)
    return distinct.view(np.uint8).reshape(-1, side, side), indices.astype(np.int32).reshape(-1, 4)


def planes_of(squares: Squares) -> NDArray[np.uint16]:
    count = max(int(squares.max()).bit_length(), 1)
    planes = [
        np.packbits(squares >> plane & 1, axis=2, bitorder="little") for plane in range(count)
    ]
    return np.stack(planes, axis=1).view(np.uint16)[..., 0]


def squares_of(leaves: NDArray[np.uint16]) -> Squares:
    rows = np.ascontiguousarray(leaves)[..., np.newaxis].view(np.uint8)
    squares = np.zeros((len(leaves), 16, 16), np.uint8)
    for plane in range(leaves.shape[1]):
        squares |= np.unpackbits(rows[:, plane], axis=2, bitorder="little") << plane
    return squares


def write(pattern: Pattern) -> str:
    lines = ["[M2] (lifefield)", f"#R {pattern.rule}"]
    lines += [f"#G {pattern.generation}"] if pattern.generation else []
    lines += tagged_lines(pattern)
    lines += node_lines(pattern.shift(0, -1)) if pattern else []
    return "\n".join([*lines, ""])


def node_lines(pattern: Pattern) -> list[str]:
    leaves, branches = to_layers(pattern.tree)
    squares, layers = squares_of(leaves), list(branches)
    lowest = PICTURE_LEVEL if pattern.rule.states == 2 else 1
    for _ in range(lowest, LEAF_LEVEL):
        squares, layer = split(squares)
        layers.insert(0, layer)
    lines = picture_lines(squares) if lowest > 1 else branch_lines(1, squares.reshape(-1, 4))
    before = 0
    for level, layer in enumerate(layers, lowest + 1):
        numbers = np.where(layer > 0, layer + before, 0)
        before = len(lines)
        lines += branch_lines(level, numbers)
    return lines


def picture_lines(squares: Squares) -> list[str]:
    marks = str.maketrans("01", ".*")
    rows = [f"{bits:08b}"[::-1].translate(marks).rstrip(".") for bits in range(256)]
    pictures = np.packbits(squares[1:], axis=2, bitorder="little")[..., 0].tolist()
    return ["$".join([rows[bits] for bits in picture]).rstrip("$") + "$" for picture in pictures]


def branch_lines(level: int, children: NDArray[np.integer]) -> list[str]:
    return [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in children[1:].tolist()]
