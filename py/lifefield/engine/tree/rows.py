"""Moving a tree by one row.

A square of the result comes from two squares of the tree, where in a general shift it comes from
four. A tree that shares many squares has far fewer distinct pairs of them than fours.
"""

from lifefield.engine.memory.bits import most
from lifefield.engine.memory.layout import HEADER, LEAF_LEVEL, Node, halves, kind_of, quarters
from lifefield.engine.memory.memo import memo_for, must_stop, remember
from lifefield.engine.memory.operations import made
from lifefield.engine.memory.store import STORE, Handle
from lifefield.engine.memory.table import join, leaf_from_draft
from lifefield.engine.tree.shapes import pad, trim
from lifefield.jit import I32, kernel, upto


def moved_a_row(root: Handle, down: bool) -> Handle:
    """Either root may be a level larger than the universe."""
    return made(attempt, root, down)


def attempt(root: Handle, down: bool) -> Node:
    return STORE.run(move_root, down, root.node)


@kernel
def move_root(down: bool, root: Node) -> Node:
    level = root.level + 1
    padded, void = pad(root, level), HEADER.empty[level]
    if not padded:
        return padded
    upper, lower = (void, padded) if down else (padded, void)
    return trim(straddle(down, upper, lower, level))


@kernel
def straddle(down: bool, upper: Node, lower: Node, level: I32) -> Node:
    """`lower` moved down a row, or `upper` moved up one, with the other's row coming in."""
    if upper == lower and upper == HEADER.empty[level]:
        return upper
    if level == LEAF_LEVEL:
        return straddle_leaves(down, upper, lower)
    memo = memo_for(upper, lower)
    if memo[0] or must_stop():
        return memo[0]
    eight = (*quarters(upper), *quarters(lower))[2 * down :]
    parts = [straddle(down, eight[at], eight[at + 2], level - 1) for at in range(4)]
    return remember(memo, join(*parts))


@kernel
def straddle_leaves(down: bool, upper: Node, lower: Node) -> Node:
    planes = most(kind_of(upper), kind_of(lower))
    picks = range(7, 15) if down else range(1, 9)
    for plane in upto(planes):
        four = [halves(leaf, plane)[half] for leaf in (upper, lower) for half in range(2)][down:]
        for half in range(2):
            HEADER.draft[2 * plane + half] = four[half].shuffle(four[half + 1], picks)
    return leaf_from_draft(planes)
