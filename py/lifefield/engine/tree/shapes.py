"""The small verbs of a quadtree: centre, pad, trim, and the cells of a leaf."""

from lifefield.engine.memory.bits import most
from lifefield.engine.memory.layout import (
    HEADER,
    LEAF_LEVEL,
    NOTHING,
    Node,
    halves,
    kind_of,
    quarters,
    rows,
)
from lifefield.engine.memory.table import join, leaf_from_draft
from lifefield.jit import I32, kernel, upto

ROOT_LEVEL = 6
"""The smallest root. Roots are centred on the origin, so its quarters line up with tiles."""

MIDDLE_COLUMNS = [byte for row in range(0, 16, 2) for byte in (row + 1, row + 16)]


@kernel
def centre(node: Node) -> Node:
    """The middle half of `node`, one level down."""
    if node.level > LEAF_LEVEL + 1:
        return join(node.nw.se, node.ne.sw, node.sw.ne, node.se.nw)
    if not node:
        return NOTHING
    nw, ne, sw, se = quarters(node)
    planes = planes_in(node)
    for plane in upto(planes):
        draft = HEADER.draft + 2 * plane
        draft[0] = halves(nw, plane)[1].shuffle(halves(ne, plane)[1], MIDDLE_COLUMNS)
        draft[1] = halves(sw, plane)[0].shuffle(halves(se, plane)[0], MIDDLE_COLUMNS)
    return leaf_from_draft(planes)


def planes_in(node: Node) -> I32:
    """The most planes that any leaf of a level-5 node has."""
    nw, ne, sw, se = map(kind_of, quarters(node))
    return most(most(nw, ne), most(sw, se))


@kernel
def pad(node: Node, level: I32) -> Node:
    """`node` in the middle of a square of at least this level."""
    while node and node.level < level:
        void = HEADER.empty[node.level - 1]
        node = join(
            join(void, void, void, node.nw),
            join(void, void, node.ne, void),
            join(void, node.sw, void, void),
            join(node.se, void, void, void),
        )
    return node


@kernel
def trim(node: Node) -> Node:
    """The smallest root with the same cells. Equal patterns therefore have the same root."""
    while node.level > ROOT_LEVEL:
        void = HEADER.empty[node.level - 2]
        for corner, quarter in enumerate(quarters(node)):
            for part, square in enumerate(quarters(quarter)):
                if part != 3 - corner and square != void:
                    return node
        node = centre(node)
    return node


@kernel
def state_at(leaf: Node, x: I32, y: I32) -> I32:
    state = I32(0)
    for plane in upto(kind_of(leaf)):
        state |= (rows(leaf, plane)[y] >> x & 1) << plane
    return state


@kernel
def occupied(leaf: Node, y: I32) -> I32:
    """The non-zero cells of a leaf's row, as bits."""
    cells = I32(0)
    for plane in upto(kind_of(leaf)):
        cells |= rows(leaf, plane)[y]
    return cells
