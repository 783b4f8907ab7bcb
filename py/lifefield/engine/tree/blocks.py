"""A block: 32×32 cells in eight vectors a plane, the form in which cells are stepped.

            lane 0   lane 1   lane 2   lane 3
vector 0    row 0    row 8    row 16   row 24       Bit x of a lane is column x.
vector 1    row 1    row 9    row 17   row 25
...                                                 So the rows above and below those of a
vector 7    row 7    row 15   row 23   row 31       vector are the vectors before and after it.
"""

from collections.abc import Sequence

from lifefield.engine.memory.layout import HEADER, Node, halves
from lifefield.engine.memory.table import join, leaf_from_draft
from lifefield.jit import I32, V128, Array
from lifefield.rules.circuit import Planes

Block = Sequence[Planes]
"""Eight vectors, each with its planes."""

FIRST_ROWS = V128(sum(1 << (8 * lane) << (32 * lane) for lane in range(4)))
"""In each lane, the bit whose number is that lane's row in vector 0."""


def row_in(cells: Array[V128], plane: I32 | int, y: I32) -> Array[I32]:
    return Array[I32](cells + (8 * plane + (y & 7))) + ((y >> 3) & 3)


def column_in(cells: Array[V128], x: I32) -> I32:
    """Bit y is the cell in row y."""
    eights = sum((((cells[i] >> x) & V128.splat(1)) << i for i in range(8)), V128(0))
    return sum((eights.lane(lane) << 8 * lane for lane in range(4)), I32(0))


def rows_mask(rows: V128, i: int) -> V128:
    """Vector i of a block that is solid in the rows whose bits are set, in every lane of `rows`."""
    return FIRST_ROWS.at_most((rows >> i) & FIRST_ROWS, 32)


def interleaving(lanes: int, half: int) -> list[int]:
    """The shuffle that takes lanes in turn from the low (0) or high (1) halves of two vectors."""
    return [half * lanes // 2 + at + side for at in range(lanes // 2) for side in (0, lanes)]


def transposed(vectors: Sequence[V128]) -> list[V128]:
    """Eight vectors of eight 16-bit lanes, with rows and columns exchanged."""
    result = list(vectors)
    for _ in range(3):
        pairs = zip(result[:4], result[4:], strict=True)
        result = [a.shuffle(b, interleaving(8, half)) for a, b in pairs for half in range(2)]
    return result


def plane_of(node: Node, plane: I32 | int) -> list[V128]:
    """One plane of a level-5 node, as a block's vectors."""
    nw, ne, sw, se = (halves(leaf, plane) for leaf in (node.nw, node.ne, node.sw, node.se))
    return transposed([nw[0], ne[0], nw[1], ne[1], sw[0], se[0], sw[1], se[1]])


def block_of(node: Node, planes: int) -> Block:
    return list(zip(*(plane_of(node, plane) for plane in range(planes)), strict=True))


def leaf_of(planes: Sequence[tuple[V128, V128]]) -> Node:
    for plane, (top, bottom) in enumerate(planes):
        HEADER.draft[2 * plane], HEADER.draft[2 * plane + 1] = top, bottom
    return leaf_from_draft(I32(len(planes)))


def node_of(block: Block) -> Node:
    planes = [transposed(plane) for plane in zip(*block, strict=True)]
    return join(*[leaf_of([(each[at], each[at + 2]) for each in planes]) for at in (0, 1, 4, 5)])


def middle_of(block: Block) -> list[V128]:
    """The centre 16×16, as the vectors of a leaf."""
    planes = [transposed([vector >> 8 for vector in plane]) for plane in zip(*block, strict=True)]
    return [each[half] for each in planes for half in (2, 4)]
