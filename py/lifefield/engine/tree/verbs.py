"""What `Pattern`'s verbs for searchers do, on trees. The page starts without this module."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from lifefield.engine.tree.cells import Cells, cells_of, tree_of_cells
from lifefield.engine.tree.clusters import cells_in, clusters, keys_of, pieces
from lifefield.engine.tree.edits import OVER, WITHOUT
from lifefield.engine.tree.layers import to_layers
from lifefield.engine.tree.matching import copies_of, places_of
from lifefield.engine.tree.tree import Tree
from lifefield.errors import LifeError
from lifefield.rules.lattice import Symmetry
from lifefield.work import finished

UNTURNED: Symmetry = (1, 0, 0, 1)
LONGEST_DISTANCE = 16


def components(tree: Tree, distance: int) -> list[Tree]:
    if not 1 <= distance <= LONGEST_DISTANCE:
        raise LifeError("The distance between cells is from 1 to {limit}.", limit=LONGEST_DISTANCE)
    if not tree:
        return []
    cells = cells_of(tree)
    keys = keys_of(squeezed(cells, distance + 1))
    shapes, places = pieces(cells, finished(clusters(keys, distance, links_a_slice=2**24)))
    trees = {shape: tree_of_cells(cells_in(shape)) for shape in set(shapes)}
    return [trees[shape].shift(x, y) for shape, (x, y) in zip(shapes, places.tolist(), strict=True)]


def squeezed(cells: Cells, gap: int) -> Cells:
    """With all wider gaps between rows and between columns narrowed to this one."""
    lines = []
    for axis in range(2):
        values, which = np.unique(cells[:, axis], return_inverse=True)
        steps = np.minimum(np.diff(values, prepend=values[:1]).view(np.uint64), gap)
        lines.append(steps.astype(np.int64).cumsum()[which])
    return np.stack(lines, axis=1)


def turned(tree: Tree, symmetry: Symmetry) -> Tree:
    a, b, c, d = symmetry
    return tree.turn(a == 0, a + b < 0, c + d < 0)


def at_origin(tree: Tree) -> Tree:
    return tree.shift(-box.x, -box.y) if (box := tree.bounds) else tree


def distinct_turns(shape: Tree, symmetries: Sequence[Symmetry]) -> list[Symmetry]:
    """One for each look that the shape has, among those symmetries that keep rows straight."""
    looks: dict[Tree, Symmetry] = {}
    for each in [UNTURNED, *(each for each in symmetries if each.count(0) == 2)]:
        looks.setdefault(at_origin(turned(shape, each)), each)
    return list(looks.values())


def replaced(tree: Tree, shape: Tree, other: Tree, symmetries: Sequence[Symmetry]) -> Tree:
    """All are found before any is replaced, so no replacement is itself replaced."""
    rest, new = tree, []
    for symmetry in distinct_turns(shape, symmetries):
        places = places_of(turned(shape, symmetry), tree)
        rest = rest.blend(WITHOUT, copies_of(turned(shape, symmetry), places))
        new.append(copies_of(turned(other, symmetry), places))
    return reduce(lambda below, above: below.blend(OVER, above), new, rest)


def canonical(tree: Tree, symmetries: Sequence[Symmetry]) -> Tree:
    def spelling(look: Tree) -> list[bytes]:
        leaves, branches = to_layers(look)
        return [leaves.tobytes(), *(layer.tobytes() for layer in branches)]

    looks = [at_origin(turned(tree, each)) for each in distinct_turns(tree, symmetries)]
    return min(looks, key=spelling)
