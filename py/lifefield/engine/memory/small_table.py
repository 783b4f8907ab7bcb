"""Hash-consing for squares of side 4 to 32 under rule tables, in `SMALL`.

A square lies in its own slot of the table. None is ever collected: the table is wiped as a whole.
A square of side 2 is no node, but a word whose bytes are its four states.
"""

from lifefield.engine.memory.buckets import group_hash, node_hash, prefetch
from lifefield.engine.memory.layout import HEADER, SMALL, SMALL_BYTES, Node, as_vector, quarters
from lifefield.jit import I32, Array, fill, kernel, upto

SLOTS = SMALL_BYTES // Node.extent
MOST_SQUARES = SLOTS // 2
"""The rest has room for all that one batch can add: under 500 squares for each of its nodes."""


def first_slot(code: I32) -> Node:
    """The first of two that share a line of the processor's cache."""
    return Node(SMALL + (code & (SMALL_BYTES - 2 * Node.extent)))


def next_slot(slot: Node) -> Node:
    return Node(SMALL + ((I32(slot) + (Node.extent - int(SMALL))) & (SMALL_BYTES - 1)))


def join(level: I32, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    """The one square of this level with these quarters."""
    return join_from(first_slot(node_hash(nw, ne, sw, se)), level, nw, ne, sw, se)


@kernel
def join_from(square: Node, level: I32, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
    while True:
        same = (square.nw == nw) & (square.ne == ne) & (square.sw == sw) & (square.se == se)
        if same & (square.level == level):
            return square
        if not square.level:
            square.nw, square.ne, square.sw, square.se, square.level = nw, ne, sw, se, level
            HEADER.small_squares += 1
            return square
        square = next_slot(square)


@kernel
def join_all(level: I32, count: I32, joined: Array[Node]) -> None:
    """Join each of `HEADER.groups`."""
    for at in upto(count):
        joined[at] = first_slot(group_hash(at))
    prefetch(joined, count)
    for at in upto(count):
        first, group = joined[at], HEADER.groups[at]
        joined[at] = square = Node(I32(first) + Node.extent * (as_vector(first) ^ group).any())
        if (as_vector(square) ^ group).any() | (square.level != level):
            joined[at] = join_from(first, level, *quarters(Node(HEADER.groups + at)))


@kernel
def wipe_if_full() -> None:
    if HEADER.small_squares > MOST_SQUARES:
        fill(SMALL, 0, SMALL_BYTES)
        HEADER.small_squares = I32(0)
