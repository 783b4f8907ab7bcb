"""Every family of rule and every grid, done the slow and obvious way, to check the package against.

Nothing here comes from the package. A random rule is made as a spelling and a function together,
so a comparison tests the package's parser as well as its engines.
"""

import base64
from collections.abc import Callable
from dataclasses import dataclass, replace

AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SIDES = AROUND[::2]
HEXAGON = [offset for offset in AROUND if offset not in ((1, -1), (-1, 1))]

# Hensel's shapes as rings of neighbours, clockwise from the north.
RINGS = """
    1c 01000000 1e 10000000
    2a 11000000 2c 01010000 2e 10100000 2i 10001000 2k 10010000 2n 01000100
    3a 11100000 3c 01010100 3e 10101000 3i 11000001 3j 11000010 3k 10100100 3n 11010000
    3q 11000100 3r 11001000 3y 10010100
    4a 11110000 4c 01010101 4e 10101010 4i 11011000 4j 11001010 4k 11010010 4n 11010001
    4q 11100100 4r 11101000 4t 11001001 4w 11000110 4y 11010100 4z 11001100
"""


@dataclass(frozen=True)
class Rule:
    text: str
    offsets: list
    lives: Callable
    """From whether a cell and each of its neighbours is alive, to whether the cell will be."""
    states: int = 2
    history: bool = False
    radius: int = 1
    ranged: bool = False
    even_sides: bool = False
    fate: Callable | None = None
    """In place of `lives`: see plain_fates.py."""
    algorithm: str | None = "QuickLife"
    """The algorithm of bgolly 3.3 that knows the rule."""


