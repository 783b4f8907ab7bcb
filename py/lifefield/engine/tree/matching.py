"""Finding and replacing shapes, by set algebra on trees: the cost follows distinct squares."""

from collections.abc import Iterator
from itertools import chain, product, zip_longest

from lifefield.engine.tree.cells import cells_of
from lifefield.engine.tree.edits import OVER, WITHIN, WITHOUT
from lifefield.engine.tree.tree import Tree
from lifefield.errors import LifeError


def places_of(shape: Tree, tree: Tree) -> Tree:
    """A cell at each (x, y) by which `shape`, with dead cells around it, can be moved into `tree`.

    The candidates are moved from cell to cell of the shape, and thin out as they go.
    """
    if not shape:
        raise LifeError("An empty shape is everywhere, so it cannot be searched for.")
    (x, y, first), *checks = cells_and_border(shape)
    layers = {state: tree.only({state}) for state in set(cells_of(shape)[:, 2].tolist())}
    places = layers[first]
    for next_x, next_y, state in checks:
        if not places:
            break
        places, x, y = places.shift(next_x - x, next_y - y), next_x, next_y
        places = places.blend(WITHIN, layers[state]) if state else places.blend(WITHOUT, tree)
    return places.shift(-x, -y)


def cells_and_border(shape: Tree) -> Iterator[tuple[int, int, int]]:
    """Live and dead cells in turn, since either kind may be the rare one."""
    live = [(x, y, state) for x, y, state in cells_of(shape).tolist()]
    near = {(x + dx, y + dy) for x, y, _ in live for dx, dy in product((-1, 0, 1), repeat=2)}
    dead = [(x, y, 0) for x, y in sorted(near - {(x, y) for x, y, _ in live})]
    return filter(None, chain.from_iterable(zip_longest(live, dead)))


def copies_of(shape: Tree, places: Tree) -> Tree:
    """`shape` moved to each cell of `places`."""
    copies = Tree.empty()
    if places.population <= shape.population:
        for x, y, _ in cells_of(places).tolist():
            copies = copies.blend(OVER, shape.shift(x, y))
        return copies
    # Backwards, so that where copies overlap the later one is on top here too.
    for x, y, state in cells_of(shape).tolist()[::-1]:
        copies = copies.blend(OVER, places.recolour([0, *[state] * 255]).shift(x, y))
    return copies
