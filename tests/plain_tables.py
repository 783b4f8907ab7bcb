"""Random rule tables and trees, run without the package by trying every line in every way."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

import plain

COMPASS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0), "C": (0, 0)}
COMPASS |= {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}
SQUARE = "rotate4 rotate4reflect reflect_horizontal"
NEIGHBOURHOODS = {
    "vonNeumann": ("N E S W", SQUARE),
    "Moore": ("N NE E SE S SW W NW", f"{SQUARE} rotate8 rotate8reflect"),
    "hexagonal": ("N E SE S W NW", "rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": ("W E", "reflect"),
}
KINDS = [
    (name, symmetry)
    for name, (_, symmetries) in NEIGHBOURHOODS.items()
    for symmetry in ["none", *symmetries.split(), "permute"]
] + [("tree", "4"), ("tree", "8")]


@dataclass
class Automaton:
    text: str
    states: int
    places: list
    next_state: object
    """Takes the states at the places."""
    radius = 1

    def advance(self, cells, grid, generations):
        offsets = [COMPASS[place] for place in self.places]
        for _ in range(generations):
            if grid.width and grid.height:
                across, down = (
                    range(-(side // 2), side - side // 2) for side in (grid.width, grid.height)
                )
                near = product(across, down)
            else:
                assert not grid.text
                near = {(x - dx, y - dy) for x, y in cells for dx, dy in offsets}
            later = {
                (x, y): self.next_state(
                    *(cells.get(grid.behind(x + dx, y + dy), 0) for dx, dy in offsets)
                )
                for x, y in near
            }
            cells = {cell: state for cell, state in later.items() if state}
        return cells


def arrangements(ring, symmetry):
    if symmetry == "permute":
        return set(permutations(ring))
    if symmetry == "reflect":
        return {ring, ring[::-1]}
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    rings = {ring[turn:] + ring[:turn] for turn in range(0, len(ring), len(ring) // turns)}
    return rings | {each[:1] + each[:0:-1] for each in rings if "reflect" in symmetry}


def random_table(chance, neighbourhood, symmetry, states, fills):
    places = ["C", *NEIGHBOURHOODS[neighbourhood][0].split()]
    used = [0, *chance.sample(range(1, states), min(states - 1, 3))]
    variables = {name: chance.sample(used, chance.randint(2, len(used))) for name in "aBcz"}
    variables |= {f"any{place}": list(range(states)) for place in places}
    lines = [[0] * len(places) + [used[1] if fills else 0]]
    for _ in range(12):
        choices = [*used, *"aBcz"]
        line = [
            chance.choice(choices) if chance.random() < 3.5 / len(places) else f"any{place}"
            for place in places
        ]
        lines.append(
            [*line, chance.choice(used + [word for word in line if word in tuple("aBcz")])]
        )

    @cache
    def next_state(cell, *ring):
        rings = arrangements(ring, symmetry)
        for line in lines:
            bound = sorted({word for word in line if word in variables and line.count(word) > 1})[
                ::-1
            ]
            for values in product(*(variables[name] for name in bound)):
                meaning = variables | {
                    name: [value] for name, value in zip(bound, values, strict=True)
                }
                first, *around, [result] = [meaning.get(word, [word]) for word in line]
                if cell in first and any(
                    all(map(list.__contains__, around, each)) for each in rings
                ):
                    return result
        return cell

    text = [
        f"@RULE Trial\n@TABLE\nn_states:{states}",
        f"neighborhood:{neighbourhood}\nsymmetries:{symmetry}",
        *(f"var {name}={{{','.join(map(str, values))}}}" for name, values in variables.items()),
        *(",".join(map(str, line)) for line in lines),
    ]
    return Automaton("\n".join(text) + "\n", states, places, next_state), used


def random_tree(chance, neighbours, states, fills):
    """Node 0 of each level is where zeros lead."""
    places = ["NW", "NE", "SW", "SE", "N", "W", "E", "S", "C"][8 - neighbours :]
    nodes, below = [], [int(fills), *range(states)]
    for level in range(1, len(places) + 1):
        added = [
            [level, *chance.choices(below, k=states)]
            for _ in range(4 if level < len(places) else 1)
        ]
        added[0][1] = below[0]
        nodes, below = nodes + added, range(len(nodes), len(nodes) + len(added))

    def next_state(*seen):
        entry = -1
        for state in seen:
            entry = nodes[entry][1 + state]
        return entry

    text = [
        f"@RULE Trial\n@TREE\nnum_states={states}",
        f"num_neighbors={neighbours}\nnum_nodes={len(nodes)}",
        *(" ".join(map(str, node)) for node in nodes),
    ]
    return Automaton("\n".join(text) + "\n", states, places, next_state), range(states)


def random_automaton(chance, kind, fills=False):
    """With the states that are worth putting in a soup. If it `fills`, empty space changes."""
    states = chance.choice([2, 3, 4, 5, 9, 33, 70, 256])
    if kind[0] == "tree":
        return random_tree(chance, int(kind[1]), states, fills)
    return random_table(chance, *kind, states, fills)


def random_soup(chance, grid, states, side=7):
    square = product(range(-(side // 2), side - side // 2), repeat=2)
    cells = {cell: chance.choice(states) for cell in square if grid.holds(*cell)}
    return {cell: state for cell, state in cells.items() if state}


def random_grid(chance, fills=False):
    """Of any topology with both sides bounded. Some cross the edge of a leaf or a tile."""
    life = plain.FAMILIES["life-like"](chance)
    while True:
        grid = plain.random_grid(chance, life, largest=17 if fills else 33)
        if grid.width and grid.height and grid.width * grid.height < 300:
            return grid