@dataclass(frozen=True)
class Grid:
    text: str = ""
    kind: str = "P"
    width: int = 0
    height: int = 0
    shift_x: int = 0
    shift_y: int = 0

    def holds(self, x, y):
        return all(
            side == 0 or 0 <= at + side // 2 < side
            for at, side in ((x, self.width), (y, self.height))
        )

    def behind(self, x, y):
        """The cell that shows at a position, or None."""
        if self.holds(x, y):
            return x, y
        if self.kind == "P":
            return None
        w, h = self.width, self.height
        u, v = self.glued(x + w // 2, y + h // 2)
        return (u % w if w else u) - w // 2, (v % h if h else v) - h // 2

    def glued(self, u, v):
        w, h = self.width, self.height
        left, right, top, bottom = w and u < 0, w and u >= w, h and v < 0, h and v >= h
        if self.kind == "T":
            return u + self.shift_x * (bottom - top), v + self.shift_y * (right - left)
        if self.kind in "CS" and (left or right) and (top or bottom):
            return 0 if left else w - 1, 0 if top else h - 1
        if self.kind == "S":
            return (0, u) if top else (v, 0) if left else (v, w - 1) if right else (w - 1, u)
        if self.kind in ("C", "Kx") and (top or bottom):
            return w - 1 - self.shift_x - u, v
        if self.kind in ("C", "Ky") and (left or right):
            return u, h - 1 - self.shift_y - v
        return u, v


def advance(cells, rule, grid, generations, start=0):
    """Cells are a dict from (x, y) to a state other than 0."""
    for generation in range(start, start + generations):
        changed = {
            cell: next_state(cells, cell, rule, grid, generation)
            for cell in candidates(cells, rule, grid)
        }
        cells = {cell: state for cell, state in changed.items() if state}
    return cells


def candidates(cells, rule, grid):
    reach = range(-rule.radius, rule.radius + 1)
    if grid.width and grid.height:
        return [
            (u - grid.width // 2, v - grid.height // 2)
            for u in range(grid.width)
            for v in range(grid.height)
        ]
    return {grid.behind(x + dx, y + dy) for x, y in cells for dx in reach for dy in reach} - {None}


def next_state(cells, cell, rule, grid, generation):
    x, y = cell
    if rule.fate:
        return rule.fate(
            lambda dx, dy: cells.get(grid.behind(x + dx, y + dy), 0), *cell, generation
        )
    state = cells.get(cell, 0)
    around = [cells.get(grid.behind(x + dx, y + dy), 0) for dx, dy in rule.offsets]
    if rule.history:
        lives = rule.lives(state % 2, [each % 2 for each in around])
        return next_history(state, lives, walled=6 in around)
    if state > 1:
        return (state + 1) % rule.states
    if shown_alive(rule, state, [int(each == 1) for each in around], generation):
        return 1
    return 2 % rule.states if state else 0


def shown_alive(rule, alive, around, generation):
    """B0 is shown as in Golly, with the background kept dead. Fading states have no inverse."""
    if rule.states > 2 or not rule.lives(0, [0] * len(around)):
        return rule.lives(alive, around)
    from_inverse = rule.lives(1 - alive, [1 - each for each in around])
    if rule.lives(1, [1] * len(around)):
        return not from_inverse
    return from_inverse if generation % 2 else not rule.lives(alive, around)


def next_history(state, lives, walled):
    if state % 2:
        return state if lives and not walled else 2 if state == 1 else 4
    return {0: 1, 2: 1, 4: 3, 6: 6}[state] if lives else state


# Random rules


def some(chance, items, share=0.4):
    return [item for item in items if chance.random() < share]


def counting(chance, offsets=AROUND, suffix="", b0=False):
    counts = range(len(offsets) + 1)
    births, survivals = [0] * b0 + some(chance, counts[1:]), some(chance, counts, 0.5)
    text = f"B{''.join(map(str, births))}/S{''.join(map(str, survivals))}{suffix}"
    return Rule(text, offsets, lambda alive, around: sum(around) in (births, survivals)[alive])


def shape_names():
    names = {"00000000": "0", "11111111": "8"}
    words = RINGS.split()
    for name, ring in zip(words[::2], words[1::2], strict=True):
        for way in (ring, ring[0] + ring[:0:-1]):
            for image in (way[turn:] + way[:turn] for turn in (0, 2, 4, 6)):
                names[image] = name
                if name[0] != "4":
                    names[image.translate({48: 49, 49: 48})] = f"{8 - int(name[0])}{name[1]}"
    return names


def isotropic(chance, b0=False):
    names = shape_names()
    shapes = sorted(set(names.values()))
    births, survivals = ["0"] * b0 + some(chance, shapes[1:]), some(chance, shapes, 0.5)

    def spelled(chosen):
        text = ""
        for count in sorted({name[0] for name in chosen}):
            kept = "".join(name[1:] for name in chosen if name[0] == count)
            left = "".join(name[1:] for name in shapes if name[0] == count and name not in chosen)
            text += count + ("-" + left if left and chance.random() < 0.5 else kept)
        return text

    return Rule(
        f"B{spelled(births)}/S{spelled(survivals)}",
        AROUND,
        lambda alive, around: names["".join(map(str, around))] in (births, survivals)[alive],
    )


def mapped(chance, b0=False, orders=("701682543", "06824", "4368270"), share=0.4):
    """An order lists places in AROUND from the highest bit down, with 8 for the cell itself."""
    order = chance.choice(orders)
    outcomes = [b0] + [chance.random() < share for _ in range(2 ** len(order) - 1)]
    packed = int("".join("01"[bit] for bit in outcomes), 2).to_bytes(len(outcomes) // 8)

    def lives(alive, around):
        return outcomes[int("".join(str([*around, alive][int(place)]) for place in order), 2)]

    return Rule("MAP" + base64.b64encode(packed).decode().rstrip("="), AROUND, lives)


def wolfram(chance):
    number = 2 * chance.randrange(128)
    return Rule(
        f"W{number}",
        [(-1, -1), (0, -1), (1, -1)],
        lambda alive, above: alive or number >> 4 * above[0] + 2 * above[1] + above[2] & 1,
    )


def near(chance, b0=False):
    offsets, suffix = chance.choice([(AROUND, ""), (SIDES, "V"), (HEXAGON, "H")])
    rules = [counting(chance, offsets, suffix, b0), isotropic(chance, b0), mapped(chance, b0)]
    return chance.choice(rules)


def generations(chance):
    states = chance.choice([3, 4, 5, 8, 9, 25, 256])
    rule = near(chance)
    if rule.text.startswith("MAP"):
        rule = mapped(chance, orders=("701682543", "06824", "7068243"))
        text = f"{rule.text}/{states}"
    else:
        counts = rule.text.rstrip("VH")
        births, survivals = counts[1:].split("/S")
        text = f"{survivals}/{births}/{states}{rule.text[len(counts) :]}"
    return replace(rule, text=text, states=states, algorithm="Generations")


def history(chance):
    if chance.random() < 0.4:
        life = Rule("Life", AROUND, lambda alive, around: sum(around) in (3, 3 - alive))
        rule = replace(life, algorithm="RuleLoader")
    else:
        rule = replace(chance.choice([counting, isotropic])(chance), algorithm=None)
    return replace(rule, text=rule.text + "History", states=7, history=True)


def ranged(chance, gaps=False, b0=False):
    radius, shape, states = chance.randint(1, 4), chance.choice("MNC"), chance.choice([2, 2, 3, 9])
    within = {
        "M": lambda x, y: True,
        "N": lambda x, y: abs(x) + abs(y) <= radius,
        "C": lambda x, y: x * x + y * y <= radius * radius + radius,
    }[shape]
    reach = range(-radius, radius + 1)
    offsets = [(x, y) for x in reach for y in reach if (x or y) and within(x, y)]
    most, middle = len(offsets), 0 if gaps else chance.randint(0, 1)
    if gaps:
        births, survivals = some(chance, range(1, most + 1)), some(chance, range(most + 1))
        lists = f"S{','.join(map(str, survivals))},B{','.join(map(str, births))}"
        text = f"R{radius},C{states},{lists},N{shape}"
    else:
        b, s = 0 if b0 else chance.randint(1, most // 2), chance.randint(0, most // 2)
        births = range(b, b + chance.randint(1, most // 2))
        survivals = range(s, chance.randint(s, most + middle) + 1)
        text = f"R{radius},C{states},M{middle},S{s}..{survivals[-1]},B{b}..{births[-1]},N{shape}"
    return Rule(
        text,
        offsets,
        lambda alive, around: sum(around) + alive * middle in (births, survivals)[alive],
        states,
        radius=radius,
        ranged=True,
        algorithm=None if gaps or (b0 and states == 2) else "Larger than Life",
    )


FAMILIES = {
    "life-like": counting,
    "von Neumann": lambda chance: counting(chance, SIDES, "V"),
    "hexagonal": lambda chance: counting(chance, HEXAGON, "H"),
    "isotropic": isotropic,
    "MAP": mapped,
    "Wolfram": wolfram,
    "B0": lambda chance: near(chance, b0=True),
    "Generations": generations,
    "History": history,
    "Larger than Life": ranged,
    "Larger than Life with B0": lambda chance: ranged(chance, b0=True),
    "HROT": lambda chance: ranged(chance, gaps=True),
}


def random_grid(chance, rule, largest=40):
    """Sides cluster around 16 and 32, where the engines' leaves and tiles end."""
    sides = [side for side in (3, 4, 7, 10, 15, 16, 17, 31, 32, 33, 40, 65) if side <= largest]
    w, h = (max(chance.choice(sides), 2 * rule.radius) for _ in range(2))
    if rule.even_sides:
        w, h = w + -w % 4, h + -h % 4
    grids = [Grid(f":P{w},{h}", "P", w, h), Grid(f":T{w},{h}", "T", w, h)]
    if rule.ranged or rule.even_sides:
        needs_bounds = rule.states > 2 and not rule.fate and rule.lives(0, [0] * len(rule.offsets))
        return chance.choice(grids if needs_bounds else [*grids, Grid()])
    shift, kind = chance.choice([-2, -1, 1, 2, 5]), chance.choice("PT")
    grids += [
        *[Grid()] * 4,
        Grid(f":{kind}0,{h}", kind, 0, h),
        Grid(f":{kind}{w},0", kind, w, 0),
        Grid(f":T{w}{shift:+},{h}", "T", w, h, shift_x=shift),
        Grid(f":T{w},{h}{shift:+}", "T", w, h, shift_y=shift),
        Grid(f":K{w}*,{h}", "Kx", w, h),
        Grid(f":K{w},{h}*", "Ky", w, h),
        Grid(f":K{w}*+1,{h}", "Kx", w, h, shift_x=1 - w % 2),
        Grid(f":K{w},{h}*+1", "Ky", w, h, shift_y=1 - h % 2),
        Grid(f":C{w},{h}", "C", w, h),
        Grid(f":S{w}", "S", w, w),
    ]
    return chance.choice(grids)


def random_soup(chance, rule, grid):
    """Cells over the whole of a bounded side, so that every edge and corner is in play."""
    columns, rows = (
        range(-(side // 2), side - side // 2)
        if side
        else range(start := chance.randint(-40, 30), start + 11)
        for side in (grid.width, grid.height)
    )
    return {
        (x, y): 1
        if chance.random() < (0.2 if rule.fate else 0.7)
        else chance.randrange(1, rule.states)
        for x in columns
        for y in rows
        if chance.random() < 0.5
    }
